// Follows a log that a child is still writing, a line at a time, in bounded memory.
#pragma once

#include "model/log_line.h"
#include "model/log_span.h"

#include <QFile>

namespace shakedown {

class LineReader {
public:
    /// Starts at the file's present end.
    LineReader(const QString& path, LineSink sink);

    /// Delivers the whole lines written since the last call, but returns in time for a caller to
    /// notice a cancel or a time-out even if the writer never pauses.
    void readNewLines();

    /// Delivers all that is left, a last line without a newline too.
    void finish();

private:
    bool readLine(bool evenIfUnfinished);

    QFile m_file;
    LineSink m_sink;
};

/// The last `limit` bytes of a range of a file, as text without colour codes.
QString tailOf(const QString& path, qint64 begin, qint64 limit, qint64 end = LogSpan::toEnd);

} // namespace shakedown

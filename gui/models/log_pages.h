// Reads and searches a log of any size a page at a time. Nothing is indexed: a row is known by the
// offset of its first byte.
#pragma once

#include "model/log_span.h"
#include "theme.h"

#include <stop_token>

namespace shakedown {

/// Of a row's text, as the log's colour codes have it.
struct TextLook {
    int start = 0;
    int length = 0;
    Tone tone = Tone::Plain;
    bool bold = false;
};

/// A line, or a piece of up to 4 KiB of a longer one.
struct LogRow {
    qint64 begin = 0;
    QString text; ///< Without its line ending or terminal codes.
    QList<TextLook> looks;
};

struct LogPage {
    QList<LogRow> rows;
    bool startsLog = true;
    bool endsLog = true;
    qint64 logBegin = 0; ///< Of the span, as far as the file has it now.
    qint64 logEnd = 0;
};

struct LogPlace {
    qint64 row = 0;
    int column = 0;

    auto operator<=>(const LogPlace&) const = default;
};

/// The rows around the offset `around`, which may lie beyond either end. `span.file` is a whole
/// path, here and below. Both throw an Error if it cannot be read.
LogPage readLogPage(const LogSpan& span, qint64 around);

enum class Direction { Forward, Backward };

/// The next place with `text` at or after `from`, or the last before it. It goes round the log's
/// end, and ignores terminal codes and the case of the letters from A to Z.
std::optional<LogPlace> findInLog(const LogSpan& span, const QString& text, LogPlace from,
                                  Direction direction, const std::stop_token& stop);

} // namespace shakedown

// A byte range of a log file. Output stays on disk; events carry only these.
#pragma once

#include <QString>

namespace shakedown {

struct LogSpan {
    static constexpr qint64 toEnd = -1;

    QString file; ///< Relative to the run's folder.
    qint64 begin = 0;
    qint64 end = toEnd;

    bool operator==(const LogSpan&) const = default;
};

} // namespace shakedown

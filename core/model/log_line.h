// One line of a child's output, and where in its log it lies.
#pragma once

#include <QString>

#include <functional>

namespace shakedown {

struct LogLine {
    static constexpr qint64 longest = 65536; ///< Bytes. A longer line comes in pieces.

    QString text; ///< Without its line ending or colour codes.
    qint64 begin = 0;
    qint64 end = 0;
};

using LineSink = std::function<void(const LogLine&)>;

/// `bytes` as text, without terminal colour and cursor codes.
QString plainText(const QByteArray& bytes);

} // namespace shakedown

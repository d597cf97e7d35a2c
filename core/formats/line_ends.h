// The line ends of a file that was saved on any system.
#pragma once

#include <QString>

namespace shakedown {

/// `text` with each CRLF, and each CR alone, as LF.
inline QString withLineFeeds(QString text) {
    text.replace("\r\n", "\n").replace('\r', '\n');
    return text;
}

} // namespace shakedown

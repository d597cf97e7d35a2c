// Gives some bytes to a reader of a child's output.
#pragma once

#include "model/log_line.h"

#include <QByteArrayList>

namespace shakedown::fuzz {

template <typename Reader>
void readLines(const QByteArray& bytes, Reader& reader) {
    qint64 at = 0;
    for (const QByteArray& line : bytes.split('\n')) {
        reader.read({plainText(line), at, at + line.size() + 1});
        at += line.size() + 1;
    }
    reader.finish();
}

} // namespace shakedown::fuzz

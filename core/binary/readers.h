// The reader of each format. Both throw Malformed. Private to this folder.
#pragma once

#include "binary/bytes.h"
#include "binary/image.h"

namespace shakedown::binary {

void readPe(QByteArrayView data, Image& image);
void readElf(QByteArrayView data, Image& image);

} // namespace shakedown::binary

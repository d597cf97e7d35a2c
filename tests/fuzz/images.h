// Gives some bytes to the readers of PE, ELF and GPU code, for the seeded fuzz and for libFuzzer.
#pragma once

#include "binary/gpu_code.h"
#include "binary/image.h"

namespace shakedown::fuzz {

/// How many imports, exports and kinds of GPU code they hold.
inline qsizetype readImages(QByteArrayView bytes) {
    const std::optional<Image> image = imageIn(bytes);
    const bool whole = image && image->damage.isEmpty();
    return (whole ? image->imports.size() + image->exports.size() : 0) + gpuCodeIn(bytes).size();
}

} // namespace shakedown::fuzz

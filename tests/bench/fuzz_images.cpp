// The libFuzzer target for the readers of PE, ELF and GPU code. docs/development.md has the
// command.
#include "binary/gpu_code.h"
#include "binary/image.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
    const QByteArrayView bytes(data, static_cast<qsizetype>(size));
    shakedown::imageIn(bytes);
    shakedown::gpuCodeIn(bytes);
    return 0;
}

// The libFuzzer target for the readers of PE, ELF and GPU code. docs/development.md has the
// command.
#include "fuzz/images.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
    shakedown::fuzz::readImages({data, static_cast<qsizetype>(size)});
    return 0;
}

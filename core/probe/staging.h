// For APIs whose device memory is reached only through a mapped buffer, one piece at a time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace shakedown::probe {

constexpr std::size_t stagingBytes = std::size_t{16} << 20;

/// Calls `transfer(offset, piece)` for each piece of `bytes`, in order.
template <typename Byte, typename Transfer>
void forEachPiece(std::span<Byte> bytes, const Transfer& transfer) {
    for (std::size_t offset = 0; offset < bytes.size(); offset += stagingBytes) {
        transfer(offset, bytes.subspan(offset, std::min(stagingBytes, bytes.size() - offset)));
    }
}

} // namespace shakedown::probe

// The checks that follow opening a device. Each returns what it found, or throws why it failed.
#pragma once

#include "compute_api.h"

#include <chrono>
#include <optional>

namespace shakedown::probe {

/// An opened device.
struct Bench {
    static constexpr std::size_t bufferBytes = std::size_t{1} << 20;

    std::unique_ptr<ComputeApi> api;
    DeviceInfo device;
    bool isHost = false; ///< The CPU, which is checked before every run and so must be quick.
    std::optional<Launch> buffers;

    /// Writes the inputs and poisons the output. The three buffers are allocated once and shared,
    /// so no later check depends on what memory the bandwidth check leaves.
    Launch prepare(std::vector<float> a, std::vector<float> b);

    /// Throws unless `buffer` starts with `expected`, within a relative tolerance.
    void expect(Buffer buffer, const std::vector<double>& expected, double tolerance = 0) const;

    /// Fills `words` with a pattern that differs everywhere from any other seed's, and uploads it.
    void writePattern(Buffer to, std::span<std::uint32_t> words, std::uint32_t seed) const;

    /// Downloads into `words`, which must hold some other pattern, and throws at a difference.
    void expectPattern(Buffer from, std::span<std::uint32_t> words, std::uint32_t seed) const;

    const Launch& allocated();
};

struct Finding {
    std::string detail;
    double value = 0;
    std::string unit; ///< Empty unless this is a measurement.
};

Finding copyBothWays(Bench& bench);
Finding runKernel(Bench& bench);
Finding reduce(Bench& bench);
Finding multiplyMatrices(Bench& bench);
Finding measureBandwidth(Bench& bench);
Finding measureLatency(Bench& bench);

template <typename Work>
double secondsOf(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace shakedown::probe

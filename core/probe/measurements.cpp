// The two checks that give a figure. Both verify the work that they timed.
#include "checks.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <stdexcept>

namespace shakedown::probe {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// With smaller buffers, much of the copy may come from a cache.
constexpr std::size_t pastCaches = 256 * mebibyte;

/// Every byte is verified through a host buffer of the same size, which is what takes the time.
constexpr std::size_t mostBytes = 512 * mebibyte;

std::size_t wantedBytes(const Bench& bench) {
    if (bench.isHost || bench.device.software) {
        return (bench.isHost ? 4 : 32) * mebibyte;
    }
    if (bench.device.memory == 0) {
        return pastCaches;
    }
    return static_cast<std::size_t>(std::clamp<std::uint64_t>(
        std::bit_floor(bench.device.memory / 12), Bench::bufferBytes, mostBytes));
}

/// Halves `bytes` until there is room, as another program may hold most of the memory.
Buffer allocateUpTo(ComputeApi& api, std::size_t& bytes, Buffer lastResort) {
    while (bytes > Bench::bufferBytes) {
        try {
            return api.allocate(bytes);
        } catch (const std::exception&) {
            bytes /= 2;
        }
    }
    return lastResort;
}

Finding measurement(double value, const std::string& unit, const std::string& how) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(value < 1 ? 3 : 1) << value << ' ' << unit << how;
    return {.detail = text.str(), .value = value, .unit = unit};
}

} // namespace

Finding measureBandwidth(Bench& bench) {
    ComputeApi& api = *bench.api;
    const std::size_t wanted = wantedBytes(bench);
    std::size_t bytes = wanted;
    const Buffer from = allocateUpTo(api, bytes, bench.allocated().a);
    const Buffer to = allocateUpTo(api, bytes, bench.allocated().out);
    std::vector<std::uint32_t> words(bytes / sizeof(std::uint32_t));
    bench.writePattern(from, words, 21);

    // A batch is long enough to hide the one wait at its end, and for the clocks to rise.
    api.copy(to, from, bytes, 1);
    const double once = secondsOf([&] { api.copy(to, from, bytes, 1); });
    const double batchSeconds = bench.isHost ? 0.002 : 0.04;
    const auto times = static_cast<unsigned>(std::clamp(batchSeconds / once, 1.0, 128.0));

    bench.writePattern(to, words, 22); // Only the timed copies can now make the two equal.
    double best = HUGE_VAL;
    for (int batch = 0; batch < 3; ++batch) {
        best = std::min(best, secondsOf([&] { api.copy(to, from, bytes, times); }));
    }
    bench.expectPattern(to, words, 21);

    return measurement(
        2.0 * static_cast<double>(bytes) * times / best / 1e9, "GB/s",
        " read and written, copying " + std::to_string(bytes / mebibyte) + " MiB on the device" +
            (bytes < wanted
                 ? "; there was no room for " + std::to_string(wanted / mebibyte) + " MiB"
                 : "") +
            (bytes < pastCaches ? "; caches may raise the figure" : ""));
}

/// Each launch adds one to the result of the last, so the final value counts those that ran.
Finding measureLatency(Bench& bench) {
    Launch launch = bench.prepare(std::vector(groupSize, 1.0F), std::vector(groupSize, 0.0F));
    launch.count = groupSize;
    launch.scale = 1;
    std::vector<double> trips;
    double total = 0;
    while (trips.size() < 11 || (trips.size() < 201 && total < 0.1)) {
        trips.push_back(secondsOf([&] { bench.api->run(launch); }));
        total += trips.back();
        std::swap(launch.b, launch.out);
    }
    const std::string launches = std::to_string(trips.size()) + " launches";
    try {
        bench.expect(launch.b, std::vector(groupSize, static_cast<double>(trips.size())));
    } catch (const std::runtime_error& failure) {
        throw std::runtime_error("Not all of " + launches + " took effect. " + failure.what());
    }
    std::ranges::sort(trips);
    return measurement(trips[trips.size() / 2] * 1e6, "µs",
                       " to launch and wait, the median of " + launches);
}

} // namespace shakedown::probe

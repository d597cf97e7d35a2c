#include "checks.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <sstream>
#include <stdexcept>

namespace shakedown::probe {
namespace {

constexpr float poison = std::numeric_limits<float>::quiet_NaN();

/// No multiple of a group, so that the last group has idle threads.
constexpr unsigned elements = 100'003;

unsigned groupsFor(std::size_t threads) {
    return static_cast<unsigned>((threads + groupSize - 1) / groupSize);
}

/// The multiplier is odd, so no two words of a buffer are equal and a misplaced block shows.
std::uint32_t patternAt(std::size_t index, std::uint32_t seed) {
    return static_cast<std::uint32_t>(index) * 2'654'435'761U + seed * 0x3b3b'3b3bU;
}

/// Small, so that float arithmetic on them is exact in any order.
std::vector<float> wholeNumbers(unsigned period) {
    std::vector<float> values(elements);
    for (unsigned i = 0; i < elements; ++i) {
        values[i] = static_cast<float>(1 + i % period);
    }
    return values;
}

/// Between 0.5 and 1.5, using the whole mantissa. Positive, so that no sum cancels.
std::vector<float> fractions(unsigned count, std::uint32_t seed) {
    std::vector<float> values(count);
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = static_cast<float>(0.5 + std::ldexp(patternAt(i * i, seed), -32));
    }
    return values;
}

void launchKernel(Bench& bench, Launch launch, Kernel kernel, unsigned count) {
    launch.kernel = kernel;
    launch.count = count;
    launch.groups = groupsFor(kernel == Kernel::Matmul ? count * count : count);
    bench.api->run(launch);
}

} // namespace

const Launch& Bench::allocated() {
    if (!buffers) {
        buffers = Launch{.a = api->allocate(bufferBytes),
                         .b = api->allocate(bufferBytes),
                         .out = api->allocate(bufferBytes)};
    }
    return *buffers;
}

Launch Bench::prepare(std::vector<float> a, std::vector<float> b) {
    const Launch launch = allocated();
    // Poison follows the inputs too, to show a kernel that reads past them.
    const std::size_t padded = a.size() + groupSize;
    std::vector<float> out;
    for (const auto& [buffer, values] :
         {std::pair{launch.a, &a}, std::pair{launch.b, &b}, std::pair{launch.out, &out}}) {
        values->resize(padded, poison);
        api->upload(buffer, std::as_bytes(std::span(*values)));
    }
    return launch;
}

void Bench::expect(Buffer buffer, const std::vector<double>& expected, double tolerance) const {
    std::vector<float> actual(expected.size(), poison);
    api->download(buffer, std::as_writable_bytes(std::span(actual)));
    for (std::size_t i = 0; i < expected.size(); ++i) {
        if (std::isnan(actual[i]) ||
            std::abs(actual[i] - expected[i]) > tolerance * std::abs(expected[i])) {
            std::ostringstream text;
            text.precision(9);
            text << "Element " << i << " is ";
            if (std::isnan(actual[i])) {
                text << "not a number or was never written";
            } else {
                text << actual[i];
            }
            text << "; the CPU gives " << expected[i];
            if (tolerance > 0) {
                text << ", and the relative tolerance is " << tolerance;
            }
            throw std::runtime_error(text.str());
        }
    }
}

void Bench::writePattern(Buffer to, std::span<std::uint32_t> words, std::uint32_t seed) const {
    for (std::size_t i = 0; i < words.size(); ++i) {
        words[i] = patternAt(i, seed);
    }
    api->upload(to, std::as_bytes(words));
}

void Bench::expectPattern(Buffer from, std::span<std::uint32_t> words, std::uint32_t seed) const {
    api->download(from, std::as_writable_bytes(words));
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] != patternAt(i, seed)) {
            std::ostringstream text;
            text << "The copy differs at byte " << i * sizeof(words[i]) << " of "
                 << words.size_bytes() << ": wrote 0x" << std::hex << patternAt(i, seed)
                 << ", read back 0x" << words[i];
            throw std::runtime_error(text.str());
        }
    }
}

/// All buffers are written before any is read, in case they overlap. Fresh memory may still hold
/// an earlier probe's pattern, but not the patterns of both rounds.
Finding copyBothWays(Bench& bench) {
    const Launch& launch = bench.allocated();
    const std::array buffers{launch.a, launch.b, launch.out};
    std::vector<std::uint32_t> words(Bench::bufferBytes / sizeof(std::uint32_t));
    for (const std::uint32_t firstSeed : {1U, 11U}) {
        for (std::uint32_t i = 0; i < buffers.size(); ++i) {
            bench.writePattern(buffers.at(i), words, firstSeed + i);
        }
        for (std::uint32_t i = 0; i < buffers.size(); ++i) {
            bench.expectPattern(buffers.at(i), words, firstSeed + i);
        }
    }
    return {"Six patterns of 1 MiB came back unchanged from three buffers"};
}

Finding runKernel(Bench& bench) {
    const std::vector<float> a = wholeNumbers(1009);
    const std::vector<float> b = wholeNumbers(elements);
    Launch launch = bench.prepare(a, b);
    launch.scale = 3;
    launchKernel(bench, launch, Kernel::Saxpy, elements);
    std::vector<double> expected(elements);
    std::ranges::transform(a, b, expected.begin(),
                           [&](double x, double y) { return launch.scale * x + y; });
    bench.expect(launch.out, expected);
    return {"All " + std::to_string(elements) + " results of 3 * a + b equal the CPU's exactly"};
}

Finding reduce(Bench& bench) {
    const std::vector<float> a = wholeNumbers(4093);
    const Launch launch = bench.prepare(a, {});
    launchKernel(bench, launch, Kernel::Sum, elements);
    std::vector<double> expected(groupsFor(elements));
    for (unsigned i = 0; i < elements; ++i) {
        expected[i / groupSize] += a[i];
    }
    bench.expect(launch.out, expected);
    return {"All " + std::to_string(expected.size()) + " group sums of " +
            std::to_string(elements) + " numbers equal the CPU's exactly"};
}

Finding multiplyMatrices(Bench& bench) {
    constexpr unsigned size = 101;
    // A float sum of `size` positive products is within size * 2^-23, even when it truncates.
    constexpr double tolerance = 2e-5;
    const std::vector<float> a = fractions(size * size, 1);
    const std::vector<float> b = fractions(size * size, 2);
    const Launch launch = bench.prepare(a, b);
    launchKernel(bench, launch, Kernel::Matmul, size);
    std::vector<double> expected(a.size());
    for (unsigned row = 0; row < size; ++row) {
        for (unsigned k = 0; k < size; ++k) {
            for (unsigned column = 0; column < size; ++column) {
                expected[row * size + column] += double{a[row * size + k]} * b[k * size + column];
            }
        }
    }
    bench.expect(launch.out, expected, tolerance);
    std::ostringstream text;
    text << "A " << size << " by " << size << " product is within a relative tolerance of "
         << tolerance << " of the CPU's in double precision";
    return {text.str()};
}

} // namespace shakedown::probe

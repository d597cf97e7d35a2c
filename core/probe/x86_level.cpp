#include "x86_level.h"

#include <algorithm>
#include <array>

#if defined(_MSC_VER) && defined(_M_X64)
#include <intrin.h>
#elif defined(__x86_64__)
#include <cpuid.h>
#endif

namespace shakedown::probe {
namespace {

constexpr unsigned osxsaveBit = 27;

// The bits of XCR0 without which an instruction on such registers faults.
constexpr std::uint64_t ymm = 0x6;
constexpr std::uint64_t zmm = 0xe6;
constexpr std::uint64_t tiles = 0x60000;

struct Feature {
    const char* name;
    std::uint32_t Cpuid::* word;
    unsigned bit;
    int level = 0; ///< The first that requires it, if any does.
    std::uint64_t state = 0;
};

constexpr auto features = std::to_array<Feature>({
    {"sse3", &Cpuid::ecx1, 0, 2},
    {"ssse3", &Cpuid::ecx1, 9, 2},
    {"sse4.1", &Cpuid::ecx1, 19, 2},
    {"sse4.2", &Cpuid::ecx1, 20, 2},
    {"popcnt", &Cpuid::ecx1, 23, 2},
    {"cx16", &Cpuid::ecx1, 13, 2},
    {"sahf", &Cpuid::ecxExtended, 0, 2},
    {"xsave", &Cpuid::ecx1, osxsaveBit, 3},
    {"avx", &Cpuid::ecx1, 28, 3, ymm},
    {"avx2", &Cpuid::ebx7, 5, 3, ymm},
    {"fma", &Cpuid::ecx1, 12, 3, ymm},
    {"f16c", &Cpuid::ecx1, 29, 3, ymm},
    {"bmi", &Cpuid::ebx7, 3, 3},
    {"bmi2", &Cpuid::ebx7, 8, 3},
    {"lzcnt", &Cpuid::ecxExtended, 5, 3},
    {"movbe", &Cpuid::ecx1, 22, 3},
    {"avx512f", &Cpuid::ebx7, 16, 4, zmm},
    {"avx512bw", &Cpuid::ebx7, 30, 4, zmm},
    {"avx512cd", &Cpuid::ebx7, 28, 4, zmm},
    {"avx512dq", &Cpuid::ebx7, 17, 4, zmm},
    {"avx512vl", &Cpuid::ebx7, 31, 4, zmm},
    {"aes", &Cpuid::ecx1, 25},
    {"pclmul", &Cpuid::ecx1, 1},
    {"sha", &Cpuid::ebx7, 29},
    {"gfni", &Cpuid::ecx7, 8},
    {"avxvnni", &Cpuid::eax71, 4, 0, ymm},
    {"avx512vbmi", &Cpuid::ecx7, 1, 0, zmm},
    {"avx512vnni", &Cpuid::ecx7, 11, 0, zmm},
    {"avx512bf16", &Cpuid::eax71, 5, 0, zmm},
    {"avx512fp16", &Cpuid::edx7, 23, 0, zmm},
    {"amx-tile", &Cpuid::edx7, 24, 0, tiles},
    {"amx-int8", &Cpuid::edx7, 25, 0, tiles},
    {"amx-bf16", &Cpuid::edx7, 22, 0, tiles},
});

#if defined(_M_X64) || defined(__x86_64__)
struct Registers {
    std::uint32_t eax = 0;
    std::uint32_t ebx = 0;
    std::uint32_t ecx = 0;
    std::uint32_t edx = 0;
};

Registers query(std::uint32_t leaf, std::uint32_t subleaf = 0) {
    Registers answer;
#ifdef _MSC_VER
    __cpuidex(reinterpret_cast<int*>(&answer), static_cast<int>(leaf), static_cast<int>(subleaf));
#else
    __cpuid_count(leaf, subleaf, answer.eax, answer.ebx, answer.ecx, answer.edx);
#endif
    return answer;
}

std::uint64_t savedState() {
#ifdef _MSC_VER
    return _xgetbv(0);
#else
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return std::uint64_t{high} << 32 | low;
#endif
}
#endif

} // namespace

std::optional<Cpuid> readCpuid() {
#if defined(_M_X64) || defined(__x86_64__)
    // A leaf past the highest answers with another leaf's data, and XGETBV faults without OSXSAVE.
    const Registers seven = query(0).eax >= 7 ? query(7) : Registers{};
    const std::uint32_t ecx1 = query(1).ecx;
    return Cpuid{.ecx1 = ecx1,
                 .ebx7 = seven.ebx,
                 .ecx7 = seven.ecx,
                 .edx7 = seven.edx,
                 .eax71 = seven.eax >= 1 ? query(7, 1).eax : 0,
                 .ecxExtended = query(0x8000'0001).ecx,
                 .savedState = (ecx1 >> osxsaveBit & 1) != 0 ? savedState() : 0};
#else
    return std::nullopt;
#endif
}

X86Support supportIn(const Cpuid& cpuid) {
    int level = 4;
    std::string names = "sse sse2"; // Part of x86-64 itself.
    for (const Feature& feature : features) {
        if ((cpuid.*feature.word >> feature.bit & 1) != 0 &&
            (cpuid.savedState & feature.state) == feature.state) {
            names.append(" ").append(feature.name);
        } else if (feature.level != 0) {
            level = std::min(level, feature.level - 1);
        }
    }
    return {level == 1 ? "x86-64" : "x86-64-v" + std::to_string(level), names};
}

} // namespace shakedown::probe

// The x86-64 level, as the psABI defines it, and the instruction sets that programs may use here.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace shakedown::probe {

struct Cpuid {
    std::uint32_t ecx1 = 0;
    std::uint32_t ebx7 = 0;
    std::uint32_t ecx7 = 0;
    std::uint32_t edx7 = 0;
    std::uint32_t eax71 = 0;       ///< Leaf 7, subleaf 1.
    std::uint32_t ecxExtended = 0; ///< Leaf 0x80000001.
    std::uint64_t savedState = 0;  ///< XCR0: the registers that the system saves for a thread.
};

struct X86Support {
    std::string level;
    std::string instructionSets; ///< Named as in GCC's -m options, with spaces between.
};

/// Empty on any other architecture.
std::optional<Cpuid> readCpuid();

X86Support supportIn(const Cpuid& cpuid);

} // namespace shakedown::probe

// The test frameworks whose programs open into cases.
#pragma once

#include "model/names.h"

namespace shakedown {

enum class Framework {
    Detect,
    ExitCode, ///< None: the program is one test.
    GoogleTest,
    Catch2,
    Doctest,
    QtTest,
    BoostTest,
    Pytest,
    Cargo,
    Bazel,
    Tap,
    JUnit,
};

constexpr auto namesOf(Framework /*tag*/) {
    return std::array{"detect",     "exit-code", "googletest", "catch2", "doctest", "qttest",
                      "boost-test", "pytest",    "cargo",      "bazel",  "tap",     "junit"};
}

} // namespace shakedown

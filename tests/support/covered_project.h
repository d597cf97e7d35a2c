// A small C project of which the test runs only a part.
#pragma once

#include "support/scratch.h"

namespace shakedown {

/// Its test calls `sign` with 1 only, so line 3 of sign.c never runs, and nothing calls spare.c.
inline Files coveredProject() {
    Files files = project("add_library(lib STATIC sign.c spare.c)\n"
                          "add_executable(check check.c)\n"
                          "target_link_libraries(check lib)\n"
                          "add_test(NAME check COMMAND check)",
                          "C");
    files["sign.c"] = "int sign(int x) {\n"
                      "    if (x < 0)\n"
                      "        return -1;\n"
                      "    return 1;\n"
                      "}\n";
    files["spare.c"] = "int spare(void) { return 0; }\n";
    files["check.c"] = "int sign(int);\nint main(int n, char** v) { return sign(2 - n) == 0; }\n";
    return files;
}

/// Adds lines 4 and 5 to sign.c. The test runs the first of them.
inline Files halfCoveredChange() {
    return {{"sign.c", coveredProject()["sign.c"].replace(
                           "    return 1;", "    if (x == 0)\n        return 0;\n    return 1;")}};
}

} // namespace shakedown

// Reads the cases of a JUnit XML report, in the dialects that test runners write.
#pragma once

#include "formats/case_reader.h"

#include <vector>

class QIODevice;

namespace shakedown {

struct JUnitCases {
    std::vector<CaseReport> cases; ///< Counted one by one: the totals in headers are often wrong.
    QString problem;               ///< Why the report is not whole, or empty.
};

JUnitCases readJUnit(QIODevice& file);

} // namespace shakedown

// Finds the files of a coverage report in the repository.
#pragma once

#include "formats/coverage_report.h"

namespace shakedown {

struct SourceTree {
    QString checkout;
    QStringList files; ///< Those that are tracked, from the checkout's top.
    /// Where a report's relative paths may start, likeliest first.
    QStringList startingFolders;
};

/// By path from the repository's top. Leaves out what is not tracked, such as system headers and
/// generated code, and a name that fits a file in more than one of the report's roots.
FileHits placeInRepository(const CoverageReport& report, const SourceTree& tree);

} // namespace shakedown

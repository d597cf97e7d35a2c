// One revision's runs on several targets, side by side.
#pragma once

#include "model/run.h"

namespace shakedown {

/// One request for each of `request.targets`, in a new group. Without several, just the request.
std::vector<RunRequest> requestsByTarget(const RunRequest& request);

struct GridColumn {
    QString target;
    QString run;                    ///< Empty until it has started.
    std::optional<Verdict> verdict; ///< Likewise.
    QString hardware;
    bool software = false;
    QString sentence;

    /// "opencl:0 (software)".
    [[nodiscard]] QString title() const;
};

struct GridRow {
    /// In the order in which rows are listed.
    enum class Pattern { FailsOnSome, FailsOnAll, Differs, Same };

    TestId test;
    QList<std::optional<Status>> cells; ///< Empty where the target has no such test.
    Pattern pattern = Pattern::Same;
    QString remark; ///< "Fails only on asan".
};

struct TargetGrid {
    QList<GridColumn> columns;
    QList<GridRow> rows;
    Verdict verdict = Verdict::Running; ///< Passed only if every target passed, on the same code.
    QString sentence;
};

/// `runs` are those of one group that have started, and are not empty.
TargetGrid gridOf(const std::vector<Run>& runs);

} // namespace shakedown

// What rerunning one test under changed conditions showed.
#pragma once

#include "model/test_result.h"

namespace shakedown {

enum class Origin {
    Unexplained,
    New,
    AlreadyFailing,
    MergeOnly,
    Flaky,
    OrderDependent,
    ParallelOnly,
    Environment,
};

constexpr auto namesOf(Origin /*tag*/) {
    return std::array{"unexplained",     "new",           "already-failing", "merge-only", "flaky",
                      "order-dependent", "parallel-only", "environment"};
}

/// "Depends on the order".
QString titleOf(Origin origin);

struct Experiment {
    QString title;
    int failed = 0;
    int tries = 0;
    QString remark; ///< Why there were no tries.
    LogSpan output; ///< Of the first failure, or else of the last try.

    [[nodiscard]] bool alwaysFails() const { return tries > 0 && failed == tries; }
    [[nodiscard]] bool alwaysPasses() const { return tries > 0 && failed == 0; }
};

/// "failed 3 of 20".
QString countOf(const Experiment& experiment);

struct TestFinding {
    TestId test;
    std::optional<Origin> origin; ///< Empty until its experiments are over.
    QString detail;
    QList<Experiment> experiments;
    QList<TestId> polluters;
    QString goodCommit; ///< Where it was seen to pass, for a bisection to start from.

    [[nodiscard]] bool sawFailure() const;
};

} // namespace shakedown

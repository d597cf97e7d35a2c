// The search for the commit that broke something: what is asked, and how far it has come.
#pragma once

#include "model/revision.h"
#include "model/test_result.h"

namespace shakedown {

struct BisectGoal {
    enum class Kind { Test, Build, Benchmark };

    Kind kind = Kind::Test;
    QString name;  ///< The test's or the benchmark's.
    QString entry; ///< The test's, if its name alone may not tell.
    QString good;  ///< The ref at which all was well. The request's own is the bad one.
};

constexpr auto namesOf(BisectGoal::Kind /*tag*/) {
    return std::array{"test", "build", "benchmark"};
}

enum class CommitMark { Good, Bad, Skipped };

constexpr auto namesOf(CommitMark /*tag*/) {
    return std::array{"good", "bad", "skipped"};
}

/// How much has to run with a test for it to fail.
enum class Company {
    Alone,
    Program,
    Suite,
    Parallel,
    InARow, ///< Alone, on the files that its earlier tries left.
};

constexpr auto namesOf(Company /*tag*/) {
    return std::array{"alone", "program", "suite", "parallel", "in-a-row"};
}

struct BisectStep {
    Revision revision;
    CommitMark mark = CommitMark::Skipped;
    QString detail;
    LogSpan output;
};

/// All that resuming needs.
struct Bisection {
    QList<BisectStep> steps; ///< The bad end, the good end, then commits between them.
    TestId test;
    Company company = Company::Alone;
    int tries = 1; ///< The passes that make a commit good.
    bool flaky = false;
    bool testIsNew = false; ///< The good end lacks it, so any commit that does is good.
    double slowdown = 0;    ///< The benchmark's change between the ends.
    int left = 0;           ///< The commits that may still be the first bad one.

    /// At the end: the first bad commit, or those among which skipped commits hide it.
    QList<Revision> suspects;
    LogSpan patch; ///< Of the first bad commit.

    [[nodiscard]] const Revision* firstBad() const {
        return suspects.size() == 1 ? &suspects.first() : nullptr;
    }
};

/// "Variance.OfKnownSample fails", "the build fails".
QString symptomOf(const BisectGoal& goal);

} // namespace shakedown

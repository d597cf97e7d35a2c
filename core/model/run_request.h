// What the user asked for: the input of a run.
#pragma once

#include "model/bisection.h"
#include "model/ci_request.h"
#include "model/command.h"
#include "model/status.h"

#include <optional>

namespace shakedown {

constexpr int mostJobs = 1024;
constexpr int longestTimeout = 10'000'000;

constexpr int mostAttempts = 10'000;
constexpr int usualAttempts = 100;  ///< When repeating until failure with no number given.
constexpr int largestSeed = 99'999; ///< GoogleTest's.

/// How often, and in what order, tests run.
struct Repetition {
    int times = 1;
    bool untilFailure = false; ///< Stop repeating a test once it has failed.
    int retries = 0;           ///< After a failure. A test that then passes is flaky.
    bool shuffle = false;
    int seed = 0; ///< 0 draws one when the run starts.

    bool operator==(const Repetition&) const = default;
};

struct RunRequest {
    QString project;             ///< A folder or a URL.
    QString ref;                 ///< Empty for the working copy.
    std::optional<QString> base; ///< The ref to compare with.
    bool mergeBase = false;      ///< Compare with where `ref` left `base`, not with its tip.
    QString target = "cpu";
    QString filter;      ///< A glob over entry and case names; empty for all.
    QStringList entries; ///< If not empty, only these entries run.
    QString rerunOf;     ///< The commit on which those entries ran before.
    int jobs = 0;        ///< 0 fits the machine.
    double timeout = 0;  ///< Seconds for an entry that declares none; 0 for the project's default.
    QString buildType;   ///< Empty leaves it to the recipe, then to the project.
    QString preset;
    QString toolchain;
    Variables defines;
    Variables environment;
    QString recipeFile;
    bool clean = false;               ///< Start from an empty build folder.
    QStringList cases;                ///< With `entries`, only these of their cases.
    QString label;                    ///< A glob; only entries with such a label run.
    std::optional<Status> lastStatus; ///< Only entries that ended so when they last ran.
    QStringList exclusions;           ///< Besides the recipe's.
    QString testPreset;
    bool exact = false; ///< No entries share a process.
    Repetition repetition;
    int gpuJobs = 1;          ///< Tests that may use the device at once.
    double budget = 0;        ///< Seconds for the whole run; 0 for no limit.
    bool control = false;     ///< Run the GPU tests again with the devices hidden.
    QStringList targets;      ///< If several were chosen, all of them. Each gets a run of its own.
    QString group;            ///< What those runs have in common.
    QString mergeInto;        ///< Test the result of merging `ref` into this.
    QString baseTarget;       ///< Build and run the base for this target, not for `target`.
    bool benchmarks = false;  ///< Measure them even with no base.
    double measureBudget = 0; ///< Seconds for undecided benchmarks; 0 fits it to their length.
    bool timeBuild = false;   ///< Build from nothing and without a cache, so that times compare.
    bool coverage = false;
    std::optional<BisectGoal> bisect; ///< If set, the run is a search through commits.
    Variables uses;                   ///< Choices by dependency.
    Variables baseUses;               ///< Those that differ for the base.
    QStringList acceptedSha256;       ///< Downloads to take although they are not what they were.
    std::optional<CiRequest> ci;
    QString checklistEntry; ///< If set, the run is a checklist's checks of this matrix entry.
    QString machine;        ///< If set, the run came in a bundle from the machine of this name.

    /// Whether the base differs by more than its commit, and so may be the same commit.
    [[nodiscard]] bool variesBase() const { return !baseTarget.isEmpty() || !baseUses.isEmpty(); }
    [[nodiscard]] bool measures() const { return base || benchmarks; }

    [[nodiscard]] bool isPartial() const {
        return !filter.isEmpty() || !entries.isEmpty() || !label.isEmpty() || lastStatus ||
               bisect ||
               (ci && !(ci->tests.isEmpty() && ci->job.steps.isEmpty() && ci->resumes.isEmpty()));
    }
};

} // namespace shakedown

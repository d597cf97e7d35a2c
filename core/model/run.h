// Everything known about one run: the sum of its events so far.
#pragma once

#include "model/event.h"

#include <QHash>

#include <map>
#include <vector>

namespace shakedown {

struct Totals {
    int passed = 0;
    int failed = 0;
    int skipped = 0;

    [[nodiscard]] int total() const { return passed + failed + skipped; }
};

/// All that a verdict asks of a result.
struct ResultKind {
    Status status = Status::Failed;
    Reason reason = Reason::None;
    std::optional<GpuUse> gpu;
    bool hasCaveat = false;

    auto operator<=>(const ResultKind&) const = default;
};

struct EntryRecord {
    Command command;
    Framework framework = Framework::ExitCode;
    QStringList labels;
    QString log;
    std::optional<Status> status; ///< Empty until it has finished.
    qsizetype place = 0;          ///< In the order in which entries started.
};

struct Run {
    QString id;
    QDateTime started;
    RunRequest request;
    std::optional<Revision> head;
    std::optional<Revision> base;
    QString workspace;
    std::optional<Target> target;
    std::vector<Fact> facts;
    std::vector<Stage> stages;
    std::vector<Note> notes;
    std::vector<BuildMessage> messages;
    std::vector<SmokeCheck> smoke;
    QMap<QString, EntryRecord> entries;
    std::vector<TestResult> tests;
    QHash<TestId, std::size_t> testIndex; ///< Positions in `tests`.
    Totals totals;
    std::map<ResultKind, int> kinds; ///< Counts `tests`, which may be too many to go through.
    int sharedEntries = 0;           ///< Those that shared a process, which makes this a quick run.
    std::optional<TestChanges> changes;
    std::vector<Benchmark> benchmarks;
    Verdict verdict = Verdict::Running;
    double seconds = 0;
    std::optional<Diagnosis> error;
    ErrorKind errorKind = ErrorKind::Blocked;
    std::optional<ControlResult> control;
    std::optional<Target> baseTarget; ///< If it differs from `target`.
    std::optional<MachineNoise> noise;
    std::vector<BuildMetric> buildMetrics;
    std::vector<AccuracyResult> accuracy;
    std::optional<Coverage> coverage;
    std::vector<Cause> causes;
    QHash<TestId, std::size_t> causeIndex; ///< Positions in `causes`, for tests that failed.
    std::vector<TestFinding> findings;
    std::optional<Bisection> bisection;
    std::vector<RequirementCheck> requirements;
    std::vector<DependencyUse> dependencies;
    std::optional<CiReport> imported; ///< If set, its results are CI's, and nothing ran here.
    std::vector<StepRecord> steps;
    std::optional<Reproduction> reproduction;

    void apply(const Event& event);

    [[nodiscard]] const TestResult* test(const TestId& which) const;

    /// Empty if it is not known.
    [[nodiscard]] QString fact(const QString& name) const;

    /// Each is null if there is none.
    [[nodiscard]] const Cause* causeOf(const TestId& which) const;
    [[nodiscard]] const Cause* causeOfError() const;
    [[nodiscard]] const TestFinding* findingOf(const TestId& which) const;

    /// Tests that did not fail in the run itself, and did when their conditions were changed.
    [[nodiscard]] int failedOnlyInExperiments() const;

    /// Whether any test passed by checking something.
    [[nodiscard]] bool testedSomething() const;
    [[nodiscard]] bool isQuick() const { return sharedEntries > 0; }
    [[nodiscard]] bool isExact() const {
        return !isQuick() && (!request.ci || request.ci->resumes.isEmpty());
    }
    [[nodiscard]] bool isOfCiJob() const { return request.ci && !request.ci->job.id.isEmpty(); }
    [[nodiscard]] bool isOfChecklist() const { return !request.checklistEntry.isEmpty(); }
    /// Whether Shakedown built it itself and here, and so can rerun, triage and bisect tests.
    [[nodiscard]] bool isByRecipe() const {
        return !imported && !isOfCiJob() && !isOfChecklist() && request.machine.isEmpty();
    }
    template <std::predicate<const ResultKind&> Test>
    [[nodiscard]] int testsWhere(Test holds) const {
        int sum = 0;
        for (const auto& [kind, count] : kinds) {
            sum += holds(kind) ? count : 0;
        }
        return sum;
    }
    [[nodiscard]] int testsWith(Reason reason) const;
    [[nodiscard]] int passesWith(GpuUse use) const;
    /// The most that any passing test was seen to do. Empty if none was on a GPU target.
    [[nodiscard]] std::optional<GpuUse> gpuUse() const;
    /// Whether its request asks for this stage.
    [[nodiscard]] bool plans(StageName stage) const;
    [[nodiscard]] QStringList failedEntries() const;
    [[nodiscard]] int failedSmokeChecks() const;
    [[nodiscard]] int benchmarksThatAre(BenchmarkVerdict wanted) const;
    [[nodiscard]] int accuracyResultsThatAre(Status wanted) const;
};

/// The names of the base and of the revision under test, made to differ.
std::pair<QString, QString> sideNames(const Run& run);

/// What was tested: "fix 4be21c9 against main 9c01d2e on NVIDIA H100 · CUDA".
QString subjectOf(const Run& run);

} // namespace shakedown

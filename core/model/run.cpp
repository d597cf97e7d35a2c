#include "model/run.h"

#include "model/text.h"

#include <algorithm>

namespace shakedown {
namespace {

int& counterOf(Totals& totals, Status status) {
    if (status == Status::Passed) {
        return totals.passed;
    }
    return status == Status::Failed ? totals.failed : totals.skipped;
}

/// Counts the result in, or with -1 out.
void tally(Run& run, const TestResult& result, int change) {
    counterOf(run.totals, result.status) += change;
    run.kinds[{result.status, result.reason, result.gpu, !result.caveat.isEmpty()}] += change;
}

bool isRealPass(const ResultKind& result) {
    return result.status == Status::Passed && result.reason != Reason::NoCases;
}

template <typename Named>
void addOrReplace(std::vector<Named>& list, const Named& item) {
    const auto found = std::ranges::find(list, item.name, &Named::name);
    if (found == list.end()) {
        list.push_back(item);
    } else {
        *found = item;
    }
}

struct Applier {
    Run& run;

    void operator()(const RunStarted& event) const {
        run.id = event.id;
        run.started = event.time;
        run.request = event.request;
    }

    void operator()(const RevisionResolved& event) const {
        if (event.side == Side::Base) {
            run.base = event.revision;
            return;
        }
        run.head = event.revision;
        run.workspace = event.workspace;
    }

    void operator()(const StageStarted& event) const {
        // A resumed run repeats its last stage.
        std::erase_if(run.stages,
                      [&event](const Stage& stage) { return stage.name == event.stage; });
        run.stages.push_back({.name = event.stage, .log = event.log});
    }

    void operator()(const StageProgressed& event) const {
        if (!run.stages.empty()) {
            run.stages.back().progress = event.progress;
        }
    }

    void operator()(const StageFinished& event) const {
        if (!run.stages.empty()) {
            run.stages.back().status = event.status;
            run.stages.back().seconds = event.seconds;
        }
    }

    void operator()(const EntryStarted& event) const {
        const auto known = run.entries.constFind(event.entry);
        const qsizetype place = known == run.entries.cend() ? run.entries.size() : known->place;
        run.entries[event.entry] = {event.command, event.framework, event.labels, event.log, {},
                                    place};
    }

    void operator()(const EntryFinished& event) const {
        run.entries[event.entry].status = event.status;
        run.sharedEntries += event.shared ? 1 : 0;
    }

    void operator()(const TestResult& result) const {
        const auto known = run.testIndex.constFind(result.id);
        if (known == run.testIndex.cend()) {
            // Growing stalls the window for as long as it takes to move them all, so it is done
            // early.
            if (const std::size_t count = run.tests.size(); count == 32768) {
                run.tests.reserve(count * 8);
                run.testIndex.reserve(count * 8);
            }
            run.testIndex.insert(result.id, run.tests.size());
            run.tests.push_back(result);
        } else {
            tally(run, run.tests[*known], -1);
            run.tests[*known] = result;
        }
        tally(run, result, 1);
    }

    void operator()(const CasesWithdrawn& event) const {
        const std::vector<TestResult> before = std::exchange(run.tests, {});
        run.testIndex.clear();
        run.totals = {};
        run.kinds.clear();
        for (const TestResult& result : before) {
            if (result.id.entry != event.entry) {
                (*this)(result);
            }
        }
    }

    void operator()(const RunFinished& event) const {
        run.verdict = event.verdict;
        run.seconds = event.seconds;
        run.error = event.error;
        run.errorKind = event.errorKind;
        if (!run.stages.empty() && !run.stages.back().status) {
            run.stages.back().status = Status::Skipped;
        }
    }

    void operator()(const RunResumed& /*event*/) const {
        run.verdict = Verdict::Running;
        run.error.reset();
    }

    void operator()(const Cause& cause) const {
        if (cause.advice) {
            const StageName stage = run.stages.empty() ? StageName::Tests : run.stages.back().name;
            run.notes.push_back({stage, cause.diagnosis, cause.fixes});
        } else {
            for (const TestId& test : cause.tests) {
                run.causeIndex.insert(test, run.causes.size());
                // Linux and Wine give an ordinary exit code for a program that they cannot load.
                const TestResult* result = run.test(test);
                if (result != nullptr && result->reason == Reason::ExitCode &&
                    !cause.libraries.isEmpty()) {
                    TestResult unloaded = *result;
                    unloaded.reason = Reason::NotStarted;
                    (*this)(unloaded);
                }
            }
        }
        run.causes.push_back(cause);
    }

    void operator()(const TestFinding& finding) const {
        const auto known = std::ranges::find(run.findings, finding.test, &TestFinding::test);
        if (known == run.findings.end()) {
            run.findings.push_back(finding);
        } else if (finding.sawFailure() || !known->sawFailure()) { // A failure is never unseen.
            *known = finding;
        }
    }

    void operator()(const StepRecord& step) const {
        run.steps.resize(std::max<std::size_t>(run.steps.size(), step.index + 1));
        run.steps[step.index] = step;
    }

    void operator()(const CiReport& report) const { run.imported = report; }
    void operator()(const Reproduction& answer) const { run.reproduction = answer; }
    void operator()(const Bisection& bisection) const { run.bisection = bisection; }
    void operator()(const BaseTarget& event) const { run.baseTarget = event.target; }
    void operator()(const MachineNoise& noise) const { run.noise = noise; }
    void operator()(const BuildMetric& metric) const { addOrReplace(run.buildMetrics, metric); }
    void operator()(const AccuracyResult& result) const { addOrReplace(run.accuracy, result); }
    void operator()(const Coverage& coverage) const { run.coverage = coverage; }
    void operator()(const RequirementCheck& check) const { addOrReplace(run.requirements, check); }
    void operator()(const DependencyUse& use) const { addOrReplace(run.dependencies, use); }
    void operator()(const Target& target) const { run.target = target; }
    void operator()(const Fact& fact) const { addOrReplace(run.facts, fact); }
    void operator()(const Note& note) const { run.notes.push_back(note); }
    void operator()(const BuildMessage& message) const { run.messages.push_back(message); }
    void operator()(const SmokeCheck& check) const { run.smoke.push_back(check); }
    void operator()(const TestChanges& changes) const { run.changes = changes; }
    void operator()(const ControlResult& control) const { run.control = control; }
    void operator()(const Benchmark& benchmark) const { addOrReplace(run.benchmarks, benchmark); }
};

} // namespace

void Run::apply(const Event& event) {
    std::visit(Applier{*this}, event);
}

const TestResult* Run::test(const TestId& which) const {
    const auto found = testIndex.constFind(which);
    return found == testIndex.cend() ? nullptr : &tests[*found];
}

QString Run::fact(const QString& name) const {
    const auto found = std::ranges::find(facts, name, &Fact::name);
    return found == facts.end() ? QString() : found->value;
}

const Cause* Run::causeOf(const TestId& which) const {
    const auto found = causeIndex.constFind(which);
    return found == causeIndex.cend() ? nullptr : &causes[*found];
}

const Cause* Run::causeOfError() const {
    const auto found = std::ranges::find_if(causes, [this](const Cause& cause) {
        return error && cause.tests.isEmpty() && cause.diagnosis.summary == error->summary;
    });
    return found == causes.end() ? nullptr : &*found;
}

const TestFinding* Run::findingOf(const TestId& which) const {
    const auto found = std::ranges::find(findings, which, &TestFinding::test);
    return found == findings.end() ? nullptr : &*found;
}

int Run::failedOnlyInExperiments() const {
    return static_cast<int>(std::ranges::count_if(findings, [this](const TestFinding& finding) {
        const TestResult* own = test(finding.test);
        return finding.sawFailure() && (own == nullptr || own->status != Status::Failed);
    }));
}

bool Run::testedSomething() const {
    return testsWhere(isRealPass) > 0;
}

int Run::testsWith(Reason reason) const {
    return testsWhere([reason](const ResultKind& kind) { return kind.reason == reason; });
}

int Run::passesWith(GpuUse use) const {
    return testsWhere(
        [use](const ResultKind& kind) { return isRealPass(kind) && kind.gpu == use; });
}

std::optional<GpuUse> Run::gpuUse() const {
    std::optional<GpuUse> most;
    for (const auto& [kind, count] : kinds) {
        most = count > 0 && isRealPass(kind) ? std::max(most, kind.gpu) : most;
    }
    return most;
}

bool Run::plans(StageName stage) const {
    if (imported || stage == StageName::Import) {
        return imported && stage == StageName::Import;
    }
    if (isOfChecklist()) {
        return stage == StageName::Prepare || stage == StageName::Tests;
    }
    if (isOfCiJob() || stage == StageName::Steps) {
        return isOfCiJob() && (stage <= StageName::Prepare || stage == StageName::Steps);
    }
    if (request.bisect || stage == StageName::Bisect) {
        return request.bisect && (stage == StageName::Checkout || stage == StageName::Bisect);
    }
    switch (stage) {
    case StageName::Control:
        return request.control;
    case StageName::Base:
        return request.base.has_value();
    case StageName::Accuracy: // That is the recipe's to ask.
    case StageName::Triage:
        return std::ranges::count(stages, stage, &Stage::name) > 0;
    case StageName::Coverage:
        return request.coverage;
    case StageName::Benchmarks:
        return request.measures();
    default:
        return true;
    }
}

QStringList Run::failedEntries() const {
    QStringList names;
    for (const TestResult& result : tests) {
        if (result.status == Status::Failed) {
            names << result.id.entry;
        }
    }
    names.removeDuplicates();
    return names;
}

int Run::failedSmokeChecks() const {
    return static_cast<int>(std::ranges::count(smoke, Status::Failed, &SmokeCheck::status));
}

int Run::benchmarksThatAre(BenchmarkVerdict wanted) const {
    return static_cast<int>(std::ranges::count(benchmarks, wanted, &Benchmark::verdict));
}

int Run::accuracyResultsThatAre(Status wanted) const {
    return static_cast<int>(std::ranges::count(accuracy, wanted, &AccuracyResult::status));
}

std::pair<QString, QString> sideNames(const Run& run) {
    if (!run.base || !run.head) {
        return {tr("base"), run.head ? run.head->name : tr("head")};
    }
    if (run.base->name != run.head->name) {
        return {run.base->name, run.head->name};
    }
    if (run.baseTarget && run.target && run.baseTarget->id != run.target->id) {
        return {run.baseTarget->id, run.target->id};
    }
    if (const Variables& other = run.request.baseUses; !other.isEmpty()) {
        const auto own =
            std::ranges::find(run.dependencies, other.firstKey(), &DependencyUse::name);
        if (own != run.dependencies.end() && own->choice != other.first()) {
            return {own->name + "=" + other.first(), own->name + "=" + own->choice};
        }
    }
    return {tr("base"), run.head->name};
}

QString subjectOf(const Run& run) {
    if (!run.head) {
        return {};
    }
    const auto named = [](const Revision& revision) {
        const QString commit =
            revision.merge ? revision.merge->head.left(7) : revision.shortCommit();
        return revision.name == commit ? commit : (revision.name + " " + commit).trimmed();
    };
    const auto on = [](const std::optional<Target>& target) {
        return target ? tr(" on %1").arg(titleOf(*target)) : QString();
    };
    QString text = named(*run.head);
    if (!run.head->snapshot.isEmpty()) {
        text += tr(" with uncommitted changes");
    }
    const std::optional<Merge>& merge = run.head->merge;
    if (merge) {
        text += tr(" merged into %1 %2").arg(merge->into, merge->intoCommit.left(7));
    }
    const bool baseIsNamed = merge && run.base && run.base->content() == merge->intoCommit &&
                             !run.baseTarget && run.request.baseUses.isEmpty();
    QString against =
        run.base && !baseIsNamed ? tr(" against %1").arg(named(*run.base)) : QString();
    for (const auto& [name, choice] : run.request.baseUses.asKeyValueRange()) {
        against += run.base ? tr(" with %1=%2").arg(name, choice) : QString();
    }
    if (run.isOfCiJob()) {
        text = tr("%1 by the CI job %2").arg(text, run.request.ci->job.id);
    } else {
        text += run.baseTarget ? on(run.target) + against + on(run.baseTarget)
                               : against + on(run.target);
    }
    if (run.isOfChecklist()) {
        text += tr(", for the entry %1").arg(run.request.checklistEntry);
    }
    return run.request.machine.isEmpty() ? text : text + tr(", from %1").arg(run.request.machine);
}

} // namespace shakedown

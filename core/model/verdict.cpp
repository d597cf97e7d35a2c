#include "model/verdict.h"

#include "model/gpu_verdict.h"
#include "model/text.h"

#include <algorithm>

namespace shakedown {
namespace {

void addCount(QStringList& parts, qint64 count, const char* one, const char* many) {
    if (count > 0) {
        parts << counted(count, one, many);
    }
}

QStringList problemsOf(const Run& run) {
    QStringList parts;
    addCount(parts, run.failedSmokeChecks(), "1 smoke check fails", "%1 smoke checks fail");
    addCount(parts, run.totals.failed, "1 test fails", "%1 tests fail");
    addCount(parts, run.benchmarksThatAre(BenchmarkVerdict::Slower), "1 benchmark is slower",
             "%1 benchmarks are slower");
    addCount(parts, run.benchmarksThatAre(BenchmarkVerdict::Error), "1 benchmark fails to run",
             "%1 benchmarks fail to run");
    return parts;
}

QString joinedWithAnd(QStringList parts) {
    const QString last = parts.takeLast();
    return parts.isEmpty() ? last : tr("%1 and %2").arg(parts.join(", "), last);
}

/// What narrowed the run, each to follow "tests that".
QStringList conditionsOf(const RunRequest& request) {
    QStringList conditions;
    if (!request.filter.isEmpty()) {
        conditions << tr("match “%1”").arg(clipped(request.filter, 200));
    }
    if (!request.label.isEmpty()) {
        conditions << tr("have the label “%1”").arg(clipped(request.label, 200));
    }
    if (request.lastStatus) {
        constexpr std::array past{"passed last time", "failed last time", "were skipped last time"};
        conditions << tr(past.at(static_cast<std::size_t>(*request.lastStatus)));
    }
    return conditions;
}

Diagnosis nothingRan(const Run& run) {
    if (run.totals.passed > 0) {
        return {.code = "no-tests",
                .summary = tr("No test ran: the test programs found no cases to run."),
                .remedy = tr("Check that the test sources are linked in and not filtered out.")};
    }
    if (run.totals.skipped > 0) {
        return {.code = "all-skipped",
                .summary = counted(run.totals.skipped, "No test ran: the only one was skipped.",
                                   "No test ran: all %1 were skipped or excluded."),
                .remedy = tr("See why under Skipped. They may need other hardware or options.")};
    }
    if (const QStringList conditions = conditionsOf(run.request); !conditions.isEmpty()) {
        return {.code = "no-matching-tests",
                .summary = tr("There are no tests that %1.").arg(joinedWithAnd(conditions)),
                .remedy =
                    run.request.filter.isEmpty() && run.request.label.isEmpty()
                        ? tr("Run all tests instead.")
                        : tr("A filter must match a whole name or label; * stands for any text.")};
    }
    return {.code = "no-tests",
            .summary = tr("This revision has no tests to run."),
            .remedy = tr("Turn the project's tests on with a define, or name a test command, "
                         "in Options or in shakedown.json.")};
}

QStringList changesOf(const Run& run) {
    QStringList parts;
    if (run.changes && run.base) {
        addCount(parts, run.changes->newlyFailing.size(), "1 failure is new on this branch",
                 "%1 failures are new on this branch");
        if (const qint64 old = run.changes->stillFailing.size(); old > 0) {
            parts << counted(old, "1 fails on %2 too", "%1 fail on %2 too").arg(run.base->name);
        }
        addCount(parts, run.changes->fixed.size(), "1 test is fixed", "%1 tests are fixed");
    }
    addCount(parts, run.benchmarksThatAre(BenchmarkVerdict::Faster), "1 benchmark is faster",
             "%1 benchmarks are faster");
    addCount(parts, run.benchmarksThatAre(BenchmarkVerdict::Inconclusive),
             "1 benchmark is inconclusive", "%1 benchmarks are inconclusive");
    addCount(parts, run.benchmarksThatAre(BenchmarkVerdict::Added), "1 benchmark is new",
             "%1 benchmarks are new");
    addCount(parts, run.benchmarksThatAre(BenchmarkVerdict::Removed), "1 benchmark is gone",
             "%1 benchmarks are gone");
    return parts;
}

/// How the tests were chosen and run, where that limits or widens what the verdict means.
QStringList mannerOf(const Run& run) {
    const RunRequest& request = run.request;
    QStringList parts;
    if (!request.entries.isEmpty()) {
        parts << tr("only the tests chosen for a rerun ran");
    } else if (request.isPartial()) {
        parts << tr("only tests that %1 ran").arg(joinedWithAnd(conditionsOf(request)));
    }
    if (!run.isExact()) {
        parts << tr("%1 shared processes in this quick run, so one may lean on another")
                     .arg(counted(run.sharedEntries, "1 test", "%1 tests"));
    }
    if (const Repetition& repetition = request.repetition; repetition.times > 1) {
        parts << (repetition.untilFailure ? tr("each ran until it failed, up to %1 times")
                                          : tr("each ran %1 times"))
                     .arg(repetition.times);
    }
    if (request.repetition.shuffle) {
        parts << tr("shuffled with seed %1").arg(request.repetition.seed);
    }
    if (request.budget > 0) {
        parts << tr("it took %1 of its budget of %2")
                     .arg(durationText(run.seconds), durationText(request.budget));
    }
    if (run.target && run.target->software) {
        parts << tr("the device is software, not a GPU");
    }
    return parts;
}

QString detailOf(const Run& run) {
    QStringList parts = changesOf(run);
    addCount(parts, run.testsWith(Reason::Flaky), "1 failure is flaky", "%1 failures are flaky");
    if (run.verdict == Verdict::Failed) {
        addCount(parts, run.totals.passed, "1 test passes", "%1 tests pass");
    } else {
        addCount(parts,
                 std::ranges::count_if(run.tests,
                                       [](const TestResult& test) {
                                           return test.status == Status::Passed &&
                                                  !test.caveat.isEmpty();
                                       }),
                 "1 has a caveat", "%1 have a caveat");
    }
    const int excluded = run.testsWith(Reason::Excluded);
    addCount(parts, run.totals.skipped - excluded, "1 was skipped", "%1 were skipped");
    addCount(parts, excluded, "1 is excluded", "%1 are excluded");
    parts += gpuEvidenceOf(run) + mannerOf(run);
    if (parts.isEmpty()) {
        return {};
    }
    parts.first()[0] = parts.first().at(0).toUpper();
    return parts.join("; ") + ".";
}

QString resultsSoFar(const Run& run) {
    if (run.totals.total() == 0) {
        return {};
    }
    return tr("%1 passed, %2 failed so far.").arg(run.totals.passed).arg(run.totals.failed);
}

/// For a run that was stopped: a test that hangs is the usual reason.
QString resultsWhenStopped(const Run& run) {
    QStringList unfinished;
    for (const auto& [name, entry] : run.entries.asKeyValueRange()) {
        if (!entry.status) {
            unfinished << name;
        }
    }
    const QString running = tr(" Still running: %1.").arg(clipped(unfinished.join(", "), 200));
    return (resultsSoFar(run) + (unfinished.isEmpty() ? QString() : running)).trimmed();
}

QString passedSentence(const Run& run) {
    const bool all = run.totals.skipped == 0 && !run.request.isPartial();
    QString tests =
        counted(run.totals.passed, "1 test passes", all ? "All %1 tests pass" : "%1 tests pass");
    const bool compared = std::ranges::any_of(
        run.benchmarks, [](const Benchmark& benchmark) { return benchmark.change.has_value(); });
    if (compared && run.benchmarksThatAre(BenchmarkVerdict::Inconclusive) == 0) {
        return tr("%1 and no benchmark is slower").arg(tests);
    }
    return run.isExact() ? tests : tr("%1 in a quick run").arg(tests);
}

} // namespace

RunFinished judge(const Run& run) {
    if (!problemsOf(run).isEmpty()) {
        return {.verdict = Verdict::Failed};
    }
    if (!run.testedSomething()) {
        return {.verdict = Verdict::Error, .error = nothingRan(run)};
    }
    if (const std::optional<Diagnosis> idle = unexercisedGpu(run)) {
        return {.verdict = Verdict::Error, .error = idle};
    }
    return {.verdict = Verdict::Passed};
}

Headline headlineOf(const Run& run) {
    switch (run.verdict) {
    case Verdict::Running:
        return {run.stages.empty() ? tr("Starting") : titleOf(run.stages.back().name),
                resultsSoFar(run)};
    case Verdict::Passed:
        return {passedSentence(run), detailOf(run)};
    case Verdict::Failed:
        return {joinedWithAnd(problemsOf(run)), detailOf(run)};
    case Verdict::Error: {
        const Diagnosis error = run.error.value_or(Diagnosis{});
        return {error.summary, error.remedy};
    }
    case Verdict::Cancelled:
        return {tr("Cancelled"), resultsWhenStopped(run)};
    case Verdict::Measured:
        return {tr("No test ran"), detailOf(run)};
    case Verdict::Interrupted:
        break;
    }
    return {tr("Interrupted: Shakedown stopped before this run finished"), resultsWhenStopped(run)};
}

} // namespace shakedown

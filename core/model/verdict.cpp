#include "model/verdict.h"

#include "model/bisect_verdict.h"
#include "model/ci_verdict.h"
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

/// Without those whose good direction nobody knows.
qint64 benchmarksThatAre(const Run& run, BenchmarkVerdict verdict) {
    return std::ranges::count_if(run.benchmarks, [verdict](const Benchmark& benchmark) {
        return benchmark.verdict == verdict && !benchmark.advisory;
    });
}

qint64 provenSlower(const Run& run) {
    return std::ranges::count_if(run.benchmarks, &Benchmark::isProvenSlower);
}

QStringList problemsOf(const Run& run) {
    QStringList parts;
    addCount(parts, run.failedSmokeChecks(), "1 smoke check fails", "%1 smoke checks fail");
    addCount(parts, run.totals.failed, "1 test fails", "%1 tests fail");
    addCount(parts, run.failedOnlyInExperiments(), "1 test fails in an experiment",
             "%1 tests fail in experiments");
    addCount(parts, provenSlower(run), "1 benchmark is slower", "%1 benchmarks are slower");
    addCount(parts, run.benchmarksThatAre(BenchmarkVerdict::Error), "1 benchmark fails to run",
             "%1 benchmarks fail to run");
    addCount(parts, run.accuracyResultsThatAre(Status::Failed), "1 accuracy check fails",
             "%1 accuracy checks fail");
    if (run.coverage && run.coverage->failsRun()) {
        parts << tr("too few changed lines are covered");
    }
    return parts;
}

QString capitalised(QString text) {
    return text.replace(0, 1, text.left(1).toUpper());
}

QString joinedWithAnd(QStringList parts) {
    if (parts.isEmpty()) {
        return {};
    }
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
    if (request.ci && !request.ci->tests.isEmpty()) {
        conditions << tr("failed in CI");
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

QStringList testChangesOf(const Run& run) {
    QStringList parts;
    if (run.changes && run.base) {
        const qint64 fresh = run.changes->newlyFailing.size();
        const bool byCommit = !run.baseTarget && run.request.baseUses.isEmpty();
        if (!byCommit) {
            addCount(parts, fresh, "1 fails only on this side", "%1 fail only on this side");
        } else {
            addCount(parts, fresh, "1 failure is new on this branch",
                     "%1 failures are new on this branch");
        }
        if (const qint64 old = run.changes->stillFailing.size(); old > 0) {
            parts << counted(old, "1 fails on %2 too", "%1 fail on %2 too")
                         .arg(byCommit ? run.base->name : sideNames(run).first);
        }
        addCount(parts, run.changes->fixed.size(), "1 test is fixed", "%1 tests are fixed");
    }
    for (const Cause& cause : run.causes) {
        if (cause.diagnosis.code == vanishedTestsCode) {
            addCount(parts, cause.tests.size(), "1 test of the base no longer runs",
                     "%1 tests of the base no longer run");
        }
    }
    return parts;
}

QStringList measuresOf(const Run& run) {
    using enum BenchmarkVerdict;
    QStringList parts;
    if (run.verdict == Verdict::Measured) { // Otherwise they are in the sentence itself.
        addCount(parts, run.benchmarksThatAre(Error), "1 benchmark failed", "%1 benchmarks failed");
    }
    addCount(parts, benchmarksThatAre(run, Slower) - provenSlower(run), "1 benchmark looks slower",
             "%1 benchmarks look slower");
    addCount(parts, benchmarksThatAre(run, Faster), "1 benchmark is faster",
             "%1 benchmarks are faster");
    addCount(parts, benchmarksThatAre(run, Inconclusive), "1 benchmark is inconclusive",
             "%1 benchmarks are inconclusive");
    addCount(parts, benchmarksThatAre(run, Added), "1 benchmark is new", "%1 benchmarks are new");
    addCount(parts, benchmarksThatAre(run, Removed), "1 benchmark is gone",
             "%1 benchmarks are gone");
    addCount(parts, benchmarksThatAre(run, Measured), "1 benchmark has nothing to compare with",
             "%1 benchmarks have nothing to compare with");
    addCount(parts,
             std::ranges::count_if(run.benchmarks,
                                   [](const Benchmark& one) {
                                       return one.advisory &&
                                              (one.verdict == Slower || one.verdict == Faster);
                                   }),
             "1 advisory number changed", "%1 advisory numbers changed");
    const auto hasEvidence = [&run](Evidence kind) {
        return std::ranges::any_of(run.benchmarks, [kind](const Benchmark& benchmark) {
            return benchmark.change && benchmark.evidence == kind;
        });
    };
    if (hasEvidence(Evidence::Unpaired)) {
        parts << tr("unpaired samples are weaker evidence");
    } else if (hasEvidence(Evidence::SingleSample)) {
        parts << tr("single samples cannot tell a change from noise");
    }
    addCount(parts, run.accuracyResultsThatAre(Status::Skipped), "1 accuracy check was skipped",
             "%1 accuracy checks were skipped");
    if (run.coverage) {
        parts << summaryOf(*run.coverage);
    }
    return parts;
}

/// How the tests were chosen and run, where that limits or widens what the verdict means.
QStringList mannerOf(const Run& run) {
    const RunRequest& request = run.request;
    QStringList parts;
    if (!request.entries.isEmpty()) {
        parts << tr("only the tests chosen for a rerun ran");
    } else if (const QStringList conditions = conditionsOf(request); !conditions.isEmpty()) {
        parts << tr("only tests that %1 ran").arg(joinedWithAnd(conditions));
    }
    if (run.isQuick()) {
        parts << tr("%1 shared processes in this quick run, so one may lean on another")
                     .arg(counted(run.sharedEntries, "1 test", "%1 tests"));
    }
    if (const Repetition& repetition = request.repetition; repetition.times > 1) {
        parts << (repetition.untilFailure ? tr("each ran until it failed, up to %1 times")
                                          : tr("each ran %1 times"))
                     .arg(repetition.times);
    }
    const auto triage = std::ranges::find(run.stages, StageName::Triage, &Stage::name);
    if (triage != run.stages.end() && triage->status != Status::Passed) {
        parts << tr("the experiments stopped before their end");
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
    QStringList parts = testChangesOf(run) + measuresOf(run);
    addCount(parts, run.testsWith(Reason::Flaky), "1 failure is flaky", "%1 failures are flaky");
    if (run.verdict == Verdict::Failed) {
        addCount(parts, run.totals.passed, "1 test passes", "%1 tests pass");
    } else {
        const int caveats = run.testsWhere(
            [](const ResultKind& kind) { return kind.status == Status::Passed && kind.hasCaveat; });
        addCount(parts, caveats, "1 has a caveat", "%1 have a caveat");
    }
    const int excluded = run.testsWith(Reason::Excluded);
    addCount(parts, run.totals.skipped - excluded, "1 was skipped", "%1 were skipped");
    addCount(parts, excluded, "1 is excluded", "%1 are excluded");
    parts += gpuEvidenceOf(run) + mannerOf(run);
    return parts.isEmpty() ? QString() : capitalised(parts.join("; ")) + ".";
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
    const QString tests =
        counted(run.totals.passed, "1 test passes", all ? "All %1 tests pass" : "%1 tests pass");
    QStringList parts{run.isQuick() ? tr("%1 in a quick run").arg(tests) : tests};
    addCount(parts, run.accuracyResultsThatAre(Status::Passed), "1 accuracy check passes",
             "%1 accuracy checks pass");
    const bool compared = std::ranges::any_of(run.benchmarks, [](const Benchmark& benchmark) {
        return benchmark.change && !benchmark.advisory;
    });
    if (compared && benchmarksThatAre(run, BenchmarkVerdict::Inconclusive) == 0 &&
        benchmarksThatAre(run, BenchmarkVerdict::Slower) == 0) {
        parts << tr("no benchmark is slower");
    }
    return joinedWithAnd(parts);
}

/// For imported numbers, and for two stored runs side by side.
QString measuredSentence(const Run& run) {
    if (run.totals.total() == 0) {
        return counted(std::ssize(run.benchmarks), "1 benchmark result, and no test",
                       "%1 benchmark results, and no test");
    }
    return benchmarksThatAre(run, BenchmarkVerdict::Slower) > 0
               ? tr("No test fails, but speed needs a look")
               : tr("No test fails");
}

/// A verdict on a merge says nothing certain about either of its parents.
QString withMerge(const Run& run, const QString& sentence) {
    return run.head && run.head->merge
               ? tr("%1 when merged into %2").arg(sentence, run.head->merge->into)
               : sentence;
}

Headline plainHeadlineOf(const Run& run) {
    switch (run.verdict) {
    case Verdict::Running:
        return {run.stages.empty() ? tr("Starting") : titleOf(run.stages.back().name),
                run.bisection                  ? bisectProgressOf(*run.bisection)
                : run.plans(StageName::Triage) ? QString()
                                               : resultsSoFar(run)};
    case Verdict::Passed:
        return {withMerge(run, passedSentence(run)), detailOf(run)};
    case Verdict::Failed:
        return {withMerge(run, capitalised(joinedWithAnd(problemsOf(run)))), detailOf(run)};
    case Verdict::Error: {
        const Diagnosis error = run.error.value_or(Diagnosis{});
        return {error.summary, error.remedy};
    }
    case Verdict::Cancelled:
        return {tr("Cancelled"), resultsWhenStopped(run)};
    case Verdict::Measured:
        return {measuredSentence(run), detailOf(run)};
    case Verdict::Interrupted:
        break;
    }
    return {tr("Interrupted: Shakedown stopped before this run finished"), resultsWhenStopped(run)};
}

} // namespace

RunFinished judge(const Run& run) {
    if (!problemsOf(run).isEmpty()) {
        return {.verdict = Verdict::Failed};
    }
    if (const std::optional<Diagnosis> obstacle = ciObstacleOf(run)) {
        return {.verdict = Verdict::Error, .error = obstacle};
    }
    if (!run.testedSomething() && run.imported) {
        return {.verdict = Verdict::Measured};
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
    if (const std::optional<Headline> bisected = bisectHeadlineOf(run)) {
        return *bisected;
    }
    return ciHeadlineOf(run, plainHeadlineOf(run));
}

} // namespace shakedown

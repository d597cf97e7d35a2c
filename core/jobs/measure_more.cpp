#include "jobs/measure_more.h"

#include "jobs/benchmark_stage.h"
#include "jobs/job.h"
#include "jobs/stages.h"
#include "model/text.h"
#include "model/verdict.h"
#include "perf/comparison.h"

#include <algorithm>

namespace shakedown {
namespace {

void requireMeasurable(const Run& run, const QStringList& names) {
    const auto refuse = [](const QString& summary, const QString& remedy) {
        throw Error::input({.code = "nothing-to-measure", .summary = summary, .remedy = remedy});
    };
    if (!canMeasureMore(run)) {
        refuse(tr("Run %1 is not a finished comparison of two builds.").arg(run.id),
               tr("Run with a base first."));
    }
    if (names.isEmpty()) {
        refuse(tr("No benchmark of this run is undecided."), tr("Name one to measure it anyway."));
    }
    for (const QString& name : names) {
        const auto found = std::ranges::find(run.benchmarks, name, &Benchmark::name);
        if (found == run.benchmarks.end() || !takesMorePairs(*found)) {
            refuse(tr("This run has no benchmark “%1” that can take more pairs.").arg(name),
                   tr("It needs values on both sides, and fewer than 512 pairs."));
        }
    }
}

void requireSame(const QString& what, const QString& before, const QString& now) {
    if (before != now) {
        throw Error::blocked(
            {.code = "setup-changed",
             .summary = tr("“%1” has changed since this run, so new samples would not belong with "
                           "its own.")
                            .arg(what),
             .evidence = {tr("Then: %1").arg(before), tr("Now: %1").arg(now)},
             .remedy = tr("Run the comparison again.")});
    }
}

void requireSameHardware(const Target& before, const Target& now) {
    requireSame(tr("Hardware"), titleOf(before), titleOf(now));
    requireSame(tr("Driver"), before.driver, now.driver);
}

void requireSameSetup(const Run& run, const Run& rebuilt, const RunBuilds& builds) {
    requireSameHardware(run.target.value(), builds.target());
    const Fact commands = benchmarkCommandsOf(builds);
    if (const auto before = std::ranges::find(run.facts, commands.name, &Fact::name);
        before != run.facts.end()) {
        requireSame(commands.name, before->value, commands.value);
    }
    for (const Fact& fact : rebuilt.facts) {
        const auto before = std::ranges::find(run.facts, fact.name, &Fact::name);
        const bool shapesTheSamples =
            QStringList{"Defines", "Preset", "Target", "Toolchain", buildTypeFact, variablesFact}
                .contains(fact.name) ||
            fact.name.endsWith(" compiler");
        if (shapesTheSamples && before != run.facts.end()) {
            requireSame(fact.name, before->value, fact.value);
        }
    }
}

/// Other runs may have used the workspaces since, so both commits are built again.
void rebuildAndMeasure(Job& job, const MeasureMoreRequest& wanted, const Transcript& log) {
    const Run& run = job.run();
    RunRequest request = run.request;
    request.clean = false;
    request.timeBuild = false;
    const Project project(request.project);
    const ProgressSink progress = [&job](const Progress& now) {
        job.report(StageProgressed{now});
    };
    SideRun head(job.sink());
    SideRun base(job.sink());
    RunBuilds builds(project, request, job.stop(), progress);
    const Mirror mirror = project.mirror(job.stop(), progress);
    builds.checkOut(Side::Head, run.head.value(), mirror, log);
    builds.checkOut(Side::Base, run.base.value(), mirror, log);
    builds.chooseTarget(job.stop());
    builds.prepareHead(head.sink(), log);
    builds.configureHead(log);
    requireSameSetup(run, head.run(), builds);
    builds.buildHead(log);
    builds.buildBase(base.sink(), log);
    if (run.baseTarget) {
        requireSameHardware(*run.baseTarget, builds.base()->target());
    }
    runMoreBenchmarks(builds, run, wanted.benchmarks, wanted.budget, job.sink(), log);
}

} // namespace

bool canMeasureMore(const Run& run) {
    return !run.id.isEmpty() && run.base && run.head && run.target && run.request.base &&
           run.verdict == judge(run).verdict && std::ranges::any_of(run.benchmarks, takesMorePairs);
}

QStringList undecidedBenchmarks(const Run& run) {
    QStringList names;
    for (const Benchmark& benchmark : run.benchmarks) {
        if (benchmark.verdict == BenchmarkVerdict::Inconclusive && !benchmark.advisory &&
            takesMorePairs(benchmark)) {
            names << benchmark.name;
        }
    }
    return names;
}

MeasuredMore measureMore(const MeasureMoreRequest& request, const EventSink& watcher,
                         const std::stop_token& stop) {
    Job job(request.run, watcher, stop);
    requireMeasurable(job.run(), request.benchmarks);
    std::optional<Diagnosis> obstacle;
    const auto work = [&](const Transcript& log) {
        try {
            rebuildAndMeasure(job, request, log);
        } catch (const Cancelled&) {
            log.write(tr("Measuring more was cancelled."));
        } catch (const std::exception& failure) {
            obstacle = asError(failure).diagnosis();
            obstacle->summary = tr("Nothing more was measured. %1").arg(obstacle->summary);
            job.report(Note{StageName::Benchmarks, *obstacle});
        }
        return benchmarksStatus(job.run());
    };
    job.report(RunResumed{QDateTime::currentDateTime()});
    try {
        job.stage(StageName::Benchmarks, work);
    } catch (const std::exception& failure) { // Before the stage began, so all is as it was.
        obstacle = stop.stop_requested() ? obstacle : asError(failure).diagnosis();
    }
    return {job.finish(judge(job.run())), obstacle};
}

} // namespace shakedown

#include "jobs/measure_more.h"

#include "jobs/benchmark_stage.h"
#include "jobs/job.h"
#include "jobs/resumption.h"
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

void requireSameCommands(const Run& run, const RunBuilds& builds) {
    const Fact commands = benchmarkCommandsOf(builds);
    if (const QString before = run.fact(commands.name); !before.isEmpty()) {
        requireSame(commands.name, before, commands.value);
    }
}

/// Other runs may have used the workspaces since, so both commits are built again.
void rebuildAndMeasure(Job& job, const MeasureMoreRequest& wanted, const Transcript& log) {
    const Run& run = job.run();
    const RunRequest request = requestToRebuild(run);
    const Project project(request.project);
    const ProgressSink progress = job.progress();
    SideRun head(job.sink());
    SideRun base(job.sink());
    RunBuilds builds(project, request, job.stop(), progress);
    const Mirror mirror = project.mirror(job.stop(), progress);
    builds.checkOut(Side::Base, run.base.value(), mirror, log);
    configureAgain(builds, run, mirror, head.sink(), log);
    requireSameCommands(run, builds);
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

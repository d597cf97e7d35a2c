#include "jobs/benchmark_stage.h"

#include "building/benchmark_switches.h"
#include "building/switches.h"
#include "hardware/disturbances.h"
#include "jobs/timed_tests.h"
#include "model/text.h"
#include "perf/comparison.h"

#include <QDir>
#include <QRandomGenerator>

#include <algorithm>

namespace shakedown {
namespace {

std::vector<Measurable> measurablesIn(const RevisionBuild* build, Side side,
                                      const Transcript& log) {
    std::vector<Measurable> all;
    if (build == nullptr) {
        return all;
    }
    for (const BenchmarkProgram& program : build->benchmarks()) {
        // The user's settings apply to both sides, and may name a program that is new.
        const QString& path = program.command.program;
        if (side == Side::Head || !QDir::isAbsolutePath(path) || QFile::exists(path)) {
            std::ranges::move(measurablesOf(program, log, build->defaultTimeout()),
                              std::back_inserter(all));
        }
    }
    std::ranges::move(timedTestsOf(*build, log), std::back_inserter(all));
    return all;
}

Diagnosis noBenchmarks(const RevisionBuild& head) {
    Diagnosis none{.code = "no-benchmarks",
                   .summary = tr("No benchmarks were found, so speed was not compared."),
                   .remedy = tr("The Performance tab offers ways to get some, or name a program in "
                                "shakedown.json.")};
    const std::vector<BuildOption> switches = benchmarkSwitchesIn(head.model(), head.settings());
    if (!switches.empty()) {
        none.defines = {{switches.front().name, switches.front().value}};
        none.remedy = tr("The project may build some with %1.").arg(switchesText(none.defines));
    }
    return none;
}

/// Each kind of warning once in a run.
class Warnings {
public:
    Warnings(const RunBuilds& builds, const Run& run, const EventSink& report)
        : m_builds(builds), m_run(run), m_report(report) {}

    void add(const Diagnosis& warning) const {
        if (std::ranges::none_of(m_run.notes, [&warning](const Note& note) {
                return note.diagnosis.code == warning.code;
            })) {
            m_report(Note{StageName::Benchmarks, warning});
        }
    }

    void lookAround(const std::stop_token& stop) const {
        for (const RevisionBuild* build : {&m_builds.head(), m_builds.base()}) {
            if (build == &m_builds.head() || (build != nullptr && m_run.baseTarget)) {
                for (const Diagnosis& warning : warningsAbout(
                         conditionsFor(build->target(), build->settings().environment, stop))) {
                    add(warning);
                }
            }
        }
    }

    void lookAtBuilds() const {
        for (const RevisionBuild* build : {&m_builds.head(), m_builds.base()}) {
            if (build != nullptr && !isOptimised(build->settings().buildType)) {
                add({.code = "unoptimised-benchmarks",
                     .summary =
                         tr("These times are from a %1 build.").arg(build->settings().buildType),
                     .remedy = tr("Compare Release builds to see what users would.")});
            }
        }
    }

private:
    const RunBuilds& m_builds;
    const Run& m_run;
    const EventSink& m_report;
};

} // namespace

Fact benchmarkCommandsOf(const RunBuilds& builds) {
    QStringList commands;
    for (const RecipeBenchmark& one : builds.head().recipe().benchmarks) {
        commands << (one.command + QStringList{one.pattern, one.output}).join(' ').trimmed();
    }
    return {"Benchmark commands", commands.join("; ")};
}

void runBenchmarks(RunBuilds& builds, const Run& run, const EventSink& report,
                   const Transcript& log) {
    const std::vector<Measurable> base = measurablesIn(builds.base(), Side::Base, log);
    const std::vector<Measurable> head = measurablesIn(&builds.head(), Side::Head, log);
    if (base.empty() && head.empty()) {
        report(Note{StageName::Benchmarks, noBenchmarks(builds.head())});
        return;
    }
    if (const Fact commands = benchmarkCommandsOf(builds); !commands.value.isEmpty()) {
        report(commands);
    }
    builds.takeMachine(log.stop());
    const Warnings warnings(builds, run, report);
    warnings.lookAtBuilds();
    warnings.lookAround(log.stop());
    const ComparisonSettings settings{builds.head().recipe().benchmarkRules,
                                      builds.request().measureBudget};
    const quint32 seed = QRandomGenerator::global()->generate();
    if (builds.base() == nullptr) {
        measureBenchmarks(head, report, seed, settings);
    } else {
        compareBenchmarks(base, head, report, seed, settings);
    }
    warnings.lookAround(log.stop());
}

void runMoreBenchmarks(RunBuilds& builds, const Run& run, const QStringList& wanted, double budget,
                       const EventSink& report, const Transcript& log) {
    const std::vector<Measurable> base = measurablesIn(builds.base(), Side::Base, log);
    const std::vector<Measurable> head = measurablesIn(&builds.head(), Side::Head, log);
    builds.takeMachine(log.stop());
    const Warnings warnings(builds, run, report);
    warnings.lookAround(log.stop());
    const std::vector<Benchmark> earlier = run.benchmarks; // Reports change the run's own.
    QStringList missed = wanted;
    const EventSink watching = [&](const Event& event) {
        if (const auto* benchmark = std::get_if<Benchmark>(&event)) {
            missed.removeAll(benchmark->name);
        }
        report(event);
    };
    measureFurther(base, head, earlier, wanted, watching, QRandomGenerator::global()->generate(),
                   {builds.head().recipe().benchmarkRules, budget});
    warnings.lookAround(log.stop());
    if (!missed.isEmpty()) {
        throw Error::blocked(
            {.code = "benchmark-gone",
             .summary = tr("The project's settings no longer give %1.").arg(missed.join(", ")),
             .remedy = tr("Run the comparison again.")});
    }
}

std::optional<Benchmark> compareBenchmark(RunBuilds& builds, const RevisionBuild& base,
                                          const QString& name, std::optional<double> threshold,
                                          const ProgressSink& progress, const Transcript& log) {
    // A program with several numbers may name them only as it runs.
    const auto likely = [&name](std::vector<Measurable> all) {
        const auto isOther = [&name](const Measurable& one) {
            return !name.contains(one.name);
        };
        if (!std::ranges::all_of(all, isOther)) {
            std::erase_if(all, isOther);
        }
        return all;
    };
    const std::vector<Measurable> before = likely(measurablesIn(&base, Side::Base, log));
    const std::vector<Measurable> after = likely(measurablesIn(&builds.head(), Side::Head, log));
    ComparisonSettings settings{builds.head().recipe().benchmarkRules,
                                builds.request().measureBudget};
    settings.rules.push_back({.name = name, .threshold = threshold});
    std::optional<Benchmark> result;
    const EventSink keep = [&](const Event& event) {
        if (const auto* one = std::get_if<Benchmark>(&event); one != nullptr && one->name == name) {
            result = *one;
        } else if (const auto* now = std::get_if<StageProgressed>(&event)) {
            progress(now->progress);
        }
    };
    builds.takeMachine(log.stop());
    compareBenchmarks(before, after, keep, QRandomGenerator::global()->generate(), settings);
    builds.shareMachine(log.stop());
    return result;
}

Status benchmarksStatus(const Run& run) {
    if (run.benchmarks.empty()) {
        return Status::Skipped;
    }
    return std::ranges::any_of(run.benchmarks, &Benchmark::failsRun) ? Status::Failed
                                                                     : Status::Passed;
}

} // namespace shakedown

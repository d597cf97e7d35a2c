#include "jobs/run_diff.h"

#include "jobs/fact_names.h"
#include "jobs/project.h"
#include "jobs/stages.h"
#include "model/text.h"
#include "model/verdict.h"
#include "perf/unpaired.h"
#include "store/history.h"

#include <algorithm>

namespace shakedown {
namespace {

/// What, besides the code, bears on a run's numbers. A value is empty where it is not known.
std::vector<Fact> conditionsOf(const Run& run) {
    const Target target = run.target.value_or(Target());
    return {{tr("Hardware"), target.device.isEmpty() ? QString() : titleOf(target)},
            {tr("Driver"), target.driver},
            {tr("Build type"), run.fact(buildTypeFact)},
            {tr("Defines"), run.fact(definesFact)},
            {tr("Variables"), run.fact(variablesFact)},
            {tr("System"), run.fact(machine_fact::system)},
            {tr("Coverage"), run.request.coverage ? tr("on") : tr("off")},
            {tr("Project"), run.request.project}};
}

QStringList differencesOf(const Run& base, const Run& head) {
    const std::vector<Fact> before = conditionsOf(base);
    const std::vector<Fact> after = conditionsOf(head);
    const auto shown = [](const Fact& fact) {
        return fact.value.isEmpty() ? tr("none recorded") : clipped(fact.value, 100);
    };
    QStringList lines;
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (before[i].value != after[i].value) {
            lines << tr("%1: %2 → %3").arg(before[i].name, shown(before[i]), shown(after[i]));
        }
    }
    return lines;
}

qint64 ranOnlyIn(const Run& one, const Run& other) {
    return std::ranges::count_if(one.tests, [&other](const TestResult& test) {
        const TestResult* twin = other.test(test.id);
        return test.status != Status::Skipped &&
               (twin == nullptr || twin->status == Status::Skipped);
    });
}

/// What only one of the two has, and so was not compared.
QStringList gapsOf(const Run& base, const Run& head) {
    QStringList gaps;
    if (const qint64 count = ranOnlyIn(base, head); count > 0) {
        gaps << counted(count, "1 test ran only in the base.", "%1 tests ran only in the base.");
    }
    if (const qint64 count = ranOnlyIn(head, base); count > 0) {
        gaps << counted(count, "1 test did not run in the base.",
                        "%1 tests did not run in the base.");
    }
    if (base.benchmarks.empty() != head.benchmarks.empty()) {
        gaps << (base.benchmarks.empty() ? tr("The base has no benchmarks.")
                                         : tr("Only the base has benchmarks."));
    }
    if (!canBeBaseline(base.verdict)) {
        gaps << tr("The base did not finish: its verdict is “%1”.").arg(tr(nameOf(base.verdict)));
    }
    return gaps;
}

std::vector<Note> notesOf(const Run& base, const Run& head) {
    std::vector<Note> notes;
    const auto add = [&notes](const Diagnosis& diagnosis) {
        notes.push_back({StageName::Benchmarks, diagnosis});
    };
    add({.code = "separate-runs",
         .summary = tr("Weaker evidence: these runs were made apart, so whatever else changed in "
                       "between is in the numbers too.")});
    if (const QStringList lines = differencesOf(base, head); !lines.isEmpty()) {
        add({.code = "different-conditions",
             .summary = tr("The two runs were made under different conditions."),
             .evidence = lines,
             .remedy = tr("A change may come from these and not from the code.")});
    }
    if (const QStringList gaps = gapsOf(base, head); !gaps.isEmpty()) {
        add({.code = "partly-compared",
             .summary = tr("Not everything could be compared."),
             .remedy = gaps.join(' ')});
    }
    return notes;
}

/// Without what a run's own base had to do with them.
std::vector<Benchmark> headSideOf(std::vector<Benchmark> benchmarks) {
    std::erase_if(benchmarks,
                  [](const Benchmark& one) { return one.verdict == BenchmarkVerdict::Removed; });
    for (Benchmark& one : benchmarks) {
        one.base.reset();
        one.change.reset();
        one.baseSamples.clear();
        if (one.verdict != BenchmarkVerdict::Error) {
            one.verdict = BenchmarkVerdict::Measured;
            one.detail.clear();
        }
    }
    return benchmarks;
}

void compareMeasures(Run& diff, const Run& base) {
    diff.noise.reset();
    diff.benchmarks = headSideOf(diff.benchmarks);
    if (!diff.benchmarks.empty() && !base.benchmarks.empty()) {
        diff.benchmarks = compareUnpaired(headSideOf(base.benchmarks), diff.benchmarks);
    }
    for (BuildMetric& metric : diff.buildMetrics) {
        const auto before = std::ranges::find(base.buildMetrics, metric.name, &BuildMetric::name);
        metric.base = before == base.buildMetrics.end() ? std::nullopt : before->head;
    }
}

/// Which lines changed between the two is not known without their sources.
Coverage comparedCoverage(Coverage coverage, const std::optional<Coverage>& base) {
    QHash<QString, std::optional<LineCount>> before;
    if (base) {
        for (const FileCoverage& file : base->files) {
            before.insert(file.path, file.lines());
        }
    }
    for (FileCoverage& file : coverage.files) {
        file.changed.clear();
        file.base = before.value(file.path);
    }
    return {.source = coverage.source,
            .files = std::move(coverage.files),
            .base = base ? std::optional(base->lines()) : std::nullopt};
}

void requireComparable(const Run& base, const Run& head) {
    if (base.id == head.id) {
        throw Error::input({.code = "same-run",
                            .summary = tr("Run %1 cannot be compared with itself.").arg(head.id),
                            .remedy = tr("Choose another run.")});
    }
    for (const Run* run : {&base, &head}) {
        if (run->verdict == Verdict::Running) {
            throw Error::input({.code = "unfinished-run",
                                .summary = tr("Run %1 is still under way.").arg(run->id),
                                .remedy = tr("Compare it once it has finished.")});
        }
    }
}

} // namespace

Run diffRuns(const Run& base, const Run& head) {
    requireComparable(base, head);
    Run diff = head;
    diff.request.base.reset();
    diff.request.baseTarget.clear();
    diff.request.baseUses.clear();
    diff.request.benchmarks = false;
    diff.request.bisect.reset();
    diff.bisection.reset();
    diff.request.group.clear();
    diff.request.targets.clear();
    diff.head = head.head.value_or(Revision{.name = head.id});
    diff.base = base.head.value_or(Revision{.name = base.id});
    const bool sameTarget =
        base.target && head.target && titleOf(*base.target) == titleOf(*head.target);
    diff.baseTarget = sameTarget ? std::nullopt : base.target;
    diff.facts.push_back({"Base run", base.id});
    diff.changes = base.tests.empty() || head.tests.empty()
                       ? std::nullopt
                       : std::optional(compareTests(base, head));
    compareMeasures(diff, base);
    if (head.coverage) {
        diff.coverage = comparedCoverage(*head.coverage, base.coverage);
    }
    diff.notes = notesOf(base, head);
    std::ranges::copy_if(head.notes, std::back_inserter(diff.notes),
                         [](const Note& note) { return note.stage != StageName::Base; });
    if (canBeBaseline(head.verdict)) {
        diff.verdict = judge(diff).verdict == Verdict::Failed ? Verdict::Failed : Verdict::Measured;
    }
    if (head.verdict == Verdict::Failed && diff.verdict != Verdict::Failed) {
        diff.notes.insert(diff.notes.begin(),
                          {StageName::Benchmarks,
                           {.code = "failed-on-its-own",
                            .summary = tr("Run %1 failed against its own base.").arg(head.id),
                            .remedy = headlineOf(head).sentence + '.'}});
    }
    return diff;
}

Run diffSavedRuns(const QString& base, const QString& head) {
    const QString baseId = base.isEmpty() ? History(dataHome()).baselineFor(head) : base;
    if (baseId.isEmpty()) {
        throw Error::input(
            {.code = "no-baseline",
             .summary = tr("No baseline is pinned for the project and target of run %1.").arg(head),
             .remedy = tr("Pin one in History, or with `shakedown-cli baseline RUN`.")});
    }
    Store store(dataHome());
    const Run before = store.load(baseId);
    return diffRuns(before, store.load(head));
}

} // namespace shakedown

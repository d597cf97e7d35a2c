// The sections on performance, accuracy and coverage.
#include "model/text.h"
#include "reports/phrases.h"
#include "reports/sections.h"

#include <algorithm>

namespace shakedown::report {
namespace {

bool isWeak(const Benchmark& benchmark) {
    return benchmark.change && benchmark.evidence != Evidence::Paired;
}

Standing standingOfBenchmark(const Benchmark& benchmark) {
    using enum BenchmarkVerdict;
    if (benchmark.failsRun()) {
        return Standing::Bad;
    }
    if (benchmark.advisory) {
        return Standing::Plain;
    }
    if (benchmark.verdict == Slower || benchmark.verdict == Inconclusive) {
        return Standing::Warn;
    }
    return benchmark.verdict == Faster && !isWeak(benchmark) ? Standing::Good : Standing::Plain;
}

QString remarkOn(const Benchmark& benchmark) {
    QStringList parts;
    if (isWeak(benchmark)) {
        parts << (benchmark.hasInterval() ? tr("weaker evidence: unpaired")
                                          : tr("weaker evidence: too few samples"));
    } else if (benchmark.change) {
        parts << counted(std::ssize(benchmark.headSamples), "1 pair", "%1 pairs");
    }
    if (benchmark.advisory) {
        parts << tr("decides nothing");
    } else if (benchmark.better == Better::Higher) {
        parts << tr("higher is better");
    }
    if (benchmark.change && benchmark.threshold != Benchmark::defaultThreshold) {
        parts << tr("threshold %1").arg(percentText(benchmark.threshold));
    }
    return dotted(parts << benchmark.detail);
}

Row rowOf(const Benchmark& benchmark) {
    const Standing standing = standingOfBenchmark(benchmark);
    const Change change = benchmark.change.value_or(Change());
    return {{benchmark.name},
            {verdictText(benchmark), standing},
            {benchmark.base ? quantityText(*benchmark.base, benchmark.unit) : QString()},
            {sideText(benchmark.head, benchmark.unit)},
            {benchmark.change ? changeText(change.estimate) : QString()},
            {benchmark.hasInterval()
                 ? tr("%1 to %2").arg(changeText(change.low), changeText(change.high))
                 : QString()},
            {{}, standing, benchmark.change ? Figure(&benchmark) : Figure()},
            {remarkOn(benchmark)}};
}

QStringList circumstancesOf(const Run& run) {
    QStringList sentences;
    if (std::ranges::any_of(run.benchmarks, &Benchmark::hasInterval)) {
        sentences << tr("The threshold is %1 and lower is better, unless a row says otherwise.")
                         .arg(percentText(Benchmark::defaultThreshold));
    }
    if (run.noise) {
        sentences << noiseText(*run.noise);
    }
    QStringList paragraphs{sentences.join(' ')};
    if (const qint64 weak = std::ranges::count_if(run.benchmarks, isWeak); weak > 0) {
        paragraphs << counted(weak, "Weaker evidence: 1 benchmark was not measured in pairs.",
                              "Weaker evidence: %1 benchmarks were not measured in pairs.") +
                          tr(" A difference may come from the machine, and not from the code.");
    }
    if (run.baseTarget && run.target && !run.benchmarks.empty()) {
        paragraphs << tr("The two sides ran on different targets: %1 against %2.")
                          .arg(titleOf(*run.target), titleOf(*run.baseTarget));
    }
    return paragraphs;
}

Part buildMetricsOf(const Run& run) {
    const auto [base, head] = sideNames(run);
    Part part{.fold = tr("Build time and sizes, which decide nothing"),
              .columns = {{tr("Measure"), CellKind::Name},
                          {base, CellKind::Number},
                          {head, CellKind::Number},
                          {tr("Change"), CellKind::Number},
                          {tr("Remark")}}};
    for (const BuildMetric& metric : run.buildMetrics) {
        const std::optional<double> change = changeOf(metric);
        part.rows.push_back({{metric.name},
                             {metric.base ? quantityText(*metric.base, metric.unit) : QString()},
                             {sideText(metric.head, metric.unit)},
                             {change ? changeText(*change) : QString()},
                             {metric.detail}});
    }
    return part;
}

QString countText(const LineCount& count) {
    return count.total > 0 ? tr("%1 of %2").arg(count.covered).arg(count.total) : QString();
}

Part totalsOf(const Run& run, const Coverage& coverage) {
    Part part{.columns = {{tr("Lines")},
                          {tr("Covered"), CellKind::Number},
                          {tr("Share"), CellKind::Number},
                          {{}, CellKind::Bar}}};
    const auto add = [&part](const QString& title, const LineCount& count, Standing standing) {
        if (count.total > 0) {
            part.rows.push_back(
                {{title}, {countText(count)}, {shareText(count), standing}, {.figure = count}});
        }
    };
    add(tr("Changed since %1").arg(coverage.changedSince), coverage.changedLines(),
        coverage.failsRun() ? Standing::Bad : Standing::Plain);
    add(tr("All"), coverage.lines(), Standing::Plain);
    add(tr("All, on %1").arg(sideNames(run).first), coverage.base.value_or(LineCount()),
        Standing::Plain);
    return part;
}

Row rowOf(const FileCoverage& file) {
    const std::optional<double> change = changeOf(file.lines(), file.base);
    return {{file.path},
            {shareText(file.lines())},
            {.figure = file.lines()},
            {change ? tr("%1 points").arg(changeText(*change).remove('%')) : QString()},
            {countText(file.changedLines())},
            {rangesText(file.uncoveredChanges())}};
}

} // namespace

Section performanceSection(const Run& run) {
    std::vector<const Benchmark*> benchmarks;
    for (const Benchmark& benchmark : run.benchmarks) {
        benchmarks.push_back(&benchmark);
    }
    std::ranges::stable_sort(benchmarks, {}, [](const Benchmark* one) {
        return std::pair(standingOfBenchmark(*one), urgencyOf(*one));
    });
    const auto [base, head] = sideNames(run);
    Part open{.columns = {{tr("Benchmark"), CellKind::Name},
                          {tr("Verdict")},
                          {base, CellKind::Number},
                          {head, CellKind::Number},
                          {tr("Change"), CellKind::Number},
                          {tr("95% interval"), CellKind::Number},
                          {tr("Against the threshold"), CellKind::Interval},
                          {tr("Remark")}}};
    Part unchanged = open;
    Part crashes;
    for (const Benchmark* one : benchmarks) {
        (one->verdict == BenchmarkVerdict::Unchanged ? unchanged : open)
            .rows.push_back(rowOf(*one));
        if (one->verdict == BenchmarkVerdict::Error && !one->output.file.isEmpty()) {
            crashes.findings.push_back(
                {.name = one->name, .remark = tr("fails to run"), .output = one->output});
        }
    }
    unchanged.fold = tr("Unchanged (%1)").arg(unchanged.rows.size());
    const Standing worst =
        benchmarks.empty() ? Standing::Plain : standingOfBenchmark(*benchmarks.front());
    const Part notes = notesOf(run, true);
    return {tr("Performance"),
            std::min(worst == Standing::Good ? Standing::Plain : worst, notes.worstFinding()),
            circumstancesOf(run),
            {notes, open, crashes, unchanged, buildMetricsOf(run)}};
}

Section accuracySection(const Run& run) {
    Part open;
    Part passed;
    for (const AccuracyResult& result : run.accuracy) {
        const bool failed = result.status == Status::Failed;
        (result.status == Status::Passed ? passed : open)
            .findings.push_back({.standing = result.status == Status::Skipped
                                                 ? Standing::Warn
                                                 : standingOf(result.status),
                                 .name = result.name,
                                 .remark = dotted({tr(nameOf(result.status)), result.detail}),
                                 .facts = factsOf(result),
                                 .output = failed ? result.output : LogSpan(),
                                 .figure = result.histogram.empty() ? Figure() : Figure(&result)});
    }
    std::ranges::stable_sort(open.findings, {}, &Finding::standing);
    passed.fold = tr("Within tolerance (%1)").arg(passed.findings.size());
    return {tr("Accuracy"), open.worstFinding(), {}, {open, passed}};
}

Section coverageSection(const Run& run) {
    Section section{tr("Coverage")};
    if (!run.coverage) {
        return section;
    }
    const Coverage& coverage = *run.coverage;
    Part gaps{.columns = {{tr("File"), CellKind::Name},
                          {tr("Covered"), CellKind::Number},
                          {{}, CellKind::Bar},
                          {tr("Change"), CellKind::Number},
                          {tr("Changed lines"), CellKind::Number},
                          {tr("Changed and not covered")}}};
    Part others = gaps;
    for (const FileCoverage& file : coverage.files) {
        (file.uncoveredChanges().isEmpty() ? others : gaps).rows.push_back(rowOf(file));
    }
    others.fold =
        (gaps.isEmpty() ? tr("Files (%1)") : tr("Other files (%1)")).arg(others.rows.size());
    const Part unmeasured =
        namesUnder(tr("Changed, and missing from the coverage report"), coverage.unmeasured);
    if (coverage.failsRun()) {
        section.standing = Standing::Bad;
    } else if (!gaps.isEmpty() || !unmeasured.isEmpty()) {
        section.standing = Standing::Warn;
    }
    section.paragraphs << (summaryOf(coverage) + ". " + minimumText(coverage)).trimmed();
    section.parts = {totalsOf(run, coverage), gaps, unmeasured, others};
    return section;
}

} // namespace shakedown::report

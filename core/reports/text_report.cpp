#include "reports/text_report.h"

#include "model/text.h"
#include "model/verdict.h"
#include "reports/cause_text.h"
#include "reports/job_reports.h"
#include "reports/phrases.h"

namespace shakedown {
namespace {

QString indented(QString text) {
    return text.isEmpty() ? text : "    " + text.replace('\n', "\n    ") + '\n';
}

QString testText(const Run& run, const TestResult& test) {
    QString title = tr("FAILED %1 (%2)").arg(test.id.name, titleOf(test.reason).toLower());
    if (test.attempts.size() > 1) {
        title += tr(" in %1 of %2 attempts")
                     .arg(std::ranges::count(test.attempts, Status::Failed, &Attempt::status))
                     .arg(test.attempts.size());
    }
    if (run.changes && run.base) {
        title += run.changes->stillFailing.contains(test.id)
                     ? tr(", also on %1").arg(run.base->name)
                     : tr(", new");
    }
    const Failure& failure = test.failure;
    return title + '\n' + indented(report::placeText(failure.file, failure.line)) +
           indented(failure.message);
}

QString benchmarkText(const Benchmark& benchmark) {
    const auto value = [](const std::optional<double>& side) {
        return side ? valueText(*side) : "-";
    };
    const QString before =
        benchmark.verdict == BenchmarkVerdict::Measured ? "" : value(benchmark.base) + " -> ";
    const QString values = before + value(benchmark.head) + " " + benchmark.unit;
    return QString("%1: %2, %3\n").arg(benchmark.name, values.trimmed(), summaryOf(benchmark));
}

QString metricText(const BuildMetric& metric) {
    const std::optional<double> change = report::changeOf(metric);
    QString text = report::sideText(metric.head, metric.unit);
    if (metric.base) {
        text.prepend(quantityText(*metric.base, metric.unit) + " -> ");
    }
    return metric.name + ": " +
           dotted({text, change ? changeText(*change) : QString(), metric.detail}) + '\n';
}

QString accuracyText(const AccuracyResult& result) {
    const bool failed = result.status == Status::Failed;
    return tr("%1 accuracy of %2: %3\n")
               .arg(failed ? tr("FAILED") : tr(nameOf(result.status)), result.name, result.detail) +
           indented(failed ? report::factsOf(result) : QString());
}

QString coverageText(const Coverage& coverage) {
    QString text =
        tr("Coverage: %1.\n").arg(summaryOf(coverage)) + indented(report::minimumText(coverage));
    for (const FileCoverage& file : coverage.files) {
        if (const QList<int> lines = file.uncoveredChanges(); !lines.isEmpty()) {
            text += indented(
                tr("Changed and not covered: %1: %2").arg(file.path, report::rangesText(lines)));
        }
    }
    for (const QString& path : coverage.unmeasured) {
        text += indented(tr("Changed and not measured: %1").arg(path));
    }
    return text;
}

QString measuresText(const Run& run) {
    QString text;
    for (const Benchmark& benchmark : run.benchmarks) {
        text += benchmarkText(benchmark);
    }
    if (run.noise) {
        text += report::noiseText(*run.noise) + '\n';
    }
    for (const BuildMetric& metric : run.buildMetrics) {
        text += metricText(metric);
    }
    for (const AccuracyResult& result : run.accuracy) {
        text += accuracyText(result);
    }
    return run.coverage ? text + coverageText(*run.coverage) : text;
}

QString optionsText(const QString& option, const Variables& values) {
    QStringList words;
    for (const auto& [name, value] : values.asKeyValueRange()) {
        words << option << name + "=" + value;
    }
    return words.isEmpty() ? QString() : tr("\nTry: %1").arg(words.join(' '));
}

QString titleText(const Run& run) {
    if (!run.head) {
        return {};
    }
    if (run.id.isEmpty()) {
        return subjectOf(run) + '\n';
    }
    if (run.head->merge || run.baseTarget || run.request.variesBase() || run.request.bisect ||
        run.isOfCiJob() || !run.target || run.head->commit.isEmpty()) {
        return tr("Run %1: %2\n").arg(run.id, subjectOf(run));
    }
    return tr("Run %1: %2 (%3) on %4\n")
        .arg(run.id, run.head->name, run.head->shortCommit(), titleOf(*run.target));
}

QString failedTestsText(const Run& run) {
    constexpr int mostOfOneCause = 20;
    QString text;
    QHash<QString, int> shown;
    for (const TestResult& test : run.tests) {
        if (test.status == Status::Failed) {
            const Cause* cause = run.causeOf(test.id);
            const int alike = cause == nullptr ? 0 : ++shown[cause->title];
            if (alike <= mostOfOneCause) {
                text += testText(run, test);
            } else if (alike == mostOfOneCause + 1) {
                text += tr("More tests fail alike: %1\n").arg(cause->title);
            }
        } else if (test.id.name == test.id.entry && !test.caveat.isEmpty()) {
            text += tr("Note: %1: %2\n").arg(test.id.name, test.caveat);
        }
    }
    return text;
}

/// The run's error, with what its cause and its fixes add.
Diagnosis explainedError(const Run& run) {
    Diagnosis error = run.error.value();
    if (const Cause* cause = run.causeOfError()) {
        error.evidence = {evidenceText(*cause)};
        for (const Fix& fix : cause->fixes) {
            error.remedy += optionsText("--define", fix.defines) + optionsText("--use", fix.uses);
        }
    }
    if (run.reproduction || run.imported) {
        error.remedy = headlineOf(run).sentence + "\n" + headlineOf(run).detail;
    }
    return error;
}

} // namespace

QString diagnosisText(const Diagnosis& diagnosis) {
    return (diagnosis.summary + '\n' + indented(diagnosis.evidence.join('\n')) + diagnosis.remedy)
               .trimmed() +
           '\n';
}

QString checkText(const SmokeCheck& check) {
    return QString("%1 %2: %3\n").arg(nameOf(check.status), check.name, check.detail);
}

QString gridText(const TargetGrid& grid) {
    QString text;
    for (const GridRow& row : grid.rows) {
        if (row.pattern <= GridRow::Pattern::FailsOnAll) {
            text += row.test.name + ": " + row.remark + '\n';
        }
    }
    for (const GridColumn& column : grid.columns) {
        text += QString(column.verdict ? nameOf(*column.verdict) : "not run").leftJustified(12) +
                column.title() + ": " + column.sentence + '\n';
    }
    return text + grid.sentence + ".\n";
}

QString runText(const Run& run) {
    QString text = titleText(run);
    for (const DependencyUse& use : run.dependencies) {
        text += tr("Dependency %1: %2\n").arg(use.name, summaryOf(use));
    }
    for (const Note& note : run.notes) {
        text += tr("Note: ") + diagnosisText(note.diagnosis);
    }
    for (const SmokeCheck& check : run.smoke) {
        text += check.status == Status::Failed ? checkText(check) : QString();
    }
    text += failedTestsText(run) + ciText(run) + inquiriesText(run) + measuresText(run);
    for (const TestId& test : run.control.value_or(ControlResult()).passAnyway) {
        text += tr("Passes with the devices hidden: %1\n").arg(test.name);
    }
    if (run.error) {
        return text + diagnosisText(explainedError(run));
    }
    const Headline headline = headlineOf(run);
    return text + (headline.sentence + ". " + headline.detail).trimmed() + '\n';
}

} // namespace shakedown

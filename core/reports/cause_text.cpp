#include "reports/cause_text.h"

#include "model/text.h"
#include "reports/phrases.h"
#include "reports/text_report.h"

namespace shakedown {
namespace {

QString causeText(const Cause& cause) {
    Diagnosis whole = cause.diagnosis;
    whole.summary = whole.summary.isEmpty() ? cause.title : whole.summary;
    whole.evidence = evidenceText(cause).split('\n', Qt::SkipEmptyParts);
    return diagnosisText(whole);
}

QString testsText(const Cause& cause) {
    QStringList names;
    for (const TestId& test : cause.tests.mid(0, 20)) {
        names << test.name;
    }
    return names.isEmpty() ? QString()
                           : counted(cause.tests.size(), "It fails %2\n", "It fails %1 tests: %2\n")
                                 .arg(clipped(names.join(", "), 300));
}

} // namespace

QStringList libraryLines(const QList<LibraryLine>& libraries) {
    QStringList lines = branchesOf(libraries);
    qsizetype widest = 0;
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const LibraryLine& library = libraries[at];
        const QString mark =
            library.state == LibraryState::Found ? "✓ " : (library.delayed ? "▲ " : "✕ ");
        lines[at] += (library.depth > 0 ? mark : QString()) + library.name;
        widest = std::max(widest, lines[at].size());
    }
    for (qsizetype at = 0; at < lines.size(); ++at) {
        const QString detail =
            dotted({libraries[at].delayed ? tr("delay-loaded") : QString(), libraries[at].detail});
        lines[at] = detail.isEmpty() ? lines[at] : lines[at].leftJustified(widest + 2) + detail;
    }
    return lines;
}

QString evidenceText(const Cause& cause) {
    constexpr qsizetype mostFrames = 12;
    QStringList lines = cause.diagnosis.evidence + libraryLines(cause.libraries);
    for (const Stack& stack : cause.stacks) {
        lines << stack.title + ":";
        for (const Frame& frame : stack.frames.mid(0, mostFrames)) {
            lines << "  " + dotted({clipped(frame.function, 120), placeOf(frame)});
        }
    }
    return lines.join('\n');
}

QString experimentsText(const TestFinding& finding) {
    QStringList lines;
    for (const Experiment& experiment : finding.experiments) {
        lines << experiment.title + ": " + countOf(experiment);
    }
    return lines.join('\n');
}

QString inquiriesText(const Run& run) {
    QString text;
    for (const Cause& cause : report::causesOfFailures(run)) {
        text += tr("Cause: ") + causeText(cause) + testsText(cause);
    }
    for (const TestFinding& finding : run.findings) {
        text += diagnosisText(
            {.summary = QString("%1: %2. %3")
                            .arg(finding.test.name,
                                 finding.origin ? titleOf(*finding.origin) : tr("Not finished"),
                                 finding.detail)
                            .trimmed(),
             .evidence = {experimentsText(finding)}});
    }
    for (const BisectStep& step : run.bisection.value_or(Bisection()).steps) {
        text += QString("%1%2 %3 (%4)\n")
                    .arg(QString(nameOf(step.mark)).leftJustified(8), step.revision.shortCommit(),
                         clipped(step.revision.subject, 60), step.detail);
    }
    return text;
}

QString explanationText(const Explanation& explanation) {
    QString text;
    for (const Cause& cause : explanation.causes) {
        text += (cause.advice ? tr("Advice: ") : QString()) + causeText(cause) + testsText(cause);
    }
    if (explanation.causes.empty() && !explanation.libraries.isEmpty()) {
        text += libraryLines(explanation.libraries).join('\n') + '\n';
    }
    return text + explanation.sentence + ".\n";
}

} // namespace shakedown

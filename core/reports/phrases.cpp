#include "reports/phrases.h"

#include "model/text.h"
#include "model/verdict.h"

namespace shakedown::report {
namespace {

QString worstText(const WorstError& worst) {
    QString text =
        tr("worst at %1: %2 where %3 was expected").arg(worst.where, worst.value, worst.reference);
    if (worst.absolute) {
        text += tr(", off by %1").arg(errorText(*worst.absolute));
    }
    return worst.relative ? text + tr(" (%1 relative)").arg(errorText(*worst.relative)) : text;
}

} // namespace

std::optional<double> changeOf(const BuildMetric& metric) {
    return metric.head && metric.base > 0.0 ? std::optional(*metric.head / *metric.base - 1)
                                            : std::nullopt;
}

std::optional<double> changeOf(const LineCount& now, const std::optional<LineCount>& before) {
    const std::optional<double> share = now.share();
    const std::optional<double> earlier = before.value_or(LineCount()).share();
    return share && earlier ? std::optional(*share - *earlier) : std::nullopt;
}

QString sentenceOf(const Run& run) {
    const QString sentence = headlineOf(run).sentence;
    return run.verdict == Verdict::Running ? tr("Still running: %1").arg(sentence) : sentence;
}

std::vector<Cause> causesOfFailures(const Run& run) {
    std::vector<Cause> causes = joinedCauses(run.causes);
    std::erase_if(causes, [&run](const Cause& cause) {
        return cause.advice || (run.error && cause.diagnosis.summary == run.error->summary);
    });
    return causes;
}

QString placeText(const QString& file, int line) {
    return file.isEmpty() || line <= 0 ? file : file + ":" + QString::number(line);
}

QString percentText(double fraction) {
    return QString::number(fraction * 100, 'g', fraction < 0.01 ? 2 : 3) + "%";
}

QString errorText(double error) {
    return QString::number(error, 'g', 3);
}

QString sideText(const std::optional<double>& value, const QString& unit) {
    return value ? quantityText(*value, unit) : "–";
}

QString commitText(const Revision& revision) {
    const std::optional<Merge>& merge = revision.merge;
    return merge
               ? tr("%1 merged into %2 %3").arg(merge->head, merge->into, merge->intoCommit.left(7))
               : revision.commit;
}

QString noiseText(const MachineNoise& noise) {
    return tr("Noise on this machine: two samples of the same build typically differ by %1 (%2).")
        .arg(noise.typical < 0.001 ? tr("less than 0.1%") : changeText(noise.typical).mid(1),
             counted(noise.pairs, "1 pair", "%1 pairs"));
}

QString factsOf(const AccuracyResult& result) {
    QStringList facts;
    if (result.worst) {
        facts << worstText(*result.worst);
    }
    if (result.fault == AccuracyFault::Shape) {
        facts << tr("shape %1 where %2 was expected").arg(result.shape, result.referenceShape);
    }
    if (!result.reference.isEmpty()) {
        facts << tr("against %1").arg(result.reference);
    }
    facts << tr("tolerance %1 absolute + %2 relative")
                 .arg(errorText(result.tolerance.absolute), errorText(result.tolerance.relative));
    return dotted(facts);
}

Status statusOf(const Coverage& coverage) {
    if (coverage.failsRun()) {
        return Status::Failed;
    }
    return coverage.changedLines().total > 0 ? Status::Passed : Status::Skipped;
}

QString minimumText(const Coverage& coverage) {
    if (coverage.changedMinimum <= 0) {
        return {};
    }
    const QString minimum = percentText(coverage.changedMinimum);
    const LineCount changed = coverage.changedLines();
    if (changed.total == 0) {
        return tr("No changed line was measured, so the minimum of %1 was not checked.")
            .arg(minimum);
    }
    return (coverage.failsRun() ? tr("%1 of changed lines are covered, below the minimum of %2.")
                                : tr("%1 of changed lines are covered; the minimum is %2."))
        .arg(shareText(changed), minimum);
}

QString rangesText(const QList<int>& lines) {
    QStringList ranges;
    for (qsizetype first = 0; first < lines.size();) {
        qsizetype last = first;
        while (last + 1 < lines.size() && lines[last + 1] == lines[last] + 1) {
            ++last;
        }
        ranges << QString::number(lines[first]) +
                      (last > first ? "-" + QString::number(lines[last]) : QString());
        first = last + 1;
    }
    return ranges.join(", ");
}

} // namespace shakedown::report

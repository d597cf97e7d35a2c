#include "model/benchmark.h"

#include "model/text.h"

#include <algorithm>

namespace shakedown {
namespace {

QString supportOf(const Benchmark& benchmark, const Change& change) {
    if (!benchmark.hasInterval()) {
        return tr("too few samples for an interval: weaker evidence");
    }
    const QString interval =
        tr("95% interval %1 to %2").arg(changeText(change.low), changeText(change.high));
    if (benchmark.evidence == Evidence::Unpaired) {
        return interval + tr(", %1 against %2 samples, unpaired: weaker evidence")
                              .arg(benchmark.headSamples.size())
                              .arg(benchmark.baseSamples.size());
    }
    return interval + tr(", %1 alternating pairs").arg(benchmark.headSamples.size());
}

} // namespace

QString summaryOf(const Benchmark& benchmark) {
    const QString verdict = verdictText(benchmark);
    if (!benchmark.change) {
        return benchmark.detail.isEmpty() ? verdict : verdict + ": " + benchmark.detail;
    }
    const QString summary = tr("%1: %2 (%3)")
                                .arg(verdict, changeText(benchmark.change->estimate),
                                     supportOf(benchmark, *benchmark.change));
    return benchmark.detail.isEmpty() ? summary : summary + ". " + benchmark.detail;
}

QString verdictText(const Benchmark& benchmark) {
    using enum BenchmarkVerdict;
    if (benchmark.advisory && benchmark.change &&
        (benchmark.verdict == Slower || benchmark.verdict == Faster)) {
        return benchmark.change->estimate > 0 ? tr("higher") : tr("lower");
    }
    return tr(nameOf(benchmark.verdict));
}

int urgencyOf(const Benchmark& benchmark) {
    using enum BenchmarkVerdict;
    return static_cast<int>(
        QList{Error, Slower, Faster, Inconclusive, Added, Removed, Unchanged, Measured}.indexOf(
            benchmark.verdict));
}

QString quantityText(double value, const QString& unit) {
    if (unit == "bytes") {
        return bytesText(qRound64(value));
    }
    // Times span many orders of magnitude.
    const QStringList times{"ns", "µs", "ms", "s"};
    qsizetype step = times.indexOf(unit);
    for (; step > 0 && value > 0 && value < 1; --step) {
        value *= 1000;
    }
    for (; step >= 0 && step + 1 < times.size() && value >= 1000; ++step) {
        value /= 1000;
    }
    return (valueText(value) + " " + times.value(step, unit)).trimmed();
}

} // namespace shakedown

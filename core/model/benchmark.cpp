#include "model/benchmark.h"

#include "model/text.h"

namespace shakedown {

QString summaryOf(const Benchmark& benchmark) {
    const QString verdict = tr(nameOf(benchmark.verdict));
    if (!benchmark.change) {
        return benchmark.detail.isEmpty() ? verdict : verdict + ": " + benchmark.detail;
    }
    return tr("%2: %1 (95% interval %3 to %4, %5 alternating pairs)")
        .arg(changeText(benchmark.change->estimate), verdict, changeText(benchmark.change->low),
             changeText(benchmark.change->high), QString::number(benchmark.headSamples.size()));
}

} // namespace shakedown

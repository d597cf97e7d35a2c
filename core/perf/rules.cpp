#include "perf/rules.h"

#include "model/glob.h"

namespace shakedown {

void applyRules(Benchmark& benchmark, const std::vector<BenchmarkRule>& rules) {
    for (const BenchmarkRule& rule : rules) {
        if (globRegex(rule.name).match(benchmark.name).hasMatch()) {
            benchmark.threshold = rule.threshold.value_or(benchmark.threshold);
            benchmark.better = rule.better.value_or(benchmark.better);
            benchmark.advisory = benchmark.advisory && !rule.better;
        }
    }
}

bool staysAdvisory(const QString& name, const std::vector<BenchmarkRule>& rules) {
    Benchmark benchmark{.name = name, .advisory = true};
    applyRules(benchmark, rules);
    return benchmark.advisory;
}

} // namespace shakedown

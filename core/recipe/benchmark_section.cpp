#include "recipe/benchmark_section.h"

#include "recipe/fields.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

void checkPattern(const JsonField& field) {
    const QRegularExpression pattern(field.text());
    if (!pattern.isValid()) {
        field.fail(tr("is not a regular expression: %1").arg(pattern.errorString()));
    }
    if (pattern.captureCount() < 1) {
        field.fail(tr("must capture the measured number"),
                   tr("Put it in parentheses, as in \"Rate: ([0-9.]+)\"."));
    }
}

} // namespace

std::vector<RecipeBenchmark> benchmarksOf(const JsonField& list) {
    std::vector<RecipeBenchmark> benchmarks;
    for (const JsonField& item : list.items()) {
        item.allowOnly({"name", "command", "format", "pattern", "unit", "better", "threshold"});
        const QString format = item["format"].oneOf({"google-benchmark", "pattern"});
        if (format == "google-benchmark") {
            item.allowOnly({"name", "command", "format", "threshold"});
        } else if (!item["pattern"].isPresent()) {
            item.fail(tr(R"(needs a "pattern", or "format": "google-benchmark")"));
        } else {
            checkPattern(item["pattern"]);
            requireNewName(item["name"], benchmarks);
        }
        const bool higher = item["better"].oneOf({"lower", "higher"}) == "higher";
        const double threshold = item["threshold"].number(Benchmark::defaultThreshold);
        if (threshold < 0 || threshold >= 1) {
            item["threshold"].fail(tr("must be a fraction below 1"), tr("For 3%, write 0.03."));
        }
        benchmarks.push_back({.name = item["name"].text(),
                              .command = commandOf(item),
                              .pattern = item["pattern"].text(),
                              .unit = item["unit"].text(),
                              .better = higher ? Better::Higher : Better::Lower,
                              .threshold = threshold});
    }
    return benchmarks;
}

Json jsonOf(const RecipeBenchmark& benchmark) {
    Json item{{"command", benchmark.command}};
    putIfSet(item, "name", benchmark.name);
    putIfSet(item, "threshold", benchmark.threshold, Benchmark::defaultThreshold);
    if (benchmark.pattern.isEmpty()) {
        item["format"] = "google-benchmark";
    } else {
        item["pattern"] = benchmark.pattern;
        item["better"] = benchmark.better;
        putIfSet(item, "unit", benchmark.unit);
    }
    return item;
}

std::vector<BenchmarkRule> benchmarkRulesOf(const JsonField& /*list*/) {
    return {};
} // SKELETON
Json jsonOf(const BenchmarkRule& /*rule*/) {
    return {};
} // SKELETON

} // namespace shakedown

#include "reports/measure_json.h"

#include "reports/json_document.h"
#include "reports/phrases.h"

namespace shakedown::report {
namespace {

Json benchmarkJson(const Benchmark& benchmark) {
    const auto& change = benchmark.change;
    return {{"name", benchmark.name},
            {"unit", benchmark.unit},
            {"base", benchmark.base},
            {"head", benchmark.head},
            {"better", benchmark.better},
            {"threshold", benchmark.threshold},
            {"change", change ? Json(change->estimate) : Json()},
            {"interval", benchmark.hasInterval() ? Json{change->low, change->high} : Json()},
            {"verdict", benchmark.verdict},
            {"evidence", change ? Json(benchmark.evidence) : Json()},
            {"advisory", benchmark.advisory},
            {"base_samples", benchmark.baseSamples},
            {"head_samples", benchmark.headSamples},
            {"detail", benchmark.detail}};
}

Json metricJson(const BuildMetric& metric) {
    return {{"name", metric.name}, {"unit", metric.unit},        {"base", metric.base},
            {"head", metric.head}, {"change", changeOf(metric)}, {"detail", metric.detail}};
}

Json worstJson(const WorstError& worst) {
    return {{"where", worst.where},
            {"value", worst.value},
            {"reference", worst.reference},
            {"absolute", worst.absolute},
            {"relative", worst.relative}};
}

Json binJson(const ErrorBin& bin) {
    return {{"label", bin.label}, {"within", bin.within}, {"outside", bin.outside}};
}

Json accuracyJson(const AccuracyResult& result) {
    return {{"name", result.name},
            {"status", result.status},
            {"fault", result.fault},
            {"detail", result.detail},
            {"reference_kind", result.referenceKind},
            {"reference", result.reference},
            {"tolerance",
             {{"absolute", result.tolerance.absolute}, {"relative", result.tolerance.relative}}},
            {"shape", result.shape},
            {"reference_shape", result.referenceShape},
            {"values", result.values},
            {"outside", result.outside},
            {"nan", result.notANumber},
            {"worst", result.worst ? worstJson(*result.worst) : Json()},
            {"histogram", listOf(result.histogram, binJson)}};
}

Json countJson(const std::optional<LineCount>& count) {
    if (!count) {
        return {};
    }
    return {{"covered", count->covered}, {"total", count->total}, {"share", count->share()}};
}

Json fileJson(const FileCoverage& file) {
    return {{"path", file.path},
            {"lines", countJson(file.lines())},
            {"base", countJson(file.base)},
            {"changed", countJson(file.changedLines())},
            {"uncovered_changes", file.uncoveredChanges()}};
}

Json coverageJson(const Coverage& coverage) {
    return {{"source", coverage.source},
            {"lines", countJson(coverage.lines())},
            {"base", countJson(coverage.base)},
            {"change", changeOf(coverage.lines(), coverage.base)},
            {"changed", countJson(coverage.changedLines())},
            {"changed_since", coverage.changedSince},
            {"changed_minimum", coverage.changedMinimum},
            {"below_minimum", coverage.failsRun()},
            {"unmeasured", coverage.unmeasured},
            {"files", listOf(coverage.files, fileJson)}};
}

} // namespace

Json measuresJson(const Run& run) {
    Json json{{"benchmarks", listOf(run.benchmarks, benchmarkJson)},
              {"build_metrics", listOf(run.buildMetrics, metricJson)},
              {"accuracy", listOf(run.accuracy, accuracyJson)}};
    if (run.noise) {
        json["noise"] = {{"typical", run.noise->typical}, {"pairs", run.noise->pairs}};
    }
    if (run.coverage) {
        json["coverage"] = coverageJson(*run.coverage);
    }
    return json;
}

} // namespace shakedown::report

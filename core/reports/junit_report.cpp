#include "reports/junit_report.h"

#include "model/text.h"
#include "reports/junit_writer.h"
#include "reports/phrases.h"

#include <algorithm>

namespace shakedown {
namespace {

using Case = report::JUnitCase;
using Suites = report::JUnitSuites;

QString elementFor(Status status) {
    if (status == Status::Passed) {
        return {};
    }
    return status == Status::Failed ? "failure" : "skipped";
}

/// Only pairs that show it to be no slower make a benchmark a pass.
Status statusOf(const Benchmark& benchmark) {
    if (benchmark.failsRun()) {
        return Status::Failed;
    }
    const bool noSlower = benchmark.verdict == BenchmarkVerdict::Unchanged ||
                          benchmark.verdict == BenchmarkVerdict::Faster;
    return noSlower && benchmark.evidence == Evidence::Paired && !benchmark.advisory
               ? Status::Passed
               : Status::Skipped;
}

void addMeasures(Suites& suites, const Run& run) {
    for (const Benchmark& benchmark : run.benchmarks) {
        suites["shakedown.benchmarks"].push_back({.name = benchmark.name,
                                                  .element = elementFor(statusOf(benchmark)),
                                                  .type = nameOf(benchmark.verdict),
                                                  .failure = {summaryOf(benchmark)},
                                                  .output = benchmark.output});
    }
    for (const AccuracyResult& result : run.accuracy) {
        suites["shakedown.accuracy"].push_back(
            {.name = result.name,
             .element = elementFor(result.status),
             .type = nameOf(result.fault),
             .failure = {result.detail + '\n' + report::factsOf(result)},
             .output = result.output});
    }
    if (run.coverage && run.coverage->changedMinimum > 0) {
        suites["shakedown.coverage"].push_back({"Changed lines are covered",
                                                elementFor(report::statusOf(*run.coverage)),
                                                "coverage",
                                                {report::minimumText(*run.coverage)}});
    }
}

/// A viewer shows green unless some case fails, so a run that did not pass must have one.
void addVerdict(Suites& suites, const Run& run) {
    const bool hasFailure = std::ranges::any_of(suites, [](const std::vector<Case>& cases) {
        return std::ranges::count(cases, QString("failure"), &Case::element) > 0;
    });
    if (run.verdict == Verdict::Passed || (run.verdict == Verdict::Failed && hasFailure)) {
        return;
    }
    QStringList lines =
        QStringList(report::sentenceOf(run)) + run.error.value_or(Diagnosis()).evidence;
    if (run.verdict == Verdict::Measured) {
        lines.prepend(tr("Imported results and comparisons of saved runs are never a pass."));
    }
    const bool finished = run.verdict == Verdict::Failed || run.verdict == Verdict::Measured;
    suites["shakedown.run"].push_back({finished ? "The run passes" : "The run finishes",
                                       "error",
                                       nameOf(run.verdict),
                                       {lines.join('\n')}});
}

Suites suitesOf(const Run& run) {
    Suites suites;
    for (const TestResult& test : run.tests) {
        suites[test.id.entry].push_back({test.id.name, elementFor(test.status), nameOf(test.reason),
                                         test.failure, test.seconds, test.output, test.gpu});
    }
    for (const SmokeCheck& check : run.smoke) {
        if (check.status == Status::Failed) {
            suites["shakedown.smoke"].push_back(
                {check.name, "failure", "smoke", {check.detail}, check.seconds, check.output});
        }
    }
    addMeasures(suites, run);
    addVerdict(suites, run);
    return suites;
}

Variables propertiesOf(const Target& target) {
    return {{"target", target.id},
            {"device", titleOf(target)},
            {"software", target.software ? "true" : "false"}};
}

} // namespace

QByteArray junitReport(const Run& run, const QString& folder) {
    const bool onDevice = run.target && run.target->id != "cpu";
    return report::junitXml({.name = "Shakedown run " + run.id,
                             .started = run.started,
                             .seconds = run.seconds,
                             .properties = onDevice ? propertiesOf(*run.target) : Variables(),
                             .suites = suitesOf(run)},
                            folder);
}

} // namespace shakedown

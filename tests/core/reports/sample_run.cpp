#include "core/reports/sample_run.h"

namespace shakedown {

QStringList awkwardNames() {
    return {"a|b",
            "a\\|b\\",
            "`a` `` b`",
            QString(100, '`') + "<b>x</b>",
            "</details></td><script>alert(1)</script>",
            "<img src=x onerror=alert(1)> &amp; <!-- ]]>",
            "@octocat #123 GH-7 :smile: $x$",
            "**a** _b_ ~~c~~ [d](e) ![f](g)",
            "https://example.org www.example.org a@example.org",
            "www.“a”`<b>",
            "[a]: b",
            "1. one",
            "- one",
            "===",
            ":-",
            "# one\n\n```\n<h1>two</h1>\r| x |",
            "%1 %2 \"é\" 😀"};
}

Benchmark benchmarkThatIs(const QString& name, BenchmarkVerdict verdict, double change) {
    const double head = 10 * (1 + change);
    return {.name = name,
            .unit = "ms",
            .verdict = verdict,
            .base = 10,
            .head = head,
            .change = Change{change, change - 0.01, change + 0.01},
            .baseSamples = std::vector<double>(6, 10),
            .headSamples = std::vector<double>(6, head)};
}

Run passingRun() {
    Run run{.id = "r1",
            .started = QDateTime::fromSecsSinceEpoch(1'700'000'000),
            .head = Revision{.name = "fix", .commit = "4be21c9aaaa"},
            .base = Revision{.name = "main", .commit = "9c01d2ebbbb"},
            .target = Target{.id = "cpu", .device = "A processor"},
            .verdict = Verdict::Passed};
    run.apply(TestResult{.id = {"unit", "Good.One"}, .status = Status::Passed, .seconds = 0.25});
    return run;
}

Run failingRun() {
    using enum BenchmarkVerdict;
    Run run = passingRun();
    run.verdict = Verdict::Failed;
    run.apply(TestResult{.id = {"unit", "Bad.One"},
                         .reason = Reason::Assertion,
                         .failure = {"4 is not 5", "t.cpp", 7},
                         .output = {"out.log"}});
    Benchmark once = benchmarkThatIs("once", Inconclusive, 0.14);
    once.evidence = Evidence::SingleSample;
    Benchmark counter = benchmarkThatIs("counter", Slower, 0.5);
    counter.advisory = true;
    run.benchmarks = {benchmarkThatIs("steady", Unchanged),
                      benchmarkThatIs("quick", Faster, -0.25),
                      once,
                      counter,
                      benchmarkThatIs("slow", Slower, 0.125),
                      {.name = "crash", .verdict = Error, .detail = "Segmentation fault"},
                      {.name = "alone", .unit = "ms", .verdict = Measured, .head = 3}};
    run.noise = MachineNoise{0.006, 12};
    run.buildMetrics = {{"libm.so", "bytes", 2048, 3072}};
    run.accuracy = {{.name = "mobilenet", .status = Status::Passed, .detail = "All are close."},
                    {.name = "resnet",
                     .fault = AccuracyFault::Tolerance,
                     .detail = "3 values are outside.",
                     .reference = "ref.npy",
                     .tolerance = {1e-5, 1e-3},
                     .values = 1000,
                     .outside = 3,
                     .worst = WorstError{"[3, 17]", "1.5", "1", 0.5, 0.5},
                     .histogram = {{"exact", 997, 0}, {"0.1 to 1", 0, 3}}}};
    run.coverage = Coverage{.source = "gcovr",
                            .files = {{"src/a.cpp", {1, 2, 3, 4}, {5, 6, 7, 9}, {4, 5, 6, 9}}},
                            .base = LineCount{3, 4},
                            .changedSince = "main",
                            .unmeasured = {"src/new.cpp"},
                            .changedMinimum = 0.8};
    return run;
}

Run runThatSays(const QString& text) {
    Run run = failingRun();
    run.head->name = text;
    run.base->name = text + "2";
    run.apply(TestResult{.id = {"unit", text}, .failure = {text, text}, .output = {"out.log"}});
    run.apply(TestResult{.id = {text, "skips"}, .status = Status::Skipped, .failure = {text}});
    run.apply(Note{.diagnosis = {.summary = text, .evidence = {text}}});
    run.apply(Fact{text, text});
    Benchmark& benchmark = run.benchmarks.front();
    benchmark.name = benchmark.unit = benchmark.detail = text;
    AccuracyResult& result = run.accuracy.back();
    result.name = result.detail = result.reference = result.histogram.front().label = text;
    run.coverage->files.front().path = text;
    return run;
}

} // namespace shakedown

#include "perf/benchmark_programs.h"

#include "perf/sources/source.h"
#include "process/files.h"

#include <QMap>

namespace shakedown {

bool isProgramOf(BenchmarkFormat format, const QString& path) {
    using enum BenchmarkFormat;
    // An option's text if the library is linked in; a symbol, as GCC and MSVC spell it, if not.
    static const QMap<BenchmarkFormat, QByteArrayList> marks{
        {GoogleBenchmark, {"benchmark_list_tests", "RegisterBenchmarkInternal"}},
        {Catch2, {"--benchmark-no-analysis", "N5Catch9Benchmark", "@Benchmark@Catch@@"}},
        {QtTest, {"QBenchmarkIterationController", "setBenchmarkResult"}},
        {NvBench, {"7nvbench17benchmark_manager", "benchmark_manager@nvbench@@", "--jsonbin"}}};
    return fileContainsAny(path, marks.value(format));
}

std::vector<Measurable> measurablesOf(const BenchmarkProgram& program, const Transcript& log,
                                      double timeout) {
    BenchmarkSource source{program, log, timeout};
    source.program.command.sameCore = true;
    switch (program.format) {
    case BenchmarkFormat::Unsaid:
        return program.pattern.isEmpty() ? googleMeasurables(source) : patternMeasurables(source);
    case BenchmarkFormat::GoogleBenchmark:
        return googleMeasurables(source);
    case BenchmarkFormat::Pattern:
        return patternMeasurables(source);
    case BenchmarkFormat::Catch2:
        return catch2Measurables(source);
    case BenchmarkFormat::QtTest:
        return qtTestMeasurables(source);
    case BenchmarkFormat::NvBench:
        return nvBenchMeasurables(source);
    case BenchmarkFormat::PytestBenchmark:
        return pytestMeasurables(source);
    case BenchmarkFormat::Command:
        return commandMeasurables(source);
    case BenchmarkFormat::Table:
        break;
    }
    return tableMeasurables(source);
}

} // namespace shakedown

#include "building/benchmark_targets.h"

#include "process/files.h"

#include <array>

namespace shakedown {

std::optional<BenchmarkTarget> benchmarksIn(const BuildTarget& target) {
    struct Marks {
        BenchmarkFormat format;
        QByteArrayList benchmark;
        QByteArrayList context; ///< Other libraries have a macro of the same name.
    };
    static const std::array all{Marks{BenchmarkFormat::NvBench, {"NVBENCH_BENCH"}, {"nvbench"}},
                                Marks{BenchmarkFormat::QtTest,
                                      {"QBENCHMARK", "setBenchmarkResult"},
                                      {"QTest", "QtTest", "QTEST"}},
                                Marks{BenchmarkFormat::Catch2,
                                      {"BENCHMARK(", "BENCHMARK (", "BENCHMARK_ADVANCED"},
                                      {"TEST_CASE", "SCENARIO"}}};
    if (target.linksGoogleBenchmark) {
        return BenchmarkTarget();
    }
    if (target.kind != BuildTarget::Kind::Executable) {
        return std::nullopt;
    }
    for (const Marks& marks : all) {
        QStringList sources = target.sources;
        sources.removeIf([&marks](const QString& source) {
            return !fileContainsAny(source, marks.benchmark) ||
                   !fileContainsAny(source, marks.context);
        });
        if (!sources.isEmpty()) {
            return BenchmarkTarget{marks.format, sources};
        }
    }
    return std::nullopt;
}

} // namespace shakedown

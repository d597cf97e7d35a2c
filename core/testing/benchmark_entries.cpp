#include "testing/benchmark_entries.h"

#include "process/files.h"
#include "testing/frameworks.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

/// Texts and symbols, as GCC and MSVC spell them, that a program has only if it has a benchmark.
QByteArrayList marksFor(Framework framework) {
    QByteArrayList marks{"benchmark_list_tests", "RegisterBenchmarkInternal",
                         "7nvbench17benchmark_manager", "@benchmark_manager@nvbench@@"};
    if (framework == Framework::Catch2) {
        marks << "9Benchmark6Detail17BenchmarkFunction" << "BenchmarkFunction@Detail@Benchmark@";
    } else if (framework == Framework::QtTest) {
        marks << "QBenchmarkIterationController";
    }
    return marks;
}

} // namespace

bool soundsLikeBenchmark(const QString& name) {
    static const QRegularExpression word(
        "(?:(?<![A-Za-z])|(?<=[a-z])(?=[A-Z]))"
        "(?i:(?:micro|nv)?bench(?:es|marks?|marking)?|perf(?:ormance|tests?)?)(?![a-z])|^BM_");
    return name.contains(word);
}

bool BenchmarkFinder::isBenchmark(const Entry& entry) {
    const Command& command = entry.command;
    if (soundsLikeBenchmark(entry.name) || std::ranges::any_of(entry.labels, soundsLikeBenchmark)) {
        return true;
    }
    if (entry.framework == Framework::Catch2) {
        return !command.arguments.contains("--skip-benchmarks") &&
               holdsBenchmarks(command.program, entry.framework);
    }
    // Some projects link Google Benchmark into every test program, where only an option runs it.
    if (holdsBenchmarks(command.program, entry.framework)) {
        return !runsOneCase(entry.framework, command) ||
               !command.arguments.filter("--benchmark").isEmpty();
    }
    // A script or an emulator may be what starts it.
    return entry.framework == Framework::ExitCode &&
           std::ranges::any_of(command.arguments, [this](const QString& word) {
               return QDir::isAbsolutePath(word) &&
                      (word.endsWith(".exe") || QFileInfo(word).isExecutable()) &&
                      holdsBenchmarks(word, Framework::ExitCode);
           });
}

bool BenchmarkFinder::holdsBenchmarks(const QString& program, Framework framework) {
    const std::pair key(program, static_cast<int>(framework));
    auto known = m_known.constFind(key);
    if (known == m_known.cend()) {
        known = m_known.insert(key, QFileInfo(program).isFile() &&
                                        fileContainsAny(program, marksFor(framework)));
    }
    return *known;
}

} // namespace shakedown

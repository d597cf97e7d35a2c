#include "testing/benchmark_entries.h"

#include "process/files.h"
#include "testing/frameworks.h"
#include "testing/frameworks/adapter.h"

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
    if (const Adapter* adapter = adapterOf(framework)) {
        marks += adapter->traits.benchmarkMarks;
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
    if (holdsBenchmarks(command.program, entry.framework)) {
        const Adapter* adapter = adapterOf(entry.framework);
        return adapter == nullptr || adapter->runsBenchmarks(command);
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

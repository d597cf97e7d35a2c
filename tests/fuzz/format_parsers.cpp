// core/formats and core/binary.
#include "formats/benchmark_report.h"
#include "formats/catch_xml.h"
#include "formats/cmake_script.h"
#include "formats/compiler_messages.h"
#include "formats/coverage_paths.h"
#include "formats/csv.h"
#include "formats/ctest_files.h"
#include "formats/ctest_regex.h"
#include "formats/failure_text.h"
#include "formats/gtest_console.h"
#include "formats/junit_cases.h"
#include "formats/libtest_console.h"
#include "formats/numbers.h"
#include "formats/qt_console.h"
#include "formats/tap_console.h"
#include "formats/value_diff.h"
#include "fuzz/images.h"
#include "fuzz/lines.h"
#include "fuzz/parsers.h"

#include <QBuffer>
#include <QFileInfo>

namespace shakedown::fuzz {
namespace {

template <typename Reader>
std::unique_ptr<CaseReader> readerOf(CaseSink sink) {
    return std::make_unique<Reader>(std::move(sink));
}

std::unique_ptr<CaseReader> tapReader(CaseSink sink) {
    return std::make_unique<TapConsole>(std::move(sink), "entry", true);
}

template <std::unique_ptr<CaseReader> (*Create)(CaseSink)>
qsizetype readCases(const QByteArray& bytes) {
    qsizetype found = 0;
    const std::unique_ptr<CaseReader> reader = Create([&found](const CaseReport& report) {
        diffOfValues(report.result.failure.expected, report.result.failure.actual);
        ++found;
    });
    readLines(bytes, *reader);
    const bool ended = !reader->unfinishedCase();
    const bool content = reader->complaint().isEmpty();
    return ended && content && reader->state() == ReportState::Complete ? found : 0;
}

qsizetype readJUnitCases(const QByteArray& bytes) {
    QBuffer file;
    file.setData(bytes);
    file.open(QIODevice::ReadOnly);
    const JUnitCases read = readJUnit(file);
    return read.problem.isEmpty() ? std::ssize(read.cases) : 0;
}

qsizetype readFailure(const QByteArray& bytes) {
    const QString text = plainText(bytes);
    summarySaysNothingPassed(text);
    parseGTestList(text);
    tellsOfFailedLoad(text);
    tellsOfLostGpu(text);
    const Failure failure = findFailure(text.split('\n'));
    diffOfValues(failure.expected, failure.actual);
    return failure.message.size();
}

qsizetype readCompilerMessages(const QByteArray& bytes) {
    qsizetype found = 0;
    CompilerMessageReader reader([&found](const BuildMessage&) { ++found; });
    readLines(bytes, reader);
    return found;
}

qsizetype readBenchmarks(const QByteArray& bytes) {
    const BenchmarkReport report = readBenchmarkReport(bytes, "f");
    return report.problem.isEmpty() ? std::ssize(report.values) : 0;
}

qsizetype readTable(const QByteArray& bytes) {
    readBenchmarkReport(bytes, "f", {.printed = true});
    readBenchmarkReport(bytes, "f", {.keys = {"name"}, .values = {"time_ms"}, .unit = "ms"});
    readBenchmarkReport(bytes, "f", {.pairsColumns = true});
    return readBenchmarks(bytes);
}

qsizetype readCoverage(const QByteArray& bytes) {
    const CoverageReport report = readCoverageReport(saved("coverage", bytes), "f");
    const SourceTree tree{"/w/lib", {"src/a.cpp", "src/b.cpp"}, {"/w/lib"}};
    return placeInRepository(report, tree).size();
}

qsizetype readNumbers(const QByteArray& bytes) {
    return std::ssize(parseNumbers(bytes, "f").at(0).values);
}

qsizetype readCsv(const QByteArray& bytes) {
    const CsvTable table = parseCsv(bytes, "f");
    qsizetype found = 0;
    for (const CsvRow& row : table.rows) {
        for (const QString& cell : row.cells) {
            found += table.numberIn(cell) ? 1 : 0;
        }
    }
    return found;
}

qsizetype readCMakeScript(const QByteArray& bytes) {
    CMakeScript script(bytes);
    qsizetype found = 0;
    while (const std::optional<CMakeCall> call = script.next()) {
        for (const QString& argument : call->arguments) {
            found += cmakeList(argument).size();
        }
    }
    return script.wasReadWhole() ? found : 0;
}

qsizetype readCTestFile(const QByteArray& bytes) {
    const QString folder = QFileInfo(saved("CTestTestfile.cmake", bytes)).path();
    const auto tests = readCTestFiles(folder, "Debug");
    return tests ? std::ssize(*tests) : 0;
}

qsizetype readCTestPatterns(const QByteArray& bytes) {
    const QStringList patterns = QString::fromUtf8(bytes).split('\n');
    for (const QString& pattern : patterns) {
        std::ignore = ctestRegex(pattern).isValid();
    }
    return firstCTestMatch(patterns, "3 tests ran\r\nAll passed").value_or("").size();
}

qsizetype readBinary(const QByteArray& bytes) {
    // A QByteArray has room past its end, where AddressSanitizer would not see a read.
    const std::vector<char> exact(bytes.begin(), bytes.end());
    return readImages(exact);
}

} // namespace

std::vector<Parser> formatParsers() {
    return {
        {"google-test", readCases<readerOf<GTestConsole>>, samplesIn("output", {"google_test*"})},
        {"qt-test", readCases<qtConsole>, samplesIn("output", {"qt_test*"})},
        {"libtest", readCases<libtestConsole>, samplesIn("output", {"cargo*"})},
        {"tap", readCases<tapReader>, samplesIn("results", {"*.tap"})},
        {"catch-xml", readCases<readerOf<CatchXml>>, samplesIn("results", {"catch*", "doctest*"})},
        {"junit", readJUnitCases, samplesIn("results", {"junit*"})},
        {"failure-text", readFailure, samplesIn("output", {"google_test*", "build*"})},
        {"compiler-messages", readCompilerMessages, samplesIn("output", {"build*"})},
        {"benchmark-report", readBenchmarks, samplesIn("benchmarks")},
        {"benchmark-table", readTable, samplesIn("tables")},
        {"coverage", readCoverage, samplesIn("coverage")},
        {"npy", readNumbers, filesIn("fixtures/numbers", {"f*.npy", "i?.npy", "i8*", "bool*"})},
        {"numbers", readNumbers, samplesIn("numbers")},
        {"csv", readCsv, samplesIn("tables", {"*.csv"}) + samplesIn("numbers", {"*.csv"})},
        {"cmake-script", readCMakeScript, samplesIn("cmake")},
        {"ctest-file", readCTestFile, samplesIn("cmake", {"ctest*"})},
        {"ctest-pattern", readCTestPatterns, {"^[0-9]+ tests? ran", "[^]a-z]{x}|(A.l)* \\passed"}},
        {"binary", readBinary, samplesIn("binaries", {"*.bin"})},
    };
}

} // namespace shakedown::fuzz

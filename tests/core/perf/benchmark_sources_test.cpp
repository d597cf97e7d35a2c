#include "model/platform.h"
#include "process/files.h"
#include "support/checks.h"
#include "support/sampling.h"
#include "support/suite.h"
#include "support/wine.h"

#include <cmath>

using namespace shakedown;

namespace {

BenchmarkProgram fixture(const QString& name, BenchmarkFormat format,
                         const Variables& environment = {}) {
    const QString path =
        QCoreApplication::applicationDirPath() + "/" + name + (onWindows ? ".exe" : "");
    return {.name = "bench",
            .command = {.program = path, .environment = environment},
            .format = format};
}

BenchmarkProgram tableProgram(const QStringList& steps) {
    return {.name = "bench", .command = child(steps), .format = BenchmarkFormat::Table};
}

} // namespace

class BenchmarkSourcesTest : public QObject {
    Q_OBJECT

private slots:
    void catch2KeepsTheOtherCasesWhenOneFails_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<Variables>("environment");
        QTest::addColumn<QString>("problem");
        for (const char* program : {"catch2_cases", "catch2_3_cases"}) {
            QTest::addRow("%s sound", program) << program << Variables() << "";
            QTest::addRow("%s wrong", program)
                << program << Variables{{"WRONG_RESULT", "1"}} << "catch2_cases.cpp:";
            QTest::addRow("%s crash", program) << program << Variables{{"FAULT", "crash"}}
                                               << (onWindows ? "never ended" : "SIGSEGV");
            QTest::addRow("%s quit", program)
                << program << Variables{{"FAULT", "quit"}} << "never ended";
        }
    }

    void catch2KeepsTheOtherCasesWhenOneFails() {
        QFETCH(QString, program);
        QFETCH(Variables, environment);
        QFETCH(QString, problem);
        BenchmarkProgram bench = fixture(program, BenchmarkFormat::Catch2, environment);
        if (!QFile::exists(bench.command.program)) {
            QSKIP("This framework was not found when configuring");
        }
        QVERIFY(isProgramOf(BenchmarkFormat::Catch2, bench.command.program));
        bench.command.arguments << "[!benchmark]";
        const Sampling sampling;
        const std::vector<Measurable> all = sampling.measurables(bench);
        const auto readings = Sampling::readings(all);
        // A process that quits has not yet written the benchmark's name. Nor has one that crashes
        // under MinGW, where Catch2 has no handler for that.
        const QString fault = environment.value("FAULT");
        const QString risky = fault == "quit" || (fault == "crash" && onWindows) ? "" : " / work";
        QCOMPARE(statesOf(readings),
                 "First, [odd] timing / small / nap, Last timing / work, Risky timing" + risky +
                     (problem.isEmpty() ? "" : " (failed)"));
        VERIFY_CONTAINS(readings.last().problem, problem);
        QVERIFY(readings.first().value.value() > 5e5); // It sleeps for 1 ms.
        if (fault == "crash") {
            QCOMPARE(statesOf(Sampling::readings(all)), statesOf(readings));
        }
    }

    void qtTestGivesEachRowAndAllowsForItsClock() {
        const Sampling sampling;
        const BenchmarkProgram bench = fixture("qttest_benchmarks", BenchmarkFormat::QtTest);
        const std::vector<Measurable> all = sampling.measurables(bench);
        const auto readings = Sampling::readings(all);
        QCOMPARE(statesOf(readings),
                 "Speed::coarse, Speed::frames: FramesPerSecond, Speed::nap(long), "
                 "Speed::nap(short <1>), Speed::tooShort (skipped)");
        QCOMPARE(readings["Speed::coarse"].value.value(), 2e7);
        QCOMPARE(readings["Speed::frames: FramesPerSecond"].better, Better::Higher);
        QCOMPARE(all.front().threshold, Benchmark::defaultThreshold);
        QCOMPARE(all.back().threshold, 0.05);
        QVERIFY(isProgramOf(BenchmarkFormat::QtTest, bench.command.program));
    }

    void aQtTestFunctionThatFailsOrCrashesGivesNoValue() {
        for (const Variables& fault :
             {Variables{{"WRONG_RESULT", "1"}}, {{"FAULT", "crash"}}, {{"FAULT", "quit"}}}) {
            BenchmarkProgram bench = fixture("qttest_benchmarks", BenchmarkFormat::QtTest, fault);
            bench.command.arguments << "frames" << "coarse" << "-nocrashhandler";
            const auto readings = Sampling().once(bench);
            QCOMPARE(statesOf(readings), "Speed::coarse, Speed::frames (failed)");
            if (fault.contains("WRONG_RESULT")) {
                VERIFY_CONTAINS(readings.last().problem, "qttest_benchmarks.cpp:");
            }
        }
    }

    void aListOfQtTestFunctionsThatBreaksOffIsAFailure() {
        BenchmarkProgram bench =
            fixture("qttest_benchmarks", BenchmarkFormat::QtTest, {{"BAD_ROWS", "1"}});
        bench.command.arguments << "-nocrashhandler";
        VERIFY_CONTAINS(Sampling().once(bench).value("bench").problem, "It failed to list");
    }

    void aNamedProgramWithoutBenchmarksFails() {
        BenchmarkProgram bench = fixture("qttest_benchmarks", BenchmarkFormat::QtTest);
        bench.command.arguments << "plain";
        QCOMPARE(statesOf(Sampling().once(bench)), "bench (failed)");
        for (const QString& format : allNames<BenchmarkFormat>()) {
            const auto missing =
                fixture("missing", fromName<BenchmarkFormat>(format.toStdString()).value());
            VERIFY_CONTAINS(Sampling().once(missing).value("bench").problem, "Could not start");
        }
    }

    void aCommandGivesItsTimeAndPeakMemory() {
        const auto once = [](const QStringList& steps) {
            return Sampling().once(
                {.name = "app", .command = child(steps), .format = BenchmarkFormat::Command});
        };
        const auto large = once({"hold", "200", "pause", "300"});
        QVERIFY(large["app"].value.value() > 0.25);
        QCOMPARE(statesOf(once({"exit", "3"})), "app (failed)");
        if (underWine()) {
            QCOMPARE(statesOf(large), "app");
            QSKIP("Wine tells no peak memory of a process that has ended");
        }
        const double more = large["app: peak memory"].value.value() -
                            once({"hold", "100"})["app: peak memory"].value.value();
        QVERIFY2(std::abs(more / (1 << 20) - 100) < 10, qPrintable(QString::number(more)));
        QVERIFY(!large["app: peak memory"].advisory);
    }

    void aPatternMayGiveSeveralValuesOrSpanLines() {
        BenchmarkProgram bench{.name = "serve",
                               .command = child({"print", "a: 9 9\na: 1 2\nb: 3 x\n"}),
                               .pattern = R"((?<model>\w): (?<p50>\S+) (?<p99>\S+))",
                               .keys = {"model"},
                               .values = {"p50", "p99"}};
        const auto readings = Sampling().once(bench);
        QCOMPARE(statesOf(readings),
                 "serve: a p50, serve: a p99, serve: b p50, serve: b p99 (failed)");
        QCOMPARE(readings["serve: a p99"].value.value(), 2);
        bench = {.name = "cold",
                 .command = child({"print", "Cold\r\nTime: 5\r\nWarm\r\nTime: 1\r\n"}),
                 .pattern = R"(Cold\nTime: (\d+))"};
        QCOMPARE(Sampling().once(bench)["cold"].value.value(), 5);
    }

    void aTableFromAProcessThatFailsIsNotUsed() {
        QCOMPARE(Sampling().once(tableProgram({"print", "name,ms\na,2\n"}))["a"].value.value(), 2);
        const auto readings =
            Sampling().once(tableProgram({"print", "name,ms\na,2\nb,\n", "exit", "1"}));
        QCOMPARE(statesOf(readings), "bench (failed)");
        QCOMPARE(readings["bench"].problem, "Exit code 1");
    }

    void anOldFileIsNeverRead() {
        const Sampling sampling;
        const QString path = sampling.path() + "/out.csv";
        BenchmarkProgram bench = tableProgram({});
        bench.output = path;
        writeFile(path, "name,ms\nstale,1\n");
        QCOMPARE(sampling.once(bench)["bench"].problem, "It did not write out.csv");
        QVERIFY(QFile::exists(path)); // It is in no folder of Shakedown's.
        bench.command = child({"append", path, "name,ms\nfresh,2\n"});
        VERIFY_CONTAINS(sampling.once(bench)["bench"].problem, "It appends to out.csv");
        bench.ownFolders << sampling.path();
        QCOMPARE(statesOf(sampling.once(bench)), "fresh");
        bench.format = BenchmarkFormat::Pattern;
        bench.pattern = "fresh,(.+)";
        QCOMPARE(sampling.once(bench)["bench"].value.value(), 2);
    }
};

SHAKEDOWN_SUITE(BenchmarkSourcesTest)
#include "benchmark_sources_test.moc"

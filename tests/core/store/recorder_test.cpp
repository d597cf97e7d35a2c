#include "model/verdict.h"
#include "process/files.h"
#include "reports/json_report.h"
#include "reports/junit_report.h"
#include "store/damage.h"
#include "store/recorder.h"
#include "store/store.h"
#include "support/checks.h"
#include "support/saved_runs.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace shakedown;

namespace {

Benchmark judged(BenchmarkVerdict verdict, double head) {
    return {.name = "b", .verdict = verdict, .head = head, .change = Change{0.1, 0.05, 0.15}};
}

/// Resumes run `r`, and is gone before it has finished.
void crashWhileMeasuring(const QString& home, const Benchmark& result) {
    Recorder recorder(home, "r", {});
    recorder.record(RunResumed{QDateTime::currentDateTime()});
    recorder.record(StageStarted{StageName::Benchmarks});
    recorder.record(result);
}

} // namespace

class RecorderTest : public QObject {
    Q_OBJECT

private slots:
    void resultsThatComeFasterThanTheyAreWrittenAreAllKept() {
        const QTemporaryDir home;
        Recorder recorder(home.path(), {"r", QDateTime::currentDateTime(), {.project = "p"}});
        for (int number = 0; number < 10'000; ++number) {
            recorder.record(TestResult{.id = {"t", QString::number(number)}});
        }
        recorder.finish({.verdict = Verdict::Failed}, "They fail");
        QCOMPARE(Store(home.path()).load("r").totals.failed, 10'000);
    }

    void aSavedRunExportsWithItsOutput() {
        const QString home = qEnvironmentVariable("SHAKEDOWN_HOME");
        Recorder recorder(home,
                          {"r", QDateTime::currentDateTime(), {.project = "C:/é", .filter = "t*"}});
        writeFile(runFolder(home, "r") + "/1.log", "it printed <é>\r\n");
        recorder.record(TestResult{.id = {"t", "t"}, .reason = Reason::Crash, .output = {"1.log"}});
        recorder.finish({.verdict = Verdict::Failed}, "1 test fails");
        QVERIFY(Store(home).runs("C:/é").at(0).partial);
        const Run saved = Store(home).load("r");
        VERIFY_CONTAINS(runJson(saved, {}), R"("reason": "crash")");
        VERIFY_CONTAINS(junitReport(saved, runFolder(home, "r")), "it printed &lt;é&gt;");
    }

    void aRunWhoseRecorderIsGoneIsInterrupted() {
        const QTemporaryDir home;
        {
            Recorder recorder(home.path(), {"r", QDateTime::currentDateTime(), {.project = "p"}});
            recorder.record(TestResult{.id = {"t", "t"}, .status = Status::Passed});
            QCOMPARE(Store(home.path()).runs().at(0).verdict, Verdict::Running);
        }
        QCOMPARE(outline(Store(home.path()).load("r")), "interrupted: t=passed");
    }

    void theIndexFollowsAResumedRun() {
        const QTemporaryDir home;
        saveRun(home.path(), "p",
                {.id = "r", .events = {passing("t"), judged(BenchmarkVerdict::Inconclusive, 7)}});
        Store store(home.path());
        Recorder recorder(home.path(), "r", {});
        recorder.record(RunResumed{QDateTime::currentDateTime()});
        recorder.record(judged(BenchmarkVerdict::Slower, 8));
        QTRY_COMPARE_WITH_TIMEOUT(store.runs().at(0).verdict, Verdict::Running, 120'000);
        recorder.finish({.verdict = Verdict::Failed, .seconds = 20}, "slower now");
        QCOMPARE(store.runs().size(), 1U);
        QCOMPARE(store.runs().at(0).sentence, "slower now");
        QCOMPARE(store.measurements("r", "b").size(), 1U);
        QCOMPARE(store.measurements("r", "b").at(0).value, 8);
        QCOMPARE(outline(store.load("r")), "failed: t=passed");
        QCOMPARE(errorCodeOf([&] { Recorder(home.path(), "none", {}); }), "unknown-run");
    }

    void aCrashWhileResumedKeepsAllAndIsNeverGreener_data() {
        using enum BenchmarkVerdict;
        QTest::addColumn<BenchmarkVerdict>("before");
        QTest::addColumn<BenchmarkVerdict>("after");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("still good") << Inconclusive << Unchanged << "passed";
        QTest::newRow("found slower") << Inconclusive << Slower << "failed";
        QTest::newRow("still slower") << Slower << Slower << "failed";
        QTest::newRow("half cleared") << Slower << Inconclusive << "interrupted";
    }

    void aCrashWhileResumedKeepsAllAndIsNeverGreener() {
        QFETCH(const BenchmarkVerdict, before);
        QFETCH(const BenchmarkVerdict, after);
        QFETCH(const QString, verdict);
        const QTemporaryDir home;
        saveRun(home.path(), "p", {.id = "r", .events = {passing("t"), judged(before, 7)}});
        crashWhileMeasuring(home.path(), judged(after, 8));
        crashWhileMeasuring(home.path(), judged(after, 9));
        Store store(home.path());
        const Run run = store.load("r");
        QCOMPARE(outline(run), verdict + ": t=passed");
        QCOMPARE(run.benchmarks.at(0).head, 9);
        QCOMPARE(run.seconds, 12);
        QCOMPARE(run.notes.at(0).diagnosis.code, "measuring-interrupted");
        QCOMPARE(store.runs().at(0).verdict, run.verdict);
        QCOMPARE(store.runs().at(0).sentence, headlineOf(run).sentence);
    }

    void aStoreOfTheFirstSchemaOpensWhole() {
        const QTemporaryDir home;
        writeStoreOfSchema(home.path(), 1);
        Store store(home.path());
        const Run run = store.load(store.runs().at(0).id);
        QCOMPARE(outline(run), "failed: bad=failed/exit-code good=passed");
        QVERIFY(run.target.value().software);
        QCOMPARE(run.smoke.size(), 2U);
        QCOMPARE(run.gpuUse(), std::nullopt);
        store.addChecks(*run.target, {QDateTime::currentDateTime(), "driver", {}, run.smoke});
        QCOMPARE(store.checksOf(*run.target).at(0).checks.at(1).name, "Run a kernel");
    }

    void aNewerStoreIsRefusedAndADamagedOneSetAside() {
        const QTemporaryDir home;
        const QString file = home.filePath("runs.sqlite");
        QCOMPARE(executeSql(home.path(), "PRAGMA user_version = 999"), "");
        const QByteArray before = readFile(file);
        QCOMPARE(errorCodeOf([&] { Store(home.path()).runs(); }), "store-too-new");
        QCOMPARE(readFile(file), before);
        writeFile(file, QByteArray(4096, 'x'));
        QCOMPARE(errorCodeOf([&] { Store(home.path()).runs(); }), "");
        QCOMPARE(readFile(storeFile(damagedStores(home.path()).value(0))), QByteArray(4096, 'x'));
    }
};

SHAKEDOWN_SUITE(RecorderTest)
#include "recorder_test.moc"

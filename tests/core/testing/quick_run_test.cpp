#include "model/verdict.h"
#include "support/suite.h"
#include "support/test_stage.h"

using namespace shakedown;

namespace {

qsizetype processesOf(const Run& run) {
    QSet<QString> logs;
    for (const EntryRecord& entry : run.entries) {
        logs << entry.log;
    }
    return logs.size();
}

} // namespace

class QuickRunTest : public QObject {
    Q_OBJECT

private slots:
    void entriesShareAProcessForEachJobAndTheVerdictSaysSo() {
        const auto entries =
            discovered({"Good.First", "Good.Second", "Mixed.Passes", "Mixed.Skips"});
        const Run run = TestStage().run(entries, {.jobs = 2});
        QCOMPARE(outline(run), "passed: Good.First=passed Good.Second=passed Mixed.Passes=passed "
                               "Mixed.Skips=skipped/requested");
        QCOMPARE(processesOf(run), 2);
        QVERIFY(!run.isExact());
        QCOMPARE(headlineOf(run).sentence, "3 tests pass in a quick run");

        const Run exact = TestStage().run(entries, {.jobs = 2, .exact = true});
        QCOMPARE(outline(exact), outline(run));
        QCOMPARE(processesOf(exact), 4);
        QVERIFY(exact.isExact());
    }

    void aFaultGivesTheVerdictsOfAnExactRun_data() {
        QTest::addColumn<QString>("faulty");
        for (const char* cases :
             {"Mixed.Fails", "Crash.Here", "Quit.Here Quit.After", "Forge.Success",
              "Imitate.Markers", "State.FailsAtExit", "Gpu.Breaks Gpu.Innocent Gpu.Wrong",
              "Absent.Case", "Mixed.Fails State.FailsAtExit",
              "Crash.Here Quit.Here Mixed.Fails State.FailsAtExit"}) {
            QTest::newRow(cases) << cases;
        }
    }

    void aFaultGivesTheVerdictsOfAnExactRun() {
        QFETCH(const QString, faulty);
        const auto entries =
            discovered(QStringList{"Good.First", "Crash.After", "Hang.After"} + faulty.split(' '));
        QCOMPARE(outline(TestStage().run(entries)),
                 outline(TestStage().run(entries, {.exact = true})));
    }

    void aHangFailsOnlyItsCase() {
        QCOMPARE(outline(TestStage().run(discovered({"Good.First", "Hang.Here", "Hang.After"}),
                                         {.timeout = 4})),
                 "failed: Good.First=passed Hang.After=passed Hang.Here=failed/timeout");
    }

    void settingUpCountsTowardsEachCasesTimeLimit() {
        QCOMPARE(TestStage()
                     .run(discovered({"SlowSuite.One", "SlowSuite.Two"}), {.timeout = 3.5})
                     .totals.failed,
                 2);
    }

    void aCaseThatNeedsAFreshProcessPassesAndIsRemembered() {
        TestStage stage;
        const auto entries = discovered({"Good.First", "State.Spoils", "State.NeedsFresh"});
        const Run first = stage.run(entries);
        QCOMPARE(first.verdict, Verdict::Passed);
        VERIFY_CONTAINS(testNamed(first, "State.NeedsFresh").caveat, "passed alone");
        const Run second = stage.run(entries);
        QCOMPARE(testNamed(second, "State.NeedsFresh").caveat, "");
        QCOMPARE(second.sharedEntries, 2);
    }

    void aCaseThatLeansOnAnotherPassesOnlyInAQuickRun() {
        const auto entries = discovered({"State.Spoils", "State.Leans"});
        VERIFY_CONTAINS(headlineOf(TestStage().run(entries)).detail, "one may lean on another");
        QCOMPARE(outline(TestStage().run(entries, {.exact = true})),
                 "failed: State.Leans=failed/assertion State.Spoils=passed");
    }

    void entriesThatDifferInAnyPropertyDoNotShare() {
        const std::vector<std::function<void(Entry&)>> changes{
            [](Entry& entry) { entry.command.environment.insert("A", "1"); },
            [](Entry& entry) { entry.rules.timeout = 200; },
            [](Entry& entry) { entry.rules.locks << "gpu"; },
            [](Entry& entry) { entry.rules.willFail = true; },
            [](Entry& entry) { entry.rules.failPatterns << "never"; },
            [](Entry& entry) {
                entry.rules.after << "Good.First";
            }};
        for (const auto& change : changes) {
            std::vector<Entry> entries = discovered({"Good.First", "Good.Second"});
            change(entries.back());
            QVERIFY(TestStage().run(entries).isExact());
        }
    }
};

SHAKEDOWN_SUITE(QuickRunTest)
#include "quick_run_test.moc"

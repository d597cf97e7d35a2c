#include "store/history.h"
#include "store/store.h"
#include "support/checks.h"
#include "support/saved_runs.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace shakedown;

namespace {

void ignore(const Progress& /*progress*/) {}

/// "name target retries+between/runs latest" for each.
QStringList flakyIn(History& history, const QString& project) {
    QStringList lines;
    for (const FlakyTest& test : history.flakyTests(project, 10)) {
        lines << QString("%1 %2 ").arg(test.id.name, test.target) +
                     QString("%1+%2/%3 ").arg(test.onRetry).arg(test.betweenRuns).arg(test.runs) +
                     test.latestRun;
    }
    return lines;
}

std::vector<double> valuesOf(const Trend& trend) {
    std::vector<double> values;
    std::ranges::transform(trend.points, std::back_inserter(values), &TrendPoint::value);
    return values;
}

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT

    std::unique_ptr<QTemporaryDir> m_home;

    [[nodiscard]] QString home() const { return m_home->path(); }
    void save(const SavedRun& run) const { saveRun(home(), "p", run); }

private slots:
    void init() { m_home = std::make_unique<QTemporaryDir>(); }

    void aTestIsFlakyOnlyIfNothingElseExplainsIt() {
        Revision edited = revisionNumber(1);
        edited.snapshot = "edited";
        save(
            {"1", 1, "cpu", {passing("shaky"), passing("a"), failing("broken"), passing("retry")}});
        save({"2", 1, "cpu", {failing("shaky"), passing("a"), failing("broken")}});
        save({"3", 1, "cpu", {failing("shaky"), failing("retry", Reason::Flaky)}});
        save({"commit", 2, "cpu", {failing("a"), failing("shaky")}});
        save({"target", 1, "cuda:0", {failing("a")}});
        save({"edit", 1, "cpu", {RevisionResolved{Side::Head, edited}, failing("a")}});
        save({"variable", 1, "cpu", {failing("a")}, {.environment = {{"BREAK", "1"}}}});
        save({"option", 1, "cpu", {Fact{variablesFact, "BREAK (digest 1)"}, failing("a")}});
        save({"type", 1, "cpu", {Fact{buildTypeFact, "Debug"}, failing("a")}});
        save({"withdrawn", 1, "cpu", {failing("a"), CasesWithdrawn{"a"}, passing("other")}});
        saveRun(home(), "another project", {"project", 1, "cpu", {passing("broken")}});
        History history(home());
        QCOMPARE(flakyIn(history, "p"), (QStringList{"shaky cpu 0+2/4 3", "retry cpu 1+0/2 3"}));
    }

    void timesComeFromTheLatestWholeRuns() {
        save({"old", 1, "cpu", {passing("t", 100), passing("gone")}});
        for (int i = 0; i < History::timedRuns; ++i) {
            save({QString::number(i), 2, "cpu", {passing("t", i)}});
        }
        save({"rerun", 2, "cpu", {passing("t", 50)}, {.filter = "t"}});
        const std::vector<TimedTest> tests = History(home()).testDurations("p");
        QCOMPARE(tests.size(), 1U);
        QCOMPARE(tests[0].seconds, (std::vector<double>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}));
        QCOMPARE(tests[0].latestRun, "9");
    }

    void aTrendFollowsTheCommitsOfOneTargetAndUnit() {
        Benchmark rate = measured("b", 5);
        rate.unit = "runs/s";
        rate.better = Better::Higher;
        save({"1", 3, "cpu", {measured("b", 30)}, {}, Verdict::Measured});
        save({"2", 1, "cpu", {measured("b", 10)}, {}, Verdict::Measured});
        save({"3", 2, "cpu", {Benchmark{.name = "b", .verdict = BenchmarkVerdict::Error}}});
        save({"4", 4, "cpu", {rate}, {}, Verdict::Measured});
        save({"5", 2, "cuda:0", {measured("b", 1)}, {}, Verdict::Measured});
        save({"6", 2, "hip:0", {passing("t")}});
        History history(home());
        QCOMPARE(history.measuredTargets("p"), (QStringList{"cuda:0", "cpu"}));
        const Trends all = history.trends("p", "cpu");
        QCOMPARE(all.trends.size(), 2U);
        QCOMPARE(valuesOf(all.trends[0]), (std::vector<double>{10, 30}));
        QCOMPARE(all.runs.at(all.trends[0].points[0].run).summary.id, "2");
        QCOMPARE(all.trends[1].better, Better::Higher);
    }

    void eachTargetHasOneBaselineThatCannotBeDeleted() {
        save({"1", 1, "cpu", {passing("t")}});
        save({"2", 2, "cpu", {failing("t")}});
        save({"gpu", 2, "cuda:0", {failing("t")}});
        save({"stopped", 2, "cpu", {}, {}, Verdict::Cancelled});
        History history(home());
        QCOMPARE(history.baselineFor("2"), "");
        for (const char* id : {"gpu", "2", "1"}) {
            history.setPinned(id, true);
        }
        QCOMPARE(errorCodeOf([&] { history.setPinned("stopped", true); }), "unfinished-run");
        QCOMPARE(errorCodeOf([&] { history.setPinned("none", true); }), "unknown-run");
        QCOMPARE(history.baselineFor("stopped") + history.baselineFor("gpu"), "1gpu");
        VERIFY_CONTAINS(executeSql(home(), "DELETE FROM runs"), "pinned baseline");
        VERIFY_CONTAINS(executeSql(home(), "DELETE FROM events"), "pinned baseline");
        QCOMPARE(outline(Store(home()).load("1")), "passed: t=passed");
        history.setPinned("1", false);
        QCOMPARE(executeSql(home(), "DELETE FROM runs WHERE id = '1'"), "");
    }

    void runsOfTheFirstSchemaAreIndexed() {
        writeStoreOfSchema(home(), 1);
        History history(home());
        QCOMPARE(history.indexEarlierRuns("/src/p", {}, ignore), 1);
        QCOMPARE(history.runs("/src/p").at(0).driver, "Portable Computing Language 3.1+debian");
        QCOMPARE(history.runs("/src/p").at(0).summary.sentence, "1 test fails");
        QCOMPARE(history.testDurations("/src/p").at(0).seconds, std::vector{0.014058215});
    }

    void runsOfTheSecondSchemaAreIndexedOnceAndCancellably() {
        writeStoreOfSchema(home(), 2);
        History history(home());
        QCOMPARE(history.runs("/src/p").size(), 2U);
        std::stop_source cancel;
        const auto stopAfterOne = [&cancel](const Progress& /*progress*/) {
            cancel.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, history.indexEarlierRuns("/src/p", cancel.get_token(), stopAfterOne));
        QCOMPARE(history.indexEarlierRuns("/src/p", {}, ignore), 1);
        QCOMPARE(history.indexEarlierRuns("/src/p", {}, ignore), 0);
        const std::vector<PastRun> runs = history.runs("/src/p");
        QVERIFY(runs[0].hasUncommittedChanges() && !runs[1].hasUncommittedChanges());
        QCOMPARE(runs[0].buildType, "Release");
        QCOMPARE(flakyIn(history, "/src/p"), QStringList("shaky cpu 1+0/1 " + runs[1].summary.id));
        const Trend trend = history.trends("/src/p", "cpu").trends.at(0);
        QCOMPARE(valuesOf(trend), std::vector{7.0});
        QCOMPARE(trend.better, Better::Higher);
    }

    void aDamagedRunDoesNotStopTheOthersFromBeingIndexed() {
        writeStoreOfSchema(home(), 2);
        QCOMPARE(executeSql(home(), "UPDATE events SET body = '{' WHERE run = 2"), "");
        History history(home());
        QCOMPARE(history.indexEarlierRuns("/src/p", {}, ignore), 2);
        QCOMPARE(flakyIn(history, "/src/p").size(), 1);
    }
};

SHAKEDOWN_SUITE(HistoryTest)
#include "history_test.moc"

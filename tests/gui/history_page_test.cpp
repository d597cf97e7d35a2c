#include "charts/point_chart.h"
#include "gui/driver.h"
#include "jobs/project.h"
#include "process/files.h"
#include "results/note_list.h"
#include "store/history.h"
#include "support/saved_runs.h"
#include "support/suite.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QTreeView>

using namespace shakedown;

namespace {

/// The window on a project that has no runs but those saved here.
class HistoryUser : public Driver {
public:
    HistoryUser() { open(m_repository); }

    [[nodiscard]] QString location() const { return locateProject(m_repository.path()).location; }
    void save(const SavedRun& run) const { saveRun(dataHome(), location(), run); }
    [[nodiscard]] const Run& shown() { return page().view().state().run(); }
    [[nodiscard]] HistoryPage& page() { return window().project()->historyPage(); }

    QString cell(const QString& table, int row, int column) {
        return find<QTreeView>(table).model()->index(row, column).data().toString();
    }

    void clickCell(const QString& table, int row, int column) {
        const auto& view = find<QTreeView>(table);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {},
                          view.visualRect(view.model()->index(row, column)).center());
    }

private:
    /// Its test fails only the first time.
    Scratch m_repository{project(shellTest("t", "cd " + dataHome() + " && ! mkdir seen"))};
};

} // namespace

class HistoryPageTest : public QObject {
    Q_OBJECT

private slots:
    void theGridShowsOnlyAFullPassAsOne() {
        HistoryUser user;
        Revision edited = revisionNumber(1);
        edited.snapshot = "edited";
        const RunRequest some{.filter = "t"};
        user.save({"pass", 6, "cpu", {passing("t")}});
        user.save({"stopped later", 6, "cpu", {}, {}, Verdict::Cancelled});
        user.save({"gpu", 6, "cuda:0", {failing("t")}});
        user.save({"partial", 5, "cpu", {passing("t")}, some});
        user.save({"stopped", 4, "cpu", {passing("t")}, {}, Verdict::Cancelled});
        user.save({"numbers", 4, "cuda:0", {measured("b", 1)}, {}, Verdict::Measured});
        user.save({"fail", 3, "cpu", {failing("t")}});
        user.save({"rerun", 3, "cpu", {passing("t")}, some});
        user.save({"first", 2, "cpu", {failing("t")}});
        user.save({"second", 2, "cpu", {passing("t")}});
        user.save({"committed", 1, "cpu", {failing("t")}});
        user.save({"edit", 1, "cpu", {RevisionResolved{Side::Head, edited}, passing("t")}});
        user.click("historyPage");
        SOON(user.cell("commitGrid", 0, 2) == "Change 6");
        QStringList rows;
        for (int row = 0; row < 7; ++row) {
            rows << user.cell("commitGrid", row, 3) + "|" + user.cell("commitGrid", row, 4);
        }
        QCOMPARE(rows,
                 (QStringList{"✓ passed|✕ failed", "✓ partial|– not run", "■ cancelled|≈ measured",
                              "✕ failed|– not run", "± mixed|– not run", "✓ passed|– not run",
                              "✕ failed|– not run"}));
        QCOMPARE(user.cell("commitGrid", 5, 1), "main, edited");
        user.clickCell("commitGrid", 0, 4);
        SOON(user.shows("allRuns") && user.shown().id == "gpu");
        user.click("allRuns");
        user.type("historyFilter", "change 3");
        QCOMPARE(user.find<QTreeView>("runs").model()->rowCount(), 2);
        user.clickCell("commitGrid", 0, 2);
        QTest::keyClick(&user.find("commitGrid"), Qt::Key_Right);
        QTest::keyClick(&user.find("commitGrid"), Qt::Key_Return);
        SOON(user.shows("allRuns") && user.shown().id == "fail");
        user.click("allRuns");
        auto& runs = user.find<QTreeView>("runs");
        runs.setCurrentIndex(
            runs.model()->index(0, runs.header()->logicalIndex(0))); // As Tab does.
        QTest::keyClick(&runs, Qt::Key_Return);
        SOON(user.shows("allRuns"));
    }

    void manyNotesScrollAndLeaveTheWindowItsSize() {
        HistoryUser user;
        SavedRun noted{"noted", 1, "cpu", {failing("t")}};
        for (int i = 0; i < 12; ++i) {
            noted.events.emplace_back(
                Note{.diagnosis = {.summary = QString::number(i), .remedy = "Mend it."}});
        }
        user.save(noted);
        user.window().resize(1280, 720);
        user.click("historyPage");
        SOON(user.cell("commitGrid", 0, 2) == "Change 1");
        const auto heightOfRow = [&user](const char* table) {
            const auto& view = user.find<QTreeView>(table);
            return view.visualRect(view.model()->index(0, 0)).height();
        };
        QCOMPARE(heightOfRow("commitGrid"), heightOfRow("runs"));
        user.clickCell("commitGrid", 0, 3);
        SOON(user.text("noticeSummary") == "0");
        const auto* notes = user.page().view().findChild<NoteList*>();
        SOON(notes->verticalScrollBar()->isVisible());
        QCOMPARE(user.window().size(), QSize(1280, 720));
        for (int i = 0; i < 11; ++i) {
            user.click("hideNote");
        }
        QCOMPARE(user.text("noticeSummary"), "11");
        SOON(!notes->verticalScrollBar()->isVisible());
        user.click("hideNote");
        QVERIFY(notes->isHidden());
    }

    void aTrendMarksItsStepAndBaselineAndOpensRuns() {
        HistoryUser user;
        for (int commit = 0; commit < 12; ++commit) {
            const double value = (commit < 7 ? 100 : 120) + commit % 3 * 0.1;
            const Fact type{buildTypeFact, commit < 7 ? "Release" : "Debug"};
            user.save({QString::number(commit),
                       commit,
                       "cpu",
                       {passing("t"), type, measured("<b>sum", value), measured("flat", 5)}});
        }
        History(dataHome()).setPinned("0", true);
        user.click("historyPage");
        user.clickTab("Trends");
        SOON(user.text("trendName") == "<b>sum");
        VERIFY_CONTAINS(user.text("trendSummary"),
                        "1 step: ▼ slower +20.0% · other build type, at " +
                            revisionNumber(7).shortCommit());
        auto& chart = user.find<PointChart>("trendChart");
        QCOMPARE(chart.series().at(0).points.at(7).step, Tone::Bad);
        QCOMPARE(chart.series().at(0).level, 100);
        QCOMPARE(user.cell("trendValues", 11, 3) + user.cell("trendValues", 11, 4),
                 "100.0 ms★ baseline");
        user.clickRow("trends", 1);
        QCOMPARE(user.text("trendSummary"), "No step in 12 runs.");
        QCoreApplication::processEvents(); // The chart lays itself out.
        const QPoint point = chart.positionOf(0, 4);
        QTest::mouseClick(chart.childAt(point), Qt::LeftButton, {}, point);
        SOON(user.shows("allRuns") && user.shown().id == "4");
    }

    void twoRunsAreComparedByTicksOrWithTheBaseline() {
        HistoryUser user;
        user.save({"old", 1, "cpu", {passing("t"), measured("b", 10)}});
        user.save({"new", 2, "cpu", {failing("t"), measured("b", 15)}});
        user.click("historyPage");
        SOON(user.cell("runs", 1, 0) == "✓ passed");
        user.clickCell("runs", 1, 8);
        QVERIFY(!user.shows("compareRuns"));
        user.clickCell("runs", 0, 8);
        user.click("compareRuns");
        SOON(user.text("savedRunTitle") == "Run new against run old");
        QCOMPARE(user.shown().changes.value().newlyFailing.size(), 1);
        VERIFY_CONTAINS(user.text("noticeSummary"), "Weaker evidence");
        user.click("swapSides");
        SOON(user.text("savedRunTitle") == "Run old against run new");
        QVERIFY(user.text("verdict").startsWith("≈"));

        user.click("allRuns");
        user.clickRow("runs", 1);
        user.click("pinBaseline");
        SOON(user.text("pinBaseline") == "★ Unpin baseline");
        QVERIFY(!user.shows("compareWithBaseline"));
        user.restart();
        user.click("historyPage");
        SOON(user.cell("commitGrid", 1, 3) == "✓ passed  ★ baseline");
        user.clickCell("runs", 0, 7);
        SOON(user.text("savedRunTitle") == "Run new against run old");
        user.click("allRuns");
        user.clickRow("runs", 0);
        user.click("compareWithBaseline");
        SOON(user.text("savedRunTitle") == "Run new against run old");
    }

    void aTestThatFailsAndThenPassesIsListedAsFlaky() {
        HistoryUser user;
        VERIFY_CONTAINS(user.runBy("run"), "1 test fails");
        const QString failed = user.run().id;
        VERIFY_CONTAINS(user.runBy("rerunFailed"), "1 test passes");
        user.click("historyPage");
        user.clickTab("Flaky");
        QCOMPARE(user.cell("flakyTests", 0, 2), "1 of 2");
        QCOMPARE(user.cell("slowTests", 0, 0), "t");
        user.clickRow("flakyTests", 0);
        SOON(user.shows("allRuns") && user.shown().id == failed);
        QCOMPARE(user.text("testName"), "t");
    }

    void runsOfAnEarlierVersionAreIndexedInTheBackground() {
        HistoryUser user;
        user.save({"r", 1, "cpu", {failing("shaky", Reason::Flaky)}});
        QThreadPool::globalInstance()->waitForDone();
        QCOMPARE(executeSql(dataHome(), "UPDATE outcomes SET seconds = NULL, flaky = NULL"), "");
        QCOMPARE(executeSql(dataHome(), "UPDATE runs SET indexed = 0"), "");
        user.click("historyPage");
        user.clickTab("Flaky");
        QCOMPARE(user.cell("flakyTests", 0, 0), "shaky");
    }

    void resultsAreImportedByDropOrButton() {
        HistoryUser user;
        const QTemporaryDir folder;
        const QString good = folder.filePath("results.json");
        writeFile(good, R"({"context": {}, "benchmarks": [{"name": "sum", "run_type": "iteration",
            "iterations": 9, "real_time": 12, "cpu_time": 12, "time_unit": "ns"}]})");
        writeFile(folder.filePath("broken.json"), "{\"benchmarks\": [");
        user.click("historyPage");
        user.drop(folder.filePath("broken.json"));
        SOON(user.shows("noticeSummary"));
        QVERIFY(History(dataHome()).runs(user.location()).empty());
        user.drop(good);
        SOON(user.shows("allRuns"));
        QCOMPARE(user.shown().benchmarks.at(0).head, 12);
        user.click("allRuns");
        user.click("importResults");
        user.chooseFile(good);
        user.click("allRuns");
        SOON(user.cell("runs", 1, 0) == "≈ measured");
        user.clickTab("Trends");
        SOON(user.text("trendSummary") == "No step in 2 runs.");
    }
};

SHAKEDOWN_SUITE(HistoryPageTest)
#include "history_page_test.moc"

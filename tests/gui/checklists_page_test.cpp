#include "checklists/checklists_page.h"
#include "gui/driver.h"
#include "jobs/checklist/bundles.h"
#include "jobs/project.h"
#include "process/files.h"
#include "support/checklists.h"
#include "support/suite.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QListWidget>
#include <QPlainTextEdit>

using namespace shakedown;

namespace {

const RoundState& roundStateOf(Driver& user) {
    return user.window().findChild<ChecklistsPage*>()->state();
}

void clickGridCell(Driver& user, int line, int check) {
    const auto& grid = user.find<QTableView>("grid");
    QTest::mouseClick(grid.viewport(), Qt::LeftButton, {},
                      grid.visualRect(grid.model()->index(line, check)).center());
}

QString gridCellText(Driver& user, int line, int check) {
    return user.find<QTableView>("grid")
        .model()
        ->index(line, check)
        .data(Qt::AccessibleTextRole)
        .toString();
}

void openChecklistsOf(Driver& user, const Scratch& repository) {
    user.open(repository);
    user.click("checklistsPage");
}

/// The demo's round on a machine whose CUDA driver is the stand-in. That passes the device's
/// checks, and cannot run the demo's own kernels.
void bundleFromGpuMachine(const qa::Round& round, const QString& file) {
    const QTemporaryDir home;
    const auto there = [&home](const QStringList& arguments) {
        return capture({companionProgram("shakedown-cli"),
                        arguments,
                        {},
                        overlaid(standInDriver(), {{"SHAKEDOWN_HOME", home.path()}})},
                       {}, 600)
            .output;
    };
    const Json answer =
        parseJson(there({"checklist", "run", round.request.file, "--entry", "cuda*", "--json"}));
    there({"export", textOf(answer, "id"), "--format", "bundle", "--output", file});
}

} // namespace

class ChecklistsPageTest : public QObject {
    Q_OBJECT

private slots:
    void theDemoGoesFromRunToASignedReport() {
        const ScopedVariable noGpu("CUDA_VISIBLE_DEVICES", "-1");
        Driver user;
        user.click("tryDemo");
        user.click("checklistsPage");
        SOON(user.text("roundVerdict") == "Not run yet");
        user.click("runChecklist");
        SOON(user.text("roundVerdict").contains("Incomplete"));
        const QString id = roundStateOf(user).round().id;
        QCOMPARE(wordsOf(id), "Passed Passed Passed Passed Pending, Passed Passed  Passed Pending, "
                              "Blocked Blocked Blocked Passed Pending");
        VERIFY_CONTAINS(user.text("roundDetail"), "counts once");
        VERIFY_CONTAINS(user.text("cellDetail"), "It needs a GPU for CUDA");
        user.click("askSignOff");
        SOON(user.shows("signOffObstacle"));
        QVERIFY(!user.shows("sign"));

        passTheManualStep(user);
        const QTemporaryDir folder;
        qunsetenv("CUDA_VISIBLE_DEVICES");
        bundleFromGpuMachine(roundStateOf(user).round(), folder.filePath("gpu.shakedown"));
        user.click("importBundle");
        user.chooseFile(folder.filePath("gpu.shakedown"));
        SOON(gridCellText(user, 2, 0) == "Passed");

        user.find<QTableView>("grid").selectRow(2);
        user.click("askWaiver");
        user.type("waiverReason", "The driver is a stand-in");
        user.click("waive");
        SOON(gridCellText(user, 2, 1) == "Waived");
        user.click("askSignOff");
        user.click("sign");
        SOON(user.text("signOffState").contains("Signed off by Zoë"));
        exportEveryReport(user, folder.path());

        user.restart();
        user.click("checklistsPage");
        SOON(user.text("signOffState").contains("Signed off by Zoë"));
        writeFile(roundStateOf(user).round().request.project + "/README.md", "Changed");
        user.click("runPage");
        user.click("checklistsPage");
        SOON(user.text("signOffState").contains("Stale sign-off"));
        VERIFY_CONTAINS(user.text("roundDetail"), "edited since this round started");
    }

    void aFailedCellOpensItsRunAndIsRerun() {
        const Scratch repository(
            withChecklist({namedEntry("good"), namedEntry("bad")},
                          {shellCheck("t", "test -e \"$FIXED\" -o $MATRIX_BUILD_NAME = good")}));
        const ScopedVariable fixed("FIXED", repository.path() + "/../fixed");
        Driver user;
        openChecklistsOf(user, repository);
        user.click("runChecklist");
        SOON(user.text("roundVerdict").contains("1 required cell fails"));
        user.click("openCellRun");
        SOON(user.text("verdict").contains("1 test fails"));
        QVERIFY(!user.shows("showPlan") && !user.shows("rerunFailed"));
        user.click("allRuns");
        writeFile(qEnvironmentVariable("FIXED"), {});
        user.click("rerunOpen");
        SOON(user.text("roundVerdict").contains("All 2 required cells pass"));
        QCOMPARE(gridCellText(user, 1, 0), "Passed later");
        QCOMPARE(roundStateOf(user).round().results.size(), 3);

        removePath(qEnvironmentVariable("FIXED"));
        user.click("runChecklist");
        SOON(user.text("roundVerdict").contains("1 required cell fails"));
        QCOMPARE(gridCellText(user, 1, 0) + " after " + gridCellText(user, 1, 1),
                 "Failed after Passed");
        const QAbstractItemModel* grid = user.find<QTableView>("grid").model();
        VERIFY_CONTAINS(grid->headerData(1, Qt::Horizontal).toString(), "Earlier round");
    }

    void anotherBranchDoesNotShowThisOnesGreen() {
        const Scratch repository(withChecklist({namedEntry("a")}, {shellCheck("t", "true")}));
        repository.branch("untested", {{"new", "x"}});
        Driver user;
        openChecklistsOf(user, repository);
        user.click("runChecklist");
        SOON(user.text("roundVerdict").contains("passes"));
        user.chooseRevision("checklistBranch", "untested");
        SOON(user.text("roundVerdict") == "Not run yet");
        user.chooseRevision("checklistBranch", "working copy");
        SOON(user.text("roundVerdict").contains("passes"));
    }

    void notesThatWereBeingTypedSurviveClosing() {
        const Scratch repository(withChecklist({namedEntry("a")}, {manualCheck("m")}));
        Driver user;
        openChecklistsOf(user, repository);
        user.click("runChecklist");
        SOON(user.text("roundVerdict").contains("Incomplete"));
        user.type("notes", "Half done");
        user.restart();
        user.click("checklistsPage");
        SOON(user.text("notes") == "Half done");
        QCOMPARE(gridCellText(user, 0, 0), "To do");
    }

    void aMissingNameIsAskedForAndThenForgiven() {
        const Scratch repository(withChecklist({namedEntry("a")}, {manualCheck("m")}));
        Driver user;
        openChecklistsOf(user, repository);
        user.click("runChecklist");
        SOON(user.text("roundVerdict").contains("Incomplete"));
        VERIFY_CONTAINS(user.text("cellStatus"), "To do");
        user.type("tester", " ");
        user.click("passStep");
        SOON(user.shows("checklistNotice"));
        QCOMPARE(user.window().focusWidget(), &user.find("tester"));
        user.type("tester", "Ada");
        user.click("passStep");
        SOON(user.text("roundVerdict").contains("passes"));
        QVERIFY(!user.shows("checklistNotice"));
        QCOMPARE(user.window().focusWidget(), &user.find("askSignOff"));
    }

    void enterSavesIntoTheRepositoryAndLeadsToRun() {
        const Scratch repository(withChecklist({namedEntry("a")}, {manualCheck("m")}));
        Driver user;
        openChecklistsOf(user, repository);
        user.click("editChecklist");
        VERIFY_CONTAINS(user.text("checklistCommitHint"), "uncommitted changes");
        QTest::keyClick(&user.find("checklistPath"), Qt::Key_Return);
        QVERIFY(!user.shows("saveChecklist"));
        SOON(user.window().focusWidget() == &user.find("runChecklist"));
    }

    void aBundleOfAnotherReleaseIsRefusedOrOpenedAlone() {
        const Scratch repository(withChecklist({namedEntry("a")}, {shellCheck("t", "true")}));
        const QString bundle = OtherMachine().bundleOf(repository);
        repository.commit(withChecklist({namedEntry("a")}, {shellCheck("t", "false")}));
        Driver user;
        openChecklistsOf(user, repository);
        user.click("runChecklist");
        SOON(user.text("roundVerdict").contains("fails"));
        user.click("runPage");
        user.drop(bundle);
        user.find("importAsNewRound");
        VERIFY_CONTAINS(user.text("roundVerdict"), "fails");
        user.click("importAsNewRound");
        SOON(user.text("roundRelease").contains("from a bundle"));
        QVERIFY(!user.shows("rerunCells"));
    }

    void aRunIsExportedAsABundleAndOpensOnAnotherMachine() {
        const Scratch repository(project(shellTest("t", "false")));
        const QString file = QDir::cleanPath(repository.path() + "/../run.shakedown");
        {
            Driver user;
            user.open(repository);
            user.runBy("run");
            user.chooseFromMenu("export", "bundle");
            user.chooseFile(file);
            SOON(QFile::exists(file));
        }
        Driver user;
        user.open(repository);
        user.click("historyPage");
        user.click("importResults");
        user.chooseFile(file);
        SOON(user.text("verdict").contains("1 test fails"));
        QVERIFY(!user.shows("rerunFailed") && !user.shows("showPlan"));
    }

    void aNightIsScheduledAndRemoved() {
        const ProgramShim systemctl("systemctl", "exit 1");
        const ProgramShim crontab(
            "crontab",
            R"(if [ "$1" = -l ]; then cat "$HERE/table"; else cp "$1" "$HERE/table"; fi)");
        writeFile(crontab.file("table"), {});
        const Scratch repository(withChecklist({namedEntry("a")}, {shellCheck("t", "true")}));
        Driver user;
        openChecklistsOf(user, repository);
        user.click("scheduleChecklist");
        user.type("nightlyTime", "25:00");
        user.click("scheduleNightly");
        user.find("nightlyError");
        user.type("nightlyTime", "4:30");
        user.click("scheduleNightly");
        SOON(user.text("nightlyState").contains("04:30"));
        QVERIFY(readFile(crontab.file("table")).startsWith("30 4 * * * "));
        user.click("removeNightly");
        SOON(user.text("nightlyState") == "Not scheduled");
        QCOMPARE(readFile(crontab.file("table")), "");
    }

private:
    static void passTheManualStep(Driver& user) {
        clickGridCell(user, 0, 4);
        VERIFY_CONTAINS(user.text("instructions"), "Read README.md");
        user.type("notes", "Every branch is listed.");
        QGuiApplication::clipboard()->setImage(user.window().grab().toImage());
        QTest::keySequence(&user.find("notes"), QKeySequence::Paste);
        QCOMPARE(user.find<QListWidget>("screenshots").count(), 1);
        user.type("tester", "Zoë");
        user.click("passStep");
        SOON(gridCellText(user, 2, 4) == "Passed");
    }

    static void exportEveryReport(Driver& user, const QString& folder) {
        for (const QString format : {"pdf", "html", "csv", "junit"}) {
            const QString path = folder + "/report." + (format == "junit" ? "xml" : format);
            user.chooseFromMenu("exportRound", format);
            user.chooseFile(path);
            SOON(QFile::exists(path));
            const QString text = format == "pdf"
                                     ? outputOf(folder, "pdftotext", {path, "-"}).simplified()
                                     : QString(readFile(path));
            VERIFY_CONTAINS(text, "Waived by Zoë");
            VERIFY_CONTAINS(text, "The driver is a stand-in");
            VERIFY_CONTAINS(text, roundStateOf(user).round().id);
        }
        VERIFY_CONTAINS(readFile(folder + "/report.html"), "data:image/png;base64,");
        VERIFY_CONTAINS(outputOf(folder, "pdfimages", {"-list", "report.pdf"}), " image ");
    }
};

SHAKEDOWN_SUITE(ChecklistsPageTest)
#include "checklists_page_test.moc"

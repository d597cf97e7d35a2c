#include "gui/driver.h"
#include "options/form_table.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QProcess>

using namespace shakedown;

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void saysWhyAFolderCannotBeOpened() {
        Driver user;
        const QTemporaryDir plain;
        user.type("location", plain.path());
        user.click("openLocation");
        SOON(user.text("noticeSummary").contains("is not a git repository"));
        QVERIFY(user.shows("tryDemo"));
    }

    void nothingRunsUntilTheRepositoryIsTrusted() {
        const Scratch repository(project(shellTest("t", "true")));
        Driver user({.project = repository.url(), .run = true});
        user.find("trust");
        QVERIFY(!QFile::exists(Project(repository.url()).workspace(Side::Head)));
        VERIFY_CONTAINS(user.runBy("trust"), "1 test passes");
        VERIFY_CONTAINS(user.runBy("run"), "1 test passes");
    }

    void aCompileErrorLeadsToItsSourceLine() {
        const Scratch repository(project("add_executable(t t.c)", "C"));
        repository.commit({{"t.c", "int main(void) { return <b>nothing; }\n"}});
        Driver user;
        user.open(repository);
        VERIFY_CONTAINS(user.runBy("run"), "The build failed");
        user.clickRow("buildMessages", 0);
        SOON(user.text("source").contains("return <b>nothing;"));
        user.click("showLog");
        SOON(user.text("log").contains("FAILED"));
    }

    void rerunsFailuresAndCopiesTheirCommand() {
        const Scratch repository(
            project(googleTest("unit", "Mixed.*") + shellTest("other", "true")));
        Driver user;
        user.open(repository);
        VERIFY_CONTAINS(user.runBy("run"), "1 test fails");
        user.click("copyCommand");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "gtest_cases");
        user.runBy("rerunFailed");
        QCOMPARE(user.run().entries.keys(), QStringList{"unit"});
        user.runBy("rerunTest");
        QCOMPARE(outline(user.run()), "failed: Mixed.Fails=failed/assertion");
    }

    void cancelEndsTheRunAndItsProcesses() {
        const QTemporaryDir folder;
        const QString pid = folder.filePath("pid");
        const Scratch repository(
            project(shellTest("t", "echo $$ >new && mv new " + pid + " && exec sleep 600")));
        Driver user;
        user.open(repository);
        user.click("run");
        SOON(QFile::exists(pid));
        user.click("historyPage");
        user.clickRow("runs", 0); // The run under way opens live, on the Run page.
        VERIFY_CONTAINS(user.runBy("cancel"), "Cancelled");
        VERIFY_CONTAINS(user.text("verdictDetail"), "Still running: t.");
        QVERIFY(!isAlive(pid));
    }

    void optionsAreCheckedSavedAndUsed() {
        const Scratch repository(
            project(shellTest("a", "test \"$MODE\" = on") + shellTest("b", "false")));
        const auto before = repository.state();
        Driver user;
        user.open(repository);
        user.click("options");
        user.type("runFilter", "a");
        user.clickTab("Environment");
        user.find<FormTable>("variables").addRow({"MODE=on"});
        user.click("saveOptions");
        VERIFY_CONTAINS(user.text("noticeSummary"), "“MODE=on” is not a name");
        user.find("variables").findChild<QTableWidget*>()->setCurrentCell(0, 2);
        user.click("remove");
        user.find<FormTable>("variables").addRow({"MODE", "on", "cpu"});
        user.click("saveOptions");
        VERIFY_CONTAINS(user.runBy("run"), "1 test passes");
        VERIFY_CONTAINS(user.text("verdictDetail"), "Only tests that match “a” ran");
        QCOMPARE(repository.state(), before);
    }

    void theWindowWaitsForTheCommandLineAndListsBothRuns() {
        const QTemporaryDir flags;
        const ScopedVariable folder("FLAGS", flags.path());
        const Scratch repository(project(
            shellTest("t", "touch $FLAGS/began; until test -e $FLAGS/go; do sleep 0.05; done")));
        Driver user;
        user.open(repository);
        QProcess commandLine;
        commandLine.start(companionProgram("shakedown-cli"), {"run", repository.path()});
        SOON(QFile::exists(flags.filePath("began")));
        user.click("run");
        SOON((user.text("verdict") + user.text("verdictDetail")).contains("Waiting"));
        writeFile(flags.filePath("go"), {});
        SOON(user.text("verdict").contains("1 test passes"));
        SOON(commandLine.state() == QProcess::NotRunning);
        QCOMPARE(commandLine.exitCode(), 0);
        user.click("historyPage");
        SOON(user.find<QTreeView>("runs").model()->rowCount() == 2);
    }

    void enterPressesAButtonAndARunTakesTheFocus() {
        const Scratch repository(project(shellTest("t", "false")));
        Driver user;
        user.open(repository);
        user.window().activateWindow();
        QTRY_COMPARE(QApplication::activeWindow(), &user.window());
        user.find("run").setFocus();
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        SOON(user.text("verdict").contains("1 test fails"));
        QVERIFY(user.find("resultTabs").hasFocus());
    }

    void tabLeavesATableOfTheForm() {
        const Scratch repository(project({}));
        Driver user;
        user.open(repository);
        user.click("options");
        user.clickTab("Environment");
        auto& form = user.find<FormTable>("variables");
        form.activateWindow();
        QTRY_COMPARE(QApplication::activeWindow(), form.window());
        form.findChild<QPushButton*>("add")->click();
        QVERIFY(form.isAncestorOf(QApplication::focusWidget()));
        const auto* table = form.findChild<QTableWidget*>();
        for (int cell = 0; cell < table->columnCount(); ++cell) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
        }
        QVERIFY(!table->isAncestorOf(QApplication::focusWidget()));
    }

    void aRerunTakesTheNewTimeLimitAndIsPartialInHistory() {
        const Scratch repository(project(shellTest("slow", "sleep 1.5")));
        Driver user;
        user.open(repository);
        const auto setTimeLimit = [&user](const QString& text) {
            user.click("options");
            user.type("timeout", text);
            user.click("saveOptions");
        };
        setTimeLimit("soon");
        VERIFY_CONTAINS(user.text("noticeSummary"), "“soon” is not a whole number");
        setTimeLimit("1");
        user.runBy("run");
        QCOMPARE(outline(user.run()), "failed: slow=failed/timeout");
        setTimeLimit("600");
        VERIFY_CONTAINS(user.runBy("rerunFailed"), "1 test passes");
        user.click("historyPage");
        SOON(user.find<QTreeView>("runs").model()->index(0, 0).data() == "✓ partial");
    }

    void fetchBringsANewRemoteBranchIntoThePicker() {
        const Scratch origin(project(shellTest("t", "true")));
        const Scratch clone(origin, {});
        origin.branch("fresh", project(shellTest("t", "false")));
        Driver user;
        user.open(clone);
        user.click("branch");
        user.type("revisionSearch", "fresh");
        user.click("fetch");
        SOON(user.find<QTreeView>("revisions").model()->index(0, 0).data() == "origin/fresh");
        user.clickRow("revisions", 0);
        VERIFY_CONTAINS(user.runBy("run"), "1 test fails");
    }

    void theProjectItsChoicesAndItsRunsSurviveARestart() {
        const Scratch repository(project(shellTest("t", "true")));
        repository.branch("red", project(shellTest("t", "echo error: red && false")));
        Driver user;
        user.open(repository);
        user.chooseRevision("branch", "red");
        const QString verdict = user.runBy("run");
        user.restart();
        VERIFY_CONTAINS(user.find("branch").accessibleDescription(), "red");
        user.click("historyPage");
        user.clickRow("runs", 0);
        SOON(user.text("verdict") == verdict);
        SOON(user.text("log").contains("error: red"));
    }

    void theDarkThemeReachesTheWholeWindow() {
        const Scratch repository(project(shellTest("t", "false")));
        Driver user;
        user.open(repository);
        user.runBy("run");
        const auto lightness = [&user] {
            const QImage image = user.window().grab().toImage();
            return image.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                .pixelColor(0, 0)
                .lightness();
        };
        user.chooseFromMenu("appearance", "dark");
        QVERIFY(lightness() < 50);
        user.chooseFromMenu("appearance", "light");
        QVERIFY(lightness() > 220);
        QVERIFY(QSize(1280, 720).expandedTo(user.window().minimumSizeHint()) == QSize(1280, 720));
    }
};

SHAKEDOWN_SUITE(WindowTest)
#include "window_test.moc"

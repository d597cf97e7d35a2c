// Choosing, repeating and excluding tests from the window.
#include "gui/driver.h"
#include "options/form_table.h"
#include "support/suite.h"

using namespace shakedown;

class RunningTestsTest : public QObject {
    Q_OBJECT

private slots:
    void aQuickRunSaysSoAndAnExactOneIsOneClickAway() {
        const Scratch repository(
            project(googleTest("a", "State.Spoils") + googleTest("b", "State.Leans")));
        Driver user;
        user.open(repository);
        user.click("options");
        user.type("jobs", "1");
        user.click("saveOptions");
        VERIFY_CONTAINS(user.runBy("run"), "2 tests pass in a quick run");
        VERIFY_CONTAINS(user.runBy("runExactly"), "1 test fails");
        QVERIFY(!user.shows("runExactly"));
    }

    void eachAttemptOfAFlakyTestHasItsOutput() {
        const Scratch repository(project(
            shellTest("t", "echo x >>runs && echo run $(wc -l <runs) && test $(wc -l <runs) = 2")));
        Driver user;
        user.open(repository);
        user.click("options");
        user.type("retries", "3");
        user.click("saveOptions");
        user.runBy("run");
        VERIFY_CONTAINS(user.text("verdictDetail"), "1 failure is flaky");
        SOON(user.text("log").contains("run 1"));
        QTest::keyClick(&user.find("outputChoice"), Qt::Key_Down);
        SOON(user.text("log").contains("run 2"));
    }

    void anExclusionIsSavedForTheTargetAndCounted() {
        const Scratch repository(project(googleTest("unit", "Mixed.*")));
        Driver user;
        user.open(repository);
        user.runBy("run");
        user.click("options");
        user.click("excludeTest");
        user.click("saveOptions");
        user.restart();
        VERIFY_CONTAINS(user.runBy("run"), "1 test passes");
        VERIFY_CONTAINS(user.text("verdictDetail"), "1 is excluded");
        user.click("options");
        user.clickTab("Exclusions");
        QCOMPARE(user.find<FormTable>("exclusions").rows(),
                 QList<QStringList>({{"Mixed.Fails", "cpu"}}));
    }

    void aScriptAndItsReportAreSetUpInTheForm() {
        const Scratch repository(
            Files{{"build.py", "import sys\nopen('built', 'w').write(sys.argv[2])"},
                  {"check.py", "open('out.xml', 'w').write('<testsuite><testcase "
                               "name=\"%s\"/></testsuite>' % open('built').read())"}});
        Driver user;
        user.open(repository);
        user.runBy("run");
        user.click("errorOptions");
        user.type("runLabel", "fast");
        user.clickTab("Build");
        user.type("buildCommand", "${python} build.py -c release");
        user.clickTab("Commands");
        user.find<FormTable>("testCommands")
            .addRow({"check", "${python} check.py", "", "junit", "out.xml", "unit, fast"});
        user.find<FormTable>("testCommands").addRow({"other", "false"});
        user.click("saveOptions");
        user.runBy("run");
        QCOMPARE(outline(user.run()), "passed: release=passed");
    }

    void watchingRunsAgainOnSave() {
        const Scratch repository(project(
            shellTest("t", "grep -q good \"$FILE\"", "ENVIRONMENT FILE=${CMAKE_SOURCE_DIR}/data")));
        repository.commit({{"data", "good"}});
        Driver user;
        user.open(repository);
        QTest::keyClick(&user.find("watch"), Qt::Key_Space);
        SOON(user.text("verdict").contains("1 test passes"));
        repository.write({{"data", "bad"}});
        SOON(user.text("verdict").contains("1 test fails"));
    }
};

SHAKEDOWN_SUITE(RunningTestsTest)
#include "running_tests_test.moc"

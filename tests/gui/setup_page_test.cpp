#include "gui/driver.h"
#include "options/form_table.h"
#include "process/files.h"
#include "support/packages.h"
#include "support/suite.h"

#include <QComboBox>

using namespace shakedown;

namespace {

QString setupVerdict(Driver& user) {
    return user.shows("setUpAndRun") ? user.find("setupVerdict").accessibleName() : QString();
}

QString verdictOnceRun(Driver& user, const QString& before) {
    const bool ended = QTest::qWaitFor(
        [&] { return user.run().id != before && user.run().verdict != Verdict::Running; }, 120'000);
    return ended ? user.text("verdict") : QString();
}

} // namespace

class SetupPageTest : public QObject {
    Q_OBJECT

private slots:
    void aMissingToolAndAMissingLibraryGetToGreen() {
        NEEDS_PROGRAM("micromamba")
        Driver user;
        CondaChannel channel;
        channel.add("gen", "2.1", {{"bin/gen", "#!/bin/sh\necho gen 2.1"}});
        HttpServer server;
        server.serve("/answer.tar.gz", archiveOfFolder(installAnswer(newFolder(), 42)));
        const Json choices{{"system", {{"system", true}, {"requires", {{{"header", "answer.h"}}}}}},
                           {"prebuilt", {{"url", server.url("/answer.tar.gz").toString()}}}};
        const Scratch repository(askingProject(
            {{"requires", {{{"tool", "gen"}, {"version", "2.1"}, {"install", {{"conda", "gen"}}}}}},
             {"smoke", {{{"name", "gen"}, {"command", {"gen"}}}}},
             {"dependencies", {{"answer", {{"use", "system"}, {"choices", choices}}}}}}));
        user.open(repository);
        VERIFY_CONTAINS(user.runBy("run"), "lacks 2 things");
        const QString failed = user.run().id;
        user.click("errorSetup");
        SOON(setupVerdict(user).contains("2 things are missing"));
        user.click("use answer prebuilt");
        SOON(setupVerdict(user).contains("1 thing is missing"));
        user.click("setUpAndRun");
        SOON(user.text("commands gen").contains("'gen==2.1.*'"));
        user.click("cancelInstall");
        SOON(setupVerdict(user).contains("1 thing is missing"));
        QVERIFY(!QFile::exists(dataHome() + "/tools"));
        user.click("setUpAndRun");
        user.click("agreeToInstall");
        VERIFY_CONTAINS(verdictOnceRun(user, failed), "✓");
        QCOMPARE(user.run().dependencies.at(0).choice, "prebuilt");
    }

    void aProjectWithNoRecipeIsSetUpByFormsAlone() {
        Driver user;
        HttpServer server;
        server.requireCredentials({}, "t0ken");
        server.serve("/a.tar.gz", archiveOfFolder(installAnswer(newFolder(), 42)));
        const QString tools = newFolder();
        writeTool(tools + "/gen", "gen 1.0");
        const Scratch repository(askingProject(Json::object()));
        user.open(repository);
        user.click("setupPage");
        user.click("editRequirements");
        user.find<FormTable>("requirements").addRow({"gen", "tool", ">=1"});
        user.click("saveSetup");
        user.chooseFromMenu("folder gen", "browse");
        user.chooseFile(tools);
        SOON(user.text("found gen").startsWith("1.0 in"));
        user.click("addDependency");
        user.type("dependencyName", "answer");
        user.type("choicePlace", "a.tar.gz");
        user.click("saveSetup");
        VERIFY_CONTAINS(user.find("setupProblem").accessibleName(), "is not a URL");
        user.type("choicePlace", server.url("/a.tar.gz").toString());
        user.type("choiceSha256", QString(64, '0'));
        user.click("saveSetup");
        SOON(user.text("state answer").contains("the next run downloads it"));
        user.runBy("setUpAndRun");
        const QString last = user.run().id;
        user.click("errorSignIn");
        user.type("signInSecret", "t0ken");
        user.click("saveSignIn");
        VERIFY_CONTAINS(verdictOnceRun(user, last), "not the one that the recipe names");
        VERIFY_CONTAINS(user.runBy("applyFix"), "✓");
        QVERIFY(!logOfStage(user.run(), "prepare").contains("t0ken"));

        user.click("options");
        user.click("saveOptions");
        user.click("setupPage");
        SOON(user.text("state answer").contains("in the cache"));
        QVERIFY(user.text("found gen").startsWith("1.0 in"));
        user.chooseFromMenu("share", "exportSettings");
        user.chooseFile(tools + "/team.json");
        SOON(QFile::exists(tools + "/team.json"));
        VERIFY_CONTAINS(readFile(tools + "/team.json"), "/a.tar.gz");
    }

    void twoBuildsOfALibraryAreSwitchedAndCompared() {
        Driver user;
        const Json choices{{"good", {{"path", installAnswer(newFolder(), 42)}}}};
        const Scratch repository(
            askingProject({{"dependencies", {{"answer", {{"choices", choices}}}}}}));
        user.open(repository);
        VERIFY_CONTAINS(user.runBy("run"), "✓");
        user.click("setupPage");
        user.chooseFromMenu("more answer", "browse");
        user.chooseFile(installAnswer(newFolder(), 7));
        user.find("use answer folder");
        VERIFY_CONTAINS(user.runBy("setUpAndRun"), "fails");
        QCOMPARE(user.run().dependencies.at(0).builtAgainst, "good");
        const QString last = user.run().id;
        user.click("setupPage");
        user.chooseFromMenu("compare answer", "good");
        verdictOnceRun(user, last);
        QCOMPARE(user.run().changes.value().newlyFailing.size(), 1);
    }

    void aPythonEnvironmentIsOneClick() {
        Driver user;
        const WheelIndex index;
        index.add("helper", "1.0", {{"helper.py", ""}});
        const Scratch repository(Files{{"pytest.ini", ""},
                                       {"requirements.txt", "helper"},
                                       {"test_a.py", "def test_a(): import helper"}});
        user.open(repository);
        user.click("setupPage");
        user.click("makePython");
        SOON(!user.shows("makePython"));
        VERIFY_CONTAINS(user.runBy("setUpAndRun"), "✓");
        user.click("setupPage");
        user.click("editPython");
        QCOMPARE(user.find("pythonRequirements").property("text"), "requirements.txt");
        user.find<QComboBox>("pythonKind").setCurrentIndex(3);
        user.click("saveSetup");
        user.find("makePython");
        VERIFY_CONTAINS(user.runBy("setUpAndRun"), "fails");
    }

    void nothingOfAnUntrustedProjectIsStarted() {
        const QTemporaryDir outside;
        writeTool(outside.filePath("spy"), "1.0' > '" + outside.filePath("ran"));
        Files files = project(shellTest("t", "true"));
        files["shakedown.json"] =
            jsonText({{"requires", {{{"tool", "spy"}}}}, {"tools", {{"spy", outside.path()}}}});
        const Scratch repository(files);
        Driver user;
        user.type("location", repository.path());
        user.click("openLocation");
        user.click("setupPage");
        user.click("emptyAction");
        user.find("trust");
        QVERIFY(!QFile::exists(outside.filePath("ran")));
        user.click("trust");
        SOON(setupVerdict(user).contains("Nothing is missing"));
        QVERIFY(QFile::exists(outside.filePath("ran")));
    }
};

SHAKEDOWN_SUITE(SetupPageTest)
#include "setup_page_test.moc"

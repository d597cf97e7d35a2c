#include "formats/json.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QProcess>
#include <QXmlStreamReader>

using namespace shakedown;

namespace {

struct Reply {
    int exit = 0;
    Json json;

    /// The exit code, the verdict and the diagnosis's code.
    [[nodiscard]] QString gist() const {
        const Json& diagnoses = member(json, "diagnoses");
        const QString code = diagnoses.empty() ? QString() : textOf(diagnoses[0], "code");
        return QString("%1 %2 %3").arg(exit).arg(textOf(json, "verdict"), code).simplified();
    }
};

Reply cli(const QStringList& arguments) {
    const Captured result = capture({.program = companionProgram("shakedown-cli"),
                                     .arguments = arguments + QStringList{"--json"}},
                                    {});
    const Json json = parseJson(result.output);
    return {member(json, "format") == 1 ? result.end.code : -1, json};
}

QStringList elementsOf(const QByteArray& xml) {
    QStringList names;
    for (QXmlStreamReader reader(xml); !reader.atEnd();) {
        reader.readNext();
        if (reader.isStartElement() || reader.hasError()) {
            names << (reader.hasError() ? reader.errorString() : reader.name().toString());
        }
    }
    return names;
}

} // namespace

class CliTest : public QObject {
    Q_OBJECT

private slots:
    void aFailureThatIsReportedTwiceIsNamedOnce() {
        Files files = project({});
        files.insert(
            {{"shakedown.json",
              R"({"tests": [{"name": "t", "command": ["sh", "t.sh"], "framework": "cargo"}]})"},
             {"t.sh", "echo 'running 1 test'\n"
                      "echo 'test sums ... FAILED'\n"
                      "echo 'failures:'\n"
                      "echo '---- sums stdout ----'\n"
                      "echo 'it is wrong'\n"
                      "echo 'test result: FAILED. 0 passed; 1 failed; 0 ignored'\n"
                      "exit 101\n"}});
        const Scratch repository(files);
        const Captured result =
            capture({companionProgram("shakedown-cli"), {"run", repository.path()}}, {});
        QCOMPARE(result.errors.count("fails: sums"), 1);
    }

    void theDoctorNamesAGapThatAnotherChoiceCloses() {
        const Json choices{
            {"system", {{"system", true}, {"requires", {{{"header", "no-such.h"}}}}}}};
        Files files = project(shellTest("t", "true"));
        files.insert(
            {{"shakedown.json", jsonText({{"dependencies", {{"kit", {{"choices", choices}}}}}})},
             {"kit/bin/gen", ""}});
        const Scratch repository(files);
        const Reply gap = cli({"doctor", repository.path()});
        QCOMPARE(gap.gist(), "1 failed");
        QCOMPARE(textOf(gap.json["requirements"][0], "name"), "Header no-such.h");
        QCOMPARE(cli({"run", repository.path()}).gist(), "3 error missing-requirement");
        const QString use = "kit=" + repository.path() + "/kit";
        QCOMPARE(cli({"doctor", repository.path(), "--use", use}).gist(), "0 passed");
        QCOMPARE(cli({"run", repository.path(), "--use", use}).gist(), "0 passed");
        QCOMPARE(cli({"doctor", repository.path(), "--use", "kti=system"}).gist(),
                 "2 error unknown-choice");
        QCOMPARE(cli({"run", repository.path(), "--use", "kit"}).gist(), "2 error usage");
    }

    void cleanRemovesBuildsUnlessItIsADryRun() {
        const Scratch repository(project(shellTest("t", "true")));
        const QString workspace = repository.run().workspace;
        QVERIFY(!cli({"clean", "--dry-run"}).json["items"].empty());
        QCOMPARE(cli({"clean", "--kind", "history"}).gist(), "2 error usage");
        QVERIFY(QFile::exists(workspace));
        QVERIFY(cli({"clean"}).json["bytes"] > 0);
        QVERIFY(!QFile::exists(workspace));
        QVERIFY(cli({"disk"}).json["bytes"] > 0);
    }

    void theDemoGoesFromGreenToRedAndIntoTheHistory() {
        const QTemporaryDir folder;
        const QString demo = folder.filePath("the démo");
        QCOMPARE(cli({"demo", demo}).exit, 0);
        QCOMPARE(outputOf(demo, "git", {"status", "--porcelain", "--branch"}), "## main");
        QCOMPARE(cli({"demo", demo}).gist(), "2 error folder-not-empty");
        QCOMPARE(cli({"run", demo}).gist(), "0 passed");

        const Reply red = cli({"run", demo, "--ref", "wrong-result", "-j", "2", "--exact"});
        QCOMPARE(red.gist(), "1 failed");
        QCOMPARE(textOf(red.json, "commit"), outputOf(demo, "git", {"rev-parse", "wrong-result"}));
        QCOMPARE(jsonText(red.json["totals"]),
                 R"({"excluded":0,"failed":1,"passed":7,"skipped":0,"total":8})");
        QVERIFY(QFile::exists(textOf(red.json["stages"][3], "log")));
        const QString id = textOf(red.json, "id");
        QCOMPARE(textOf(cli({"runs"}).json["runs"][0], "id"), id);
        const Reply shown = cli({"show", id});
        QCOMPARE(shown.exit, 0);
        QVERIFY(shown.json == red.json);
    }

    void listsAndChecksDevices() {
        QCOMPARE(textOf(cli({"targets"}).json["targets"][0], "id"), "cpu");
        QCOMPARE(cli({"smoke", "--target", "opencl"}).gist(), "0 passed");
        QCOMPARE(cli({"smoke", "--target", "cuda:99"}).gist(), "3 error gpu-unavailable");
    }

    void severalTargetsGiveAGrid() {
        const Scratch repository(project(shellTest("t", "true")));
        const Reply idle = cli({"run", repository.path(), "--target", "cpu", "--target", "opencl"});
        QCOMPARE(idle.gist(), "3 error");
        QCOMPARE(textOf(idle.json["runs"][1]["diagnoses"][0], "code"), "gpu-not-exercised");
        QCOMPARE(textOf(idle.json["grid"][0]["status"], "cpu"), "passed");
        QCOMPARE(
            cli({"run", repository.path(), "--target", "cpu", "--target", "cpu-native"}).gist(),
            "0 passed");
    }

    void badInputHasItsExitCodeAndADocument() {
        const QTemporaryDir plain;
        const Scratch repository(project(shellTest("t", "true")));
        repository.branch("misspelt", {{"shakedown.json", R"({"smoek": []})"}});
        const QString path = repository.path();
        const QList<std::pair<QStringList, QString>> cases{
            {{}, "2 error usage"},
            {{"frobnicate"}, "2 error usage"},
            {{"run"}, "2 error usage"},
            {{"run", path, "--fast"}, "2 error usage"},
            {{"run", path, "-j", "0"}, "2 error usage"},
            {{"run", path, "--ref", ""}, "2 error usage"},
            {{"run", path, "--define", "A"}, "2 error usage"},
            {{"compare", path}, "2 error usage"},
            {{"run", plain.path()}, "2 error not-a-repository"},
            {{"run", path, "--ref", "absent"}, "2 error unknown-ref"},
            {{"run", path, "--ref", "misspelt"}, "2 error bad-recipe"},
            {{"run", path, "--recipe", plain.filePath("absent")}, "2 error bad-recipe"},
            {{"run", path, "--filter", "absent"}, "3 error no-matching-tests"},
            {{"show", "absent"}, "2 error unknown-run"}};
        for (const auto& [arguments, gist] : cases) {
            QCOMPARE(arguments.join(' ') + ": " + cli(arguments).gist(),
                     arguments.join(' ') + ": " + gist);
        }
    }

    void junitIsWellFormedAndNeverGreenerThanTheRun() {
        const QTemporaryDir folder;
        const auto exported = [&folder](const Scratch& repository) {
            const QString path = folder.filePath("report.xml");
            cli({"export", repository.run().id, "--format", "junit", "--output", path});
            return elementsOf(readFile(path)).join(' ');
        };
        QCOMPARE(exported(Scratch(
                     project(shellTest("<a&b>", R"(printf 'error \001\377 ]]>' && false)")))),
                 "testsuites testsuite testcase failure system-out");
        QCOMPARE(exported(Scratch(project("nonsense("))), "testsuites testsuite testcase error");
    }

    void nothingOutlivesAStoppedRun_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("verdict");
        QTest::newRow("Ctrl+C") << "INT" << "cancelled";
        QTest::newRow("killed") << "KILL" << "interrupted";
    }

    void nothingOutlivesAStoppedRun() {
        QFETCH(QString, name);
        const QTemporaryDir folder;
        const QString pid = folder.filePath("pid");
        const Scratch repository(project(shellTest(
            "t",
            R"(test -z "$PID" || setsid sh -c 'echo $$ >"$PID.new" && mv "$PID.new" "$PID" && exec sleep 600')")));
        QProcess running;
        running.start(companionProgram("shakedown-cli"),
                      {"run", repository.path(), "--env", "PID=" + pid});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(pid), 120'000);
        QProcess::execute("sh", {"-c", QString("kill -%1 %2").arg(name).arg(running.processId())});
        QVERIFY(running.waitForFinished());
        QVERIFY(name == "KILL" || running.exitCode() == 130);
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(pid), 30'000);
        QTEST(textOf(cli({"runs", repository.path()}).json["runs"][0], "verdict"), "verdict");
        QCOMPARE(cli({"run", repository.path()}).gist(), "0 passed");
    }
};

SHAKEDOWN_SUITE(CliTest)
#include "cli_test.moc"

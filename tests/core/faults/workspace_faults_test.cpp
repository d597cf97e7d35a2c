#include "core/faults/cli_run.h"
#include "jobs/project.h"
#include "process/files.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// Its test passes if the file `answer` said so when the project was built.
Files answering(const QString& answer) {
    Files files = project("configure_file(answer built COPYONLY)\n" +
                          shellTest("t", "test $(cat built) = good"));
    files["answer"] = answer;
    return files;
}

} // namespace

class WorkspaceFaultsTest : public QObject {
    Q_OBJECT

private slots:
    void whatWasDeletedIsMadeAgain_data() {
        QTest::addColumn<QString>("path");
        for (const char* path : {"%1/..", "%1", "%1/.git", "%1/.git/index", "%1/answer",
                                 "%1-cpu-default", "%2/mirror.git"}) {
            QTest::newRow(path) << path;
        }
    }

    void whatWasDeletedIsMadeAgain() {
        QFETCH(QString, path);
        const Scratch repository(answering("good"));
        const QStringList run{"run", repository.path()};
        const CliAnswer first = askCli(run);
        QCOMPARE(first.gist(), "0 passed");
        path.replace("%1", textOf(first.json, "workspace"));
        path.replace("%2", QFileInfo(Project(repository.path()).workspaceLock()).path());
        QVERIFY2(QFile::exists(path), qPrintable(path));
        removePath(QDir::cleanPath(path));
        repository.commit({{"answer", "bad"}});
        QCOMPARE(askCli(run).gist(), "1 failed");
    }

    void locksThatNobodyHoldsAreTakenOver() {
        const Scratch repository(answering("bad"));
        const QStringList run{"run", repository.path()};
        const CliAnswer first = askCli(run);
        QCOMPARE(first.gist(), "1 failed");
        const QString ours = Project(repository.path()).workspaceLock();
        const QString mirror = QFileInfo(ours).path() + "/mirror.git";
        // Empty, as when their maker is killed before it has written to them.
        QStringList locks{ours, mirror + ".lock", dataHome() + "/turns/measuring.lock"};
        for (const QString& folder : {textOf(first.json, "workspace") + "/.git", mirror}) {
            for (const char* name :
                 {"index", "HEAD", "config", "refs/tags/v1", "refs/heads/main"}) {
                locks << folder + "/" + name + ".lock";
            }
        }
        for (const QString& lock : locks) {
            writeFile(lock, {});
        }
        repository.commit({{"answer", "good"}});
        repository.git("tag v1");
        writeFile(repository.path() + "/.git/index.lock", {}); // The user's git is at work.
        const auto checkout = repository.state();
        QCOMPARE(askCli(run).gist(), "0 passed");
        QCOMPARE(repository.state(), checkout);
    }

    void aForcePushedBranchIsTestedAsItIsNow() {
        const Scratch origin(answering("good"));
        origin.branch("topic", {{"note", "first"}});
        const QList<QStringList> runs{{"run", origin.path(), "--ref", "topic"},
                                      {"run", origin.url(), "--ref", "topic"}};
        const QString old = origin.git("rev-parse topic");
        for (const QStringList& run : runs) {
            QCOMPARE(askCli(run).gist(), "0 passed");
        }
        origin.git("branch --delete --force topic");
        origin.branch("topic", {{"answer", "bad"}});
        origin.git("reflog expire --expire=now --all");
        origin.git("gc --prune=now");
        for (const QStringList& run : runs) {
            const CliAnswer now = askCli(run);
            QCOMPARE(now.gist(), "1 failed");
            QCOMPARE(textOf(now.json, "commit"), origin.git("rev-parse topic"));
        }
        QCOMPARE(askCli({"run", origin.path(), "--ref", old}).gist(), "0 passed");
    }

    void twoRunsOfOneProjectTakeTurns() {
        const QTemporaryDir folder;
        const QString script =
            "touch \"$AT/started\"; until test -e \"$AT/go\"; do sleep 0.05; done; "
            "test $(cat built) = good";
        const ScopedVariable at("AT", folder.path());
        Files files = project("configure_file(answer built COPYONLY)\n" + shellTest("t", script));
        files["answer"] = "bad";
        const Scratch repository(files);
        repository.branch("fix", {{"answer", "good"}});
        CliRun first({"run", repository.path()});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("started")), patience);
        CliRun second({"run", repository.path(), "--ref", "fix"});
        QVERIFY(second.says("Waiting for another run of this project"));
        QCOMPARE(askCli({"clean"}).exit, 0);
        const Json listed = askCli({"runs", repository.path()}).json["runs"];
        QCOMPARE(textOf(listed[0], "verdict") + " " + textOf(listed[1], "verdict"),
                 "running running");
        QVERIFY(QFile::exists(Project(repository.path()).workspace(Side::Head) + "/answer"));
        writeFile(folder.filePath("go"), {});
        QCOMPARE(first.answer().gist(), "1 failed");
        QCOMPARE(second.answer().gist(), "0 passed");
    }
};

SHAKEDOWN_SUITE(WorkspaceFaultsTest)
#include "workspace_faults_test.moc"

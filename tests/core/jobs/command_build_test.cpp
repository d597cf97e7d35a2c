// A whole run that needs no git program, CMake or shell, and so runs on every system.
#include "formats/json.h"
#include "git/new_repository.h"
#include "jobs/project.h"
#include "jobs/run_job.h"
#include "process/files.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace shakedown;

namespace {

/// The test passes only if the file that the build should make is there.
PlannedCommit building(const QString& branch, const QStringList& steps) {
    const Json test{{"name", "t"}, {"command", QStringList{child({}).program, "need", "made"}}};
    const Json recipe{{"build", {{"command", QStringList(child({}).program) + steps}}},
                      {"tests", Json::array({test})}};
    return {branch, "Change", {{"shakedown.json", jsonText(recipe)}, {"a.c", "\n"}}};
}

} // namespace

class CommandBuildTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_repository = m_folder.filePath("my prøject");

    [[nodiscard]] Run runOf(const QString& ref) const {
        return runJob({.project = m_repository, .ref = ref}, [](const Event& /*event*/) {}, {});
    }

private slots:
    void initTestCase() {
        writeRepository(m_repository,
                        {building("main", {"pid", "made"}), building("idle", {}),
                         building("broken", {"print", "a.c(1): error C1: no\n", "exit", "2"})});
    }

    void whatAnEarlierBuildMadeNeverStandsIn() {
        QCOMPARE(outline(runOf({})), "passed: t=passed");
        QCOMPARE(outline(runOf("idle")), "failed: t=failed/exit-code");
        QCOMPARE(outline(runOf("main")), "passed: t=passed");
        const Run broken = runOf("broken");
        QCOMPARE(outline(broken), "error/build-failed:");
        QCOMPARE(broken.messages.at(0).file, "a.c");
    }

    void buildsInTheChosenFolderButNeverInTheCheckout() {
        const Project project('"' + QDir::toNativeSeparators(m_repository) + '"');
        for (const QString& bad : {m_repository, m_folder.filePath("absent"), QString(".")}) {
            QCOMPARE(errorCodeOf([&] { project.chooseWorkFolder(bad); }), "bad-options");
        }
        writeFile(m_folder.filePath("b/head"), "the user's");
        project.chooseWorkFolder(m_folder.filePath("b"));
        const Run run = runOf("main");
        QCOMPARE(outline(run), "passed: t=passed");
        QVERIFY(run.workspace.startsWith(QDir(m_folder.filePath("b")).canonicalPath()));
        QCOMPARE(readFile(m_folder.filePath("b/head")), "the user's");
    }
};

SHAKEDOWN_SUITE(CommandBuildTest)
#include "command_build_test.moc"

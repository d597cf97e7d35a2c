#include "gui/driver.h"
#include "process/files.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

class MergeWindowTest : public QObject {
    Q_OBJECT

private slots:
    void aMergeIsChosenRememberedAndRerun() {
        const Scratch repository(project(
            shellTest("t", "! test -e a -a -e b", "WORKING_DIRECTORY \"${CMAKE_SOURCE_DIR}\"")));
        repository.branch("fix", {{"a", "1"}});
        repository.commit({{"b", "1"}});
        Driver user;
        user.open(repository);
        user.chooseRevision("branch", "fix");
        VERIFY_CONTAINS(user.runBy("run"), "1 test passes");
        user.chooseRevision("mergeInto", "main");
        user.restart();
        VERIFY_CONTAINS(user.find("mergeInto").accessibleDescription(), "main");
        VERIFY_CONTAINS(user.runBy("run"), "1 test fails");
        user.chooseRevision("mergeInto", "No merge");
        VERIFY_CONTAINS(user.runBy("rerunFailed"), "1 test fails");
        QCOMPARE(user.run().head->merge->into, "main");
        QVERIFY(user.window().minimumSizeHint().width() <= 1280);
    }

    void historyDoesNotCreditACommitWithAnUncommittedFix() {
        const Scratch repository(
            project(shellTest("t", "grep -q good a", "WORKING_DIRECTORY \"${CMAKE_SOURCE_DIR}\"")));
        repository.branch("other", {{"b", "1"}});
        repository.commit({{"a", "bad"}});
        writeFile(repository.path() + "/a", "good");
        Driver user;
        user.open(repository);
        user.chooseRevision("mergeInto", "other");
        VERIFY_CONTAINS(user.runBy("run"), "1 test passes");
        const QString edited = user.run().head->merge->head.left(7) + "+";
        user.click("historyPage");
        const QAbstractItemModel& runs = *user.find<QTreeView>("runs").model();
        SOON(runs.rowCount() == 1);
        QCOMPARE(runs.index(0, 3).data().toString(), edited);
        VERIFY_CONTAINS(runs.index(0, 5).data().toString(), "With uncommitted changes");
        QCOMPARE(user.find<QTreeView>("commitGrid").model()->index(0, 0).data().toString(), edited);
    }

    void everyConflictingFileIsShown() {
        const auto many = [](const QString& text) {
            Files files;
            for (int number = 10; number < 50; ++number) {
                files[QString("<b>%1.c").arg(number)] = text;
            }
            return files;
        };
        const Scratch repository(many("1"));
        repository.branch("fix", many("2"));
        repository.commit(many("3"));
        Driver user({.project = repository.path(), .ref = "fix", .run = true, .mergeInto = "main"});
        VERIFY_CONTAINS(user.runBy("trust"), "40 files conflict");
        SOON(user.text("log").count(".c\n") == 40);
    }

    void eachCommitFromAForkWaitsForTrust() {
        const QTemporaryDir folder;
        const QString ran = folder.filePath("ran");
        const Scratch host(project(shellTest("t", "true")));
        const Scratch clone(host, {});
        const auto push = [&](const QString& test) {
            host.git("checkout --detach");
            host.commit(project("file(TOUCH \"" + ran + "\")\n" + shellTest("t", test)));
            host.git("update-ref refs/pull/7/head HEAD");
            host.git("checkout main");
        };
        push("true");
        Driver user;
        user.open(clone);
        user.chooseRevision("branch", "#7");
        VERIFY_CONTAINS(user.find("mergeInto").accessibleDescription(), "Its target");
        user.click("run");
        VERIFY_CONTAINS(user.runBy("distrust"), "Cancelled");
        QVERIFY(!QFile::exists(ran));
        user.click("run");
        VERIFY_CONTAINS(user.runBy("trust"), "1 test passes");
        QVERIFY(QFile::remove(ran));
        VERIFY_CONTAINS(user.runBy("run"), "1 test passes");
        push("false");
        user.click("run");
        VERIFY_CONTAINS(user.runBy("trust"), "1 test fails");
        user.chooseRevision("branch", "pr/8");
        VERIFY_CONTAINS(user.runBy("run"), "has no pull request 8");
    }
};

SHAKEDOWN_SUITE(MergeWindowTest)
#include "merge_window_test.moc"

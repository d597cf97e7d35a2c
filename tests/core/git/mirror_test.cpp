#include "jobs/project.h"
#include "process/files.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

Mirror updated(const QString& location) {
    Mirror mirror = Project(location).mirror();
    mirror.update();
    return mirror;
}

QString fileAt(const Mirror& mirror, const QString& ref, const QString& path) {
    return mirror.file(mirror.resolve(ref).content(), path).value_or("(absent)");
}

} // namespace

class MirrorTest : public QObject {
    Q_OBJECT

private slots:
    void listsTheWorkingCopyBranchesTagsAndCommits() {
        const Scratch origin(Files{{"a", "1"}});
        origin.branch("fix", {{"a", "2"}});
        origin.git("tag --annotate --message=One v1");
        const Scratch clone(origin, {});
        QStringList names;
        for (const Revision& revision : updated(clone.path()).revisions()) {
            names << nameOf(revision.kind) + (" " + revision.name);
        }
        names.sort();
        QCOMPARE(names,
                 (QStringList{"branch main", "commit " + clone.git("rev-parse --short=7 HEAD"),
                              "remote-branch origin/fix", "remote-branch origin/main", "tag v1",
                              "working-copy main (working copy)"}));
        QCOMPARE(fileAt(updated(clone.path()), "fix", "a"), "2");
        QCOMPARE(updated(clone.path()).resolve("v1").commit, clone.git("rev-parse HEAD"));
    }

    void refusesWhatItCannotTest() {
        const QTemporaryDir plain;
        const Scratch empty;
        const Scratch filled(Files{{"a", "1"}});
        QCOMPARE(errorCodeOf([&] { updated(plain.path()); }), "not-a-repository");
        QCOMPARE(errorCodeOf([&] { updated(plain.filePath("absent")); }), "not-a-repository");
        QCOMPARE(errorCodeOf([&] { fileAt(updated(empty.path()), {}, "a"); }), "empty-repository");
        QCOMPARE(errorCodeOf([&] { fileAt(updated(filled.path()), "mian", "a"); }), "unknown-ref");
        QCOMPARE(errorCodeOf([&] { updated("file://" + plain.filePath("absent")); }),
                 "fetch-failed");
        QCOMPARE(errorCodeOf([] { locateProject("https://me:secret@localhost/x.git"); }),
                 "password-in-url");
    }

    void theWorkingCopyHasItsUncommittedChanges_data() {
        QTest::addColumn<QString>("setUp");
        QTest::newRow("plain index") << "status";
        QTest::newRow("split index") << "update-index --split-index";
        QTest::newRow("assumed unchanged") << "update-index --assume-unchanged edited";
    }

    void theWorkingCopyHasItsUncommittedChanges() {
        QFETCH(QString, setUp);
        const Scratch repository(Files{
            {"edited", "old"}, {"deleted", "x"}, {"becomes-folder", "x"}, {".gitignore", "*.o"}});
        QVERIFY(updated(repository.path()).resolve({}).snapshot.isEmpty());
        repository.git(setUp);
        repository.write({{"becomes-folder", {}}, {"deleted", {}}});
        repository.write({{"edited", "newer"},
                          {"sub/new é", "new"},
                          {"x.o", "ignored"},
                          {"becomes-folder/file", "in"},
                          {"out/CMakeCache.txt", "cache"}});
        const auto before = repository.state().keys();
        const Mirror mirror = updated(repository.path());
        QCOMPARE(fileAt(mirror, {}, "edited"), "newer");
        QCOMPARE(fileAt(mirror, {}, "sub/new é"), "new");
        QCOMPARE(fileAt(mirror, {}, "becomes-folder/file"), "in");
        for (const char* path : {"deleted", "x.o", "out/CMakeCache.txt"}) {
            QCOMPARE(fileAt(mirror, {}, path), "(absent)");
        }
        QCOMPARE(fileAt(mirror, "main", "edited"), "old");
        QCOMPARE(repository.state().keys(), before);
    }

    void filesOutsideASparseCheckoutAreNotDeletions() {
        const Scratch repository(Files{{"in/a", "1"}, {"out/b", "2"}});
        repository.git("sparse-checkout set in");
        QCOMPARE(fileAt(updated(repository.path()), {}, "out/b"), "2");
    }

    void fetchFillsTheMirrorAndNotTheCheckout() {
        const Scratch origin(Files{{"a", "1"}});
        const Scratch clone(origin, {});
        origin.commit({{"a", "2"}});
        origin.git("tag v2");
        const auto before = clone.state();
        const Mirror mirror = updated(clone.path());
        mirror.fetch();
        mirror.update();
        QCOMPARE(fileAt(mirror, "origin/main", "a"), "2");
        QCOMPARE(fileAt(mirror, "v2", "a"), "2");
        QCOMPARE(fileAt(mirror, "main", "a"), "1");
        QCOMPARE(clone.state(), before);
    }

    void aUrlNeedsNoGitProgramAndFollowsItsRemote() {
        const Scratch origin(Files{{"a", "1"}});
        origin.branch("gone", {});
        origin.git("checkout -b trunk");
        origin.commit({{"a", "2"}});
        {
            const ScopedVariable noGit("PATH", "/nowhere");
            QCOMPARE(updated(origin.url()).resolve({}).name, "origin/trunk");
        }
        origin.git("branch --delete --force gone");
        origin.commit({{"a", "3"}});
        const Mirror mirror = updated(origin.url());
        mirror.fetch();
        QCOMPARE(fileAt(mirror, "trunk", "a"), "3");
        QCOMPARE(errorCodeOf([&] { fileAt(mirror, "gone", "a"); }), "unknown-ref");
    }

    void sshGoesThroughTheGitProgramOrSaysItIsNeeded() {
        const Scratch origin(Files{{"a", "1"}});
        // In place of ssh, runs the remote command here.
        const ScopedVariable ssh("GIT_SSH_COMMAND", R"(sh -c 'exec sh -c "$2"' ssh)");
        const ScopedVariable variant("GIT_SSH_VARIANT", "simple");
        const QString url = "git@localhost:" + origin.path();
        {
            const ScopedVariable noGit("PATH", "/nowhere");
            QCOMPARE(errorCodeOf([&] { updated(url); }), "missing-tool");
        }
        QCOMPARE(fileAt(updated(url), {}, "a"), "1");
    }

    void deletedAndRenamedBranchesAreFollowed() {
        const Scratch repository(Files{{"a", "1"}});
        repository.branch("fix", {{"a", "2"}});
        updated(repository.path());
        repository.git("branch --move fix fix/this");
        const Mirror mirror = updated(repository.path());
        QCOMPARE(fileAt(mirror, "fix/this", "a"), "2");
        QCOMPARE(errorCodeOf([&] { fileAt(mirror, "fix", "a"); }), "unknown-ref");
    }

    void theMergeBaseIsWhereTheBranchLeft() {
        const Scratch repository(Files{{"a", "1"}});
        const QString fork = repository.git("rev-parse HEAD");
        repository.branch("fix", {{"a", "2"}});
        repository.commit({{"b", "later"}});
        const Mirror mirror = updated(repository.path());
        QCOMPARE(mirror.mergeBase(mirror.resolve("fix"), mirror.resolve("main")).commit, fork);
    }
};

SHAKEDOWN_SUITE(MirrorTest)
#include "mirror_test.moc"

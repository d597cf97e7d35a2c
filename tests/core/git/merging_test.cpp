#include "git/merging.h"
#include "jobs/project.h"
#include "jobs/revisions.h"
#include "model/error.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QProcess>

using namespace shakedown;

namespace {

QMap<Side, Revision> resolved(const Scratch& repository, const RunRequest& request) {
    return resolveRevisions(Project(repository.path()).mirror(), request, [](const Event&) {});
}

Revision mergeOf(const Scratch& repository, const QString& ref, const QString& into = "main") {
    return resolved(repository, {.ref = ref, .mergeInto = into})[Side::Head];
}

QString mirrorGit(const Scratch& repository, const QString& arguments) {
    return outputOf(Project(repository.path()).mirror().folder(), "git", arguments.split(' '));
}

/// Twenty lines, with these replaced.
QString lines(const QMap<int, QString>& changed = {}) {
    QString text;
    for (int line = 1; line <= 20; ++line) {
        text += changed.value(line, QString("line number %1").arg(line)) + '\n';
    }
    return text;
}

/// The tree that `git merge` makes of the current branch and `fix`, or the files in conflict.
QStringList byGitMerge(const Scratch& repository) {
    QProcess merge;
    merge.setWorkingDirectory(repository.path());
    merge.start("git", {"merge", "--no-ff", "--no-edit", "fix"});
    merge.waitForFinished(-1);
    if (merge.exitCode() == 0) {
        return {repository.git("rev-parse HEAD^{tree}")};
    }
    return repository.git("-c core.quotePath=false diff --name-only --diff-filter=U")
        .remove("~HEAD")
        .split('\n');
}

} // namespace

class MergingTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithGitMerge_data() {
        QTest::addColumn<Files>("onMain");
        QTest::addColumn<Files>("onFix");
        QTest::addColumn<bool>("conflicts");
        QTest::addColumn<bool>("withGit");
        const auto both = [](const char* name, const Files& main, const Files& fix, bool conflict) {
            QTest::addRow("%s", name) << main << fix << conflict << true;
            QTest::addRow("%s, without git", name) << main << fix << conflict << false;
        };
        const QString top = lines({{1, "top"}});
        const QString bottom = lines({{20, "bottom"}});
        both("far apart", {{"d/a", top}}, {{"d/a", bottom}}, false);
        both("same line", {{"d/a", top}, {"nëw file", "1"}},
             {{"d/a", lines({{1, "other"}})}, {"nëw file", "2"}}, true);
        both("renamed and edited", {{"d/a", {}}, {"b", lines()}}, {{"d/a", bottom}}, false);
        both("renamed twice", {{"d/a", {}}, {"b", lines()}}, {{"d/a", {}}, {"c", lines()}}, true);
        both("deleted and edited", {{"d/a", {}}}, {{"d/a", bottom}}, true);
        both("union", {{"d/a", top}, {".gitattributes", "a merge=union\n"}},
             {{"d/a", lines({{1, "other"}})}}, false);
        both("binary", {{"d/a", top}, {".gitattributes", "a binary\n"}}, {{"d/a", bottom}}, true);
        QTest::newRow("file and folder")
            << Files{{"x", "1"}} << Files{{"x/y", "2"}} << true << true;
        QTest::newRow("added to a renamed folder")
            << Files{{"d/a", {}}, {"e/a", lines()}} << Files{{"d/new", "1"}} << true << true;
    }

    void agreesWithGitMerge() {
        QFETCH(const Files, onMain);
        QFETCH(const Files, onFix);
        QFETCH(const bool, conflicts);
        QFETCH(const bool, withGit);
        const Scratch repository(Files{{"d/a", lines()}});
        repository.branch("fix", onFix);
        repository.commit(onMain);
        const auto before = repository.state();
        QString commit;
        Diagnosis failure;
        try {
            const ScopedVariable path("PATH", withGit ? qEnvironmentVariable("PATH") : "/absent");
            commit = mergeOf(repository, "fix").content();
        } catch (const Error& error) {
            failure = error.diagnosis();
        }
        QCOMPARE(repository.state(), before);
        QCOMPARE(failure.code, conflicts ? "merge-conflict" : "");
        QCOMPARE(conflicts ? failure.evidence
                           : QStringList(mirrorGit(repository, "rev-parse " + commit + "^{tree}")),
                 byGitMerge(repository));
    }

    void theCommitIsReproducibleAndKeptEvenWhereAFastForwardWouldDo() {
        const Scratch repository(Files{{"a", "1"}});
        repository.branch("fix", {{"a", "2"}});
        const Revision result = mergeOf(repository, "fix");
        QCOMPARE(result.merge->intoCommit + '\n' + result.merge->head,
                 repository.git("rev-parse main fix"));
        mirrorGit(repository, "gc --prune=now");
        QCOMPARE(mirrorGit(repository, "rev-parse " + result.commit + "^@"),
                 repository.git("rev-parse main fix"));
        QCOMPARE(mergeOf(Scratch(repository, {}), "fix").commit, result.commit);
    }

    void uncommittedChangesAreMergedWhateverTheirLineEnds() {
        const Scratch repository(Files{{"a", lines()}});
        repository.git("branch fix");
        repository.commit({{"a", lines({{1, "top"}})}});
        repository.git("config core.autocrlf true");
        repository.git("checkout fix");
        repository.write({{"a", lines({{20, "bottom"}}).replace('\n', "\r\n")}, {"new", "1"}});
        const auto before = repository.state();
        const Revision result = mergeOf(repository, {});
        QCOMPARE(repository.state(), before);
        const Mirror mirror = Project(repository.path()).mirror();
        QCOMPARE(mirror.file(result.content(), "a"), lines({{1, "top"}, {20, "bottom"}}).toUtf8());
        QVERIFY(mirror.file(result.content(), "new"));
        QCOMPARE(result.merge->head, repository.git("rev-parse fix"));
        // Or a watch would take the merge for an edit, and run for ever.
        QCOMPARE(contentBeforeMerge(mirror, result), mirror.resolve({}).content());
    }

    void aBranchThatPassesAloneCanFailMerged() {
        const Scratch repository(project(
            shellTest("t", "! test -e a -a -e b", "WORKING_DIRECTORY \"${CMAKE_SOURCE_DIR}\"")));
        repository.branch("fix", {{"a", "1"}});
        repository.branch("clash", {{"b", "2"}});
        repository.commit({{"b", "1"}});
        QCOMPARE(repository.run({.ref = "fix"}).verdict, Verdict::Passed);
        QCOMPARE(repository.run({.ref = "fix", .mergeInto = "main"}).totals.failed, 1);
        const Run clash = repository.run({.ref = "clash", .mergeInto = "main"});
        QCOMPARE(clash.errorKind, ErrorKind::Blocked);
        QCOMPARE(clash.error->evidence, QStringList{"b"});
        QCOMPARE(clash.head->name, "clash");
        const Run old = repository.run({.ref = "main~1", .mergeInto = "main"});
        QCOMPARE(old.head->commit, repository.git("rev-parse main"));
        QCOMPARE(old.notes.at(0).diagnosis.code, "already-merged");
    }

    void theMergeBaseOfAMergeIsWhatItWasMergedInto() {
        const Scratch origin(Files{{"a", "1"}});
        origin.git("tag v1");
        origin.branch("fix", {{"b", "1"}});
        const Scratch clone(origin, {});
        const QString tip = origin.commit({{"c", "1"}});
        clone.git("fetch");
        const auto baseFor = [&clone](const QString& base, bool mergeBase) {
            return resolved(clone, {.ref = "fix",
                                    .base = base,
                                    .mergeBase = mergeBase,
                                    .mergeInto = "origin/main"})[Side::Base]
                .commit;
        };
        QCOMPARE(baseFor("refs/remotes/origin/main", true), tip);
        QCOMPARE(baseFor("main", true), tip);
        QCOMPARE(baseFor("main", false), clone.git("rev-parse main"));
        QCOMPARE(baseFor("v1", true), clone.git("rev-parse v1"));
    }

    void aSubmoduleFollowsOneSideAndConflictsWithTwo() {
        const Scratch library(Files{{"a", "1"}});
        const Scratch repository(Files{{"a", "1"}});
        repository.git("submodule add", {library.url(), "lib"});
        repository.commit({});
        for (const QString& branch : QStringList{"one", "two"}) {
            repository.git("checkout -b", {branch, "main"});
            library.commit({{"a", branch}});
            repository.git("submodule update --remote");
            repository.commit({});
        }
        const Mirror mirror = Project(repository.path()).mirror();
        QCOMPARE(mirror.file(mergeOf(repository, "one").commit, "lib/a"), "one");
        QCOMPARE(errorCodeOf([&] { mergeOf(repository, "one", "two"); }), "merge-conflict");
    }

    void needsACommonCommitButNotTheWholeHistory() {
        const Scratch origin(Files{{"a", lines()}});
        origin.commit({});
        origin.commit({{"b", "1"}});
        origin.branch("fix", {{"a", lines({{20, "bottom"}})}});
        origin.commit({{"a", lines({{1, "top"}})}});
        const QString expected = mergeOf(origin, "fix").commit;
        QCOMPARE(mergeOf(Scratch(origin, {"--filter=blob:none"}), "fix").commit, expected);
        QCOMPARE(mergeOf(Scratch(origin, {"--depth=2", "--no-single-branch"}), "fix").commit,
                 expected);
        const Scratch shallow(origin, {"--depth=1", "--no-single-branch"});
        QCOMPARE(errorCodeOf([&] { mergeOf(shallow, "fix"); }), "no-merge-base");
        origin.git("checkout --orphan pages");
        origin.commit({{"c", "1"}});
        QCOMPARE(errorCodeOf([&] { mergeOf(origin, "pages"); }), "no-merge-base");
        QCOMPARE(errorCodeOf([&] { mergeOf(origin, "fix", "mian"); }), "unknown-ref");
    }
};

SHAKEDOWN_SUITE(MergingTest)
#include "merging_test.moc"

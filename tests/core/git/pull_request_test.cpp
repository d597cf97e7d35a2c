#include "jobs/project.h"
#include "jobs/revisions.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

struct Found {
    Revision head;
    Revision base;
    QStringList notes;
};

Found find(const QString& location, const RunRequest& request) {
    QStringList notes;
    const auto revisions =
        resolveRevisions(Project(location).mirror(), request, [&notes](const Event& event) {
            if (const auto* note = std::get_if<Note>(&event)) {
                notes << note->diagnosis.code;
            }
        });
    return {revisions[Side::Head], revisions[Side::Base], notes};
}

QString failureOf(const QString& location, const RunRequest& request) {
    return errorCodeOf([&] { find(location, request); });
}

QString filesOf(const QString& location, const Revision& revision) {
    return outputOf(Project(location).mirror().folder(), "git",
                    {"ls-tree", "--name-only", revision.content()})
        .replace('\n', ' ');
}

/// Publishes a commit that is on no branch, as a host does for a fork, and returns it.
QString propose(const Scratch& host, const QString& folder, const QString& start,
                const Files& files) {
    host.git("checkout --detach", {start});
    QString head = host.commit(files);
    host.git("update-ref", {"refs/" + folder + "/head", head});
    host.git("checkout main");
    return head;
}

QString publishTrial(const Scratch& host, const QString& folder, const QString& target) {
    host.git("checkout --detach", {target});
    host.git("merge --no-ff --no-edit", {"refs/" + folder + "/head"});
    host.git("update-ref", {"refs/" + folder + "/merge", "HEAD"});
    host.git("checkout main");
    return host.git("rev-parse", {"refs/" + folder + "/merge"});
}

} // namespace

class PullRequestTest : public QObject {
    Q_OBJECT

private slots:
    void isNeverTestedStale_data() {
        QTest::addColumn<QString>("folder");
        QTest::addColumn<QString>("source");
        QTest::newRow("GitHub, a clone") << "pull/7" << "--no-tags";
        QTest::newRow("GitLab, a URL") << "merge-requests/7" << "url";
        QTest::newRow("a shallow clone") << "pull/7" << "--depth=1";
        QTest::newRow("a partial clone") << "pull/7" << "--filter=blob:none";
    }

    void isNeverTestedStale() {
        QFETCH(const QString, folder);
        QFETCH(const QString, source);
        const Scratch host(Files{{"a", "1"}});
        host.commit({});
        const Scratch clone(host, source == "url" ? QStringList() : QStringList(source));
        const QString location = source == "url" ? host.url() : clone.path();
        const auto before = clone.state();
        const QString first = propose(host, folder, "main", {{"b", "1"}});
        const QString trial = publishTrial(host, folder, "main");
        const RunRequest request{.ref = "pr/7", .base = "main"};
        Found found = find(location, request);
        QCOMPARE(found.head.commit, trial);
        QCOMPARE(found.head.merge->into, "origin/main");
        QCOMPARE(found.notes, QStringList());
        QVERIFY(found.head.fromFork);

        const QString tip = host.commit({{"c", "1"}});
        found = find(location, request);
        QCOMPARE(filesOf(location, found.head), "a b c");
        QCOMPARE(found.base.commit, tip);
        QVERIFY(found.notes.contains("stale-trial-merge"));
        QCOMPARE(find(location, {.ref = "pr/7", .mergeInto = "main"}).head.commit,
                 found.head.commit);

        propose(host, folder, first + "^", {{"d", "1"}});
        QCOMPARE(filesOf(location, find(location, request).head), "a c d");
        QCOMPARE(failureOf(location, {.ref = "pr/7@" + first}), "pull-request-moved");
        propose(host, folder, first, {{"c", "2"}});
        QCOMPARE(failureOf(location, request), "merge-conflict");
        host.git("update-ref -d", {"refs/" + folder + "/head"});
        QCOMPARE(failureOf(location, request), "unknown-ref");
        QCOMPARE(clone.state(), before);
    }

    void isMergedIntoTheBranchThatItsTrialMergeWasFor() {
        const Scratch host(Files{{"a", "1"}});
        host.branch("release", {{"r", "1"}});
        const auto advance = [&host](const QString& branch, const QString& from) {
            host.git("checkout -B", {branch, from});
            host.commit({{branch, "1"}});
            host.git("checkout main");
        };
        host.git("branch own", {propose(host, "pull/7", "release", {{"b", "1"}})});
        Found found = find(host.url(), {.ref = "pr/7"});
        QCOMPARE(found.head.merge->into, "origin/main");
        QCOMPARE(found.notes, QStringList{"merge-target-assumed"});
        QVERIFY(!found.head.fromFork);

        publishTrial(host, "pull/7", "release");
        advance("release", "release");
        found = find(host.url(), {.ref = "pr/7"});
        QCOMPARE(found.head.merge->into, "origin/release");
        QCOMPARE(filesOf(host.url(), found.head), "a b r release");

        advance("backport", "release^");
        QCOMPARE(failureOf(host.url(), {.ref = "pr/7"}), "unknown-merge-target");
        QCOMPARE(find(host.url(), {.ref = "pr/7", .mergeInto = "release"}).head.commit,
                 found.head.commit);
    }

    void comesFromUpstreamBeforeOriginAndNeverFromMemory() {
        const Scratch upstream(Files{{"a", "1"}});
        const Scratch fork(upstream, {});
        const Scratch clone(fork, {});
        const QString theirs = propose(upstream, "pull/7", "main", {{"b", "1"}});
        const QString ours = propose(fork, "pull/7", "main", {{"c", "1"}});
        clone.git("remote add upstream", {upstream.url()});
        QCOMPARE(find(clone.path(), {.ref = "pr/7"}).head.merge->head, theirs);
        QCOMPARE(find(clone.path(), {.ref = "origin/pr/7"}).head.merge->head, ours);
        QCOMPARE(failureOf(clone.path(), {.ref = "pr/8"}), "unknown-ref");
        clone.git("remote set-url upstream", {upstream.url() + "-gone"});
        QCOMPARE(failureOf(clone.path(), {.ref = "pr/7"}), "fetch-failed");
    }

    void aFolderWithoutARemoteCanOnlyOfferItsOwn() {
        const Scratch host(Files{{"a", "1"}});
        QCOMPARE(failureOf(host.path(), {.ref = "pr/7"}), "no-remote");
        propose(host, "pull/7", "main", {{"b", "1"}});
        const Scratch bare(host, {"--mirror"});
        bare.git("remote remove origin");
        bare.git("fetch", {host.url(), "refs/*:refs/*"});
        const Revision head = find(bare.path(), {.ref = "pr/7"}).head;
        QCOMPARE(head.merge->into, "main");
        QCOMPARE(filesOf(bare.path(), head), "a b");
    }

    void aFetchedCopyDoesNotStandInForIt() {
        const Scratch host(Files{{"a", "1"}});
        const QString first = propose(host, "pull/7", "main", {{"b", "1"}});
        const Scratch clone(host, {});
        clone.git("fetch origin +refs/pull/*/head:refs/remotes/origin/pr/*");
        const QString second = propose(host, "pull/7", first, {{"c", "1"}});
        for (const char* ref : {"pr/7", "origin/pr/7"}) {
            QCOMPARE(find(clone.path(), {.ref = ref}).head.merge.value().head, second);
        }
    }

    void aPinHoldsUntilItIsTakenOff() {
        const Scratch host(Files{{"a", "1"}});
        const QString first = propose(host, "pull/7", "main", {{"b", "1"}});
        const QString second = propose(host, "pull/7", first, {{"c", "1"}});
        const Mirror mirror = Project(host.url()).mirror();
        const RunRequest typed{.ref = "pr/7@" + first};
        QCOMPARE(errorCodeOf([&] { pinPullRequests(mirror, typed); }), "pull-request-moved");
        QCOMPARE(pinPullRequests(mirror, withoutPins(typed)).request.ref, "pr/7@" + second);
    }

    void aRealBranchOfThatNameComesFirst() {
        const Scratch host(Files{{"a", "1"}});
        propose(host, "pull/7", "main", {{"b", "1"}});
        host.branch("pr/7", {{"c", "1"}});
        const Scratch clone(host, {});
        for (const QString& location : {host.path(), host.url(), clone.path()}) {
            const Mirror mirror = Project(location).mirror();
            const RunRequest pinned = pinPullRequests(mirror, {.ref = "pr/7"}).request;
            QCOMPARE(find(location, {.ref = "pr/7"}).head.commit, host.git("rev-parse pr/7"));
            QCOMPARE(find(location, pinned).head.commit, host.git("rev-parse pr/7"));
        }
    }
};

SHAKEDOWN_SUITE(PullRequestTest)
#include "pull_request_test.moc"

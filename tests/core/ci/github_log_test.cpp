#include "model/error.h"
#include "saved_log.h"
#include "support/suite.h"

#include <QStringEncoder>

using namespace shakedown;

class GitHubLogTest : public QObject {
    Q_OBJECT

    static QString checkout(const QString& repository, const QString& ref, const QString& head) {
        return QString("##[group]Run actions/checkout@v4\n"
                       "with:\n"
                       "  repository: %1\n"
                       "  token: ***\n"
                       "##[endgroup]\n"
                       "Syncing repository: %1\n"
                       "Working directory is '/home/runner/work/sums/sums/sub'\n"
                       "[command]/usr/bin/git checkout --progress --force %2\n"
                       "HEAD is now at %3\n"
                       "[command]/usr/bin/git log -1 --format=%H\n")
                   .arg(repository, ref, head) +
               QString(40, head[0]) + '\n';
    }

    static QString step(const QString& script, const QString& output, bool fails) {
        return QString("##[group]Run %1\n%1\nshell: /usr/bin/bash -e {0}\n##[endgroup]\n")
                   .arg(script) +
               output + (fails ? "##[error]Process completed with exit code 1.\n" : "");
    }

    static QString failingTests() {
        return "Test project /b\n"
               "    Start 1: sums\n"
               "1/1 Test #1: sums ....***Failed    0.01 sec\n"
               "[==========] Running 1 test from 1 test suite.\n"
               "[ RUN      ] Sum.Bad\n"
               "a.cpp:3: Failure\n"
               "Größe\n"
               "\n"
               "[  FAILED  ] Sum.Bad (0 ms)\n"
               "\n"
               "0% tests passed, 1 tests failed out of 1\n";
    }

    static QString wholeJob() {
        return withCommits(
            "Current runner version: '2.332.0'\n"
            "##[group]Operating System\n"
            "Ubuntu\n"
            "24.04.1\n"
            "LTS\n"
            "##[endgroup]\n"
            "Complete job name: test (gcc, Release)\n" +
            checkout("other/tools", "-B main refs/remotes/origin/main", "ddddddd Tools") +
            checkout("me/sums", "refs/remotes/pull/7/merge", "aaaaaaa Merge @@b into @@c") +
            step("cmake -B b",
                 "-- The CXX compiler identification is GNU 13.2.0\nt.c:1:1: error: probe\n",
                 false) +
            "##[group]Run cd b\n"
            "cd b\n"
            "x.cpp:1:1: error: only an echo\n"
            "ctest\n"
            "shell: /usr/bin/bash -e {0}\n"
            "env:\n"
            "  CC: gcc\n"
            "  HIDDEN: ***\n"
            "  DEPLOY_KEY: abc\n"
            "  MIRROR: https://me:pw@example.com/\n"
            "##[endgroup]\n"
            "##[group]Run tests\n" +
            failingTests() +
            "##[endgroup]\n"
            "##[error]Process completed with exit code 8.\n"
            "Post job cleanup.\n"
            "Cleaning up orphan processes\n");
    }

    static QString prefixed(const QString& text, const QString& prefix, const QString& end = "\n") {
        return prefix + text.chopped(1).replace('\n', end + prefix) + end;
    }

private slots:
    void aJobTellsItsCommitStepAndTests() {
        const CiEvidence job = jobOfLog(wholeJob());
        const CiReport& report = job.report;
        QCOMPARE(report.provider, CiProvider::GitHub);
        QCOMPARE(report.job, "test (gcc, Release)");
        QCOMPARE(report.repository, "me/sums");
        QCOMPARE(report.commit + report.mergeHead + report.mergeInto, withCommits("@@a@@b@@c"));
        QCOMPARE(report.pullRequest, 7);
        QCOMPARE(report.event, "pull_request");
        QCOMPARE(report.failedStep, "Run cd b");
        QCOMPARE(report.failedScript.size(), 3);
        QCOMPARE(report.environment, Variables({{"CC", "gcc"}}));
        QCOMPARE(report.facts,
                 Variables({{"System", "Ubuntu 24.04.1 LTS"}, {"Compiler", "GNU 13.2.0"}}));
        QCOMPARE(report.lastWords.last(), "Process completed with exit code 8.");
        QCOMPARE(outcomesOf(job.tests), QStringList({"sums|Sum.Bad failed:assertion"}));
        QCOMPARE(job.tests[0].step, "Run cd b");
        QVERIFY(job.errors.empty() && job.showsFailure() && !report.cutShort);
    }

    void howALogWasSavedChangesNothing_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QString log = wholeJob();
        const QString stamp = "2025-03-01T12:00:00.1234567Z ";
        const QChar mark(QChar::ByteOrderMark);
        QTest::newRow("stamps") << (mark + prefixed(log, stamp)).toUtf8();
        QTest::newRow("colours") << prefixed(log, stamp + "\033[36;1m", "\033[0m\n").toUtf8();
        QTest::newRow("CRLF") << prefixed(log, stamp, "\r\n").toUtf8();
        QTest::newRow("a space after") << prefixed(log, stamp, " \n").toUtf8();
        QTest::newRow("CR") << prefixed(log, {}, "\r").toUtf8();
        QTest::newRow("CRCRLF") << prefixed(log, {}, "\r\r\n").toUtf8();
        QTest::newRow("web stamps") << prefixed(log, "Sat, 01 Mar 2025 12:00:00 GMT ").toUtf8();
        QTest::newRow("gh") << prefixed(log, "test\tUNKNOWN STEP\t" + stamp + "^[[1m").toUtf8();
        for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            QStringEncoder encode(encoding, QStringEncoder::Flag::WriteBom);
            QTest::newRow(encode.name()) << QByteArray(encode(prefixed(log, stamp, "\r\n")));
        }
        QTest::newRow("a long line") << (QString(600000, 'x') + '\n' + log).toUtf8();
    }

    void howALogWasSavedChangesNothing() {
        QFETCH(QByteArray, bytes);
        const CiEvidence clean = jobOfLog(wholeJob());
        const std::vector<CiEvidence> jobs = jobsOfLog(bytes);
        QCOMPARE(jobs.size(), 1U);
        QVERIFY(jobs[0].report == clean.report);
        QCOMPARE(outcomesOf(jobs[0].tests), outcomesOf(clean.tests));
        QCOMPARE(jobs[0].tests[0].printed, clean.tests[0].printed);
    }

    void aLogCutAnywhereNeverHidesAFailureThatItShows() {
        const QString log = wholeJob();
        const qsizetype failure = log.indexOf("1/1 Test");
        for (qsizetype at = 0; at < log.size(); at += 31) {
            const CiEvidence start = jobOfLog(log.first(at + 1));
            QVERIFY(start.showsFailure() || start.report.cutShort || at == 0);
            const CiEvidence end = jobOfLog(log.sliced(at));
            QVERIFY(at > failure ||
                    outcomesOf(end.tests).contains("sums|Sum.Bad failed:assertion"));
            QVERIFY(at > log.indexOf("##[error]") || end.showsFailure());
        }
    }

    void ghGivesEachJobWithItsStepNames() {
        const QString stamp = "2025-03-01T12:00:00.1234567Z ";
        const std::vector<CiEvidence> jobs =
            jobsOfLog((prefixed(step("make", "##[error]a.c:1:1: error: no\n", true),
                                "linux\tBuild\t" + stamp) +
                       prefixed(step("make", "Cleaning up orphan processes\n", false),
                                "mac\tBuild\t" + stamp))
                          .toUtf8());
        QCOMPARE(jobs.size(), 2U);
        QCOMPARE(jobs[0].report.job, "linux");
        QCOMPARE(jobs[0].report.failedStep, "Build");
        QCOMPARE(jobs[0].errors.size(), 1U);
        QCOMPARE(jobs[1].report.job, "mac");
        QVERIFY(!jobs[1].showsFailure() && !jobs[1].report.cutShort);
    }

    void textFromTheWebPageIsRead() {
        const QString end = failingTests() + "Error: Process completed with exit code 8.\n";
        const CiEvidence open = jobOfLog(
            "Run ctest\n  ctest\n  shell: /usr/bin/bash -e {0}\n  env:\n    CC: gcc\n" + end);
        QCOMPARE(open.report.failedScript, QStringList("ctest"));
        QCOMPARE(open.report.environment, Variables({{"CC", "gcc"}}));
        for (const CiEvidence& job : {open, jobOfLog("Run ctest\n" + end)}) {
            QCOMPARE(job.report.failedStep, "Run ctest");
            QCOMPARE(outcomesOf(job.tests), QStringList({"sums|Sum.Bad failed:assertion"}));
        }
    }

    void theCauseIsNeitherAnAllowedFailureNorAnAftermath() {
        const auto cause = [](const QString& log) {
            return jobOfLog(log).report.failedStep;
        };
        const QString tests = step("ctest", failingTests(), true);
        QCOMPARE(cause(step("./lint", "", true) + tests), "Run ctest");
        QCOMPARE(cause(step("./lint", "", true) + step("./check", "", true)), "Run ./check");
        QCOMPARE(cause(tests + step("./upload", "", true)), "Run ctest");
        QCOMPARE(cause(step("./check", "", true) + step("cat log.txt", "", true)), "Run ./check");
        QCOMPARE(cause(step("make", "a.c:1:1: error: no\n", true) + tests), "Run make");
        QCOMPARE(cause(step("./note", "##[error]an annotation\n", false)), "");
        QCOMPARE(cause("##[group]Run a/b@v1\nwith:\n##[endgroup]\n##[error]No file\n"),
                 "Run a/b@v1");
    }

    void anotherRepositorysCommitIsNotTheJobs() {
        const CiReport own =
            jobOfLog(checkout("me/sums", "-B fix refs/remotes/origin/fix", "aaaaaaa Fix")).report;
        QCOMPARE(own.branch, "fix");
        QCOMPARE(own.commit, withCommits("@@a"));
        QCOMPARE(jobOfLog(checkout("other/tools", "-B main x", "ddddddd Tools")).report.commit, "");
    }

    void failuresAreKeptWhenPassesAreNot() {
        QByteArray log = "[==========] Running 100011 tests from 1 test suite.\n";
        for (int index = 0; index < 100010; ++index) {
            const QByteArray name = "A.B" + QByteArray::number(index);
            log += "[ RUN      ] " + name + "\n[       OK ] " + name + " (0 ms)\n";
        }
        Progress last;
        const CiEvidence job = jobsOfLog(log + "[ RUN      ] A.Last\n[  FAILED  ] A.Last (0 ms)\n",
                                         {}, [&last](const Progress& now) { last = now; })
                                   .at(0);
        QCOMPARE(job.tests.size(), 100001U);
        QCOMPARE(job.tests.back().result.id.name, "A.Last");
        VERIFY_CONTAINS(job.problems.value(0).evidence.join(' '), "10 tests");
        QVERIFY(last.total > 0 && last.done == last.total);
    }

    void readingCanBeCancelledAndAMissingFileIsAnError() {
        std::stop_source source;
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 jobsOfLog(QByteArray(1 << 20, '\n'), source.get_token(),
                                           [&source](const Progress&) { source.request_stop(); }));
        QVERIFY_THROWS_EXCEPTION(Error, readCiLog("no-such.log", {}, {}));
    }
};

SHAKEDOWN_SUITE(GitHubLogTest)
#include "github_log_test.moc"

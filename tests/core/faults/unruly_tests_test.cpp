#include "core/faults/cli_run.h"
#include "process/files.h"
#include "process/log_limit.h"
#include "process/programs.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QDirIterator>

using namespace shakedown;

namespace {

qint64 largestLogOf(const CliAnswer& run) {
    const QString folder = QFileInfo(textOf(run.json["stages"][0], "log")).path();
    qint64 largest = 0;
    for (QDirIterator it(folder, {"*.log"}, QDir::Files, QDirIterator::Subdirectories);
         it.hasNext();) {
        largest = std::max(largest, it.nextFileInfo().size());
    }
    return largest;
}

QString fixtureTest(const QString& program) {
    return QString("add_test(NAME %1 COMMAND \"%2\")\n").arg(program, companionProgram(program));
}

} // namespace

class UnrulyTestsTest : public QObject {
    Q_OBJECT

private slots:
    void daemonsNeitherHoldUpTheRunNorOutliveIt() {
        const QTemporaryDir folder;
        const ScopedVariable at("AT", folder.path());
        // Each keeps the test's output open, in a session of its own.
        const Scratch repository(project(shellTest("t", R"(for n in 1 2 3; do
(setsid sh -c 'echo $$ >"$0.new" && mv "$0.new" "$0" && exec sleep 600' "$AT/$n" &)
until test -e "$AT/$n"; do sleep 0.02; done
done)")));
        QCOMPARE(askCli({"run", repository.path()}).gist(), "0 passed");
        for (const char* name : {"1", "2", "3"}) {
            QVERIFY(!isAlive(folder.filePath(name)));
        }
    }

    void aTestThatWaitsOnInputGetsItsEnd() {
        // Shakedown's own input stays open and silent.
        const Scratch repository(project(shellTest("asks", "read answer") +
                                         shellTest("drains", "cat") +
                                         shellTest("terminal", "read answer </dev/tty")));
        const CliAnswer run = askCli({"run", repository.path()});
        QCOMPARE(run.tests(), "asks=failed/exit-code drains=passed terminal=failed/exit-code");
    }

    void aTestThatPrintsPastTheLimitFailsWhateverItsRules() {
        const ScopedVariable limit("SHAKEDOWN_LOG_LIMIT_MIB", "1");
        const Scratch repository(project(shellTest("endless", "yes") +
                                         shellTest("fits", "head -c 1048576 /dev/zero") +
                                         shellTest("one-over", "head -c 1048577 /dev/zero") +
                                         shellTest("matches", "yes", "PASS_REGULAR_EXPRESSION y") +
                                         shellTest("skips", "yes", "SKIP_REGULAR_EXPRESSION y") +
                                         shellTest("will-fail", "yes >&2", "WILL_FAIL ON")));
        const CliAnswer run = askCli({"run", repository.path()});
        QCOMPARE(run.exit, 1);
        QCOMPARE(run.tests(), "endless=failed/output fits=passed matches=failed/output "
                              "one-over=failed/output skips=failed/output will-fail=failed/output");
        VERIFY_CONTAINS(jsonText(run.json["tests"]), "printing too much: a log may take 1.0 MiB");
        QCOMPARE(largestLogOf(run), 1 << 20);
    }

    void theCaseThatFloodsIsNamed() {
        const ScopedVariable limit("SHAKEDOWN_LOG_LIMIT_MIB", "1");
        const Scratch repository(
            project(fixtureTest("gtest_flood") + fixtureTest("doctest_flood")));
        const CliAnswer run = askCli({"run", repository.path()});
        QCOMPARE(run.tests(), "Flood.After=skipped Flood.Before=passed Flood.Here=failed/output "
                              "floods=failed/output");
        QCOMPARE(run.exit, 1);
    }

    void aBuildThatPrintsWithoutEndIsStopped() {
        const ScopedVariable limit("SHAKEDOWN_LOG_LIMIT_MIB", "1");
        const Scratch repository(project(
            "add_custom_target(noisy ALL COMMAND yes a line of some length USES_TERMINAL)\n" +
            shellTest("t", "true")));
        const CliAnswer run = askCli({"run", repository.path()});
        QCOMPARE(run.gist(), "3 error build-failed");
        VERIFY_CONTAINS(jsonText(run.json["diagnoses"]), "printing too much");
    }

    void theLimitIsTwoGibibytesOrASize() {
        QCOMPARE(logLimit(), 2LL << 30);
        const Scratch repository(project(shellTest("t", "true")));
        for (const char* wrong : {"0", "-1", "2G"}) {
            const ScopedVariable limit("SHAKEDOWN_LOG_LIMIT_MIB", wrong);
            QCOMPARE(askCli({"run", repository.path()}).gist(), "2 error bad-options");
        }
    }
};

SHAKEDOWN_SUITE(UnrulyTestsTest)
#include "unruly_tests_test.moc"

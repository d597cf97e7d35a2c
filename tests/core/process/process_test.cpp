#include "process/files.h"
#include "process/line_reader.h"
#include "process/machine.h"
#include "process/programs.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

Command shell(const QString& script, const QString& folder = {}) {
    return {.program = "sh", .arguments = {"-c", script}, .directory = folder};
}

/// Leaves a daemon that is in no session of ours and ignores SIGTERM, then carries on.
const QString daemonScript =
    "setsid sh -c 'trap \"\" TERM; echo $$ >p; mv p pid; exec sleep 600' & "
    "until [ -f pid ]; do :; done; ";

} // namespace

class ProcessTest : public QObject {
    Q_OBJECT

private slots:
    void namesHowAProgramEnded() {
        QCOMPARE(describe(capture(shell("exit 3"), {}).end), "Exit code 3");
        VERIFY_CONTAINS(describe(capture(shell("kill -SEGV $$"), {}).end), "(signal 11)");
        QCOMPARE(capture({.program = "no-such-program"}, {}).end.how, ProcessEnd::How::NotStarted);
        VERIFY_CONTAINS(describe(capture(shell("true", "/no/folder"), {}).end), "working folder");
    }

    void argumentsStayTextAndTheCopiedLineRunsTheSame() {
        const QTemporaryDir folder;
        Command command = shell(R"(printf '[%s]' "$A" "$0" "$@")", folder.path())
                              .withArguments({"a b", "", "it's $(x)\né"});
        command.environment = {{"A", "; *"}};
        const QByteArray expected = "[; *][a b][][it's $(x)\né]";
        QCOMPARE(capture(command, {}).output, expected);
        QCOMPARE(capture(shell(shellLine(command)), {}).output, expected);
    }

    void aProgramThatReadsInputGetsItsEnd() {
        QVERIFY(capture(shell("cat"), {}, 60).end.succeeded());
    }

    void gitsLocationVariablesDoNotReachChildren() {
        const ScopedVariable hook("GIT_DIR", "/users/repository");
        QCOMPARE(capture(shell("echo \"[$GIT_DIR]\""), {}).output, "[]\n");
    }

    void aDaemonEndsWithItsProgram() {
        const QTemporaryDir folder;
        QVERIFY(capture(shell(daemonScript + "true", folder.path()), {}).end.succeeded());
        QVERIFY(!isAlive(folder.filePath("pid")));
    }

    void cancelEndsTheWholeTree() {
        const QTemporaryDir folder;
        std::stop_source stop;
        const auto cancelOnceStarted = [&] {
            if (QFile::exists(folder.filePath("pid"))) {
                stop.request_stop();
            }
        };
        QVERIFY_THROWS_EXCEPTION(
            Cancelled,
            Process(shell(daemonScript + "sleep 600", folder.path()), {folder.filePath("log")})
                .wait(stop.get_token(), 0, cancelOnceStarted));
        QVERIFY(!isAlive(folder.filePath("pid")));
    }

    void aTimeOutEndsAProgramThatNeverStopsPrinting() {
        const QTemporaryDir folder;
        LineReader reader(folder.filePath("log"), [](const LogLine& /*line*/) {});
        Process process(shell("while :; do echo y; done"), {folder.filePath("log")});
        QCOMPARE(process.wait({}, 0.2, [&reader] { reader.readNewLines(); }).how,
                 ProcessEnd::How::TimedOut);
    }

    void linesArriveWholeAndWithoutColour() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("log");
        QStringList lines;
        LineReader reader(path, [&lines](const LogLine& line) { lines << line.text; });
        Process(shell(R"(printf '\033[31mone\033[0m\r\ntw')"), {path}).wait({});
        reader.readNewLines();
        QCOMPARE(lines, QStringList{"one"});
        Process(shell("printf o"), {path}).wait({});
        reader.finish();
        QCOMPARE(lines, (QStringList{"one", "two"}));
    }

    void removingAFolderDoesNotFollowLinks() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("kept/file"), "x");
        makeFolder(folder.filePath("gone"));
        QVERIFY(QFile::link(folder.filePath("kept"), folder.filePath("gone/link")));
        removePath(folder.filePath("gone"));
        QCOMPARE(QDir(folder.path()).entryList(QDir::Dirs | QDir::NoDotAndDotDot),
                 QStringList{"kept"});
        QCOMPARE(readFile(folder.filePath("kept/file")), "x");
    }

    void jobsFitBothCoresAndMemory() {
        QCOMPARE((Capacity{64, 6LL << 30}.compileJobs()), 4);
        QCOMPARE((Capacity{2, 64LL << 30}.compileJobs()), 2);
        QCOMPARE((Capacity{8, 1 << 20}.compileJobs()), 1);
    }
};

SHAKEDOWN_SUITE(ProcessTest)
#include "process_test.moc"

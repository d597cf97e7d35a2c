#include "model/platform.h"
#include "process/files.h"
#include "process/line_reader.h"
#include "process/log_limit.h"
#include "process/machine.h"
#include "process/programs.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QThread>

using namespace shakedown;

class ProcessTest : public QObject {
    Q_OBJECT

private slots:
    void namesHowAProgramEnded() {
        QCOMPARE(describe(capture(child({"exit", "3"}), {}).end), "Exit code 3");
        const ProcessEnd crash = capture(child({"crash"}), {}).end;
        QCOMPARE(crash.how, ProcessEnd::How::Crashed);
        VERIFY_CONTAINS(describe(crash),
                        onWindows ? "(STATUS_ACCESS_VIOLATION, 0xC0000005)" : "(signal 11)");
        QCOMPARE(capture({.program = "no-such-program"}, {}).end.how, ProcessEnd::How::NotStarted);
        VERIFY_CONTAINS(describe(capture(child({}, "/no/folder"), {}).end), "working folder");
    }

    void argumentsStayText() {
        const QStringList words{"a b", "",   "it's $(x)\té😀", "\"", "a\\", "c d\\", "\\\"x\\\\\"",
                                "%A%", "^&|"};
        Command command = child({"env", "A", "args"}).withArguments(words);
        command.environment = {{"A", "; ž"}};
        QCOMPARE(capture(command, {}).output, "[; ž][" + words.join("][").toUtf8() + "]");
    }

    void theCopiedLineRunsTheSame() {
        Command command{"my prog", {"it's", "$x"}, "a b", {{"A", "; *"}}, {"B"}};
        if (onWindows) {
            QCOMPARE(shellLine(command), "Set-Location -LiteralPath 'a b'; ${env:B} = $null; "
                                         "${env:A} = '; *'; & 'my prog' 'it''s' '$x'");
            return;
        }
        command = child({"env", "A", "args", "", "it's $(x)\né"}, QDir::tempPath());
        command.environment = {{"A", "; *"}};
        QCOMPARE(capture({"sh", {"-c", shellLine(command)}}, {}).output, "[; *][][it's $(x)\né]");
    }

    void aProgramThatReadsInputGetsItsEnd() {
        QVERIFY(capture(child({"read"}), {}, 60).end.succeeded());
    }

    void gitsLocationVariablesDoNotReachChildren() {
        const ScopedVariable hook("GIT_DIR", "/users/repository");
        QCOMPARE(capture(child({"env", "GIT_DIR"}), {}).output, "[]");
    }

    void aTimedProgramMayUseEveryCore() {
        Command command = child({"cores"});
        const QByteArray usual = capture(command, {}).output;
        command.sameCore = true;
        QCOMPARE(capture(command, {}).output, usual);
        QCOMPARE(usual.toInt(), QThread::idealThreadCount());
    }

    void aDaemonEndsWithItsProgram() {
        const QTemporaryDir folder;
        QVERIFY(capture(child({"daemon", folder.filePath("pid")}), {}).end.succeeded());
        QVERIFY(!isAlive(folder.filePath("pid")));
    }

    void cancelEndsTheWholeTree() {
        const QTemporaryDir folder;
        const QString pid = folder.filePath("pid");
        std::stop_source stop;
        const auto cancelOnceStarted = [&] {
            if (QFile::exists(pid) && isAlive(pid)) {
                stop.request_stop();
            }
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 Process(child({"daemon", pid, "sleep"}), {folder.filePath("log")})
                                     .wait(stop.get_token(), 120, cancelOnceStarted));
        QVERIFY(!isAlive(pid));
    }

    void theTreeEndsWhenShakedownIsKilled() {
        const QTemporaryDir folder;
        const QString pid = folder.filePath("pid");
        QProcess shakedown;
        shakedown.start(child({}).program, {"supervise", "daemon", pid, "sleep"});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(pid), 120'000);
        QVERIFY(isAlive(pid));
        shakedown.kill();
        QVERIFY(shakedown.waitForFinished());
        QTRY_VERIFY_WITH_TIMEOUT(!isAlive(pid), 120'000);
    }

    void aTimeOutEndsAProgramThatNeverStopsPrinting() {
        const QTemporaryDir folder;
        LineReader reader(folder.filePath("log"), [](const LogLine& /*line*/) {});
        Process process(child({"flood"}), {folder.filePath("log")});
        QCOMPARE(process.wait({}, 0.5, [&reader] { reader.readNewLines(); }).how,
                 ProcessEnd::How::TimedOut);
    }

    void aHugeTimeOutIsNotOverAtOnce() {
        const QTemporaryDir folder;
        Process process(child({"cores"}), {folder.filePath("log")});
        QCOMPARE(process.wait({}, 1e30).how, ProcessEnd::How::Exited);
    }

    void aLogStopsAtItsLimitAndSoDoesTheProgram() {
        const ScopedVariable limit("SHAKEDOWN_LOG_LIMIT_MIB", "1");
        const QTemporaryDir folder;
        const QString log = folder.filePath("log");
        writeFile(log, QByteArray(1'040'000, 'x'));
        QVERIFY(hitLogLimit(Process(child({"flood"}), {log}).wait({})));
        QCOMPARE(QFileInfo(log).size(), 1 << 20);
    }

    void linesArriveWholeAndWithoutColour() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("lög");
        QStringList lines;
        LineReader reader(path, [&lines](const LogLine& line) { lines << line.text; });
        Process(child({"print", "\033[31mone\033[0m\r\ntw"}), {path}).wait({});
        reader.readNewLines();
        QCOMPARE(lines, QStringList{"one"});
        Process(child({"print", "o"}), {path}).wait({});
        reader.finish();
        QCOMPARE(lines, (QStringList{"one", "two"}));
    }

    void removingAFolderTakesReadOnlyFilesButDoesNotFollowLinks() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("kept/file"), "x");
        writeFile(folder.filePath("gone/locked"), "x");
        QFile::setPermissions(folder.filePath("gone/locked"), QFile::ReadOwner);
        QVERIFY(QFile::link(folder.filePath("kept"), folder.filePath("gone/link.lnk")));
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

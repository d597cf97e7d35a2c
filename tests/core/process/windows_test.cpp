#include "model/environment.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTemporaryDir>

#include <future>

using namespace shakedown;

namespace {

QByteArray callChild(const QByteArray& steps) {
    return "@\"%CHILD%\" " + steps + "\r\n";
}

Variables withChild(Variables more = {}) {
    more.insert("CHILD", QDir::toNativeSeparators(child({}).program));
    return more;
}

} // namespace

class WindowsTest : public QObject {
    Q_OBJECT

private slots:
    void aMissingDllIsNamedAndShowsNoDialog() {
        const ProcessEnd end = capture({companionProgram("needs_driver")}, {}, 120).end;
        QCOMPARE(
            describe(end),
            "Could not start: A DLL that it needs is missing (STATUS_DLL_NOT_FOUND, 0xC0000135)");
    }

    void onlyAnErrorStatusIsACrash() {
        QCOMPARE(describe(capture(child({"exit", "-1"}), {}).end), "Exit code -1");
        QCOMPARE(capture(child({"exit", "0x80000003"}), {}).end.how, ProcessEnd::How::Exited);
        QCOMPARE(describe(capture(child({"exit", "0xC0001234"}), {}).end), "Exception 0xC0001234");
    }

    void aBatchFilesArgumentsStayText() {
        const QTemporaryDir folder;
        const QString script = folder.filePath("my (new) & best.cmd");
        writeFile(script, callChild("args %*") + "@exit /b 7\r\n");
        const QStringList words{"a b", "", "x&echo y", "a|b>c", "^", "k=v,w", "dir\\", "é"};
        const Captured ran = capture({script, words, folder.path(), withChild()}, {});
        QCOMPARE(ran.output, "[" + words.join("][").toUtf8() + "]");
        QCOMPARE(ran.end.code, 7);
        QCOMPARE(capture({script, {"a\nb"}}, {}).end.how, ProcessEnd::How::NotStarted);
    }

    void pathextChoosesAmongProgramsOfOneName() {
        const QTemporaryDir folder;
        writeFile(folder.filePath("tool.bat"), "@exit /b 1\r\n");
        writeFile(folder.filePath("tool.cmd"), "@exit /b 2\r\n");
        writeFile(folder.filePath("tool"), "#!/bin/sh\n");
        const auto codeWith = [&](const QString& suffixes) {
            const Variables variables{{"Path", '"' + folder.path() + '"'}, {"PathExt", suffixes}};
            return capture({.program = "tool", .environment = variables}, {}).end.code;
        };
        QCOMPARE(codeWith(".JS;.BAT;.CMD"), 1);
        QCOMPARE(codeWith(".CMD;.BAT"), 2);
        QCOMPARE(capture({.program = "tool.cmd", .directory = folder.path()}, {}).end.code, 2);
    }

    void aVariableIsOneWhateverItsCase() {
        const ScopedVariable own("MODE", "own");
        Command command = child({"env", "MODE"});
        command.environment = overlaidEnvironment({{"mode", "under"}}, {{"Mode", "over"}});
        QCOMPARE(capture(command, {}).output, "[over]");
        command.environment.clear();
        command.unset = {"mODE"};
        QCOMPARE(capture(command, {}).output, "[]");
    }

    void consoleToolsWriteUtf8() {
        const Command echo{
            .program = "cmd", .arguments = {"/c", "echo", "%A%"}, .environment = {{"A", "žé日本"}}};
        QCOMPARE(capture(echo, {}).output, "žé日本\r\n");
    }

    void thePdbServerOutlivesTheBuild() {
        const QTemporaryDir folder;
        const QString server = QCoreApplication::applicationDirPath() + "/mspdbsrv.exe";
        removePath(server);
        QVERIFY(QFile::copy(child({}).program, server));
        QVERIFY(capture({server, {"daemon", folder.filePath("pid")}}, {}).end.succeeded());
        QVERIFY(isAlive(folder.filePath("pid")));
        capture({"taskkill", {"/f", "/pid", readFile(folder.filePath("pid"))}}, {});
        removePath(server);
    }

    void anOpenFileIsWaitedForAndThenNamed() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("build/open.exe");
        writeFile(path, "x");
        QFile file(path);
        QVERIFY(file.open(QIODevice::ReadOnly));
        QCOMPARE(errorCodeOf([&] { removePath(folder.filePath("build")); }), "file-in-use");
        auto removal = std::async([&] { removePath(folder.filePath("build")); });
        QCOMPARE(removal.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
        file.close();
        removal.get();
        QVERIFY(!QFile::exists(folder.filePath("build")));
    }

    void pathsCompareWithoutCaseOrSlashDirection() {
        QCOMPARE(relativeIfInside("C:/Work/src", R"(c:\work\src\Lib\a.cpp)"), "Lib/a.cpp");
    }
};

SHAKEDOWN_SUITE(WindowsTest)
#include "windows_test.moc"

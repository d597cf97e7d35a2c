#include "formats/compiler_messages.h"
#include "formats/ctest_files.h"
#include "formats/failure_text.h"
#include "model/glob.h"
#include "model/text.h"
#include "process/files.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace shakedown;

namespace {

QString messagesIn(const QString& output) {
    QStringList found;
    CompilerMessageReader reader([&found](const BuildMessage& message) {
        found << QString("%1|%2|%3|%4")
                     .arg(nameOf(message.severity), message.file, QString::number(message.line),
                          message.text);
    });
    for (const QString& line : output.split('\n')) {
        reader.read({line});
    }
    reader.finish();
    return found.join('\n');
}

} // namespace

class OutputReadersTest : public QObject {
    Q_OBJECT

private slots:
    void findsBuildMessages_data() {
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("expected");
        QTest::newRow("gcc") << "/a b/x.cpp: In function 'f':\n/a b/x.cpp:3:9: error: no 'y'\n    "
                                "3 | y; // z.c:1: error: quoted\n/a b/x.cpp:1:1: note: here"
                             << "error|/a b/x.cpp|3|no 'y'";
        QTest::newRow("warning") << "x.c:7:2: warning: unused [-Wunused]"
                                 << "warning|x.c|7|unused [-Wunused]";
        QTest::newRow("nvcc") << "k.cu(12): error: bad" << "error|k.cu|12|bad";
        QTest::newRow("linker") << "x.cpp:(.text+0x5): undefined reference to `f()'\ncollect2: "
                                   "error: ld returned 1 exit status"
                                << "error||0|undefined reference to `f()'";
        QTest::newRow("cmake")
            << "CMake Error at sub/CMakeLists.txt:4 (message):\n  No such\n  thing\n\n-- done"
            << "error|sub/CMakeLists.txt|4|No such thing";
        QTest::newRow("msvc") << "x.cpp\nC:\\a (x86)\\x.cpp(3): error C2065: 'y': undeclared "
                                 "identifier\nC:\\x.h(1): note: see"
                              << "error|C:\\a (x86)\\x.cpp|3|C2065: 'y': undeclared identifier";
        QTest::newRow("msbuild")
            << R"(2>C:\x.cpp(7,12): warning C4101: 'a[1]': unreferenced [C:\b\x.vcxproj])"
            << R"(warning|C:\x.cpp|7|C4101: 'a[1]': unreferenced)";
        QTest::newRow("clang-cl") << "..\\x.cpp(3,9): fatal error: 'y.h' file not found"
                                  << "error|..\\x.cpp|3|'y.h' file not found";
        QTest::newRow("link")
            << "x.obj : error LNK2019: unresolved f\nLINK : fatal error LNK1104: cannot open "
               "'z.lib'"
            << "error||0|LNK2019: unresolved f\nerror||0|LNK1104: cannot open 'z.lib'";
        QTest::newRow("cl") << "cl : Command line warning D9002 : ignoring '-g'"
                            << "warning||0|D9002: ignoring '-g'";
        QTest::newRow("mingw") << "C:/s/x.c:7:2: error: bad\nC:/My Tools/ld.exe: cannot find "
                                  "-lz\ncollect2.exe: error: ld returned 1"
                               << "error|C:/s/x.c|7|bad\nerror||0|cannot find -lz";
        QTest::newRow("progress") << "[1/2] Building CXX object error.cpp.o" << "";
    }

    void findsBuildMessages() {
        QFETCH(QString, output);
        QTEST(messagesIn(output), "expected");
    }

    void findsFailures_data() {
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("expected");
        const QString equal = "t.cc:9: Failure\nExpected equality of these values:\n";
        QTest::newRow("literal second") << equal + "  f()\n    Which is: 5\n  4" << "t.cc:9 4 5";
        QTest::newRow("literal first") << equal + "  4\n  f()\n    Which is: 5" << "t.cc:9 4 5";
        QTest::newRow("named") << equal + "  expected\n    Which is: 4\n  got\n    Which is: 5"
                               << "t.cc:9 4 5";
        QTest::newRow("boolean") << "t.cc:2: Failure\nValue of: ok\n  Actual: false\nExpected: true"
                                 << "t.cc:2 true false";
        QTest::newRow("assert") << "prog: /s/t.c:5: main: Assertion `x' failed." << "/s/t.c:5  ";
        QTest::newRow("unity") << "t.c:1:fails_well:PASS\nt.c:8:adds:FAIL: Expected 3 Was 4"
                               << "t.c:8 3 4";
        QTest::newRow("unity message")
            << "t.c:8:adds:FAIL: Expected 1.5 Was 2.5. Bad digits." << "t.c:8 1.5 2.5";
        QTest::newRow("unity text")
            << "t.c:8:adds:FAIL: Expected 'a' Was 'b. c'. Bad." << "t.c:8 'a' 'b. c'";
        QTest::newRow("drive") << "C:/s/" + equal + "  f()\n    Which is: 5\n  4"
                               << "C:/s/t.cc:9 4 5";
        QTest::newRow("msvc")
            << "C:\\s\\t.cc(2): error: Value of: ok\n  Actual: false\nExpected: true"
            << "C:\\s\\t.cc:2 true false";
        QTest::newRow("windows assert")
            << R"(Assertion failed: x, file C:\s\t.c, line 5)" << R"(C:\s\t.c:5  )";
        QTest::newRow("nothing") << "hello" << ":0  ";
    }

    void findsFailures() {
        QFETCH(QString, output);
        const Failure found = findFailure(output.split('\n'));
        QTEST(QString("%1:%2 %3 %4")
                  .arg(found.file)
                  .arg(found.line)
                  .arg(found.expected, found.actual),
              "expected");
    }

    void aLineThatDeniesAnErrorIsNoSummary() {
        QCOMPARE(findFailure({"+ (no error)", "+ (reader error: a)", "- (reader error: b)",
                              "boms: 0 fail(s)", "sequences: 1 fail(s)"})
                     .message,
                 "sequences: 1 fail(s)");
        QCOMPARE(findFailure({"0 errors", "3 passed, 0 failed", "Failures: 0"}).message, "");
        QCOMPARE(findFailure({"test 0 failed", "1 failure"}).message, "test 0 failed");
    }

    void aConditionThatCannotBeReadIsLeftToCTest() {
        const QTemporaryDir folder;
        const auto testsWith = [&folder](const QByteArray& pattern) {
            writeFile(folder.filePath("CTestTestfile.cmake"),
                      "if(CTEST_CONFIGURATION_TYPE MATCHES [[" + pattern +
                          "]])\nadd_test(a b)\nendif()");
            return readCTestFiles(folder.path(), "Debug");
        };
        QCOMPARE(testsWith("(Debug)").value().size(), 1U);
        QVERIFY(!testsWith("(Debug"));
    }

    void filterMatchesWholeNamesAcrossSlashes() {
        QVERIFY(globRegex("*Even*").match("Small/Sizes.AreEven/0").hasMatch());
        QVERIFY(globRegex("a[1].?").match("a[1].x").hasMatch());
        QVERIFY(!globRegex("Good").match("Good.First").hasMatch());
        QVERIFY(!globRegex("a.b").match("axb").hasMatch());
    }

    void numbersAreRoundedForReading() {
        QCOMPARE(valueText(5702.4), "5,702");
        QCOMPARE(valueText(0.123456), "0.1235");
        QCOMPARE(changeText(-0.0001), "+0.0%");
        QCOMPARE(changeText(-0.142), "-14.2%");
        QCOMPARE(durationText(0.9996), "1.0 s");
        QCOMPARE(durationText(119.7), "2 min 0 s");
    }
};

SHAKEDOWN_SUITE(OutputReadersTest)
#include "output_readers_test.moc"

#include "diagnose/launch_files.h"
#include "formats/json.h"
#include "model/platform.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QStringEncoder>

using namespace shakedown;

namespace {

LaunchEntry launchEntry(const QString& argument = "é \"x\"") {
    return {.name = "t",
            .command = {"/b/t", {argument}, "/b", {{"PATH", "a;b"}}},
            .workspace = "w",
            .checkout = "c"};
}

/// Whether all of `before` is in `after`, around one insertion.
bool onlyInserted(const QByteArray& before, const QByteArray& after) {
    const qsizetype same = std::ranges::mismatch(before, after).in1 - before.begin();
    return after.size() > before.size() && after.endsWith(before.mid(same));
}

} // namespace

class LaunchFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aNewFileHasTheTestsCommandInEachIdesForm() {
        const QTemporaryDir folder;
        const auto written = [&folder](Ide ide) {
            addToLaunchFile(folder.filePath(launchFileOf(ide)), ide, launchEntry());
            return parseJson(readFile(folder.filePath(launchFileOf(ide))))
                .at("configurations")
                .at(0);
        };
        const Json code = written(Ide::VsCode);
        QCOMPARE(textOf(code, "type") + textOf(code, "program") + textOf(code, "cwd"),
                 QDir::toNativeSeparators("cppdbg/b/t/b"));
        QCOMPARE(code["args"].get<QStringList>(), QStringList("é \"x\""));
        QCOMPARE(jsonText({code["environment"], code["sourceFileMap"]}),
                 R"([[{"name":"PATH","value":"a;b"}],{"w":"c"}])");
        const Json studio = written(Ide::VisualStudio);
        QCOMPARE(textOf(studio, "project") + textOf(studio, "currentDir"),
                 QDir::toNativeSeparators("/b/t/b"));
        QCOMPARE(jsonText(studio["env"]), R"({"PATH":"a;b"})");
    }

    void everyByteOfAnExistingFileStays() {
        const QByteArray usual =
            "// \"configurations\": [\r\n{\r\n  \"x\": {\"configurations\": []}, /* , ] */\r\n"
            "  \"configurations\": [ {\"name\": \"t\", \"url\": \"http://a,]\",}, ],\r\n}\r\n";
        const QByteArray wide = QStringEncoder(
            QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)(QString(usual + "// é"));
        const QTemporaryDir folder;
        const QString path = folder.filePath("launch.json");
        for (const QByteArray& before :
             QByteArrayList{usual, "\xEF\xBB\xBF" + usual + "// é", usual + "// \xE9", wide, "{}",
                            "{\"version\": \"1\"}", "// mine", ""}) {
            writeFile(path, before);
            const QString name = addToLaunchFile(path, Ide::VsCode, launchEntry());
            const QByteArray after = readFile(path);
            QVERIFY2(onlyInserted(before, after), after);
            QCOMPARE(name, before.size() > 20 ? "t (2)" : "t");
            // It reads back with the entry in the right list, so adding that again changes nothing.
            QCOMPARE(addToLaunchFile(path, Ide::VsCode, launchEntry()), name);
            QCOMPARE(readFile(path), after);
            QVERIFY(addToLaunchFile(path, Ide::VsCode, launchEntry("other")) != name);
        }
    }

    void aBrokenFileIsRefusedAndLeftAlone() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("launch.json");
        for (const QByteArray before : {"{\"configurations\": [", "[]", "{\"configurations\": {}}",
                                        "\xEF\xBB\xBF{} // \xE9"}) {
            writeFile(path, before);
            QCOMPARE(errorCodeOf([&] { addToLaunchFile(path, Ide::VsCode, launchEntry()); }),
                     "bad-launch-file");
            QCOMPARE(readFile(path), before);
        }
    }

    void aCopiedCommandKeepsItsWordsInEachShell() {
        Command command =
            child({"env", "A", "args", "a b", "x&y|z", "it's", "$HOME", "q\"q", "e\\", ""},
                  QDir::tempPath());
        command.environment = {{"A", "1 & (2)"}};
        if (!onWindows) {
            QCOMPARE(capture({"bash", {"-c", shellLine(command, Shell::Bash)}}, {}).output,
                     "[1 & (2)][a b][x&y|z][it's][$HOME][q\"q][e\\][]");
        }
        command = {"C:/a b/t.exe", {"a&b c", "%PATH%", "q\""}, "C:/d", {{"A", "1 & (2)"}}, {"B"}};
        QCOMPARE(shellLine(command, Shell::Cmd),
                 "cd /d \"C:\\d\" && ((set B=) & (set A=1 ^& ^(2^)) & \"C:\\a b\\t.exe\" ^\"a^&b "
                 "c^\" %^PATH% ^\"q\\^\"^\")");
        QCOMPARE(shellLine(command, Shell::PowerShell),
                 "Set-Location -LiteralPath 'C:/d'; ${env:B} = $null; ${env:A} = '1 & (2)'; & "
                 "'C:/a b/t.exe' 'a&b c' '%PATH%' 'q\"'");
        QCOMPARE(shellLine(command.withArguments({"a\nb"}), Shell::Cmd), "");
    }
};

SHAKEDOWN_SUITE(LaunchFilesTest)
#include "launch_files_test.moc"

#include "gui/driver.h"
#include "options/form_table.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/suite.h"

#include <QAbstractItemView>
#include <QClipboard>
#include <QLineEdit>

using namespace shakedown;

namespace {

/// Eight test programs behind `cmake -P`, which need kit_gpu.dll, which needs the SDK's dnn64.dll.
Files windowsGpuProject(const QString& sdk) {
    Files files =
        project("add_library(kit_gpu SHARED kit.c)\ntarget_link_libraries(kit_gpu PRIVATE \"" +
                    sdk + "/lib/dnn.dll.a\")\n" +
                    "set_target_properties(kit_gpu PROPERTIES PREFIX \"\")\n"
                    "add_library(main OBJECT test.c)\n"
                    "foreach(name allocation context device literal fusion pack_args pack_int8 "
                    "quantization)\n"
                    "  add_executable(test_gpu_${name} $<TARGET_OBJECTS:main>)\n"
                    "  target_link_libraries(test_gpu_${name} kit_gpu)\n"
                    "  file(GENERATE OUTPUT ${name}.cmake CONTENT \"execute_process(COMMAND\n"
                    "    ${CMAKE_CROSSCOMPILING_EMULATOR} \\\"$<TARGET_FILE:test_gpu_${name}>\\\"\n"
                    "    COMMAND_ERROR_IS_FATAL ANY)\")\n"
                    "  add_test(NAME test_gpu_${name} COMMAND ${CMAKE_COMMAND} -P ${name}.cmake)\n"
                    "endforeach()",
                "C");
    files.insert({{"kit.c", "int dnnVersion(); int kit() { return dnnVersion() < 91; }"},
                  {"test.c", "int kit(); int main() { return kit(); }"}});
    return files;
}

void buildSdk(const QString& folder, const QByteArray& code) {
    writeFile(folder + "/lib/dnn.c", code);
    makeFolder(folder + "/bin");
    outputOf(folder, "x86_64-w64-mingw32-gcc",
             {"-shared", "lib/dnn.c", "-o", "bin/dnn64.dll", "-Wl,--out-implib,lib/dnn.dll.a"});
}

} // namespace

class CausesWindowTest : public QObject {
    Q_OBJECT

private slots:
    void eightWindowsProgramsThatLackOneDllPassAfterOneClick() {
        if (findProgram("wine").isEmpty() || findProgram("x86_64-w64-mingw32-g++").isEmpty()) {
            QSKIP("This needs Wine and MinGW");
        }
        const QTemporaryDir deps;
        buildSdk(deps.filePath("dnn-8.0"), "int dnnOld() { return 80; }");
        buildSdk(deps.filePath("dnn-9.1"), "int dnnVersion() { return 91; }");
        buildSdk(deps.filePath("dnn-9.2"), "int dnnVersion() { return 92; }");
        const Scratch repository(windowsGpuProject(deps.filePath("dnn-9.1")));
        const auto before = repository.state();
        Driver user;
        user.open(repository);
        user.chooseFromMenu("hardware", "wine");
        VERIFY_CONTAINS(user.runBy("run"), "8 tests fail");
        QCOMPARE(user.testList().rowCount(), 1);
        QCOMPARE(user.text("causeSummary"), "Windows could not find dnn64.dll.");
        QCOMPARE(user.text("causeEvidence"),
                 user.text("testName") + ".exe → kit_gpu.dll → dnn64.dll");
        VERIFY_CONTAINS(user.text("causeRemedy"),
                        "matching 64-bit copy in " + deps.filePath("dnn-9.1/bin"));
        // The other build is on offer too, and the one that lacks the function is not.
        const Cause cause = user.run().causes.at(0);
        QCOMPARE(cause.fixes.size(), 2);
        QCOMPARE(cause.fixes[1].libraryFolders, QStringList(deps.filePath("dnn-9.2/bin")));

        VERIFY_CONTAINS(user.runBy("applyFix"), "All 8 tests pass");
        QCOMPARE(repository.state(), before);
        QVERIFY(!QFile::exists(user.run().entries.first().command.directory + "/dnn64.dll"));
    }

    void aFailedBuildOffersItsFixAndABisection() {
        const Scratch repository(project(shellTest("t", "true")));
        repository.branch("hungry",
                          project(shellTest("t", "true") +
                                  "if(NOT CMAKE_POLICY_VERSION_MINIMUM)\nmessage(FATAL_ERROR "
                                  "\"Compatibility with CMake < 3.5 has been removed\")\nendif()"));
        Driver user;
        user.open(repository);
        user.chooseRevision("branch", "hungry");
        VERIFY_CONTAINS(user.runBy("run"), "no longer reads projects");
        user.click("bisectBuild");
        user.click("startBisect");
        SOON(user.text("verdict").contains("is the first commit where the build fails"));
        user.runBy("run");
        VERIFY_CONTAINS(user.runBy("applyFix"), "1 test passes");
    }

    void aFrameOfAStackOpensItsSourceAndTheTestGoesToAnIde() {
        Files files =
            project("add_executable(app app.c)\nadd_test(NAME t COMMAND app \"a b\")", "C");
        files.insert("app.c", "#include <stdlib.h>\nint past(int* p) {\nreturn p[4];\n}\nint "
                              "main() {\nreturn past(malloc(16));\n}\n");
        const Scratch repository(files);
        Driver user;
        user.open(repository);
        user.chooseFromMenu("hardware", "asan");
        user.runBy("run");
        QCOMPARE(user.text("sourcePlace"), "app.c:3");
        user.clickRow("stack", 2);
        QCOMPARE(user.text("sourcePlace"), "app.c:6");

        user.chooseFromMenu("debug", "copyPowerShell");
        QVERIFY(QGuiApplication::clipboard()->text().endsWith("/app' 'a b'"));
        user.chooseFromMenu("debug", "vsCode");
        user.chooseFile(repository.path());
        SOON(user.find("debugNotice").accessibleName().contains("launch.json"));
        VERIFY_CONTAINS(readFile(repository.path() + "/.vscode/launch.json"), "ASAN_OPTIONS");
    }

    void aKnownFailureOfOnesOwnIsTypedIntoTheOptions() {
        const Scratch repository(
            project(shellTest("t", "echo no seat && test \"$SERVER\" = 'b 2'")));
        Driver user;
        user.open(repository);
        user.click("options");
        user.clickTab("Known failures");
        user.find<FormTable>("signatures")
            .addRow({"licence", "no seat", "No licence", "", "no", "Use b", "", "SERVER=\"b 2\""});
        user.click("saveOptions");
        user.click("options"); // Saving again keeps it.
        user.click("saveOptions");
        user.runBy("run");
        QCOMPARE(user.text("causeSummary"), "No licence");
        VERIFY_CONTAINS(user.runBy("applyFix"), "1 test passes");
    }

    void aLogOrAProgramIsExplained() {
        const Scratch repository(project(shellTest("t", "true")));
        Driver user;
        user.open(repository);
        user.click("explainPage");
        QGuiApplication::clipboard()->setText(
            "1/1 Test #1: <b>t ...Exit code 0xc0000135\n***Exception: 0.01 sec");
        user.click("pasteLog");
        SOON(user.text("explanation") == "The log shows 1 known failure");
        SOON(user.text("explanationDetails") == "✕ <b>t");
        QVERIFY(!user.shows("explanationNext"));
        QGuiApplication::clipboard()->setText("something odd happened");
        user.click("pasteLog");
        SOON(user.shows("explanationNext"));
        user.type("explainedFile", companionProgram("child"));
        user.click("explain");
        SOON(user.text("explanation") == "child can load all that it needs to start");
        user.type("explainedFile", "/no/such");
        user.click("explain");
        SOON(user.text("noticeSummary").contains("does not exist"));
    }
};

SHAKEDOWN_SUITE(CausesWindowTest)
#include "causes_window_test.moc"

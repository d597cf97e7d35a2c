// Whole runs that fail in known ways.
#include "jobs/debugging.h"
#include "jobs/fixes.h"
#include "model/verdict.h"
#include "process/files.h"
#include "process/programs.h"
#include "reports/markdown_report.h"
#include "store/store.h"
#include "support/checks.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// "title (2)" for each group.
QString groupsOf(const Run& run) {
    QMap<QString, qsizetype> counts;
    for (const Cause& cause : run.causes) {
        counts[cause.title] += cause.tests.size();
    }
    QStringList groups;
    for (const auto& [title, count] : counts.asKeyValueRange()) {
        groups << QString("%1 (%2)").arg(title).arg(count);
    }
    return groups.join(", ");
}

Run runWithFix(const Scratch& repository, const Run& run, const Fix& fix) {
    return repository.run(applyFix(Project(repository.path()), builtInTargets(), run.request, fix));
}

/// `app` needs libmid, which needs a libleaf that nothing leads to.
Files projectWithHiddenLibrary(const QString& rest) {
    Files files = project("add_library(leaf SHARED leaf.c)\nset_target_properties(leaf PROPERTIES "
                          "LIBRARY_OUTPUT_DIRECTORY deps)\n"
                          "add_library(mid SHARED mid.c)\ntarget_link_libraries(mid PRIVATE "
                          "leaf)\nset_target_properties(mid PROPERTIES SKIP_BUILD_RPATH ON)\n"
                          "add_executable(app app.c)\ntarget_link_libraries(app mid)\n" +
                              rest,
                          "C");
    files.insert({{"leaf.c", "int leaf() { return 0; }"},
                  {"mid.c", "int leaf(); int mid() { return leaf(); }"},
                  {"app.c", "int mid(); int main() { return mid(); }"}});
    return files;
}

Files projectOfOneProgram(const QString& code, const QStringList& arguments) {
    QString body = "add_executable(app app.cpp)\n";
    for (const QString& argument : arguments) {
        body += QString("add_test(NAME %1 COMMAND app %1)\n").arg(argument);
    }
    Files files = project(body, "CXX");
    files.insert("app.cpp", code);
    return files;
}

} // namespace

class ExplanationsTest : public QObject {
    Q_OBJECT

private slots:
    void aLibraryIsFoundMissingBehindAWrapperThatHidesEverything() {
        Files files =
            projectWithHiddenLibrary("add_test(NAME hidden COMMAND ${CMAKE_COMMAND} "
                                     "-DEXE=$<TARGET_FILE:app> -P ${CMAKE_SOURCE_DIR}/run.cmake)\n"
                                     "add_test(NAME plain COMMAND app)\n" +
                                     shellTest("other", "false"));
        files.insert("run.cmake", "execute_process(COMMAND \"${EXE}\" RESULT_VARIABLE r "
                                  "ERROR_QUIET)\nif(r)\nmessage(FATAL_ERROR failed)\nendif()\n");
        const Scratch repository(files);
        const auto before = repository.state();
        const Run run = repository.run();
        QCOMPARE(groupsOf(run), "libleaf.so was not found (2)");
        QCOMPARE(testNamed(run, "plain").reason, Reason::NotStarted);
        const Cause cause = *Store(dataHome()).load(run.id).causeOf({"hidden", "hidden"});
        QCOMPARE(cause.diagnosis.evidence, QStringList("app → libmid.so → libleaf.so"));
        QCOMPARE(cause.fixes.at(0).libraryFolders, QStringList("${build}/deps"));
        VERIFY_CONTAINS(markdownReport(run, runFolder(dataHome(), run.id)), "└─ ✕ libleaf.so");

        QCOMPARE(outline(runWithFix(repository, run, cause.fixes[0])),
                 "failed: hidden=passed other=failed/exit-code plain=passed");
        QCOMPARE(repository.state(), before);
    }

    void aTestThatIsDeclaredToFailIsNoGreenIfItCannotLoad() {
        const Run run =
            Scratch(projectWithHiddenLibrary("add_test(NAME t COMMAND app)\nset_tests_properties(t "
                                             "PROPERTIES WILL_FAIL ON)"))
                .run();
        QCOMPARE(run.verdict, Verdict::Error);
        VERIFY_CONTAINS(testNamed(run, "t").caveat, "could not even load its libraries");
    }

    void aTestThatSetsItsOwnPathIsToldSo() {
        const Scratch repository(
            projectWithHiddenLibrary("add_test(NAME t COMMAND app)\nset_tests_properties(t "
                                     "PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=/nowhere)"));
        const Cause cause =
            runWithFix(repository, {}, {.libraryFolders = {"${build}/deps"}}).causes.at(0);
        VERIFY_CONTAINS(cause.diagnosis.remedy, "The test sets LD_LIBRARY_PATH itself");
        QVERIFY(cause.fixes.isEmpty());
    }

    void aLibraryThatFailsTheBuildsDiscoveryIsFoundToo_data() {
        QTest::addColumn<QString>("generator");
        QTest::newRow("ninja") << "Ninja";
        QTest::newRow("make deletes the program") << "Unix Makefiles";
    }

    void aLibraryThatFailsTheBuildsDiscoveryIsFoundToo() {
        QFETCH(QString, generator);
        const Scratch repository(projectWithHiddenLibrary(
            "include(GoogleTest)\ngtest_discover_tests(app)\nadd_test(NAME t COMMAND app)"));
        const Run run = repository.run({.environment = {{"CMAKE_GENERATOR", generator}}});
        QCOMPARE(run.error.value().code, "missing-library");
        QCOMPARE(run.causeOfError()->libraries.isEmpty(), generator != "Ninja");
        QCOMPARE(outline(runWithFix(repository, run, run.causeOfError()->fixes.at(0))),
                 "passed: t=passed");
    }

    void aBuildFailureGetsItsKnownCauseAndNoHarmlessOne() {
        const auto errorOf = [](const QString& script) {
            return Scratch(project("find_package(NoSuchThing)\nmessage(STATUS \"Could NOT find "
                                   "X\")\nadd_custom_target(x ALL COMMAND sh -c \"" +
                                   script + "\" VERBATIM)\n" + shellTest("t", "true")))
                .run();
        };
        QCOMPARE(errorOf("false").error.value().code, "build-failed");
        QCOMPARE(errorOf("printf 'error MSB34%s: x' 91 && false").error.value().code,
                 "path-too-long");
        const Run starved = errorOf("printf 'virtual memory %s' exhausted && false");
        QCOMPARE(starved.causeOfError()->fixes.at(0).jobs, 1);
        QCOMPARE(Scratch(project("find_package(NoSuchThing REQUIRED)")).run().error.value().code,
                 "missing-package");
        QCOMPARE(Scratch(project("find_package(NoSuchThing)\nmessage(FATAL_ERROR no)"))
                     .run()
                     .error.value()
                     .code,
                 "configure-failed");
    }

    void knockOnFailuresAreOneGroup() {
        QString body = shellTest("db", "false", "FIXTURES_SETUP db") +
                       shellTest("table", "true", "FIXTURES_REQUIRED db FIXTURES_SETUP table") +
                       shellTest("query", "true", "FIXTURES_REQUIRED table") +
                       shellTest("passes", "echo CUDA error: out of memory") +
                       shellTest("advised", "echo \"wasn't compiled to use AVX2 instructions\"") +
                       shellTest("own", "echo no seat && false");
        for (int number = 0; number < 30; ++number) {
            body +=
                shellTest(QString("gpu%1").arg(number),
                          "echo an illegal memory access was encountered && false") +
                shellTest(QString("line%1").arg(number), "echo helper.c:7: check failed && false");
        }
        Files files = project(body);
        files.insert(
            "shakedown.json",
            R"({"signatures": [{"code": "licence", "pattern": "no seat", "summary": "No licence"}]})");
        const Run run = Scratch(files).run();
        QCOMPARE(groupsOf(run),
                 "A kernel faulted on the GPU (30), No licence (1), The CPU's instructions go "
                 "unused (0), "
                 "The fixture's set-up db failed (3), Wrong result at helper.c:7 (30)");
        QCOMPARE(run.notes.back().diagnosis.code, "cpu-features-unused");
    }

    void sanitizerReportsAreGroupedByTheirLine() {
        const Scratch repository(
            projectOfOneProgram("int main(int count, char** words) {\nint* four = new int[4];\nif "
                                "(words[1][0] == 'u') return 0x7fffffff + count;\n"
                                "delete[] four;\nreturn four[count];\n}\n",
                                {"a", "b", "u"}));
        const Run run = repository.run({.target = "asan"});
        QCOMPARE(groupsOf(run), "AddressSanitizer: heap-use-after-free in app.cpp:5 (2), Undefined "
                                "behaviour: signed integer overflow in app.cpp:3 (1)");
        const QList<Stack> stacks = run.causeOf({"a", "a"})->stacks;
        QCOMPARE(stacks.size(), 3);
        QCOMPARE(placeOf(*tellingFrame({stacks[1]})), "app.cpp:4");
    }

    void aCrashGetsABacktrace_data() {
        QTest::addColumn<QString>("debugger");
        QTest::newRow("gdb") << "gdb";
        QTest::newRow("lldb") << "lldb";
    }

    void aCrashGetsABacktrace() {
        QFETCH(QString, debugger);
        if (findProgram(debugger).isEmpty()) {
            QSKIP("This debugger is not installed");
        }
        const QTemporaryDir tools;
        for (const QString& tool :
             QStringList{debugger, "cmake", "ninja", "c++", "as", "ld", "env"}) {
            QFile::link(findProgram(tool), tools.filePath(tool));
        }
        const Scratch repository(projectOfOneProgram(
            "#include <cstdlib>\n#include <string>\nint fall(int* p) {\nreturn *p;\n}\n"
            "int main() { return std::getenv(\"WORD\") == std::string(\"a 'b'\") ? fall(nullptr) : "
            "0; }\n",
            {"t"}));
        const Run plain =
            repository.run({.environment = {{"PATH", tools.path()}, {"WORD", "a 'b'"}}});
        VERIFY_CONTAINS(groupsOf(plain), "Crashed in fall");
        const Run debug = runWithFix(repository, plain, plain.causes.at(0).fixes.at(0));
        QCOMPARE(groupsOf(debug), "Crashed in app.cpp:4 (1)");
        VERIFY_CONTAINS(debug.causes[0].stacks.at(0).title, debugger);
    }

    void vanishedTestsAreFlaggedWithTheLineThatSwitchedThemOff() {
        const auto version = [](const QString& program) {
            return project(shellTest("kept", "true") + "find_program(X " + program +
                           ")\nmessage(STATUS \"No Doxygen\")\nif(X)\n" + shellTest("gpu", "true") +
                           "else()\nmessage(STATUS \"X not found, GPU tests disabled\")\nendif()");
        };
        const Scratch repository(version("sh"));
        repository.branch("quiet", version("no-such-program"));
        for (int round = 0; round < 2; ++round) { // The second has nothing to configure.
            const Run run = repository.run({.ref = "quiet", .base = "main"});
            QCOMPARE(run.causes.at(0).diagnosis.evidence,
                     QStringList("-- X not found, GPU tests disabled"));
            QCOMPARE(run.causes[0].tests.at(0).name, "gpu");
            VERIFY_CONTAINS(headlineOf(run).detail, "1 test of the base no longer runs");
        }
        QVERIFY(repository.run({.ref = "main", .base = "quiet"}).causes.empty());
    }

    void aDebuggerGetsTheTestsOwnProgramFolderAndVariables() {
        const Scratch repository(
            projectWithHiddenLibrary("add_test(NAME t COMMAND ${CMAKE_COMMAND} -E env \"A=1 2\" "
                                     "$<TARGET_FILE:app> \"x y\" WORKING_DIRECTORY deps)"));
        repository.branch("other", {{"new", "x"}});
        const Run run = repository.run({.ref = "main"});
        // A terminal that types into what it runs.
        const QTemporaryDir folder;
        const QString screen = folder.filePath("screen");
        writeFile(folder.filePath("term"),
                  ("#!/bin/sh\nshift\nprintf 'show args\\npwd\\nshow exec-wrapper\\n' | \"$@\" >" +
                   screen + ".new 2>&1\nmv " + screen + ".new " + screen)
                      .toUtf8());
        QFile::setPermissions(folder.filePath("term"), QFile::ReadOwner | QFile::ExeOwner);
        const ScopedVariable terminal("TERMINAL", folder.filePath("term"));
        const DebugSubject subject = debugSubjectOf(run, folder.path(), {"t", "t"});
        startDebugger(subject, Debugger::Gdb, {});
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(screen), 120'000);
        for (const char* part : {"/app...", "\"x\\ y\"", "/deps.", "'A=1 2'"}) {
            VERIFY_CONTAINS(readFile(screen), part);
        }
        std::ignore = repository.run({.ref = "other"});
        QCOMPARE(errorCodeOf([&] { openTerminal(subject); }), "workspace-moved");
    }
};

SHAKEDOWN_SUITE(ExplanationsTest)
#include "explanations_test.moc"

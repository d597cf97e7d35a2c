#include "jobs/project.h"
#include "process/files.h"
#include "reports/text_report.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

QString onlyIf(const QString& condition) {
    return "if(" + condition + ")\n" + shellTest("t", "true") + "endif()\n";
}

QString configureLog(const Run& run) {
    return readFile(runFolder(dataHome(), run.id) + "/configure.log");
}

const QString passingProgram = "int main(void) { return 0; }\n";

} // namespace

class CMakeTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheSwitchForTests_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("switches");
        QTest::newRow("plain")
            << "option(X_BUILD_DOCS \"\" OFF)\noption(X_BUILD_TESTS \"\" OFF)\n" +
                   onlyIf("X_BUILD_TESTS")
            << "X_BUILD_TESTS=ON";
        QTest::newRow("negative") << "option(DISABLE_TESTS \"\" ON)\n" + onlyIf("NOT DISABLE_TESTS")
                                  << "DISABLE_TESTS=OFF";
        QTest::newRow("revealed")
            << "option(DEVELOPMENT_BUILD \"\" OFF)\nif(DEVELOPMENT_BUILD)\noption(TESTS \"\" "
               "OFF)\nendif()\n" +
                   onlyIf("TESTS")
            << "DEVELOPMENT_BUILD=ON, TESTS=ON";
        QTest::newRow("first one breaks")
            << "option(BUILD_TESTS \"\" OFF)\noption(SELF_TEST \"\" "
               "OFF)\nif(BUILD_TESTS)\nmessage(FATAL_ERROR no)\nendif()\n" +
                   onlyIf("SELF_TEST")
            << "SELF_TEST=ON";
    }

    void findsTheSwitchForTests() {
        QFETCH(QString, body);
        QFETCH(QString, switches);
        const Scratch repository(project(body));
        const Run first = repository.run();
        QCOMPARE(outline(first), "passed: t=passed");
        VERIFY_CONTAINS(runText(first), "Shakedown set " + switches + ".");
        QVERIFY(first.messages.empty());
        const Run second = repository.run();
        VERIFY_CONTAINS(runText(second), switches);
        QVERIFY2(!configureLog(second).contains("$ "), "The search was not remembered");
    }

    void theUsersOwnDefineIsNeverOverridden() {
        const Scratch repository(project("option(TESTS \"\" OFF)\n" + onlyIf("TESTS")));
        QCOMPARE(repository.run().verdict, Verdict::Passed);
        QCOMPARE(outline(repository.run({.defines = {{"TESTS", "OFF"}}})), "error/no-tests:");
    }

    void prefersAPresetThatGivesTests() {
        const Scratch repository(
            project("if(CHECKS)\n" + shellTest("t", "test $FROM = preset") + "endif()"));
        repository.commit({{"CMakePresets.json", R"({"version": 3, "configurePresets": [
            {"name": "default", "binaryDir": "${sourceDir}/out"},
            {"name": "ci", "cacheVariables": {"CHECKS": "ON"}, "environment": {"FROM": "preset"}}]})"}});
        const Run run = repository.run();
        QCOMPARE(outline(run), "passed: t=passed");
        VERIFY_CONTAINS(runText(run), "the preset “ci”");
        QCOMPARE(outline(repository.run({.preset = "default"})), "error/no-tests:");
        QCOMPARE(outline(repository.run({.preset = "absent"})), "error/unknown-preset:");
    }

    void buildsTestsThatAllLeavesOut() {
        const Scratch repository(project("add_subdirectory(sub EXCLUDE_FROM_ALL)", "C"));
        repository.commit(
            {{"sub/t.c", passingProgram},
             {"sub/CMakeLists.txt",
              "add_executable(direct t.c)\nadd_test(NAME direct COMMAND "
              "direct)\nadd_executable(old t.c)\nadd_test(old old)\nadd_executable(wrapped "
              "t.c)\nadd_test(NAME wrapped COMMAND env $<TARGET_FILE:wrapped>)\n"}});
        QCOMPARE(outline(repository.run()), "passed: direct=passed old=passed wrapped=passed");
    }

    void aFilterBuildsOnlyWhatItNeeds() {
        const Scratch repository(project(
            "foreach(name good setup broken)\nadd_executable(${name} ${name}.c)\nadd_test(NAME "
            "${name} COMMAND ${name})\nendforeach()\nset_tests_properties(good PROPERTIES "
            "FIXTURES_REQUIRED f)\nset_tests_properties(setup PROPERTIES FIXTURES_SETUP f)",
            "C"));
        repository.commit(
            {{"good.c", passingProgram}, {"setup.c", passingProgram}, {"broken.c", "no"}});
        QCOMPARE(outline(repository.run({.filter = "goo*"})), "passed: good=passed setup=passed");
        // Any program may hold a case of that name.
        QCOMPARE(outline(repository.run({.filter = "absent"})), "error/build-failed:");
        QCOMPARE(outline(repository.run()), "error/build-failed:");
    }

    void aTestProgramThatIsNotDeclaredStillRuns() {
        const Scratch repository(
            project("find_package(GTest REQUIRED)\nadd_executable(unit_tests t.cpp)\n"
                    "target_link_libraries(unit_tests GTest::gtest_main)\nadd_executable(test_tool "
                    "tool.cpp)",
                    "CXX"));
        repository.commit({{"t.cpp", "#include <gtest/gtest.h>\nTEST(A, One) {}\nTEST(A, Two) {}"},
                           {"tool.cpp", "int main() { return 1; }"}});
        QCOMPARE(outline(repository.run({.filter = "*One"})), "passed: A.One=passed");
        const Run run = repository.run();
        QCOMPARE(outline(run), "passed: A.One=passed A.Two=passed");
        QCOMPARE(run.notes.back().diagnosis.code, "undeclared-tests");
    }

    void aFilterFindsDiscoveredCases() {
        const Scratch repository(project(
            "find_package(GTest REQUIRED)\ninclude(GoogleTest)\nforeach(name one "
            "two)\nadd_executable(${name} EXCLUDE_FROM_ALL "
            "${name}.cpp)\ntarget_link_libraries(${name} "
            "GTest::gtest_main)\ngtest_discover_tests(${name} DISCOVERY_TIMEOUT 600)\nendforeach()",
            "CXX"));
        repository.commit(
            {{"one.cpp", "#include <gtest/gtest.h>\nTEST(Sum, A) {}\nTEST(Other, B) {}\n"},
             {"two.cpp", "does not compile"}});
        for (int round = 0; round < 2; ++round) {
            QCOMPARE(outline(repository.run({.filter = "Sum.*"})), "passed: Sum.A=passed");
        }
        repository.commit({{"two.cpp", "#include <gtest/gtest.h>\nTEST(Two, C) {}\n"}});
        QCOMPARE(outline(repository.run()), "passed: Other.B=passed Sum.A=passed Two.C=passed");
    }

    void listsErrorsAndWarningsWithTheirPlaces() {
        const Scratch repository(project("add_executable(t src/t.c)", "C"));
        repository.commit({{"src/t.c", "#warning careful\nint main(void) { return nothing; }\n"}});
        const Run run = repository.run();
        QCOMPARE(outline(run), "error/build-failed:");
        QCOMPARE(run.messages.size(), 2);
        QCOMPARE(run.messages[0].severity, Severity::Warning);
        QCOMPARE(run.messages[1].file, "src/t.c");
        QCOMPARE(run.messages[1].line, 2);
        VERIFY_CONTAINS(runText(run), "src/t.c:2: ");
    }

    void aMultiConfigGeneratorBuildsAndTestsTheChosenConfiguration() {
        const Scratch repository(project("add_executable(t EXCLUDE_FROM_ALL t.c)\nadd_executable(s "
                                         "EXCLUDE_FROM_ALL t.c)\nadd_test(NAME t COMMAND t)",
                                         "C"));
        repository.commit({{"t.c", "int main(void) {\n#ifndef NDEBUG\nreturn 1;\n#endif\n}\n"},
                           {"shakedown.json", R"({"env": {"CMAKE_GENERATOR": "Ninja Multi-Config"},
                               "tests": [{"name": "s", "command": ["${build}/s"]}]})"}});
        QCOMPARE(outline(repository.run()), "failed: s=failed/exit-code t=failed/exit-code");
        QCOMPARE(outline(repository.run({.buildType = "Release"})), "passed: s=passed t=passed");
        QCOMPARE(outline(repository.run({.buildType = "MinSizeRel"})), "error/unknown-build-type:");
    }

    void saysWhyItCannotConfigure() {
        QCOMPARE(outline(Scratch(project({}, "C")).run({.environment = {{"CC", "no-such-cc"}}})),
                 "error/missing-compiler:");
        QCOMPARE(outline(Scratch(project({})).run({.environment = {{"PATH", "/nowhere"}}})),
                 "error/missing-tool:");
        QCOMPARE(outline(Scratch(project("find_package(Absent REQUIRED)")).run()),
                 "error/missing-package:");
        QCOMPARE(outline(Scratch(project("nonsense(")).run()), "error/configure-failed:");
        QCOMPARE(outline(Scratch(Files{{"README", "x"}}).run()), "error/no-build-system:");
    }

    void warnsWhenAssertsAreCompiledOut() {
        const Scratch repository(project("add_executable(t t.c)\nadd_test(NAME t COMMAND t)", "C"));
        repository.commit({{"t.c", "#include <assert.h>\nint main(void) { assert(0); }\n"}});
        QCOMPARE(outline(repository.run()), "failed: t=failed/crash");
        VERIFY_CONTAINS(runText(repository.run({.buildType = "Release"})), "compiles out");
    }

    void whatOneBranchNeededDoesNotChangeAnother() {
        const QString option = "option(TESTS \"\" OFF)\n" + onlyIf("TESTS");
        const Scratch repository(project(option));
        repository.branch("other", project(option + shellTest("always", "true")));
        QCOMPARE(outline(repository.run()), "passed: t=passed");
        QCOMPARE(outline(repository.run({.ref = "other"})), "passed: always=passed");
    }
};

SHAKEDOWN_SUITE(CMakeTest)
#include "cmake_test.moc"

#include "jobs/project.h"
#include "process/programs.h"
#include "support/ctest_oracle.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// In a fresh build folder.
QStringList ctestVerdicts(const Scratch& repository, const QStringList& arguments = {}) {
    const QTemporaryDir build;
    outputOf(build.path(), "cmake", {repository.path()});
    return askCTest(build.path(), arguments);
}

struct Declared {
    QString script;
    QString properties;
};

const QList<Declared> declared{
    {"true"},
    {"exit 3"},
    {"kill -SEGV $$"},
    {"false", "WILL_FAIL ON"},
    {"true", "WILL_FAIL ON"},
    {"kill -ABRT $$", "WILL_FAIL ON"},
    {"echo fine && false", "PASS_REGULAR_EXPRESSION fine"},
    {"echo other", "PASS_REGULAR_EXPRESSION fine"},
    {"echo two", "PASS_REGULAR_EXPRESSION \"one;two\""},
    {"echo fine", "PASS_REGULAR_EXPRESSION fine WILL_FAIL ON"},
    {"echo a && echo b", "PASS_REGULAR_EXPRESSION a.b"},
    {"echo a && echo b", "PASS_REGULAR_EXPRESSION ^b"},
    {"echo end", "PASS_REGULAR_EXPRESSION end$"},
    {"echo aa", "PASS_REGULAR_EXPRESSION a{2}"},
    {"echo 1", R"(PASS_REGULAR_EXPRESSION [=[\d]=])"},
    {"echo x-7", "PASS_REGULAR_EXPRESSION [=[[^0-9][-+][0-9]]=]"},
    {"echo bad >&2", "FAIL_REGULAR_EXPRESSION bad"},
    {"echo bad", "FAIL_REGULAR_EXPRESSION bad WILL_FAIL ON"},
    {"echo skip && false", "SKIP_REGULAR_EXPRESSION skip"},
    {"exit 77", "SKIP_RETURN_CODE 77"},
    {"exit 76", "SKIP_RETURN_CODE 77"},
    {"false", "DISABLED ON"},
    {"sleep 600", "TIMEOUT 0.3"},
    {"true", "REQUIRED_FILES absent"},
    {"true", "REQUIRED_FILES CMakeCache.txt"},
    {"test -f CMakeLists.txt", "WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}"},
    {"test \"$A$B\" = 'x=1 y'", "ENVIRONMENT \"A=x=1;B= y\""},
    {"test \"$A $B $HOME\" = 'p:a-z b '",
     "ENVIRONMENT \"A=a;B=b\" ENVIRONMENT_MODIFICATION "
     "\"A=path_list_prepend:p;A=string_append:-z;B=set:c;B=reset:;HOME=unset:\""},
    {"test -f made", "FIXTURES_REQUIRED good"},
    {"rm made", "FIXTURES_CLEANUP good"},
    {"touch made", "FIXTURES_SETUP good"},
    {"true", "FIXTURES_REQUIRED bad"},
    {"false", "FIXTURES_SETUP bad"},
    {"true", "FIXTURES_CLEANUP bad"},
    {"echo bad && echo bye >/dev/stderr", "FAIL_REGULAR_EXPRESSION bad"},
    {"(sleep 0.3 && echo bad) & true", "FAIL_REGULAR_EXPRESSION bad"},
    {"echo go && sleep 600", "TIMEOUT_AFTER_MATCH \"0.3;go\""},
    {"true", "WORKING_DIRECTORY ${CMAKE_BINARY_DIR}/absent"},
    {"printf ab", "PASS_REGULAR_EXPRESSION ^ab$"},
    {"echo é", "PASS_REGULAR_EXPRESSION ^...$"},
    {"cp /bin/true late", "FIXTURES_SETUP late"}};

} // namespace

class CTestOracleTest : public QObject {
    Q_OBJECT

private slots:
    void everyEntryGetsCTestsVerdict() {
        QString body = "add_test(NAME absent COMMAND no-such-program)\n"
                       "add_test(NAME late COMMAND ${CMAKE_BINARY_DIR}/late)\n"
                       "set_tests_properties(late PROPERTIES FIXTURES_REQUIRED late)\n";
        for (qsizetype i = 0; i < declared.size(); ++i) {
            body += shellTest(QString("t%1").arg(i), declared[i].script, declared[i].properties);
        }
        const Scratch repository(project(body));
        const QStringList expected = ctestVerdicts(repository);
        QCOMPARE(expected.size(), declared.size() + 2);
        QCOMPARE(entryVerdicts(repository.run({.jobs = 4})), expected);
    }

    void resourceGroupsAreLentAsCTestLendsThem() {
        const QString holdsItsGpu = "mkdir $CTEST_RESOURCE_GROUP_0_GPUS && seq 300000 >/dev/null "
                                    "&& rmdir $CTEST_RESOURCE_GROUP_0_GPUS";
        QString body =
            "set(CTEST_RESOURCE_SPEC_FILE ${CMAKE_SOURCE_DIR}/spec.json)\n" +
            shellTest("both", "test $CTEST_RESOURCE_GROUP_COUNT$CTEST_RESOURCE_GROUP_1 = 2gpus",
                      "RESOURCE_GROUPS 2,gpus:2") +
            shellTest("greedy", "true", "RESOURCE_GROUPS gpus:3");
        for (const char* name : {"a", "b", "c", "d"}) {
            body += shellTest(name, holdsItsGpu, "RESOURCE_GROUPS gpus:2");
        }
        const Scratch repository(project(body));
        repository.commit(
            {{"spec.json", "{\"version\": {\"major\": 1, \"minor\": 0}, \"local\": [{\"gpus\": "
                           "[{\"id\": \"0\", \"slots\": 2}, {\"id\": \"1\", \"slots\": 2}]}]}"}});
        const Run run = repository.run({.jobs = 4});
        QCOMPARE(run.totals.passed, 5);
        QCOMPARE(entryVerdicts(run), ctestVerdicts(repository, {"-j4"}));
    }

    // The verdicts are CTest 4's. Before 3.28 it does not know the property.
    void aFixtureMayGenerateTheResourceFile() {
        const Scratch repository(
            project(shellTest("uses", "test $CTEST_RESOURCE_GROUP_0_GPUS = id:seven,slots:1",
                              "RESOURCE_GROUPS gpus:1 FIXTURES_REQUIRED found") +
                    shellTest("greedy", "true", "RESOURCE_GROUPS gpus:2 FIXTURES_REQUIRED found") +
                    "add_test(NAME finds COMMAND cp ${CMAKE_SOURCE_DIR}/spec.json made.json)\n"
                    "set_tests_properties(finds PROPERTIES FIXTURES_SETUP found "
                    "GENERATED_RESOURCE_SPEC_FILE ${CMAKE_BINARY_DIR}/made.json)"));
        repository.commit({{"spec.json", "{\"version\": {\"major\": 1, \"minor\": 0}, \"local\": "
                                         "[{\"gpus\": [{\"id\": \"seven\"}]}]}"}});
        QCOMPARE(entryVerdicts(repository.run()),
                 QStringList({"finds=passed", "greedy=failed", "uses=passed"}));
    }

    void aProgramBehindAnEmulatorOpensIntoCases() {
        const Scratch repository(
            project(QString("add_executable(cases IMPORTED)\nset_target_properties(cases "
                            "PROPERTIES IMPORTED_LOCATION \"%1\")\n"
                            "add_test(NAME t COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "
                            "$<TARGET_FILE:cases> --gtest_filter=Good.*)")
                        .arg(companionProgram("gtest_cases"))));
        const Run run = repository.run(
            {.filter = "Good.First", .defines = {{"CMAKE_CROSSCOMPILING_EMULATOR", "nice;-n;1"}}});
        QCOMPARE(outline(run), "passed: Good.First=passed");
        VERIFY_CONTAINS(shellLine(run.entries["t"].command), "nice -n 1 ");
    }

    void aFilterFindsTheCasesOfAnyFramework() {
        const Scratch repository(
            project("add_executable(unit unit.cpp)\nadd_test(NAME unit COMMAND unit)\n"
                    "add_test(NAME launched COMMAND env $<TARGET_FILE:unit>)\n"
                    "add_test(NAME python COMMAND pytest WORKING_DIRECTORY ${CMAKE_SOURCE_DIR})\n" +
                        shellTest("a_wanted", "true"),
                    "CXX"));
        repository.commit(
            {{"unit.cpp",
              "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n"
              "TEST_CASE(\"wanted\") {}\nTEST_CASE(\"other\") {}"},
             {"test_a.py", "def test_wanted(): pass\ndef test_other(): pass"}});
        QCOMPARE(
            outline(repository.run({.filter = "*wanted"})),
            "passed: a_wanted=passed test_a.py::test_wanted=passed wanted=passed wanted=passed");
    }

    void entriesRunInParallel() {
        // Each waits for the other, so they pass only together.
        const Scratch repository(project(shellTest("a", "touch a && until test -f b\ndo :\ndone") +
                                         shellTest("b", "touch b && until test -f a\ndo :\ndone")));
        QCOMPARE(outline(repository.run({.jobs = 2, .timeout = 60})), "passed: a=passed b=passed");
    }

    void locksAndSerialEntriesNeverOverlap() {
        for (const char* property : {"RESOURCE_LOCK gpu", "RUN_SERIAL ON", "PROCESSORS 3"}) {
            QString body;
            for (const char* name : {"a", "b", "c", "d"}) {
                body +=
                    shellTest(name, "mkdir held && seq 300000 >/dev/null && rmdir held", property);
            }
            QCOMPARE(Scratch(project(body)).run({.jobs = 4}).totals.passed, 4);
        }
    }

    void aFixturesServerLivesUntilTheTestsEnd() {
        const Scratch repository(
            project(shellTest("uses", "kill -0 $(cat pid)", "FIXTURES_REQUIRED s") +
                    shellTest("starts", "sleep 600 & echo $! >pid", "FIXTURES_SETUP s")));
        QCOMPARE(outline(repository.run()), "passed: starts=passed uses=passed");
        QVERIFY(!isAlive(Project(repository.path()).buildFolder(Side::Head, "cpu", {}) + "/pid"));
    }

    void equalNamesInTwoFoldersBothCount() {
        const Scratch repository(project(shellTest("t", "false") + "add_subdirectory(sub)"));
        repository.commit({{"sub/CMakeLists.txt", shellTest("t", "true")}});
        QCOMPARE(outline(repository.run()), "failed: t (2)=passed t=failed/exit-code");
    }
};

SHAKEDOWN_SUITE(CTestOracleTest)
#include "ctest_oracle_test.moc"

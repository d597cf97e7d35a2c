#include "jobs/project.h"
#include "process/programs.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QRegularExpression>

using namespace shakedown;

namespace {

/// ctest's own verdict for each entry, from a fresh build folder.
QMap<QString, QString> askCTest(const Scratch& repository) {
    const QTemporaryDir build;
    outputOf(build.path(), "cmake", {repository.path()});
    const QString output = capture({.program = "ctest", .directory = build.path()}, {}).output;
    QMap<QString, QString> verdicts;
    const QRegularExpression line(R"(Test +#\d+: (\S+) \.+ *(.*))");
    for (const QRegularExpressionMatch& match : line.globalMatch(output)) {
        const QString said = match.captured(2);
        const bool skipped = said.contains("Skipped") || said.contains("Disabled");
        verdicts[match.captured(1)] =
            said.startsWith("Passed") ? "passed" : (skipped ? "skipped" : "failed");
    }
    return verdicts;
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
        const QMap<QString, QString> expected = askCTest(repository);
        QCOMPARE(expected.size(), declared.size() + 2);
        const Run run = repository.run({.jobs = 4});
        for (const auto& [name, verdict] : expected.asKeyValueRange()) {
            QCOMPARE(name + " " + nameOf(testNamed(run, name).status), name + " " + verdict);
        }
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

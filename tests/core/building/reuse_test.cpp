#include "jobs/project.h"
#include "process/files.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

const QString program = "add_executable(t t.c)\ntarget_include_directories(t PRIVATE "
                        "${CMAKE_BINARY_DIR})\nadd_test(NAME t COMMAND t)\n";

QString buildLog(const Run& run) {
    return readFile(runFolder(dataHome(), run.id) + "/build.log");
}

} // namespace

class ReuseTest : public QObject {
    Q_OBJECT

private slots:
    void aChangedSourceRebuildsOnlyItself() {
        const Scratch repository(project(program + "add_library(other other.c)", "C"));
        repository.commit({{"t.c", "int main(void) { return 0; }"}, {"other.c", "int other;"}});
        repository.branch("red", {{"t.c", "int main(void) { return 1; }"}});
        const auto before = repository.state();
        VERIFY_CONTAINS(buildLog(repository.run()), "other.c");
        const Run red = repository.run({.ref = "red"});
        QCOMPARE(outline(red), "failed: t=failed/exit-code");
        QVERIFY(!buildLog(red).contains("other.c"));
        QCOMPARE(outline(repository.run()), "passed: t=passed");
        VERIFY_CONTAINS(buildLog(repository.run({.clean = true})), "other.c");
        QCOMPARE(repository.state(), before);
    }

    void anEarlierProgramNeverStandsInForAFailedBuild() {
        const Scratch repository(project(program, "C"));
        repository.commit({{"t.c", "int main(void) { return 0; }"}});
        QCOMPARE(repository.run().verdict, Verdict::Passed);
        repository.write({{"t.c", "broken"}});
        QCOMPARE(outline(repository.run()), "error/build-failed:");
        QCOMPARE(outline(repository.run()), "error/build-failed:");
    }

    void aHeaderThatIsNoLongerGeneratedIsGone() {
        const Scratch repository(
            project(program + "file(WRITE ${CMAKE_BINARY_DIR}/made.h \"\")", "C"));
        repository.commit({{"t.c", "#include \"made.h\"\nint main(void) { return 0; }"}});
        repository.branch("unmade", project(program, "C"));
        QCOMPARE(repository.run().verdict, Verdict::Passed);
        QCOMPARE(outline(repository.run({.ref = "unmade"})), "error/build-failed:");
    }

    void aValueCachedFromAnUnlistedFileIsReadAgain() {
        const Scratch repository(
            project("file(READ answer.h text)\nset(ANSWER ${text} CACHE STRING "
                    "\"\")\nadd_test(NAME t COMMAND ${ANSWER})"));
        repository.commit({{"answer.h", "true"}});
        QCOMPARE(repository.run().verdict, Verdict::Passed);
        repository.commit({{"answer.h", "false"}});
        QCOMPARE(repository.run().verdict, Verdict::Failed);
    }

    void aNewFileReachesAGlob() {
        const Scratch repository(project(
            "file(GLOB all RELATIVE ${CMAKE_SOURCE_DIR} *.sh)\nforeach(one ${all})\nadd_test(NAME "
            "${one} COMMAND sh ${CMAKE_SOURCE_DIR}/${one})\nendforeach()"));
        repository.commit({{"a.sh", "true"}});
        QCOMPARE(outline(repository.run()), "passed: a.sh=passed");
        repository.write({{"b.sh", "false"}});
        QCOMPARE(outline(repository.run()), "failed: a.sh=passed b.sh=failed/exit-code");
    }

    void aDefineOrVariableOfAnEarlierRunDoesNotLinger() {
        const Scratch repository(
            project("set(SEEN \"$ENV{FIX}\" CACHE STRING \"\")\nif(FIX OR SEEN)\n" +
                    shellTest("t", "true") + "else()\n" + shellTest("t", "false") + "endif()"));
        QCOMPARE(repository.run({.defines = {{"FIX", "ON"}}}).verdict, Verdict::Passed);
        QCOMPARE(repository.run().verdict, Verdict::Failed);
        {
            const ScopedVariable inherited("FIX", "1");
            QCOMPARE(repository.run().verdict, Verdict::Passed);
        }
        QCOMPARE(repository.run().verdict, Verdict::Failed);
    }

    void whatATestLeftInTheBuildFolderIsUndone() {
        const Scratch repository(
            project("file(WRITE ${CMAKE_BINARY_DIR}/data one)\n" +
                    shellTest("adds", "test -f left || { touch left; false; }") +
                    shellTest("edits", "grep -q two data || { echo two >data; false; }")));
        for (const char* test : {"adds", "adds", "edits", "edits"}) {
            QCOMPARE(repository.run({.filter = test}).verdict, Verdict::Failed);
        }
    }

    void anInputThatTheBuildDoesNotDeclareIsStillRead() {
        const Scratch repository(
            project("add_custom_command(OUTPUT copy COMMAND cp ${CMAKE_SOURCE_DIR}/check.sh "
                    "copy)\nadd_custom_target(copies ALL DEPENDS copy)\n" +
                    shellTest("t", "sh copy")));
        repository.commit({{"check.sh", "true"}});
        QCOMPARE(repository.run().verdict, Verdict::Passed);
        repository.commit({{"check.sh", "false"}});
        QCOMPARE(repository.run().verdict, Verdict::Failed);
    }
};

SHAKEDOWN_SUITE(ReuseTest)
#include "reuse_test.moc"

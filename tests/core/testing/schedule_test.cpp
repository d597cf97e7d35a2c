#include "model/verdict.h"
#include "process/programs.h"
#include "support/suite.h"
#include "support/test_stage.h"
#include "testing/batches.h"
#include "testing/entry_verdict.h"
#include "testing/recogniser.h"

using namespace shakedown;

namespace {

std::vector<Entry> eachDoing(const QString& names, const QStringList& steps = {},
                             const EntryRules& rules = {}) {
    std::vector<Entry> entries;
    for (const QString& name : names.split(' ')) {
        entries.push_back({name, child(steps), rules});
    }
    return entries;
}

QString attemptsOf(const Run& run) {
    QString marks;
    for (const Attempt& attempt : run.tests.at(0).attempts) {
        marks += attempt.status == Status::Passed ? '+' : '-';
    }
    return marks;
}

} // namespace

class ScheduleTest : public QObject {
    Q_OBJECT

private slots:
    void oneTestUsesTheGpuAtATime() {
        QCOMPARE(TestStage()
                     .run(eachDoing("a b c d", {"alone", "gpu"}, {.usesGpu = true}), {.jobs = 4})
                     .totals.passed,
                 4);
    }

    void exitCodeMinusOneIsAPlainFailure() {
        // Only Windows gives this code, for `return -1` from main.
        const ProcessEnd end{.how = ProcessEnd::How::Exited, .code = -1};
        QCOMPARE(judgeEntry({}, end, {}).status, Status::Failed);
        QCOMPARE(judgeEntry({.willFail = true}, end, {}).status, Status::Passed);
    }

    void theUserMayAllowMoreOnTheGpu() {
        // Each waits for the other, so they pass only together.
        const std::vector<Entry> entries{
            {"a", child({"write", "a", "", "await", "b"}), {.usesGpu = true}},
            {"b", child({"write", "b", "", "await", "a"}), {.usesGpu = true}}};
        QCOMPARE(outline(TestStage().run(entries, {.jobs = 2, .timeout = 60, .gpuJobs = 2})),
                 "passed: a=passed b=passed");
    }

    void lastFailuresRunFirstAndCanBeChosenByStatus() {
        TestStage stage;
        std::vector<Entry> entries = eachDoing("a b c");
        entries.back().command.arguments = {"exit", "1"};
        QCOMPARE(orderOf(stage.run(entries)), "a b c");
        QCOMPARE(orderOf(stage.run(entries)), "c a b");
        QCOMPARE(orderOf(stage.run(entries, {.lastStatus = Status::Failed})), "c");
        QCOMPARE(outline(stage.run(entries, {.lastStatus = Status::Skipped})),
                 "error/no-matching-tests:");
    }

    void aFilteredPassDoesNotClearAnotherCasesFailure() {
        TestStage stage;
        const Entry unit{"unit", {companionProgram("gtest_cases"), {"--gtest_filter=Mixed.*"}}};
        stage.run({unit});
        QCOMPARE(stage.run({unit}, {.filter = "*Passes"}).verdict, Verdict::Passed);
        QCOMPARE(stage.run({unit}, {.lastStatus = Status::Failed}).totals.failed, 1);
    }

    void anExclusionLeavesOutNoOtherCase() {
        const Entry google{"g",
                           {companionProgram("gtest_cases"), {"--gtest_filter=Named.*:Good.*"}}};
        QCOMPARE(TestStage().run({google}, {.exclusions = {"Good.First"}}).totals.failed, 1);
        const Entry doctest{"d", {companionProgram("doctest_cases"), {"--no-skip"}}};
        const Run run = TestStage().run({doctest}, {.exclusions = {"Fails", "Twin"}});
        QCOMPARE(testNamed(run, "Scenario: indented").status, Status::Passed);
        QCOMPARE(run.verdict, Verdict::Passed);
    }

    void sharedProcessesAreBalancedByPastDurations() {
        std::vector<Entry> entries = discovered({"A.a", "A.b", "A.c", "A.slow"});
        recogniseFrameworks(entries);
        const TestHistory history{{"A.a", {.seconds = 1}},
                                  {"A.b", {.seconds = 1}},
                                  {"A.c", {.seconds = 1}},
                                  {"A.slow", {.seconds = 4}}};
        const std::vector<Batch> batches =
            planBatches(entries, {.jobs = 2, .exact = false}, {}, history);
        QCOMPARE(batches.size(), 2);
        QCOMPARE(batches[0].cases, QStringList("A.slow"));
        QCOMPARE(batches[1].cases, QStringList({"A.a", "A.b", "A.c"}));
    }

    void aSeedRepeatsItsOrder() {
        const auto shuffled = [](int seed) {
            return TestStage().run(eachDoing("a b c d e f"),
                                   {.repetition = {.shuffle = true, .seed = seed}});
        };
        const Run run = shuffled(7);
        QCOMPARE(orderOf(shuffled(7)), orderOf(run));
        QVERIFY(orderOf(shuffled(8)) != orderOf(run));
        VERIFY_CONTAINS(headlineOf(run).detail.toLower(), "shuffled with seed 7");
    }

    void attemptsAreKeptUnderOneTest() {
        TestStage stage;
        const Run run = stage.run(discovered({"Third.RunDiffers"}), {.repetition = {.times = 5}});
        QCOMPARE(outline(run), "failed: Third.RunDiffers=failed/flaky");
        QCOMPARE(attemptsOf(run), "++-++");
        VERIFY_CONTAINS(stage.textOf(run.tests[0].output), "FAILED");
        VERIFY_CONTAINS(stage.textOf(run.tests[0].attempts[3].output), " OK ");
    }

    void repeatingUntilFailureStopsThere() {
        const Run run = TestStage().run(discovered({"Third.RunDiffers"}),
                                        {.repetition = {.times = 50, .untilFailure = true}});
        QCOMPARE(attemptsOf(run), "++-");
    }

    void aPassOnARetryIsFlakyAndNotGreen() {
        const auto retried = [](int retries) {
            return TestStage().run(
                discovered({"Third.RunDiffers"}),
                {.environment = {{"PASS_ONLY_THEN", "1"}}, .repetition = {.retries = retries}});
        };
        const Run run = retried(5);
        QCOMPARE(outline(run), "failed: Third.RunDiffers=failed/flaky");
        QCOMPARE(attemptsOf(run), "--+");
        QCOMPARE(outline(retried(1)), "failed: Third.RunDiffers=failed/assertion");
    }

    void aLabelChoosesEntriesAndTheirFixtures() {
        std::vector<Entry> entries = eachDoing("fast other setup");
        entries[0].labels = {"unit", "fast"};
        entries[0].rules.fixturesRequired << "f";
        entries[2].rules.fixturesSetUp << "f";
        QCOMPARE(orderOf(TestStage().run(entries, {.label = "fa*"})), "setup fast");
    }

    void exclusionsAreCountedAndCannotMakeAGreenOfNothing() {
        std::vector<Entry> entries = eachDoing("download upload", {"exit", "1"});
        entries[1].labels << "network";
        entries.push_back({"unit", {companionProgram("gtest_cases"), {"--gtest_filter=Mixed.*"}}});
        const Run run =
            TestStage().run(entries, {.exclusions = {"down*", "label:network", "Mixed.Fails"}});
        QCOMPARE(outline(run),
                 "passed: Mixed.Fails=skipped/excluded Mixed.Passes=passed "
                 "Mixed.Skips=skipped/requested download=skipped/excluded upload=skipped/excluded");
        VERIFY_CONTAINS(headlineOf(run).detail, "3 are excluded");
        QCOMPARE(TestStage().run(entries, {.exclusions = {"*"}}).verdict, Verdict::Error);
    }
};

SHAKEDOWN_SUITE(ScheduleTest)
#include "schedule_test.moc"

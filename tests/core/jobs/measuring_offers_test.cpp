#include "building/benchmark_switches.h"
#include "jobs/measuring_offers.h"
#include "jobs/project.h"
#include "process/files.h"
#include "process/programs.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "testing/benchmark_entries.h"

using namespace shakedown;

namespace {

QString folderOf(const Run& run) {
    return runFolder(dataHome(), run.id);
}

Files timing(const QString& body, const QStringList& globs) {
    Files files = project(body);
    files["shakedown.json"] = R"({"timed_tests": [")" + globs.join(R"(", ")") + R"("]})";
    return files;
}

Benchmark benchmarkNamed(const Run& run, const QString& name) {
    const auto found = std::ranges::find(run.benchmarks, name, &Benchmark::name);
    return found == run.benchmarks.end() ? Benchmark{.detail = "absent"} : *found;
}

template <typename Named>
QString namesIn(const std::vector<Named>& list) {
    QStringList names;
    std::ranges::transform(list, std::back_inserter(names), &Named::name);
    return names.join(' ');
}

} // namespace

class MeasuringOffersTest : public QObject {
    Q_OBJECT

private slots:
    void tellsSwitchesFromLookAlikes() {
        const auto offered = [](const QString& name, const QString& value = "OFF") {
            const auto found = benchmarkSwitchesIn({.settable = {{name, value, {}, true}}}, {});
            return found.empty() ? QString() : found.front().value;
        };
        for (const char* name :
             {"SPDLOG_BUILD_BENCH", "LEVELDB_BUILD_BENCHMARKS", "SNAPPY_BUILD_BENCHMARKS",
              "SIMDJSON_GOOGLE_BENCHMARKS", "JSON_BuildBenchmarks", "WITH_BENCHMARK_TOOLS",
              "BUILD_PERF_TESTS", "ERROR_SYSTEM_BUILD_PERF_TESTS", "BENCHMARKS"}) {
            QVERIFY2(offered(name) == "ON" && offered(name, "ON").isEmpty(), name);
        }
        for (const char* name :
             {"USE_SYSTEM_BENCHMARK", "MNOS_USE_SYSTEM_BENCHMARK", "USE_EXTERNAL_GOOGLE_BENCHMARK",
              "USE_GOOGLE_BENCHMARK", "BENCHMARK_ENABLE_TESTING", "BENCHMARK_ENABLE_LTO",
              "BENCHMARK_DOWNLOAD_DEPENDENCIES", "BENCHMARK_INSTALL_TOOLS", "INSTALL_BENCHMARKS",
              "NVBench_ENABLE_TESTING", "FETCHCONTENT_UPDATES_DISCONNECTED_BENCHMARK",
              "BUILD_WORKBENCH", "ABSL_BUILD_TESTING", "STUFF_WITHOUT_BENCHMARKS"}) {
            QVERIFY2(offered(name).isEmpty(), name);
        }
        QCOMPARE(offered("STUFF_WITHOUT_BENCHMARKS", "ON"), "OFF");
    }

    void offersOnlyWhatCanWork() {
        Files files = project("option(OWN_BENCH \"Ours\" OFF)\noption(FIXED_BENCH \"\" OFF)\n"
                              "add_subdirectory(third_party/log)\n" +
                              shellTest("prints", "echo 1") + shellTest("silent", "true") +
                              shellTest("fails", "echo 1; false") +
                              shellTest("inverted", "echo 1; false", "WILL_FAIL ON") +
                              shellTest("server", "echo 1", "FIXTURES_SETUP s") +
                              shellTest("client", "echo 1", "FIXTURES_REQUIRED s") +
                              shellTest("worded", "echo 1; false", "PASS_REGULAR_EXPRESSION 1"));
        files["third_party/log/CMakeLists.txt"] = "option(LOG_BUILD_BENCH \"\" OFF)";
        files["shakedown.json"] = R"({"smoke": [{"name": "starts", "command": ["echo", "2"]}]})";
        const Scratch repository(files);
        const Run run = repository.run({.defines = {{"FIXED_BENCH", "OFF"}}});
        const MeasuringOffers offers = offersFor(run, folderOf(run));
        QCOMPARE(namesIn(offers.contents.switches), "OWN_BENCH");
        QCOMPARE(namesIn(offers.sources), "starts prints");
        QVERIFY(!namesIn(offers.tests).contains("fails"));

        // Only running it shows that this one exits with 1, which a benchmark may not.
        Project(repository.path()).trust();
        const NumberSource worded = offersFor(run, folderOf(run)).sources.back();
        QCOMPARE(worded.name + worded.output.file, "worded");
        QCOMPARE(errorCodeOf([&] { runOnce(repository.path(), worded.command, {}); }),
                 "program-failed");
    }

    void addedBenchmarkLeavesAMakeProjectItsTests() {
        const Scratch repository(Files{{"Makefile", "all:\n\techo 7 > n\ntest:\n\tcat n\n"}});
        const Run first = repository.run();
        const MeasuringOffers offers = offersFor(first, folderOf(first));
        const RecipeBenchmark added{
            "n", offers.contents.recipeWordsOf(offers.sources.at(0).command), "^(\\d+)$"};
        Project(repository.path()).saveSettings({.benchmarks = {added}, .system = offers.system});
        const Run run = repository.run({.base = "main"});
        QCOMPARE(outline(run), "passed: make test=passed");
        QCOMPARE(benchmarkNamed(run, "n").head.value_or(0), 7);
    }

    void additionKeepsEarlierSettings() {
        const Recipe own{.buildType = "Debug",
                         .everyTarget = {.defines = {{"A", "1"}}},
                         .benchmarks = {{"old", {"a"}, "(1)"}},
                         .benchmarkRules = {{"old", 0.1}},
                         .timedTests = {"x"}};
        Recipe wanted = own;
        wanted.everyTarget.defines["B"] = "ON";
        wanted.benchmarks.push_back({"new", {"a"}, "(2)"});
        wanted.timedTests << "y";
        QVERIFY(overlaid(own, {.everyTarget = {.defines = {{"B", "ON"}}},
                               .benchmarks = {wanted.benchmarks.back()},
                               .timedTests = {"x", "y"}}) == wanted);
    }

    void timedTestGetsItsPropertiesAndFixtureEachTime() {
        const Scratch repository(timing(
            "file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/sub)\n" +
                shellTest("up", "mkdir sub/db", "FIXTURES_SETUP db") +
                shellTest("query", "test $MODE = fast && mkdir db/used && sleep 0.01",
                          "FIXTURES_REQUIRED db ENVIRONMENT MODE=fast WORKING_DIRECTORY sub") +
                shellTest("down", "rm -r sub/db", "FIXTURES_CLEANUP db") +
                googleTest("cases", "Good.*"),
            {"que*", "Good.Second", "misspelt"}));
        const Run run = repository.run({.base = "main", .measureBudget = 1});
        QCOMPARE(run.benchmarks.size(), 2);
        const Benchmark query = benchmarkNamed(run, "query");
        QVERIFY2(query.headSamples.size() > 1 && query.baseSamples.size() > 1,
                 qPrintable(query.detail));
        QVERIFY(std::ranges::min(query.headSamples) >= 1e7);
        QVERIFY(benchmarkNamed(run, "Good.Second").head.has_value());
        const auto note = std::ranges::find_if(run.notes, [](const Note& one) {
            return one.diagnosis.code == "timed-tests-unmatched";
        });
        QVERIFY(note != run.notes.end());
        QCOMPARE(note->diagnosis.evidence, QStringList("misspelt"));
    }

    void testThatDoesNotPassGivesNoTime() {
        const QString others = shellTest("skips", "exit 77", "SKIP_RETURN_CODE 77") +
                               shellTest("excluded", "true") + googleTest("empty", "None.*");
        const Scratch repository(timing(others + shellTest("breaks", "true"), {"*"}));
        repository.branch("next", project(others + shellTest("breaks", "echo oops",
                                                             "FAIL_REGULAR_EXPRESSION oops")));
        const Run run = repository.run({.ref = "next", .base = "main", .exclusions = {"excluded"}});
        const Benchmark broken = benchmarkNamed(run, "breaks");
        QCOMPARE(broken.verdict, BenchmarkVerdict::Error);
        VERIFY_CONTAINS(broken.detail, "fail expression");
        VERIFY_CONTAINS(outputAt(folderOf(run), broken.output), "\noops");
        for (const char* name : {"breaks", "skips", "excluded", "empty"}) {
            QVERIFY2(!benchmarkNamed(run, name).head, name);
        }
    }

    void refusesTooManyTimedTests() {
        const Scratch repository(
            timing("foreach(i RANGE 200)\nadd_test(t${i} true)\nendforeach()", {"*"}));
        const Run run = repository.run({.base = "main", .filter = "t1"});
        QCOMPARE(run.verdict, Verdict::Failed);
        VERIFY_CONTAINS(benchmarkNamed(run, "timed_tests").detail, "more than 200");
    }

    void benchmarksAmongTestsRunAlone() {
        // Each marks its presence for a while, and a benchmark fails if it ever sees another's.
        const QString plain = "touch on.$$; sleep 0.2; rm on.$$";
        const QString alone = "touch on.$$; sleep 0.1; n=$(ls on.* | wc -l); rm on.$$; test $n = 1";
        const Scratch repository(
            project(shellTest("a", plain) + shellTest("sortBench", alone) + shellTest("b", plain) +
                    shellTest("labelled", alone, "LABELS perf") + shellTest("c", plain) +
                    googleTest("one", "Good.First", "") + googleTest("two", "Good.Second", "") +
                    "set_tests_properties(one two PROPERTIES LABELS benchmark)\n" +
                    googleTest("three", "Mixed.Passes") + googleTest("four", "Crash.Before") +
                    googleTest("five", "Crash.After") + googleTest("six", "Hang.After")));
        const Run run = repository.run({.jobs = 3});
        QVERIFY2(run.verdict == Verdict::Passed, qPrintable(outline(run)));
        const Run oneJob = repository.run({.jobs = 1});
        QCOMPARE(oneJob.sharedEntries, 4);
    }

    void recognisesBenchmarkProgramsByTheirContent() {
        const QTemporaryDir folder;
        const auto built = [&](const QString& name, const QString& source, const QString& flags) {
            writeFile(folder.filePath(name + ".cpp"), source.toUtf8());
            outputOf(folder.path(), "sh", {"-c", QString("c++ %1.cpp -o %1 %2").arg(name, flags)});
            return folder.filePath(name);
        };
        const QString google = built("a",
                                     "#include <benchmark/benchmark.h>\n"
                                     "void f(benchmark::State& s) { for (auto _ : s) {} }\n"
                                     "BENCHMARK(f);\nBENCHMARK_MAIN();",
                                     "-lbenchmark");
        BenchmarkFinder finder;
        const auto finds = [&](const Command& command, Framework framework) {
            return finder.isBenchmark({.name = "t", .command = command, .framework = framework});
        };
        QVERIFY(finds({google}, Framework::ExitCode));
        QVERIFY(finds({"/bin/sh", {"run.sh", google}}, Framework::ExitCode));
        QVERIFY(!finds({google, {"--gtest_filter=A.B"}}, Framework::GoogleTest));
        QVERIFY(!finds({companionProgram("gtest_cases")}, Framework::GoogleTest));
        // A system need not have both versions.
        for (const char* name : {"catch2_cases", "catch2_3_cases"}) {
            const QString program = companionProgram(name);
            QCOMPARE(finds({program}, Framework::Catch2), QFile::exists(program));
            QVERIFY(!finds({program, {"--skip-benchmarks"}}, Framework::Catch2));
        }
        QVERIFY(!soundsLikeBenchmark("workbench") && !soundsLikeBenchmark("Perfect.Hash"));
    }
};

SHAKEDOWN_SUITE(MeasuringOffersTest)
#include "measuring_offers_test.moc"

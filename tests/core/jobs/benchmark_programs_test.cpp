#include "formats/json.h"
#include "jobs/import_job.h"
#include "jobs/project.h"
#include "model/verdict.h"
#include "process/files.h"
#include "process/programs.h"
#include "store/store.h"
#include "support/sampling.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

QString benchmarkOutline(const Run& run) {
    QStringList all;
    for (const Benchmark& one : run.benchmarks) {
        all << one.name + "=" + nameOf(one.verdict) + (one.advisory ? "?" : "");
    }
    all.sort();
    return all.join(", ");
}

/// A target whose program is a fixture that is already built.
QString prebuilt(const QString& name, const QString& fixture) {
    return QString("add_executable(%1 EXCLUDE_FROM_ALL main.c marks.h)\n"
                   "add_custom_command(TARGET %1 POST_BUILD COMMAND ${CMAKE_COMMAND} -E copy "
                   "\"%2/%3\" $<TARGET_FILE:%1>)\n")
        .arg(name, QCoreApplication::applicationDirPath(), fixture);
}

const QByteArray nvbenchStandIn = R"sh(
case "$*" in
--list) printf '# Devices\n\n## [0] `GPU`\n\n# Benchmarks\n\n## [0] `copy` (1 configurations)\n## [1] `7` (1 configurations)\n';;
"--timeout 0.5 --benchmark 0 --json "*) echo '{"meta": {"version": {"nvbench": {}}}, "benchmarks": [
  {"name": "copy", "states": [{"name": "Device=0", "summaries": [{"tag": "nv/cold/time/gpu/mean",
   "data": [{"name": "value", "value": "0.5"}]}]}]}]}' > "$6";;
*) kill -SEGV $$;;
esac)sh";

const QByteArray pythonCases = "import pytest\n"
                               "@pytest.mark.parametrize('text', ['a - b'])\n"
                               "def test_odd(benchmark, text): benchmark(text.split)\n"
                               "def test_wrong(benchmark): assert benchmark(sum, [2, 3]) == 4\n"
                               "def test_raises(benchmark): benchmark(int, 'x')\n"
                               "def test_plain(): assert False\n";

const QByteArray botTable = "test,batch,rate_new,rate_old,diff,mark\n"
                            "vision,64,1001.5,1000,0.15%,unchanged\n"
                            "language,8,430,500,-14.00%,slower\n"
                            "speech,1,20,,,\n";

} // namespace

class BenchmarkProgramsTest : public QObject {
    Q_OBJECT

    QString saved(const QString& name, const QByteArray& content) {
        writeFile(m_files.filePath(name), content);
        return m_files.filePath(name);
    }

    QTemporaryDir m_files;

private slots:
    void pytestFailuresAreNotTimes() {
        const Sampling sampling;
        writeFile(sampling.path() + "/test_a.py", pythonCases);
        const auto readings = sampling.once({.name = "py",
                                             .command = {findProgram("pytest"), {"-x"}},
                                             .format = BenchmarkFormat::PytestBenchmark});
        QCOMPARE(statesOf(readings), "test_a.py::test_odd[a - b], test_a.py::test_raises (failed), "
                                     "test_a.py::test_wrong (failed)");
        VERIFY_CONTAINS(readings.last().problem, "assert 5 == 4");
    }

    void eachNvBenchBenchmarkHasItsOwnProcess() {
        const auto readings = Sampling().once({.name = "gpu",
                                               .command = {"sh", {saved("nv", nvbenchStandIn)}},
                                               .format = BenchmarkFormat::NvBench});
        QCOMPARE(statesOf(readings), "7 (failed), copy");
        QCOMPARE(readings["copy"].value.value(), 5e8);
    }

    void aTestProgramIsMeasuredOnlyIfItIsKnownToRunByItself() {
        const auto measured = [](const QString& more) {
            const Scratch repository(project(prebuilt("checks", "qttest_benchmarks") + more, "C"));
            repository.commit(
                {{"main.c", "int main(void) { return 0; }"}, {"marks.h", "// QTest, QBENCHMARK"}});
            return benchmarkOutline(repository.run({.base = "main"}));
        };
        const QString test = "add_test(NAME t COMMAND checks coarse)\n";
        QCOMPARE(measured(test), "Speed::coarse=unchanged");
        QCOMPARE(measured(test + "set_tests_properties(t PROPERTIES DISABLED ON)\n"), "");
    }

    void oneNumberOfAProgramDoesNotHideItsBenchmarks() {
        const Scratch repository(project(prebuilt("checks", "qttest_benchmarks") +
                                             "add_test(NAME t COMMAND checks coarse)\n",
                                         "C"));
        repository.commit(
            {{"main.c", "int main(void) { return 0; }"},
             {"marks.h", "// QTest, QBENCHMARK"},
             {"shakedown.json",
              R"j({"benchmarks": [{"name": "n", "command": ["${build}/checks", "plain"], "pattern": "(\\d) passed"}]})j"}});
        QCOMPARE(benchmarkOutline(repository.run({.base = "main"})),
                 "Speed::coarse=unchanged, n=unchanged");
    }

    void aFailureInAnImportedFileIsInTheVerdict() {
        const Run run = importBenchmarks({}, {saved("t.csv", "name,rate,errors\na,0,0\nb,1,0")});
        QCOMPARE(benchmarkOutline(run), "a: rate=error, b: rate=measured");
        VERIFY_CONTAINS(headlineOf(run).detail, "1 benchmark failed");
    }

    void aTableInAFileIsComparedRowByRow() {
        const auto script = [](const char* rate) {
            return QString("printf 'model,rate\\na,100\\nb,%1\\n' >> out.csv").arg(rate);
        };
        const Scratch repository(project(shellTest("t", "true")));
        repository.commit({{"bench", script("100")},
                           {"shakedown.json", R"({"benchmarks": [{"command": ["sh", "bench"],
                            "format": "table", "output": "out.csv"}]})"}});
        repository.write({{"bench", script("80")}});
        const Run run = repository.run({.base = "main"});
        QCOMPARE(benchmarkOutline(run), "a=unchanged, b=slower");
        QCOMPARE(run.verdict, Verdict::Failed);
    }

    void singleSamplesOfABotAreInconclusive() {
        const Scratch repository(project(""));
        const Run run =
            Store(dataHome())
                .load(importBenchmarks(repository.path(), {saved("bot.csv", botTable)}).id);
        QCOMPARE(run.verdict, Verdict::Measured);
        QCOMPARE(benchmarkOutline(run), "language=inconclusive, speech=added, vision=inconclusive");
        const Benchmark& language = run.benchmarks.at(1);
        QCOMPARE(language.change.value().estimate, -0.14);
        QCOMPARE(language.better, Better::Higher);
        QCOMPARE(language.evidence, Evidence::SingleSample);
        QCOMPARE(Store(dataHome()).runs(run.request.project).size(), 1);
    }

    void filesAreRepeatedSamplesFromTheHardwareTheyName() {
        const QByteArray report = R"({"machine_info": {"cpu": {"brand_raw": "Fast CPU"}},
            "benchmarks": [{"fullname": "t", "stats": {"median": 2}}]})";
        const QString first = saved("1.json", report);
        const Run run = importBenchmarks({}, {first, first, saved("2.json", report)});
        QCOMPARE(run.benchmarks.at(0).headSamples, (std::vector{2e9, 2e9}));
        QCOMPARE(run.target.value().device, "Fast CPU");
        QCOMPARE(run.notes.at(0).diagnosis.code, "pooled-files");
    }

    void anUnreadableFileIsNamedAndTheOthersStay() {
        const QString good = saved("bot.csv", botTable);
        const QString bad = saved("cut.json", "{\"benchmarks\": [\n{");
        const auto imported = [this](const QStringList& files) {
            return capture({companionProgram("shakedown-cli"),
                            QStringList{"import", "--json"} + files, m_files.path()},
                           {});
        };
        QCOMPARE(imported({good}).end.code, 0);
        const Captured partly = imported({bad, good});
        QCOMPARE(partly.end.code, 2);
        QCOMPARE(member(parseJson(partly.output), "benchmarks").size(), 3);
        VERIFY_CONTAINS(partly.output, "cut.json is cut off at line 2");
        const std::size_t before = Store(dataHome()).runs().size();
        QCOMPARE(imported({bad, m_files.filePath("absent")}).end.code, 2);
        QCOMPARE(Store(dataHome()).runs().size(), before);
    }
};

SHAKEDOWN_SUITE(BenchmarkProgramsTest)
#include "benchmark_programs_test.moc"

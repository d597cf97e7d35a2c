// What a target does to the build.
#include "building/gpu_switches.h"
#include "building/target_build.h"
#include "hardware/devices.h"
#include "jobs/project.h"
#include "model/target_grid.h"
#include "process/files.h"
#include "recipe/recipe_file.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// It passes unless a sanitizer watches. The project overwrites the usual flags.
Files faultyProject() {
    Files files = project(R"(set(CMAKE_C_FLAGS -Wall)
        add_executable(t t.c)
        add_test(NAME heap COMMAND t heap)
        add_test(NAME overflow COMMAND t overflow)
        add_test(NAME fine COMMAND t fine)
        set_tests_properties(heap overflow PROPERTIES PASS_REGULAR_EXPRESSION ".*"))",
                          "C");
    files["t.c"] = R"(#include <stdlib.h>
        int main(int count, char** words) {
            volatile char* block = malloc(9);
            volatile int large = 2147483646;
            if (words[1][0] == 'h') block[7 + count] = 1;
            if (words[1][0] == 'o') large += count;
            free((char*)block);
            return 0;
        })";
    return files;
}

QString factOf(const Run& run, const QString& name) {
    const auto found = std::ranges::find(run.facts, name, &Fact::name);
    return found == run.facts.end() ? QString() : found->value;
}

QStringList noteCodes(const Run& run) {
    QStringList codes;
    for (const Note& note : run.notes) {
        codes << note.diagnosis.code;
    }
    return codes;
}

} // namespace

class TargetsTest : public QObject {
    Q_OBJECT

private slots:
    void theGridShowsWhatFailsOnlyUnderSanitizers() {
        const Scratch repository(faultyProject());
        std::vector<Run> runs;
        for (const RunRequest& request : requestsByTarget({.targets = {"cpu", "asan", "cpu"}})) {
            runs.push_back(repository.run(request));
        }
        const TargetGrid grid = gridOf(runs);
        QCOMPARE(grid.sentence, "Fails on 1 of 2 targets");
        QStringList rows;
        for (const GridRow& row : grid.rows) {
            rows << row.test.name + ": " + row.remark;
        }
        rows.sort();
        QCOMPARE(rows, QStringList(
                           {"fine: ", "heap: Fails only on asan", "overflow: Fails only on asan"}));
        QVERIFY(factOf(repository.run({.target = "asan"}), "Build folder").endsWith("(reused)"));
    }

    void aGridIsGreenOnlyIfEveryTargetPassedOnTheSameCode() {
        const auto runOn = [](const QString& target, Verdict verdict, const QString& commit) {
            return Run{.request = {.target = target, .targets = {"a", "b"}},
                       .head = Revision{.commit = commit},
                       .verdict = verdict};
        };
        const Run first = runOn("a", Verdict::Passed, "1");
        QCOMPARE(gridOf({first, runOn("b", Verdict::Passed, "1")}).verdict, Verdict::Passed);
        QCOMPARE(gridOf({first, runOn("b", Verdict::Passed, "2")}).verdict, Verdict::Error);
        QCOMPARE(gridOf({first, runOn("b", Verdict::Error, "1")}).verdict, Verdict::Error);
        QCOMPARE(gridOf({first}).verdict, Verdict::Cancelled);
    }

    void mesonGetsSanitizersAndMakeIsRefused() {
        const QString source = faultyProject()["t.c"];
        const Scratch meson(
            Files{{"t.c", source},
                  {"meson.build", "project('p', 'c', default_options: ['c_args=-DX'])\n"
                                  "test('heap', executable('t', 't.c'), args: 'h')"}});
        QCOMPARE(meson.run({.target = "asan"}).totals.failed, 1);
        const Scratch make(Files{{"Makefile", "test:\n\ttrue\n"}});
        QCOMPARE(outline(make.run({.target = "asan"})), "error/unsupported-target:");
    }

    void aSanitizerThatTheProjectDropsIsRefused() {
        Files files = faultyProject();
        files["CMakeLists.txt"] += "set_target_properties(t PROPERTIES COMPILE_OPTIONS -Wall)";
        const Scratch repository(files);
        QCOMPARE(outline(repository.run({.target = "asan"})), "error/unsupported-target:");
        repository.write(
            {{"CMakeLists.txt", files["CMakeLists.txt"].remove("set(CMAKE_C_FLAGS -Wall)")}});
        QCOMPARE(repository.run({.target = "asan"}).totals.failed, 2);
    }

    void aPresetKeepsItsIncludeButNotItsCompiler() {
        Files files = project("add_test(NAME t COMMAND ${PROGRAM})", "C");
        files["first.cmake"] = "set(PROGRAM true)";
        files["tools.cmake"] = "set(CMAKE_C_COMPILER c99)";
        files["CMakePresets.json"] = R"({"version": 3, "configurePresets": [{"name": "d",
            "toolchainFile": "tools.cmake",
            "cacheVariables": {"CMAKE_PROJECT_INCLUDE_BEFORE": "${sourceDir}/first.cmake"}}]})";
        const Scratch repository(files);
        QCOMPARE(outline(repository.run({.target = "asan"})), "passed: t=passed");
        QCOMPARE(outline(repository.run({.toolchain = "gcc"})), "error/unsupported-target:");
    }

    void aMakefilesOwnCompilerGivesWayAndAComparisonKeepsTheTargetsType() {
        const Scratch make(Files{{"Makefile", "CC = cc\ntest:\n\ttest $(CC) = gcc\n"}});
        QCOMPARE(make.run({.toolchain = "gcc"}).verdict, Verdict::Passed);
        const Scratch repository(project(shellTest("t", "true")));
        repository.commit({{"shakedown.json", R"({"targets": {"cpu": {"type": "Debug"}}})"}});
        QCOMPARE(factOf(repository.run({.base = "main"}), buildTypeFact), "Debug");
    }

    void aCpuLevelReachesTheCompilerUnlessTheProjectOverridesIt() {
        if (!reaches(findTarget("cpu", {}).architecture, CpuLevel::V2)) {
            QSKIP("This is no x86-64-v2 CPU");
        }
        Files files = project("add_executable(t t.c)\ntarget_compile_options(t PRIVATE ${OWN})\n"
                              "add_test(NAME sse4 COMMAND t)",
                              "C");
        files["t.c"] = "int main(void) {\n#ifdef __SSE4_2__\nreturn 0;\n#endif\nreturn 1; }";
        files["shakedown.json"] = R"({"targets": {"v2": {"device": "cpu", "cpu": "x86-64-v2"}}})";
        const Scratch repository(files);
        QCOMPARE(repository.run({.target = "v2"}).verdict, Verdict::Passed);
        QCOMPARE(repository.run({.target = "cpu-native"}).verdict, Verdict::Passed);
        QCOMPARE(repository.run({.target = "cpu-generic"}).verdict, Verdict::Failed);
        for (const char* own : {"-march=native", "-msse4.2"}) {
            QCOMPARE(
                noteCodes(repository.run({.target = "cpu-generic", .defines = {{"OWN", own}}})),
                QStringList("cpu-level-overridden"));
        }
    }

    void aLevelThatTheCpuLacksIsRefused() {
        const auto codeFor = [](const QString& architecture, CpuLevel level) {
            BuildSettings settings;
            const Target cpu{.architecture = architecture};
            return errorCodeOf([&] { buildForTarget(settings, cpu, {.cpu = level}, cpu, false); });
        };
        QCOMPARE(codeFor("x86-64-v3", CpuLevel::V3), "");
        QCOMPARE(codeFor("x86-64-v3", CpuLevel::V4), "cpu-level-unavailable");
        QCOMPARE(codeFor("x86-64", CpuLevel::V2), "cpu-level-unavailable");
        QCOMPARE(codeFor("aarch64", CpuLevel::V2), "cpu-level-unavailable");
    }

    void aGpuGivesItsArchitectureAndIsPinned() {
        const Scratch repository(project(shellTest(
            "t",
            R"(echo "$CUDA_VISIBLE_DEVICES|$HIP_VISIBLE_DEVICES|$TORCH_CUDA_ARCH_LIST" | grep -x "$WANT")")));
        const auto runOn = [&](const QString& target, const Variables& more, const Variables& own) {
            const QString api = target.section(':', 0, 0);
            Variables environment = overlaid(standInDriver(), more);
            environment["LD_LIBRARY_PATH"].replace("cuda-", api + "-");
            return repository.run({.target = target, .defines = own, .environment = environment});
        };
        const Variables second{{"WANT", "GPU-a1a1.*||9.0"}};
        const Run cuda = runOn("cuda:1", second, {});
        QCOMPARE(outline(cuda), "passed: t=passed");
        QCOMPARE(factOf(cuda, "Defines"), "CMAKE_CUDA_ARCHITECTURES=90");
        QCOMPARE(factOf(runOn("cuda:1", second, {{"CMAKE_CUDA_ARCHITECTURES", "all"}}), "Defines"),
                 "CMAKE_CUDA_ARCHITECTURES=all");
        VERIFY_CONTAINS(factOf(runOn("hip:0", {{"WANT", "|0|"}}, {}), "Defines"),
                        "CMAKE_HIP_ARCHITECTURES=gfx1100");
        QCOMPARE(outline(runOn("hip:0", {{"HIP_VISIBLE_DEVICES", "1"}, {"WANT", "|1|"}}, {})),
                 "passed: t=passed");
    }

    void theProjectsGpuSwitchIsFoundAndCheckedByConfiguring() {
        const Scratch repository(project(
            "option(USE_OPENCL \"An old back end\" OFF)\noption(MYLIB_OPENCL \"Use OpenCL\" OFF)\n"
            "option(MYLIB_OPENCL_PROFILING \"\" OFF)\noption(MYLIB_VULKAN \"\" OFF)\n"
            "if(USE_OPENCL OR MYLIB_VULKAN)\nmessage(FATAL_ERROR \"No SDK here\")\nendif()\n"
            "if(MYLIB_OPENCL)\n" +
            gpuTest("gpu", "opencl", "work") + "endif()\n" + shellTest("host", "true")));
        const Run found = repository.run({.target = "opencl"});
        QCOMPARE(outline(found), "passed: gpu=passed host=passed");
        QCOMPARE(factOf(found, "Defines"), "MYLIB_OPENCL=ON");
        const Run again = repository.run({.base = "main", .target = "opencl"});
        QCOMPARE(again.verdict, Verdict::Passed);

        const Run refused = repository.run({.target = "vulkan"});
        QCOMPARE(outline(refused), "error/gpu-not-exercised: host=passed");
        VERIFY_CONTAINS(refused.notes.at(0).diagnosis.evidence.join(' '), "No SDK here");
        QCOMPARE(
            outline(repository.run({.target = "opencl", .defines = {{"MYLIB_OPENCL", "OFF"}}})),
            "error/gpu-not-exercised: host=passed");
    }

    void aSwitchIsKnownByItsName() {
        for (const char* name : {"WITH_CUDA", "GGML_CUDA", "CUDA", "onnxruntime_USE_CUDA",
                                 "DISABLE_CUDA", "BUILD_CUDA_BACKEND"}) {
            QVERIFY2(isSwitchFor(Api::Cuda, name), name);
        }
        for (const char* name : {"GGML_CUDA_FA", "BUILD_TESTS_CUDA", "BARRACUDA", "WITH_HIP"}) {
            QVERIFY2(!isSwitchFor(Api::Cuda, name), name);
        }
        QVERIFY(!isSwitchFor(Api::Hip, "ENABLE_OWNERSHIP"));
    }

    void aSavedTargetSetsCompilerTypeDefinesAndLibraries() {
        const QTemporaryDir libraries;
        const Scratch repository(project(
            R"(add_test(NAME t COMMAND sh -c
                   "echo ${CMAKE_BUILD_TYPE} ${A} ${B} $V $LD_LIBRARY_PATH; false"))",
            "C"));
        const QString recipe = R"({"targets": {"cpu": {"defines": {"A": "a"}, "type": "Release"},
            "mine": {"device": "cpu", "toolchain": "gcc", "type": "Debug", "defines": {"B": "b"},
                     "env": {"V": "v"}, "library_folders": ["%1", "${build}/lib"]}}})";
        const Recipe settings = parseRecipe(recipe.arg(libraries.path()).toUtf8(), "settings");
        Project(repository.path()).saveSettings(settings);
        QVERIFY(Project(repository.path()).settings() == settings);
        const Run run = repository.run({.target = "Mine"});
        QCOMPARE(run.target.value().id, "mine");
        VERIFY_CONTAINS(factOf(run, "Toolchain"), "gcc");
        VERIFY_CONTAINS(readFile(runFolder(dataHome(), run.id) + "/" + run.tests.at(0).output.file),
                        "Debug a b v " + libraries.path() + ":" + run.workspace +
                            "-mine-debug/lib");
        QVERIFY(QDir(libraries.path()).removeRecursively());
        QCOMPARE(outline(repository.run({.target = "mine"})), "error/missing-folder:");
        QCOMPARE(outline(repository.run({.target = "yours"})), "error/unknown-target:");
    }

    void aWrongTargetIsRefusedByName_data() {
        QTest::addColumn<QString>("complaint");
        QTest::newRow(R"("cdua": {})") << "not a kind of target";
        QTest::newRow(R"("cuda": {"device": "cpu"})") << "cannot choose a device";
        QTest::newRow(R"("../x": {"device": "cpu"})") << "not a name";
        QTest::newRow(R"("x": {"device": "gpu"})") << "not a device";
        QTest::newRow(R"("cpu": {"sanitizers": ["address", "thread"]})") << "cannot have both";
        QTest::newRow(R"("cpu": {"launcher": {"kind": "docker"}})") << "image";
        QTest::newRow(R"("cpu": {"launcher": {"arguments": ["valgrind"]}})") << "kind";
    }

    void aWrongTargetIsRefusedByName() {
        QFETCH(const QString, complaint);
        QString said;
        try {
            parseRecipe(R"({"targets": {)" + QByteArray(QTest::currentDataTag()) + "}}", "f");
        } catch (const Error& error) {
            said = error.what();
        }
        QVERIFY2(said.contains(complaint), qPrintable(said));
    }
};

SHAKEDOWN_SUITE(TargetsTest)
#include "targets_test.moc"

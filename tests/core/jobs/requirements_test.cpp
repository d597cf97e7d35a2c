#include "environment/doctor.h"
#include "jobs/setup_job.h"
#include "process/files.h"
#include "support/packages.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

Files requiring(const QByteArray& recipe, const QString& test = "true") {
    Files files = project(shellTest("t", test));
    files["shakedown.json"] = recipe;
    return files;
}

RequirementCheck checkNamed(const Scratch& repository, const QString& name,
                            RunRequest request = {}) {
    request.project = repository.path();
    const std::vector<RequirementCheck> checks = diagnoseSetup(request, {}).requirements;
    const auto found = std::ranges::find(checks, name, &RequirementCheck::name);
    return found == checks.end() ? RequirementCheck{.found = "not checked"} : *found;
}

RequirementCheck cudaCheck(const QString& sdk, const QString& driver, const QString& architecture,
                           const QString& root) {
    const Target target{
        .api = Api::Cuda, .device = "A GPU", .architecture = architecture, .runtime = driver};
    Doctor doctor({target, {{sdk, root}}}, {});
    const Requirement need{NeedKind::Sdk, sdk};
    return *doctor.check(need, doctor.withTools({}, {need}));
}

} // namespace

class RequirementsTest : public QObject {
    Q_OBJECT

private slots:
    void aGapStopsTheRunBeforeAnythingIsFetched() {
        HttpServer server;
        const Scratch repository(requiring(
            R"({"requires": [{"tool": "no-such-tool"}, {"tool": "cmake", "version": "<3"}],
            "dependencies": {"big": {"choices": {"prebuilt": {"url": ")" +
            server.url("/big").toEncoded() + R"("}}}}})"));
        const QMap<QString, QString> before = repository.state();
        const Run run = repository.run();
        QCOMPARE(codeOfError(run), "missing-tool");
        QCOMPARE(run.error->evidence.first(), "no-such-tool: not found");
        VERIFY_CONTAINS(run.error->evidence.last(), "; needs <3");
        QVERIFY(checkNamed(repository, "CMake").blocks);
        QCOMPARE(server.requestCount(), 0);
        QCOMPARE(repository.state(), before);
    }

    void whatIsOptionalUncertainOrForAnotherTargetDoesNot() {
        const Scratch repository(
            requiring(R"({"requires": [{"tool": "no-such-tool", "optional": true},
            {"header": "none.h", "when": {"api": "opencl"}}, {"disk_gb": 999999}, {"memory_gb": 0.1},
            {"sdk": "visual-studio"}, {"msys2": "patch"}]})"));
        const Run run = repository.run();
        QCOMPARE(outline(run), "passed: t=passed");
        QCOMPARE(run.notes.size(), 1U);
        VERIFY_CONTAINS(run.notes[0].diagnosis.summary, "Free disk space");
        QCOMPARE(checkNamed(repository, "Visual Studio").found, "not checked");
        QCOMPARE(codeOfError(repository.run({.target = "opencl"})), "missing-requirement");
    }

    void eachTargetHasItsOwnVersionAndThePathIsLeftAlone() {
        const QString folder = newFolder();
        writeTool(folder + "/old/bin/gen", "gen 1.2.0");
        writeTool(folder + "/new/gen", "gen version 2.0.1 (x86_64)");
        const QByteArray path = qgetenv("PATH");
        const Scratch repository(requiring(
            jsonText({{"requires", {{{"tool", "gen"}}}},
                      {"tools", {{"gen", folder + "/old"}}},
                      {"targets",
                       {{"next", {{"device", "cpu"}, {"tools", {{"gen", folder + "/new"}}}}}}}}),
            "gen | grep 2.0.1"));
        QCOMPARE(outline(repository.run()), "failed: t=failed/exit-code");
        QCOMPARE(outline(repository.run({.target = "next"})), "passed: t=passed");
        QCOMPARE(qgetenv("PATH"), path);
        removePath(folder + "/new");
        const ScopedVariable other("PATH", folder + "/old/bin:" + path);
        QCOMPARE(codeOfError(repository.run({.target = "next"})), "missing-tool");
        QCOMPARE(checkNamed(repository, "gen", {.target = "next"}).copies.at(0).version, "1.2.0");
    }

    void aChosenFolderNeverGivesWay() {
        const QString folder = newFolder();
        for (const char* path : {"/a/aa", "/b/aa", "/b/bb"}) {
            writeTool(folder + path, "1.0");
        }
        const Scratch repository(
            requiring(jsonText({{"tools", {{"aa", folder + "/a"}, {"bb", folder + "/b"}}}})));
        VERIFY_CONTAINS(repository.run().error.value().evidence.first(), "/b/aa hides the copy");
        repository.write({{"shakedown.json", jsonText({{"tools", {{"sh", folder + "/gone"}}}})}});
        QCOMPARE(codeOfError(repository.run()), "missing-tool");
    }

    void aBazelversionDoesNotStopABuildThatUsesNoBazel() {
        const QString folder = newFolder();
        writeTool(folder + "/check", "fine");
        const Scratch repository(Files{
            {".bazelversion", "7.0.0"},
            {"shakedown.json", jsonText({{"env", {{"PATH", folder}}},
                                         {"tests", {{{"name", "t"}, {"command", {"check"}}}}}})}});
        QCOMPARE(outline(repository.run()), "passed: t=passed");
    }

    void condaInstallsTheExactVersionBesideAnother() {
        NEEDS_PROGRAM("micromamba")
        CondaChannel channel;
        for (const QString& version : QStringList{"0.26.1", "0.27.0"}) {
            channel.add(
                "bazel", version,
                {{"bin/bazel", "#!/bin/sh\ntest $1 = --batch && echo Build label: " + version}});
        }
        const Scratch repository(
            requiring(R"({"requires": [{"tool": "bazel", "version": "0.26.1"}]})",
                      "bazel --batch | grep 0.26.1"));
        const RequirementCheck gap = checkNamed(repository, "Bazel");
        QCOMPARE(gap.installs.size(), 1); // apt has another version.
        VERIFY_CONTAINS(commandsText(gap.installs[0]), "'bazel==0.26.1.*'");
        performInstalls(gap.installs, {}, [](const Progress&) {});
        QCOMPARE(outline(repository.run()), "passed: t=passed");
        repository.write(
            {{"shakedown.json", R"({"requires": [{"tool": "bazel", "version": "0.99"}]})"}});
        const QList<Install> hopeless = checkNamed(repository, "Bazel").installs;
        QCOMPARE(errorCodeOf([&] { performInstalls(hopeless, {}, [](const Progress&) {}); }),
                 "install-failed");
        QVERIFY(!QFile::exists(hopeless[0].folder));
    }

    void aptIsOfferedForAPackageThatItHas() {
        NEEDS_PROGRAM("apt-get")
        const Scratch repository(requiring(
            R"({"requires": [{"header": "none.h", "install": {"apt": "libgtest-dev"}}]})"));
        QVERIFY(commandsText(checkNamed(repository, "Header none.h").installs.value(0))
                    .endsWith("apt-get install --yes --no-remove libgtest-dev"));
    }

    void aRequiredCompilerIsChosen() {
        Files files =
            project("if(NOT CMAKE_C_COMPILER_ID STREQUAL Clang)\nmessage(FATAL_ERROR)\nendif()\n" +
                        shellTest("t", "true"),
                    "C");
        files["shakedown.json"] = R"({"requires": [{"compiler": "clang", "version": ">=10"}]})";
        const Scratch repository(files);
        QCOMPARE(outline(repository.run()), "passed: t=passed");
        QCOMPARE(codeOfError(repository.run({.toolchain = "gcc"})), "missing-requirement");
    }

    void theToolkitAndCudnnAreHeldAgainstTheDriverAndTheDevice() {
        const QString root = newFolder();
        writeTool(root + "/bin/nvcc",
                  "Cuda compilation tools, release 13.0, V13.0.88\nsm_75\nsm_90");
        QCOMPARE(cudaCheck("cuda", "CUDA 13.0", "sm_90", root).status, Status::Passed);
        QCOMPARE(cudaCheck("cuda", "CUDA 12.4", "sm_90", root).found,
                 "13.0.88, but the driver has CUDA 12.4");
        QCOMPARE(cudaCheck("cuda", "CUDA 13.0", "sm_61", root).found,
                 "13.0.88, which cannot compile for sm_61");
        writeFile(root + "/include/cudnn_version.h",
                  "#define CUDNN_MAJOR 9\n#define CUDNN_MINOR 10\n#define CUDNN_PATCHLEVEL 2\n");
        writeFile(root + "/lib/libcudnn_adv.so.9", "libcublasLt.so.12");
        QCOMPARE(cudaCheck("cudnn", "CUDA 13.0", "sm_90", root).detail(), "9.10.2 in " + root);
        QVERIFY(cudaCheck("cudnn", "CUDA 11.8", "sm_90", root).blocks);
    }

    void aRustToolchainIsLookedUpAndNotFetched() {
        const QString folder = newFolder();
        writeTool(folder + "/rustup", "nightly-2024-05-01-x86_64-unknown-linux-gnu\n1.70.0-x86_64-"
                                      "unknown-linux-gnu (default)");
        const auto checkOf = [&folder](const QString& channel) {
            return *Doctor({}, {}).check({.kind = NeedKind::Sdk,
                                          .name = "rust",
                                          .version = channel,
                                          .origin = "rust-toolchain"},
                                         {{"PATH", folder}});
        };
        QCOMPARE(checkOf("1.70.0").status, Status::Passed);
        QCOMPARE(checkOf("nightly-2024-05-01").status, Status::Passed);
        QVERIFY(commandsText(checkOf("nightly").installs.value(0))
                    .endsWith("toolchain install nightly"));
    }

    void developerModeIsAskedOfWindowsFromInsideWsl() {
        const QString folder = newFolder();
        const auto checkWith = [&folder](const QString& distribution) {
            return Doctor({}, {}).check({NeedKind::Setting, "developer-mode"},
                                        {{"PATH", folder}, {"WSL_DISTRO_NAME", distribution}});
        };
        QVERIFY(!checkWith(""));
        QCOMPARE(checkWith("Ubuntu")->status, Status::Skipped);
        writeTool(folder + "/reg.exe",
                  "    AllowDevelopmentWithoutDevLicense    REG_DWORD    0x0\r");
        QVERIFY(checkWith("Ubuntu")->blocks);
        writeTool(folder + "/reg.exe",
                  "    AllowDevelopmentWithoutDevLicense    REG_DWORD    0x1\r");
        QCOMPARE(checkWith("Ubuntu")->status, Status::Passed);
    }

    void settingsTravelAsAFileWithoutThisMachinesTools() {
        const Scratch mine(requiring("{}"));
        const Scratch theirs(requiring("{}"));
        Project(mine.path())
            .saveSettings({.everyTarget = {.exclusions = {"slow"}, .tools = {{"cmake", "/mine"}}},
                           .requirements = {{.name = "no-such-tool"}}});
        const QString file = newFolder() + "/team.json";
        writeFile(file, sharedSettingsText(Project(mine.path())));
        QVERIFY(!readFile(file).contains("/mine"));
        importSettings(Project(theirs.path()), file);
        importSettings(Project(theirs.path()), file);
        QCOMPARE(sharedSettingsText(Project(theirs.path())), readFile(file));
        QVERIFY(checkNamed(theirs, "no-such-tool").blocks);
    }
};

SHAKEDOWN_SUITE(RequirementsTest)
#include "requirements_test.moc"

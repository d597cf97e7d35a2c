// Wine and a prefix run for real. Scripts stand in for Docker and compute-sanitizer.
#include "environment/launchers.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

QString withLauncher(const QString& launcher) {
    return QString(R"({"targets": {"cpu": {"env": {"V": "a b"}, "launcher": %1}}})").arg(launcher);
}

/// The PATH on which `name` is this script.
Variables installed(const QTemporaryDir& folder, const QString& name, const QByteArray& script) {
    writeFile(folder.filePath(name), "#!/bin/sh\n" + script);
    QFile::setPermissions(folder.filePath(name), QFile::ReadOwner | QFile::ExeOwner);
    return {{"PATH", folder.path() + ":" + qEnvironmentVariable("PATH")}};
}

} // namespace

class LaunchersTest : public QObject {
    Q_OBJECT

private slots:
    void wineRunsWhatMinGwBuilds() {
        if (findProgram("wine").isEmpty() || findProgram("x86_64-w64-mingw32-g++").isEmpty()) {
            QSKIP("This needs Wine and MinGW");
        }
        Files files = project(R"(add_executable(t t.cpp)
            add_test(NAME portable COMMAND t)
            add_test(NAME longHas64Bits COMMAND $<TARGET_FILE:t> 8)
            add_test(NAME crashes COMMAND t 0)
            set_tests_properties(crashes PROPERTIES WILL_FAIL ON)
            add_test(NAME relative COMMAND ./t 4)
            add_test(NAME script COMMAND ${CMAKE_COMMAND} -E true))",
                              "CXX");
        files["t.cpp"] = R"(#include <string>
            #include <thread>
            int main(int count, char** words) {
                std::thread([] {}).join();
                return count > 1 && *(std::stoi(words[1]) ? words[1] : (char*)8) != '0' + sizeof(long);
            })";
        const Run run = Scratch(files).run({.target = "wine", .jobs = 2});
        QVERIFY2(!run.error, qPrintable(run.error.value_or(Diagnosis()).evidence.join('\n')));
        QCOMPARE(outline(run), "failed: crashes=failed/crash longHas64Bits=failed/exit-code "
                               "portable=passed relative=passed script=passed");
        VERIFY_CONTAINS(shellLine(run.entries["longHas64Bits"].command), "/wine ");
    }

    void aHalfMadeWinePrefixIsMadeAnew() {
        if (findProgram("wine").isEmpty()) {
            QSKIP("This needs Wine");
        }
        const QTemporaryDir folder;
        // Its first wineboot leaves a prefix in which nothing runs.
        const Variables path = installed(folder, "wine", R"(test -e "$WINEPREFIX/broken" && exit 1
            mkdir "$0.ran" && touch "$WINEPREFIX/broken" && exit 1
            PATH=${PATH#*:} exec wine "$@")");
        const Variables wine = wineEnvironment(folder.path());
        const QString prefix = wine["WINEPREFIX"];
        const auto start = [&] {
            return errorCodeOf([&] {
                const LauncherSession session(readyLauncher({LauncherKind::Wine}, {}, {}, path),
                                              overlaid(path, wine),
                                              Transcript(folder.path(), "log", {}));
            });
        };
        QCOMPARE(start(), "");
        writeFile(prefix + "/broken", {});
        QCOMPARE(start(), "launcher-failed");
        QVERIFY(QFile::exists(prefix + "/broken"));
    }

    void wineWithNativeProgramsIsRefused() {
        if (findProgram("wine").isEmpty()) {
            QSKIP("This needs Wine");
        }
        const Scratch repository(project(shellTest("t", "true sys.executable")));
        repository.commit({{"shakedown.json", withLauncher(R"({"kind": "wine"})")}});
        QCOMPARE(outline(repository.run()), "error/unsupported-target:");
    }

    void aPrefixWrapsTestsAndTheirCases() {
        const Scratch repository(
            project(shellTest("t", "test \"$IN\" = 'the prefix'") + googleTest("unit", "Crash.*")));
        repository.commit({{"shakedown.json", withLauncher(R"({"kind": "prefix",
            "arguments": ["env", "IN=the prefix"]})")}});
        QCOMPARE(outline(repository.run()),
                 "failed: Crash.After=passed Crash.Before=passed Crash.Here=failed/crash t=passed");
    }

    void aLauncherThatHidesFailuresOrIsAbsentIsRefused() {
        const Scratch repository(project(shellTest("t", "false")));
        const auto runUnder = [&](const QString& program) {
            repository.write(
                {{"shakedown.json",
                  withLauncher(R"({"kind": "prefix", "arguments": [")" + program + R"("]})")}});
            return outline(repository.run());
        };
        QCOMPARE(runUnder("echo"), "error/launcher-failed:");
        QCOMPARE(runUnder("no-such-launcher"), "error/missing-tool:");
    }

    void aContainerGetsTheFolderAndVariables() {
        const QTemporaryDir tools;
        const Variables path = installed(tools, "docker", R"(cd /
            [ "$1" = ps ] && exec echo left-behind
            [ "$1" = rm ] && exec touch "$0.$3"
            while [ "$1" != my/image ]; do [ "$1" = --workdir ] && cd "$2"; shift; done
            shift; exec env -i PATH=/usr/bin:/bin INSIDE=1 "$@")");
        const Scratch repository(
            project(shellTest("t", R"(test "$V$INSIDE" = "a b1" && test -e CTestTestfile.cmake)") +
                    shellTest("segv", "exit 139", "WILL_FAIL ON")));
        repository.commit({{"shakedown.json", withLauncher(R"({"kind": "docker",
            "image": "my/image", "arguments": ["--network", "none"]})")}});
        const Run run = repository.run({.environment = path});
        QCOMPARE(outline(run), "failed: segv=failed/crash t=passed");
        VERIFY_CONTAINS(shellLine(run.entries["t"].command), "--network none --workdir");
        QVERIFY(QFile::exists(tools.filePath("docker.left-behind")));
        const QTemporaryDir broken;
        QCOMPARE(outline(repository.run({.environment = installed(broken, "docker", "exit 125")})),
                 "error/launcher-failed:");
    }

    void theGpuIsPassedThroughAndErrorsFail() {
        const QTemporaryDir tools;
        const auto argumentsOf = [&tools](LauncherKind kind) {
            return readyLauncher({kind, "image"}, {.api = Api::Cuda}, {tools.path()},
                                 installed(tools, nameOf(kind), {}))
                .arguments.join(' ');
        };
        VERIFY_CONTAINS(argumentsOf(LauncherKind::Docker), "--gpus all");
        VERIFY_CONTAINS(argumentsOf(LauncherKind::Podman), "--device nvidia.com/gpu=all");
        VERIFY_CONTAINS(argumentsOf(LauncherKind::ComputeSanitizer), "--error-exitcode");
    }

    void windowsPathsBecomeWslsOwn() {
        QCOMPARE(withLinuxPaths(R"(C:\my dir\t)"), "/mnt/c/my dir/t");
        QCOMPARE(withLinuxPaths("--out=D:/a/b.xml"), "--out=/mnt/d/a/b.xml");
        QCOMPARE(withLinuxPaths("https://x/a:/b"), "https://x/a:/b");
    }
};

SHAKEDOWN_SUITE(LaunchersTest)
#include "launchers_test.moc"

#include "environment/doctor.h"
#include "formats/json.h"
#include "model/environment.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QSettings>
#include <QTemporaryDir>

using namespace shakedown;

namespace {

/// Stands in for a machine's disk: vswhere and vcvars are scripts, and compilers empty files.
class WindowsMachine {
public:
    void add(const QString& path, const QByteArray& content = {}) const {
        writeFile(m_root.filePath(path), content);
    }

    void addVisualStudios(const QByteArray& vcvars) const {
        Json instances = Json::array();
        for (const char* version : {"17.9.1", "16.11.2"}) {
            const QString folder = QString("VS é (%1)").arg(version);
            instances.push_back(
                {{"displayName", "Visual Studio Community"},
                 {"installationVersion", version},
                 {"installationPath", QDir::toNativeSeparators(m_root.filePath(folder))}});
            add(folder + "/VC/Auxiliary/Build/vcvars64.bat", vcvars);
            add(folder + "/VC/Auxiliary/Build/cl.exe");
        }
        const QString installer = "x86/Microsoft Visual Studio/Installer/";
        add(installer + "found.json", jsonText(instances));
        add(installer + "vswhere.cmd", "@type \"%~dp0found.json\"\r\n");
    }

    [[nodiscard]] Variables environment(const Variables& more = {}) const {
        return overlaidEnvironment({{"ProgramFiles(x86)", m_root.filePath("x86")},
                                    {"ProgramFiles", m_root.filePath("x64")},
                                    {"ProgramData", m_root.path()},
                                    {"SystemDrive", m_root.path()},
                                    {"Path", "C:\\mine"},
                                    {"CC", ""},
                                    {"CXX", ""},
                                    {"VCINSTALLDIR", ""}},
                                   more);
    }

    [[nodiscard]] QString choice(const QString& wanted, const Variables& more = {}) const {
        return chooseToolchain(wanted, environment(more), {}).value_or(Toolchain()).id;
    }

    [[nodiscard]] Variables environmentOf(const QString& wanted, const Variables& more = {}) const {
        return withToolchain(chooseToolchain(wanted, environment(), {}).value(), environment(more),
                             {});
    }

private:
    QTemporaryDir m_root;
};

const QByteArray workingSetup = "@echo off\r\necho NOISE=from the banner\r\nset "
                                "\"PATH=%~dp0;%PATH%\"\r\nset \"INCLUDE=%~dp0include\"\r\n";

} // namespace

class ToolchainsTest : public QObject {
    Q_OBJECT

private slots:
    void prefersTheNewestVisualStudioThenMsys2ThenMinGw() {
        const WindowsMachine machine;
        machine.add("Qt/Tools/mingw1310_64/bin/g++.exe");
        QCOMPARE(machine.choice("mingw"), "mingw");
        machine.add("msys64/usr/bin/sh.exe");
        machine.add("msys64/ucrt64/bin/g++.exe");
        QCOMPARE(machine.choice({}), "msys2-ucrt64");
        machine.addVisualStudios(workingSetup);
        QCOMPARE(machine.choice({}), "msvc-17");
        QCOMPARE(machine.choice("msvc"), "msvc-17");
        QCOMPARE(machine.choice("msvc-16"), "msvc-16");
        VERIFY_CONTAINS(findProgram("g++", machine.environmentOf("msys2")), "ucrt64/bin/g++.exe");
        QVERIFY(variableOf(machine.environmentOf("msys2"), "PATH").endsWith("usr\\bin"));
    }

    void aRequiredVisualStudioAndSdkAreChosenAmongSeveral() {
        const WindowsMachine machine;
        machine.addVisualStudios(workingSetup + "set \"ASKED_SDK=%1\"\r\n");
        machine.add("x86/Windows Kits/10/Include/10.0.17763.0/um/Windows.h");
        machine.add("x86/Windows Kits/10/Include/10.0.22621.0/um/Windows.h");
        const QList<Requirement> needs{{NeedKind::Sdk, "visual-studio", "2019"},
                                       {NeedKind::Sdk, "windows-sdk", "10.0.17763"}};
        Doctor doctor({}, {});
        const Variables environment = machine.environment();
        QCOMPARE(doctor.toolchainFor(needs, environment), "msvc-16");
        Toolchain toolchain = chooseToolchain("msvc-16", environment, {}).value();
        toolchain.windowsSdk = Doctor::windowsSdkFor(needs, environment);
        QCOMPARE(withToolchain(toolchain, environment, {})["ASKED_SDK"], "10.0.17763.0");
        QCOMPARE(doctor.check(needs[0], environment)->found, "16.11.2");
        QCOMPARE(doctor.check(needs[1], environment)->status, Status::Passed);
        const Variables otherActive = machine.environment({{"VSCMD_VER", "17.9.1"}});
        QVERIFY(doctor.check(needs[0], otherActive)->blocks);
    }

    void aMissingVisualStudioOrMsys2PackageHasItsCommand() {
        const WindowsMachine machine;
        machine.addVisualStudios(workingSetup);
        machine.add("tools/winget.exe");
        Variables environment = machine.environment();
        environment["Path"] = environment["SystemDrive"] + "/tools";
        Doctor doctor({}, {}, Doctor::Fixes::Offered);
        const auto commandFor = [&](const Requirement& need) {
            return commandsText(doctor.check(need, environment)->installs.value(0));
        };
        VERIFY_CONTAINS(commandFor({NeedKind::Sdk, "visual-studio", "2017"}),
                        "Microsoft.VisualStudio.2017.BuildTools");
        VERIFY_CONTAINS(commandFor({NeedKind::Tool, "cmake", ">=3.22"}), "Kitware.CMake");
        VERIFY_CONTAINS(commandFor({NeedKind::Msys2, "patch"}), "MSYS2.MSYS2");
        machine.add("msys64/usr/bin/pacman.exe");
        machine.add("msys64/var/lib/pacman/local/patchutils-0.4.2-3/desc");
        VERIFY_CONTAINS(commandFor({NeedKind::Msys2, "patch"}),
                        "pacman -S --needed --noconfirm patch");
        machine.add("msys64/var/lib/pacman/local/patch-2.7.6-2/desc");
        QCOMPARE(doctor.check({NeedKind::Msys2, "patch", ">=2.7"}, environment)->status,
                 Status::Passed);
        QVERIFY(doctor.withTools(environment, {{NeedKind::Msys2, "patch"}})["Path"].endsWith(
            "usr\\bin"));
    }

    void developerModeIsReadFromTheRegistry() {
        QSettings registry(
            R"(HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Windows\CurrentVersion\AppModelUnlock)",
            QSettings::NativeFormat);
        const QString value = "AllowDevelopmentWithoutDevLicense";
        const auto status = [] {
            return Doctor({}, {}).check({NeedKind::Setting, "developer-mode"}, {})->status;
        };
        // Only Wine's registry is the tests' own to change.
        if (qEnvironmentVariableIsSet("WINEPREFIX")) {
            registry.setValue(value, registry.value(value).toInt() == 1 ? 0 : 1);
            registry.sync();
            QCOMPARE(status(),
                     registry.value(value).toInt() == 1 ? Status::Passed : Status::Failed);
            registry.setValue(value, registry.value(value).toInt() == 1 ? 0 : 1);
            registry.sync();
        }
        QCOMPARE(status(), registry.value(value).toInt() == 1 ? Status::Passed : Status::Failed);
    }

    void aCompilerThatTheUserChoseIsLeftAlone() {
        const WindowsMachine machine;
        machine.addVisualStudios(workingSetup);
        QCOMPARE(machine.choice({}, {{"CXX", "mine"}}), "");
        QCOMPARE(machine.choice({}, {{"VCINSTALLDIR", "C:\\VS"}}), "");
        QCOMPARE(machine.choice(noToolchain), "");
        QCOMPARE(machine.environmentOf("msvc", {{"cxx", "mine"}}).value("CXX"), "mine");
    }

    void capturesTheDeveloperEnvironment() {
        const WindowsMachine machine;
        machine.addVisualStudios(workingSetup);
        const Variables captured = machine.environmentOf("msvc");
        VERIFY_CONTAINS(captured["INCLUDE"], R"(VS é (17.9.1)\VC\Auxiliary\Build\include)");
        QVERIFY(variableOf(captured, "PATH").endsWith(";C:\\mine"));
        QCOMPARE(captured["CXX"], "cl");
        QVERIFY(!captured.contains("NOISE"));
        QVERIFY(!captured.contains("SystemRoot"));
    }

    void clangClUsesVisualStudiosLibraries() {
        const WindowsMachine machine;
        machine.add("x64/LLVM/bin/clang-cl.exe");
        QCOMPARE(errorCodeOf([&] { std::ignore = machine.choice("clang-cl"); }),
                 "missing-compiler");
        machine.addVisualStudios(workingSetup);
        const Variables captured = machine.environmentOf("clang-cl");
        VERIFY_CONTAINS(findProgram(captured["CXX"], captured), "LLVM/bin/clang-cl.exe");
        QVERIFY(captured.contains("INCLUDE"));
    }

    void aSetUpThatFailsOrGivesNoCompilerIsAnError() {
        for (const QByteArray& script :
             {workingSetup + "exit /b 1\r\n", QByteArray("@echo [ERROR]\r\n")}) {
            const WindowsMachine machine;
            machine.addVisualStudios(script);
            QCOMPARE(errorCodeOf([&] { std::ignore = machine.environmentOf("msvc"); }),
                     "missing-compiler");
        }
    }

    void findsCMakeThatIsNotOnThePath() {
        const WindowsMachine machine;
        machine.add("x64/CMake/bin/cmake.exe");
        VERIFY_CONTAINS(findProgram("cmake", withInstalledTools(machine.environment())),
                        "CMake/bin");
    }
};

SHAKEDOWN_SUITE(ToolchainsTest)
#include "toolchains_test.moc"

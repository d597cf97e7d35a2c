#include "environment/inference.h"
#include "environment/python_plan.h"
#include "environment/tools.h"
#include "process/files.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryDir>

using namespace shakedown;

namespace {

ProjectFiles filesOf(const QMap<QString, QByteArray>& files) {
    return [files](const QString& path) {
        return files.contains(path) ? std::optional(files[path]) : std::nullopt;
    };
}

QString needsText(const QList<Requirement>& needs) {
    QStringList parts;
    for (const Requirement& need : needs) {
        parts << (need.name + " " + need.version).trimmed() + (need.optional ? "?" : "");
    }
    return parts.join("; ");
}

QString inferred(BuildSystem system, const QMap<QString, QByteArray>& files, Api api = Api::Cpu) {
    return needsText(joinedRequirements({}, inferredRequirements(system, filesOf(files), api)));
}

PythonPlan planOf(const QMap<QString, QByteArray>& files) {
    return planPython(PythonSetup(), filesOf(files), {}, false).value();
}

} // namespace

class InferenceTest : public QObject {
    Q_OBJECT

private slots:
    void cmakeGivesItsVersionAndTheLanguagesThatAreCertain() {
        const auto of = [](const QByteArray& text, Api api = Api::Cpu) {
            return inferred(BuildSystem::CMake, {{"CMakeLists.txt", text}}, api);
        };
        QCOMPARE(
            of("\xEF\xBB\xBF#[[ a\r\nlicence ]]\r\nCMAKE_MINIMUM_REQUIRED (VERSION 3.18...3.28)\r\n"
               "project(a VERSION 1.0 DESCRIPTION \"CUDA\")\r\n"),
            "cmake >=3.18; c; c++");
        QCOMPARE(of("project(a LANGUAGES CXX)\nif(GPU)\n enable_language(CUDA)\nendif()\n"
                    "enable_language(Fortran OPTIONAL)\nenable_language(C)"),
                 "cmake; c++; c");
        QCOMPARE(of("cmake_minimum_required(VERSION ${V})\nproject(a NONE)", Api::Cuda),
                 "cmake; cuda?");
        QCOMPARE(of("project(a CUDA)", Api::Cuda), "cmake; cuda");
    }

    void toolsAreNotSoughtInTheWorkingFolder() {
        const QTemporaryDir folder;
        const QString program = folder.filePath("stray@1/stray.cmd");
        writeFile(program, "#!/bin/sh\n");
        QFile::setPermissions(program, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        const auto goBack =
            qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QVERIFY(QDir::setCurrent(folder.path()));
        const auto copiesWith = [](const QString& ownFolder) {
            ToolSearch search(ownFolder, std::make_shared<ToolVersions>(), {});
            return search.installedAside({.name = "stray", .programs = {"stray.cmd"}}, {}).size();
        };
        QCOMPARE(copiesWith(folder.path()), 1);
        QCOMPARE(copiesWith({}), 0);
    }

    void otherSystemsGiveTheirPins() {
        using enum BuildSystem;
        QCOMPARE(inferred(Bazel, {{".bazelversion", "0.26.1\r\n# why\n"}}), "bazel 0.26.1");
        QCOMPARE(inferred(Bazel, {{".bazelversion", "latest"}}), "bazel");
        QCOMPARE(inferred(Command, {{".bazelversion", "7.x"}}), "bazel 7.x");
        QCOMPARE(inferred(Cargo, {{"rust-toolchain", "nightly-2024-05-01\n"}}),
                 "cargo; rust nightly-2024-05-01");
        QCOMPARE(
            inferred(Cargo, {{"rust-toolchain.toml",
                              "[toolchain]\nprofile = \"minimal\"\nchannel = '1.70.0' # a\n"}}),
            "cargo; rust 1.70.0");
        QCOMPARE(inferred(Meson, {{"meson.build",
                                   "project('a', ['c', 'cpp'],\n  meson_version : '>= 0.60')"}}),
                 "meson >= 0.60; ninja; c; c++");
    }

    void theHigherOfTwoMinimumsCounts() {
        const auto joined = [](const QString& declared) {
            return needsText(
                joinedRequirements({{.name = "cmake", .version = declared}},
                                   {{.name = "cmake", .version = ">=3.22", .origin = "a"}}));
        };
        QCOMPARE(joined(""), "cmake >=3.22");
        QCOMPARE(joined(">=3.28"), "cmake >=3.28");
        QCOMPARE(joined(">=3.16"), "cmake >=3.16, >=3.22");
    }

    void anEnvironmentIsKnownByWhatItsFilesSay() {
        const QString plain =
            planOf({{"requirements.txt", "a==1\n-r more/b.txt\n"}, {"more/b.txt", "b"}}).content;
        const QString text = "# why\r\na==1  # pinned\r\n\r\n-r more/b.txt";
        const QByteArray utf16 =
            "\xFF\xFE" + QByteArray(reinterpret_cast<const char*>(text.utf16()), text.size() * 2);
        QCOMPARE(planOf({{"requirements.txt", utf16}, {"more/b.txt", "b\n"}}).content, plain);
        QVERIFY(planOf({{"requirements.txt", utf16}, {"more/b.txt", "b==2"}}).content != plain);
        QCOMPARE(errorCodeOf([&utf16] { planOf({{"requirements.txt", utf16}}); }), "missing-file");
        QCOMPARE(
            planOf({{"requirements.txt", "a"}, {"environment.yml", "dependencies: [a]"}}).title(),
            "conda environment from environment.yml");
    }

    void aPasswordIsNoPartOfAnEnvironmentsName() {
        const PythonSetup setup{.packages = {"a @ https://me:secret@example.org/a.whl"}};
        QCOMPARE(planPython(setup, filesOf({}), {}, false)->title(),
                 "venv with a @ https://example.org/a.whl");
    }

    void whatInstallsLocalFilesIsKnownToChange() {
        for (const char* line : {".", "-e .[dev]", "--editable=libs/a", "./a", "libs/a",
                                 "a @ file:///b", "a-1.0.tar.gz", "-f wheels"}) {
            QVERIFY2(planOf({{"requirements.txt", line}}).installsLocalFiles, line);
        }
        for (const char* line :
             {"a>=1", "-e git+https://example.org/a.git", "a @ https://example.org/a.whl",
              "--index-url https://example.org/simple", "-f https://example.org/w"}) {
            QVERIFY2(!planOf({{"requirements.txt", line}}).installsLocalFiles, line);
        }
        QVERIFY(planOf({{"environment.yml", "dependencies:\n  - pip:\n    - -e .\n"}})
                    .installsLocalFiles);
        QVERIFY(
            !planOf({{"environment.yml", "channels:\n  - nvidia/label/cuda-12\nprefix: /a/b\n"}})
                 .installsLocalFiles);
    }
};

SHAKEDOWN_SUITE(InferenceTest)
#include "inference_test.moc"

#include "environment/dependency_choice.h"
#include "model/error.h"
#include "model/version_range.h"
#include "recipe/recipe_file.h"
#include "support/checks.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

Recipe setupRecipe(const QByteArray& text) {
    return parseRecipe(text, "shakedown.json");
}

// The slashes of URLs are escaped, as moc takes them for a comment in a raw string.
const QByteArray llvmRecipe =
    R"({"dependencies": {"llvm": {"use": ["prebuilt", "source"], "choices": {
    "prebuilt": [{"when": {"os": "windows", "type": "Debug"}, "url": "https:\/\/example.org/debug.7z"},
                 {"when": {"os": "windows"}, "url": "https:\/\/example.org/release.7z"},
                 {"when": {"api": "cuda"}, "url": "https:\/\/me:secret@example.org/cuda.tar.xz?key=1"}],
    "system": {"system": true},
    "source": {"git": "https:\/\/example.org/llvm.git", "ref": "v7"}}}}})";

const QByteArray recipeWithEveryKey = R"({"tools": {"cmake": "/opt/cmake"},
          "targets": {"cuda": {"tools": {"cuda": "/opt/cuda"}, "use": {"z": "mine"}}},
          "requires": [{"tool": "bazel", "version": "0.26.1", "install": {"apt": ["a", "b"]},
                        "instructions": "Ask", "when": {"os": "linux", "arch": "arm64"}},
                       {"disk_gb": 3.5, "optional": true}, {"header": "CL\\cl.h"}],
          "dependencies": {"z": {"use": "mine", "after": ["y"], "when": {"api": "cuda"},
            "defines": {"A": "${root}"}, "env": {"B": "1"}, "choices": {
              "mine": {"path": "D:/z", "requires": [{"tool": "x"}], "env": {"C": "2"}},
              "made": {"url": "file:\/\/\/z.zip", "build": [["make"], ["make", "install"]], "native": true},
              "cloned": {"git": "a", "ref": "b", "subfolder": "c", "submodules": false, "options": {"D": false}},
              "one": {"url": "http:\/\/example.org/z", "file": "bin/z"}}}},
          "python": {"kind": "conda", "version": "3.6", "conda": "numpy=1.16", "channels": ["a"],
            "packages": ["b"], "requirements": "r.txt", "environment": "e.yml", "activate": "p.sh",
            "wheel": {"files": "dist/a.whl", "tests": ["t"], "packages": ["pytest"]}}})";

QList<std::pair<QByteArray, QString>> setupMistakes() {
    const auto choice = [](const QByteArray& text) {
        return R"({"dependencies": {"z": {"choices": {"c": )" + text + "}}}}";
    };
    return {
        {R"({"requires": [{"tool": "python", "version": 3.10}]})", "must be text"},
        {R"({"requires": [{"tool": "cmake 3.22"}]})", "name alone"},
        {R"({"requires": [{"tool": "./evil.sh"}]})", "name alone"},
        {R"({"requires": [{"tool": "a", "sdk": "cuda"}]})", "one thing"},
        {R"({"requires": [{"sdk": "cudnnn"}]})", "cudnn"},
        {R"({"requires": [{"tool": "a", "install": {"apt": "-o x"}}]})", "names of packages"},
        {R"({"requires": [{"tool": "a", "install": {"apt": "a libc6-"}}]})", "names of packages"},
        {R"({"requires": [{"disk_gb": "40"}]})", "must be a number"},
        {choice(R"({"url": "example.org/z.zip"})"), "not a URL"},
        {choice(R"({"url": "https:\/\/example.org/z", "sha256": "abc"})"), "64 hexadecimal"},
        {choice(R"({"url": "https:\/\/example.org/z", "file": "../x"})"), "stays inside"},
        {choice(R"({"path": "a", "system": true})"), "one way"},
        {choice(R"({"path": "a", "ref": "v1"})"), "does not go with"},
        {R"({"python": {"kind": "venv", "conda": ["a"]}})", "does not go with a venv"},
        {R"({"python": {"packages": ["--index-url=x"]}})", "requirements file"}};
}

QString llvmFor(const Circumstances& now, const ChoiceLayers& layers = {}) {
    const ChosenDependency one =
        chooseDependencies(setupRecipe(llvmRecipe).dependencies, layers, now).first();
    return (one.chosen + " " + originOf(one.choice()) + one.problem).trimmed();
}

} // namespace

class SetupRecipeTest : public QObject {
    Q_OBJECT

private slots:
    void aBoundLooksOnlyAtItsOwnParts() {
        const QList<std::tuple<QString, QString, bool>> cases{{"0.26.1", "0.26.1", true},
                                                              {"0.26.10", "0.26.1", false},
                                                              {"3.11.4", "3.11", true},
                                                              {"3.1", "3.10", false},
                                                              {"3.11.4", "<=3.11", true},
                                                              {"3.11.4", ">3.11", false},
                                                              {"3.9", ">=3.10", false},
                                                              {"3", ">=3.0.0", true},
                                                              {"3.12.1", ">= 3.9, <3.13", true},
                                                              {"3.13", ">=3.9 <3.13", false},
                                                              {"2.1.5", "!=2.1", false},
                                                              {"2.1.5", "v2.1.*", true},
                                                              {"", "", true},
                                                              {"", ">=1", false},
                                                              {"", "!=1", false}};
        for (const auto& [version, range, within] : cases) {
            QVERIFY2(isWithin(version, range) == within, qPrintable(version + " in " + range));
        }
        QCOMPARE(VersionRange::parse(">3.9, <=3.12, !=3.11")->specifier(), ">=3.10,<3.13,!=3.11.*");
        for (const char* bad : {"latest", "1.2, 1.3", "^1.2", "1.2rc1", "=>1", "1..2"}) {
            QVERIFY2(!VersionRange::parse(bad), bad);
        }
    }

    void everyKeyIsWrittenAsItWasRead() {
        const Recipe recipe = setupRecipe(recipeWithEveryKey);
        QCOMPARE(recipe.requirements[0].packages[Installer::Apt], "a b");
        QCOMPARE(recipe.requirements[2].name, "CL/cl.h");
        QCOMPARE(recipe.dependencies["z"].choices["made"][0].kind, ChoiceKind::Source);
        QVERIFY(setupRecipe(recipeText(recipe)) == recipe);
    }

    void aMistakeIsNamed() {
        for (const auto& [text, part] : setupMistakes()) {
            Diagnosis said;
            try {
                setupRecipe(text);
            } catch (const Error& error) {
                said = error.diagnosis();
            }
            VERIFY_CONTAINS(said.summary + said.remedy, part);
        }
    }

    void aChoiceGoesBySystemApiAndBuildType() {
        QCOMPARE(llvmFor({.os = Os::Windows, .buildType = "debug"}),
                 "prebuilt https://example.org/debug.7z");
        QCOMPARE(llvmFor({.os = Os::Windows}), "prebuilt https://example.org/release.7z");
        QCOMPARE(llvmFor({.api = Api::Cuda}), "prebuilt https://example.org/cuda.tar.xz");
        QCOMPARE(llvmFor({}), "source https://example.org/llvm.git v7");
        VERIFY_CONTAINS(llvmFor({}, {.asked = {{"llvm", "prebuilt"}}}),
                        "no choice “prebuilt” for linux");
    }

    void theRequestBeatsTheVariableWhichBeatsTheSettings() {
        ChoiceLayers layers{.saved = {{"llvm", "system"}}};
        QCOMPARE(llvmFor({}, layers), "system");
        const ScopedVariable variable("SHAKEDOWN_USE_LLVM", "source-native");
        VERIFY_CONTAINS(llvmFor({}, layers), "source-native");
        layers.asked = {{"llvm", QDir::tempPath()}};
        QCOMPARE(llvmFor({}, layers), QDir::tempPath() + " " + QDir::tempPath());
    }

    void dependenciesComeAfterThoseThatTheyNeed() {
        Dependencies all{{"a", {.after = {"b"}}}, {"b", {}}};
        QCOMPARE(chooseDependencies(all, {}, {}).first().name, "b");
        all["b"].after = {"a"};
        QCOMPARE(errorCodeOf([&all] { chooseDependencies(all, {}, {}); }), "bad-recipe");
    }

    void aLaterLayerAddsChoicesAndReplacesARequirement() {
        Recipe under = setupRecipe(llvmRecipe);
        under.requirements = {{.name = "bazel", .version = "1"}, {.name = "cmake"}};
        const Recipe joined =
            overlaid(under, setupRecipe(R"({"requires": [{"tool": "bazel", "version": "2"}],
            "dependencies": {"llvm": {"use": "mine", "choices": {"mine": {"path": "/llvm"}}}}})"));
        QCOMPARE(joined.dependencies["llvm"].choices.size(), 4);
        QCOMPARE(joined.dependencies["llvm"].use, QStringList("mine"));
        QCOMPARE(joined.requirements.size(), 2);
        QCOMPARE(joined.requirements.last().version, "2");
    }

    void theExamplesCanBeReadAndChosenFromOnBothSystems() {
        const QFileInfoList examples =
            QDir(SHAKEDOWN_SOURCE_DIR "/resources/examples").entryInfoList({"*.json"});
        QCOMPARE(examples.size(), 3);
        for (const QFileInfo& file : examples) {
            const Recipe recipe = readRecipe(file.filePath(), file.fileName());
            for (const Os os : {Os::Linux, Os::Windows}) {
                const auto chosen =
                    chooseDependencies(recipe.dependencies, {}, {os, "x86_64", Api::OpenCl});
                QCOMPARE(errorCodeOf([&chosen] { requireChoices(chosen, {}); }), "");
            }
        }
    }
};

SHAKEDOWN_SUITE(SetupRecipeTest)
#include "setup_recipe_test.moc"

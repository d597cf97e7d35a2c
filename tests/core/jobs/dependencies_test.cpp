#include "jobs/fixes.h"
#include "model/verdict.h"
#include "process/files.h"
#include "reports/json_report.h"
#include "store/store.h"
#include "support/packages.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

Json answerRecipe(const QString& use, const Json& choices) {
    return {{"dependencies", {{"answer", {{"use", use}, {"choices", choices}}}}}};
}

Json twoFolders(const QString& good, const QString& bad) {
    return answerRecipe("good", {{"good", {{"path", good}}}, {"bad", {{"path", bad}}}});
}

RunRequest withAnswer(const QString& choice) {
    return {.uses = {{"answer", choice}}};
}

} // namespace

class DependenciesTest : public QObject {
    Q_OBJECT

private slots:
    void aPrebuiltReachesTheBuildAndIsRecorded() {
        HttpServer server;
        const QString root = installAnswer(newFolder() + "/answer-1.0", 42);
        writeTool(root + "/bin/answer-config", "from the archive");
        server.serve("/a.tar.gz", archiveOfFolder(root));
        Json recipe =
            answerRecipe("prebuilt", {{"prebuilt", {{"url", server.url("/a.tar.gz").toString()}}}});
        recipe["dependencies"]["answer"]["env"] = {{"ANSWER_HOME", "${root}"}};
        recipe["tests"] = {
            {{"name", "named"},
             {"command",
              {"sh", "-c", "answer-config && test \"$ANSWER_HOME\" = \"$0\"", "${answer.root}"}}}};
        const Scratch repository(askingProject(recipe));
        QCOMPARE(outline(repository.run()), "passed: ask=passed named=passed");
        server.stop();
        const Run offline = repository.run({.clean = true});
        QCOMPARE(offline.verdict, Verdict::Passed);
        const Json recorded =
            parseJson(runJson(Store(dataHome()).load(offline.id), {}))["dependencies"][0];
        QCOMPARE(textOf(recorded, "choice"), "prebuilt");
        QCOMPARE(textOf(recorded, "identity").size(), 64);
        QVERIFY(textOf(recorded, "root").endsWith("/answer-1.0"));
    }

    void switchingALibraryBuildsNothingAndStillTestsIt() {
        const Scratch repository(askingProject(
            twoFolders(installAnswer(newFolder(), 42), installAnswer(newFolder(), 7))));
        QCOMPARE(outline(repository.run()), "passed: ask=passed");
        const Run switched = repository.run(withAnswer("bad"));
        QCOMPARE(outline(switched), "failed: ask=failed/exit-code");
        QCOMPARE(switched.dependencies.at(0).builtAgainst, "good");
        VERIFY_CONTAINS(logOfStage(switched, "build"), "no work to do");
        const Run back = repository.run();
        QCOMPARE(outline(back), "passed: ask=passed");
        VERIFY_CONTAINS(logOfStage(back, "build"), "no work to do");
    }

    void otherHeadersOrAFixedPathMeanARebuild() {
        const QString bad = installAnswer(newFolder(), 7);
        const Scratch repository(askingProject(twoFolders(installAnswer(newFolder(), 42), bad)));
        RunRequest fixedPath{.defines = {{"ALSO", "-Wl,--disable-new-dtags"}}};
        QCOMPARE(repository.run(fixedPath).verdict, Verdict::Passed);
        fixedPath.uses = withAnswer("bad").uses;
        const Run rebuilt = repository.run(fixedPath);
        QCOMPARE(outline(rebuilt), "failed: ask=failed/exit-code");
        QCOMPARE(rebuilt.dependencies.at(0).builtAgainst, "");
        QCOMPARE(repository.run().verdict, Verdict::Passed);
        writeFile(bad + "/include/answer.h", "#define answer() 42\n");
        const Run newHeader = repository.run(withAnswer("bad"));
        QCOMPARE(outline(newHeader), "passed: ask=passed");
        QCOMPARE(newHeader.dependencies.at(0).builtAgainst, "");
    }

    void aChoiceBringsItsOwnPrograms() {
        const QString good = installAnswer(newFolder(), 42);
        const QString bad = installAnswer(newFolder(), 42);
        writeTool(good + "/bin/gen", "right");
        writeTool(bad + "/bin/gen", "wrong");
        Json recipe = twoFolders(good, bad);
        recipe["tests"] = {{{"name", "gen"}, {"command", {"sh", "-c", "gen | grep right"}}}};
        const Scratch repository(askingProject(recipe));
        QCOMPARE(repository.run().verdict, Verdict::Passed);
        QCOMPARE(repository.run(withAnswer("bad")).verdict, Verdict::Failed);
    }

    void aSwitchReachesTheRecipesOwnVariablesButNotACleanBuild() {
        const QString other = installAnswer(newFolder(), 42);
        Json recipe = twoFolders(installAnswer(newFolder(), 42), other);
        recipe["env"] = {{"WHERE", "${answer.root}"}};
        recipe["tests"] = {
            {{"name", "where"}, {"command", {"sh", "-c", "test \"$WHERE\" = \"$0\"", other}}}};
        const Scratch repository(askingProject(recipe));
        QCOMPARE(repository.run().verdict, Verdict::Failed);
        const Run switched = repository.run(withAnswer("bad"));
        QCOMPARE(switched.verdict, Verdict::Passed);
        QCOMPARE(switched.dependencies.at(0).builtAgainst, "good");
        QCOMPARE(repository.run({.clean = true, .uses = {{"answer", "bad"}}})
                     .dependencies.at(0)
                     .builtAgainst,
                 "");
    }

    void aBaseWithoutTheDependencyStillGetsTheChoiceAskedForIt() {
        Files files = askingProject(
            twoFolders(installAnswer(newFolder(), 42), installAnswer(newFolder(), 7)));
        const QString recipe = files.take("shakedown.json");
        const Scratch repository(files);
        repository.branch("new", {{"shakedown.json", recipe}});
        const Run run =
            repository.run({.ref = "new", .base = "main", .baseUses = {{"answer", "bad"}}});
        QCOMPARE(run.changes.value().fixed.size(), 1);
    }

    void aFolderWhoseFilesAreReplacedByOlderOnesIsBuiltAgainstAnew() {
        const QString folder = installAnswer(newFolder(), 42);
        const Scratch repository(askingProject(twoFolders(folder, folder)));
        QCOMPARE(repository.run().verdict, Verdict::Passed);
        writeFile(folder + "/include/answer.h", "#define answer() 7\n");
        outputOf(folder, "touch", {"-d", "yesterday", "include/answer.h"});
        QCOMPARE(repository.run().verdict, Verdict::Failed);
    }

    void aPassWithAnotherCopyThanTheChosenOneIsNoPass() {
        const QString good = installAnswer(newFolder(), 42);
        const Scratch repository(askingProject(twoFolders(good, installAnswer(newFolder(), 7))));
        const Run run = repository.run({.defines = {{"ANSWER", good + "/lib/libanswer.so"},
                                                    {"ALSO", "-Wl,--disable-new-dtags"}},
                                        .uses = {{"answer", "bad"}}});
        QCOMPARE(codeOfError(run), "dependency-not-used");
        VERIFY_CONTAINS(run.error->evidence.first(), good);
    }

    void aFolderThatLetsAnotherCopyStandInIsNoPass() {
        const QString system = installAnswer(newFolder(), 42);
        const Scratch repository(
            askingProject(answerRecipe("system", {{"system", {{"system", true}}}})));
        const auto codeWith = [&](const QString& folder) {
            const Run run = repository.run({.defines = {{"ANSWER", system + "/lib/libanswer.so"},
                                                        {"ANSWER_H", system + "/include"},
                                                        {"HINT", folder}},
                                            .uses = {{"answer", folder}}});
            return run.notes.empty() ? codeOfError(run) : run.notes[0].diagnosis.code;
        };
        const QString folder = newFolder();
        QCOMPARE(codeWith(folder), "missing-dependency");
        writeFile(folder + "/holiday.jpg", {});
        QCOMPARE(codeWith(folder), "missing-dependency");
        writeFile(folder + "/lib/libanswer.a", {});
        QCOMPARE(codeWith(folder), "dependency-not-used");
        QFile::rename(folder + "/lib/libanswer.a", folder + "/lib/libanswer.so.2");
        QCOMPARE(codeWith(folder), "dependency-not-used");
        QFile::rename(folder + "/lib/libanswer.so.2", folder + "/lib/libanswer64.so");
        QCOMPARE(codeWith(folder), "dependency-unused");
    }

    void submodulesThatASourceBuildDoesNotNeedCanBeLeftOut() {
        const Scratch library(answerSources(42));
        library.write(
            {{".gitmodules", "[submodule \"x\"]\npath = x\nurl = /no/such/repository\n"}});
        library.git("add .gitmodules");
        library.git("update-index --add --cacheinfo 160000," + QString(40, '1') + ",x");
        library.git("commit -m submodule");
        const Json source{{"git", library.url()}};
        Json bare = source;
        bare["submodules"] = false;
        const Scratch repository(
            askingProject(answerRecipe("whole", {{"whole", source}, {"bare", bare}})));
        VERIFY_CONTAINS(repository.run().error.value().summary, "sources of answer");
        QCOMPARE(outline(repository.run(withAnswer("bare"))), "passed: ask=passed");
    }

    void twoChoicesAreComparedForResultsAndSpeed() {
        Json recipe = twoFolders(installAnswer(newFolder(), 42), installAnswer(newFolder(), 84));
        recipe["benchmarks"] = {{{"name", "cost"},
                                 {"pattern", "([0-9]+)"},
                                 {"command", {"sh", "-c", "\"$0\"; true", "${build}/ask"}}}};
        const Scratch repository(askingProject(recipe));
        QCOMPARE(repository.run({.buildType = "Release"}).verdict, Verdict::Passed);
        const Run run =
            repository.run({.uses = {{"answer", "bad"}}, .baseUses = {{"answer", "good"}}});
        QCOMPARE(run.dependencies.at(0).builtAgainst, "good");
        QCOMPARE(run.changes.value().newlyFailing.size(), 1);
        QCOMPARE(run.benchmarks.at(0).verdict, BenchmarkVerdict::Slower);
        QCOMPARE(sideNames(run), std::pair(QString("answer=good"), QString("answer=bad")));
        VERIFY_CONTAINS(headlineOf(run).sentence + headlineOf(run).detail, "only on this side");
    }

    void aSourceBuildIsMadeOnceForEachCommitAndOption() {
        const Scratch library(answerSources(42));
        const Scratch repository(askingProject(answerRecipe(
            "source",
            {{"source",
              {{"git", library.url()}, {"ref", "main"}, {"options", {{"COLOUR", "red"}}}}}})));
        const Run first = repository.run();
        QCOMPARE(outline(first), "passed: ask=passed");
        QCOMPARE(first.dependencies.at(0).identity, library.git("rev-parse HEAD").trimmed());
        QCOMPARE(readFile(first.dependencies.at(0).root + "/share/flags").trimmed(), "red");
        QVERIFY(!logOfStage(repository.run(), "prepare").contains("--install"));
        const Run native = repository.run(withAnswer("source-native"));
        VERIFY_CONTAINS(readFile(native.dependencies.at(0).root + "/share/flags"), "=native");
        library.commit(answerSources(7));
        QCOMPARE(outline(repository.run()), "failed: ask=failed/exit-code");
        library.commit({{"answer.c", "not C"}});
        QCOMPARE(codeOfError(repository.run()), "dependency-failed");
        QCOMPARE(codeOfError(repository.run()), "dependency-failed");
    }

    void aGenericPrebuiltOffersTheBuildForThisCpu() {
        const Scratch library(answerSources(42));
        const QString generic = installAnswer(newFolder(), 42);
        const QString tuned = installAnswer(newFolder(), 42);
        writeFile(tuned + "/sum.c", "void add(float* a, float* restrict b) { for (int i = 0; i < "
                                    "999; ++i) a[i] += b[i]; }");
        const auto urlOf = [](const QString& root) {
            archiveOfFolder(root);
            return QUrl::fromLocalFile(root + ".tar.gz").toString();
        };
        if (QSysInfo::currentCpuArchitecture() != "x86_64") {
            QSKIP("The advice is about AVX");
        }
        outputOf(tuned, "cc",
                 {"-O3", "-mavx2", "-shared", "-fPIC", "sum.c", "-o", "lib/libsum.so"});
        const Scratch repository(
            askingProject(answerRecipe("generic", {{"generic", {{"url", urlOf(generic)}}},
                                                   {"tuned", {{"url", urlOf(tuned)}}},
                                                   {"source", {{"git", library.url()}}}})));
        QVERIFY(repository.run(withAnswer("tuned")).notes.empty());
        const Run run = repository.run();
        if (!reaches(run.target->architecture, CpuLevel::V3)) {
            QSKIP("This CPU has no AVX2");
        }
        QCOMPARE(run.notes.at(0).diagnosis.code, "cpu-features-unused");
        const Run native = repository.run(
            applyFix(Project(repository.path()), {}, {}, run.notes.at(0).fixes.at(0)));
        QCOMPARE(native.dependencies.at(0).choice, "source-native");
        QVERIFY(native.verdict == Verdict::Passed && native.notes.empty());
    }

    void aChoiceThatDoesNotExistIsRefusedAndNotReplaced() {
        const Scratch repository(
            askingProject(twoFolders(installAnswer(newFolder(), 42), "/no/such/folder")));
        QCOMPARE(codeOfError(repository.run(withAnswer("god"))), "unknown-choice");
        QCOMPARE(codeOfError(repository.run({.uses = {{"anser", "bad"}}})), "unknown-choice");
        QCOMPARE(codeOfError(repository.run(withAnswer("bad"))), "missing-dependency");
    }

    void aPackageThatTheSystemLacksOffersTheOtherChoices() {
        Files files = project("find_package(Answer REQUIRED)");
        files["shakedown.json"] = jsonText(
            answerRecipe("system", {{"system", {{"system", true}}}, {"mine", {{"path", "/a"}}}}));
        const Run run = Scratch(files).run();
        QCOMPARE(codeOfError(run), "missing-package");
        QCOMPARE(run.causeOfError()->fixes.at(0).uses, Variables({{"answer", "mine"}}));
    }

    void cargoFindsTheLibraryByANamedVariable() {
        Json recipe = twoFolders(installAnswer(newFolder(), 42), installAnswer(newFolder(), 7));
        recipe["dependencies"]["answer"]["env"] = {{"ANSWER_LIB", "${root}/lib"}};
        const Scratch repository(Files{
            {"shakedown.json", jsonText(recipe)},
            {"Cargo.toml", "[package]\nname = 'ask'\nversion = '0.1.0'\n[lib]\ndoctest = false\n"},
            {"build.rs", "fn main() { println!(\"cargo:rustc-link-search={}\", "
                         "std::env::var(\"ANSWER_LIB\").unwrap()); }"},
            {"src/lib.rs", "#[link(name = \"answer\")] extern \"C\" { pub fn answer() -> i32; }\n"
                           "#[test] fn asks() { assert_eq!(unsafe { answer() }, 42); }"}});
        QCOMPARE(outline(repository.run()), "passed: asks=passed");
        const Run switched = repository.run(withAnswer("bad"));
        QCOMPARE(outline(switched), "failed: asks=failed/assertion");
        QVERIFY(!logOfStage(switched, "build").contains("Compiling"));
    }
};

SHAKEDOWN_SUITE(DependenciesTest)
#include "dependencies_test.moc"

// Accuracy checks in whole runs.

#include "jobs/project.h"
#include "process/files.h"
#include "process/programs.h"
#include "recipe/recipe_file.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

RecipeAccuracy check(const QString& name, const QString& script, const QString& output,
                     const QString& reference) {
    const ReferenceKind against =
        fromName<ReferenceKind>(reference.toStdString()).value_or(ReferenceKind::File);
    return {.name = name,
            .command = {"sh", "-c", script},
            .output = output,
            .against = against,
            .reference = against == ReferenceKind::File ? reference : QString(),
            .tolerance = {0.1, 0}};
}

Files withChecks(Files files, const std::vector<RecipeAccuracy>& checks,
                 const QString& test = "true") {
    files["shakedown.json"] =
        recipeText({.tests = {{"t", {"sh", "-c", test}}}, .accuracy = checks});
    return files;
}

/// "a=passed b=failed/shape".
QString accuracyOf(const Run& run) {
    QStringList parts;
    for (const AccuracyResult& result : run.accuracy) {
        const QString fault = nameOf(result.fault);
        parts << result.name + "=" + nameOf(result.status) + (fault.isEmpty() ? "" : "/" + fault);
    }
    return parts.isEmpty() ? outline(run) : parts.join(' ');
}

QString outputOf(const Run& run, const AccuracyResult& result) {
    const LogSpan& span = result.output;
    return readFile(runFolder(dataHome(), run.id) + "/" + span.file)
        .mid(span.begin, span.end - span.begin);
}

QString complaintAboutCheck(const QByteArray& keys) {
    try {
        parseRecipe("{\"accuracy\": [{\"name\": \"a\", \"command\": [\"x\"]" + keys + "}]}", "r");
        return {};
    } catch (const Error& error) {
        return error.diagnosis().summary;
    }
}

} // namespace

class AccuracyTest : public QObject {
    Q_OBJECT

private slots:
    void theRecipeKeepsEveryKeyAndNamesWhatIsWrong() {
        Recipe recipe{.accuracy = {check("a", "x", "o/*", "r/*"), check("b", "y", {}, "cpu")}};
        recipe.accuracy[0].tolerance.relative = 1.1920929e-7;
        recipe.accuracy[0].timeout = 5;
        QVERIFY(parseRecipe(recipeText(recipe), "r") == recipe);
        VERIFY_CONTAINS(complaintAboutCheck(""), "“accuracy[0].reference” is missing");
        VERIFY_CONTAINS(complaintAboutCheck(", \"against\": \"base\", \"reference\": \"r\""),
                        "not used");
        VERIFY_CONTAINS(complaintAboutCheck(", \"output\": \"r\", \"reference\": \"r\""), "itself");
        VERIFY_CONTAINS(complaintAboutCheck(", \"output\": \"*\", \"reference\": \"r\""),
                        "as many *");
        VERIFY_CONTAINS(complaintAboutCheck(", \"tolerance\": {\"relative\": 1}"),
                        "“accuracy[0].tolerance.relative” must be a fraction");
    }

    void eachModelHasItsOwnResult() {
        const Scratch repository(withChecks(
            {{"r/cut.csv", "1"},
             {"r/far.csv", "1"},
             {"r/gone.csv", "1"},
             {"r/ok.csv", "1"},
             {"r.json", "{\"x\": [1, 2], \"y\": 3}"}},
            {check("m",
                   "cd '${build}'; echo 1.05 >ok.json; echo 2 >far.json; echo 1 >new.json; "
                   "echo [1, >cut.json",
                   "${build}/*.json", "r/*.csv"),
             check("j", "echo warning >&2; echo '{\"x\": [1], \"y\": 3}'", {}, "r.json"),
             check("m/far", "echo 1", {}, "r/ok.csv")}));
        const auto before = repository.state();
        const Run run = repository.run();
        QCOMPARE(accuracyOf(run),
                 "m/cut=failed/unreadable m/far=failed/tolerance m/new=failed/no-reference "
                 "m/ok=passed m/gone=failed/missing j/x=failed/shape j/y=passed m/far (2)=passed");
        QCOMPARE(run.stages.back().status, Status::Failed);
        VERIFY_CONTAINS(run.accuracy[0].detail, "cut.json is not valid JSON at line 2");
        VERIFY_CONTAINS(outputOf(run, run.accuracy[5]), "\nwarning\n{\"x\"");
        QCOMPARE(repository.state(), before);
    }

    void nothingButFreshNumbersPasses() {
        RecipeAccuracy slow = check("slow", "echo 1; sleep 600", {}, "r.csv");
        slow.timeout = 0.2;
        const Scratch repository(withChecks({{"r.csv", "1"}, {"committed.csv", "1"}},
                                            {check("writes", "echo 1 >o.csv", "o.csv", "r.csv"),
                                             check("left", "true", "o.csv", "r.csv"),
                                             check("committed", "true", "committed.csv", "r.csv"),
                                             check("exits", "echo 1; exit 3", {}, "r.csv"),
                                             check("silent", "true", {}, "r.csv"),
                                             check("lost", "echo 1", {}, "absent.csv"), slow}));
        const Run run = repository.run();
        QCOMPARE(accuracyOf(run), "writes=passed left=failed/missing committed=failed/missing "
                                  "exits=failed/command silent=failed/unreadable "
                                  "lost=failed/no-reference slow=failed/command");
        VERIFY_CONTAINS(run.accuracy[1].detail, "from before it ran");
    }

    void aReferenceThatWasOverwrittenDoesNotCount() {
        const Scratch repository(withChecks(
            {{"a.csv", "1"}, {"b.csv", "1"}, {"c.csv", "1"}},
            {check("same", "echo 2 >a.csv", "${source}/a.csv", "a.csv"),
             check("kept", "echo 1", {}, "a.csv"), check("by-test", "echo 2", {}, "b.csv"),
             check("by-itself", "echo 2 | tee c.csv", {}, "c.csv"),
             check("uncommitted", "echo 2", {}, "d.csv")},
            "sleep 0.1; echo 2 | tee d.csv >b.csv"));
        QCOMPARE(accuracyOf(repository.run()),
                 "same=failed/no-reference kept=passed by-test=failed/no-reference "
                 "by-itself=failed/no-reference uncommitted=failed/no-reference");
    }

    void theBaseIsAReferenceUnlessItIsTheSame() {
        const Scratch repository(
            withChecks({{"steady.csv", "1"}, {"moves.csv", "1"}},
                       {check("m", "cp *.csv '${build}'", "${build}/*.csv", "base"),
                        check("new", "cat added.csv", {}, "base")}));
        repository.branch("change", {{"moves.csv", "5"}, {"added.csv", "1"}});
        const Run run = repository.run({.ref = "change", .base = "main"});
        QCOMPARE(accuracyOf(run), "m/added=failed/no-reference m/moves=failed/tolerance "
                                  "m/steady=passed new=failed/command");
        QCOMPARE(run.accuracy[1].reference + " " + run.accuracy[1].worst.value().value, "main 5");
        VERIFY_CONTAINS(run.accuracy[3].detail, "On the base");
        const QString skipped = "m=skipped/no-reference new=skipped/no-reference";
        QCOMPARE(accuracyOf(repository.run({.ref = "main", .base = "main"})), skipped);
        const Run alone = repository.run();
        QCOMPARE(accuracyOf(alone), skipped);
        QCOMPARE(alone.stages.back().status, Status::Skipped);
    }

    void aBranchThatChecksLessIsCalledOut() {
        RecipeAccuracy kept = check("kept", "echo 1", {}, "r.csv");
        const Scratch repository(
            withChecks({{"r.csv", "1"}}, {kept, check("dropped", "echo 1", {}, "r.csv")}));
        kept.tolerance.absolute = 5;
        repository.write(withChecks({}, {kept}));
        const Run run = repository.run({.base = "main"});
        QCOMPARE(run.notes.at(0).diagnosis.evidence.join(' '),
                 "The accuracy check “kept” has a wider tolerance. The accuracy check “dropped” is "
                 "gone.");
    }

    void aBuildAmongTheSourcesIsNotItsOwnReference() {
        const Files files = project("file(WRITE ${CMAKE_SOURCE_DIR}/api $ENV{SHAKEDOWN_API})");
        const Scratch repository(withChecks(files, {check("first", "wc -c <api", {}, "cpu"),
                                                    check("second", "wc -c <api", {}, "cpu")}));
        QCOMPARE(accuracyOf(repository.run({.target = "opencl"})),
                 "first=failed/tolerance second=failed/tolerance");
    }

    void theCpuIsAReferenceForOtherHardware() {
        const QString byApi = "if [ $SHAKEDOWN_API = cpu ]; then echo 1; else echo 2; fi >o.csv";
        const QString byDevice = "'" + companionProgram("gpu_user") + "' opencl work >&2; echo $?";
        const Scratch repository(withChecks({}, {check("differs", byApi, "o.csv", "cpu"),
                                                 check("agrees", "echo 1", {}, "cpu"),
                                                 check("finds-gpu", byDevice, {}, "cpu")}));
        const Run run = repository.run({.target = "opencl"});
        QCOMPARE(accuracyOf(run),
                 "differs=failed/tolerance agrees=passed finds-gpu=failed/tolerance");
        QCOMPARE(run.accuracy[0].worst.value().value, "2");
        QCOMPARE(run.accuracy[2].worst.value().value, "0");
        QCOMPARE(repository.run().accuracyResultsThatAre(Status::Skipped), 3);
    }
};

SHAKEDOWN_SUITE(AccuracyTest)
#include "accuracy_test.moc"

// Runs with coverage, on real compilers, gcovr, llvm-cov, lcov and coverage.py.
#include "formats/json.h"
#include "process/files.h"
#include "process/programs.h"
#include "reports/text_report.h"
#include "support/covered_project.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

QString numbers(const QList<int>& lines) {
    QStringList texts;
    for (const int line : lines) {
        texts << QString::number(line);
    }
    return texts.join(',');
}

QString complaintOf(const Run& run) {
    return run.error ? diagnosisText(*run.error) : "no error";
}

/// A file's uncovered and changed lines, or why there are none.
QString linesOf(const Run& run, const QString& path) {
    const Coverage coverage = run.coverage.value_or(Coverage());
    for (const FileCoverage& file : coverage.files) {
        if (file.path == path) {
            return "missed " + numbers(file.uncovered) + " changed " + numbers(file.changed);
        }
    }
    return "absent, " + complaintOf(run);
}

bool hasNote(const Run& run, const QString& code) {
    return std::ranges::any_of(run.notes,
                               [&code](const Note& note) { return note.diagnosis.code == code; });
}

QString plainFolderOf(const Run& run) {
    return run.workspace + "-cpu-default";
}

/// No build: one test, and this `coverage` section.
Files scripted(const Json& coverage, const QString& test = "true") {
    const Json entry{{"name", "t"}, {"command", QStringList{"sh", "-c", test}}};
    return {{"shakedown.json",
             jsonText({{"format", 1}, {"tests", Json::array({entry})}, {"coverage", coverage}})},
            {"a.c", "one\ntwo\nthree\nfour\nfive\nsix\n"}};
}

Json commandWriting(const QString& script, const QStringList& reports) {
    return {{"command", QStringList{"sh", "-c", script}}, {"reports", reports}};
}

/// A command that says, of each C file, that the lines without the word `cold` ran.
Json coldLines() {
    return commandWriting("for f in *.c; do echo SF:$f; awk '{print \"DA:\" NR \",\" !/cold/}' $f; "
                          "echo end_of_record; done >out.info",
                          {"out.info"});
}

} // namespace

class CoverageTest : public QObject {
    Q_OBJECT

private slots:
    void totalsAreGcovrsOwnAndThePlainBuildCountsNothing() {
        const Scratch repository(coveredProject());
        const auto before = repository.state();
        const Run run = repository.run({.coverage = true});
        QCOMPARE(linesOf(run, "sign.c"), "missed 3 changed ");
        QCOMPARE(linesOf(run, "spare.c"), "missed 1 changed ");
        QCOMPARE(outline(run), "passed: check=passed");
        const Json own = parseJson(outputOf(plainFolderOf(run) + "-cov", "gcovr",
                                            {"--root", run.workspace, ".", "--json-summary"})
                                       .toUtf8());
        QCOMPARE(run.coverage->lines().total, own.at("line_total").get<qint64>());
        QCOMPARE(run.coverage->lines().covered, own.at("line_covered").get<qint64>());
        QVERIFY(fileContainsAny(plainFolderOf(run) + "/check", {"main"}));
        QVERIFY(!fileContainsAny(plainFolderOf(run) + "/check", {".gcda"}));
        QCOMPARE(repository.state(), before);
    }

    void onlyThisRunsTestsCount_data() {
        QTest::addColumn<QString>("compiler");
        QTest::addColumn<QString>("tool");
        QTest::newRow("gcc") << "gcc" << "gcovr";
        QTest::newRow("clang") << "clang" << "llvm-cov";
    }

    void onlyThisRunsTestsCount() {
        QFETCH(QString, compiler);
        QFETCH(QString, tool);
        const QTemporaryDir outside;
        const QString arguments = outside.filePath("arguments");
        Files files = coveredProject();
        files["CMakeLists.txt"] +=
            "add_custom_command(TARGET check POST_BUILD COMMAND check in the build)\n" +
            shellTest("varies", "./check $(cat " + arguments + ")");
        const Scratch repository(files);
        const RunRequest request{.environment = {{"CC", compiler}}, .coverage = true};
        for (const bool negative : {false, true, false}) {
            writeFile(arguments, negative ? "two more" : "");
            const Run run = repository.run(request);
            QCOMPARE(linesOf(run, "sign.c"), negative ? "missed  changed " : "missed 3 changed ");
            QCOMPARE(linesOf(run, "spare.c"), "missed 1 changed ");
            VERIFY_CONTAINS(run.coverage->source, tool);
        }
    }

    void mesonIsInstrumentedAndUncommittedLinesAreTheChange() {
        Files files = coveredProject();
        files.remove("CMakeLists.txt");
        files["meson.build"] = "project('p', 'c')\ntest('t', executable('t', 'check.c', 'sign.c'))";
        const Scratch repository(files);
        repository.write(halfCoveredChange());
        const Run run = repository.run({.coverage = true});
        QCOMPARE(linesOf(run, "sign.c"), "missed 3,5 changed 4,5");
        VERIFY_CONTAINS(run.coverage->changedSince, "HEAD");
    }

    void whatCannotBeMeasuredSaysWhatToDoAndTheTestsStay() {
        const Run script = Scratch(project(shellTest("t", "true"))).run({.coverage = true});
        QCOMPARE(outline(script), "error/coverage-unsupported: t=passed");
        VERIFY_CONTAINS(complaintOf(script), "name a command that writes an lcov or Cobertura");

        const QTemporaryDir path;
        for (const char* tool : {"cmake", "ninja", "cc", "as", "ld", "ar", "ranlib"}) {
            QVERIFY(QFile::link(findProgram(tool), path.filePath(tool)));
        }
        const Run bare = Scratch(coveredProject())
                             .run({.environment = {{"PATH", path.path()}}, .coverage = true});
        VERIFY_CONTAINS(complaintOf(bare), "Coverage needs gcovr");
    }

    void changesAreSinceTheMergeBaseAndFollowRenames() {
        Json coverage = coldLines();
        coverage["changed_minimum"] = 0.6;
        coverage["exclude"] = QStringList{"skip*"};
        const Files files = scripted(coverage);
        const Scratch repository(files);
        repository.branch("topic", {{"a.c", {}},
                                    {"b.c", files["a.c"] + "warm\ncold\n"},
                                    {"skipped.c", "cold\n"},
                                    {"sub/unbuilt.c", "x\n"},
                                    {"notes.md", "x\n"}});
        repository.commit({{"a.c", QString(files["a.c"]).replace("two", "cold")}});
        const Run run = repository.run({.ref = "topic", .base = "main", .coverage = true});
        QCOMPARE(linesOf(run, "b.c"), "missed 8 changed 7,8");
        QCOMPARE(summaryOf(*run.coverage), "87.5% of lines are covered (+4.2 points), and 1 of 2 "
                                           "changed lines; 1 changed file was not measured");
        QCOMPARE(run.coverage->unmeasured, QStringList("sub/unbuilt.c"));
        QCOMPARE(run.coverage->files.at(0).base.value_or(LineCount()).covered, 5);
        QVERIFY(run.coverage->failsRun());
        QVERIFY(hasNote(run, "coverage-unmeasured"));
        QVERIFY(
            hasNote(repository.run({.ref = "topic", .coverage = true}), "coverage-minimum-unused"));
    }

    void aMergesChangesAreWhatItAddsToItsTarget() {
        const Files files = scripted(coldLines());
        const Scratch repository(files);
        repository.branch("topic", {{"a.c", files["a.c"] + "cold\n"}});
        repository.commit({{"a.c", "cold\n" + files["a.c"]}});
        const Run run = repository.run({.ref = "topic", .mergeInto = "main", .coverage = true});
        QCOMPARE(linesOf(run, "a.c"), "missed 1,8 changed 8");
        const Run twoTargets = repository.run(
            {.ref = "topic", .mergeInto = "main", .baseTarget = "opencl", .coverage = true});
        QCOMPARE(linesOf(twoTargets, "a.c"), "missed 1,8 changed 8");
    }

    void aFailedTestSaysMoreThanAMissingReport() {
        const Run run = Scratch(scripted(commandWriting("true", {"none.info"}), "false"))
                            .run({.coverage = true});
        QCOMPARE(run.verdict, Verdict::Failed);
        QVERIFY(hasNote(run, "no-coverage"));
    }

    void aBaseThatCannotBeMeasuredIsOnlyANote() {
        Json coverage = coldLines();
        coverage["command"][2] = "test -f new.c && " + coverage["command"][2].get<QString>();
        const Scratch repository(scripted(coverage));
        repository.branch("topic", {{"new.c", "cold\n"}});
        const Run run = repository.run({.ref = "topic", .base = "main", .coverage = true});
        QCOMPARE(linesOf(run, "new.c"), "missed 1 changed 1");
        QCOMPARE(outline(run), "passed: t=passed");
        QVERIFY(!run.coverage->base);
        QVERIFY(hasNote(run, "base-coverage-failed"));
    }

    void aReportThatThisRunDidNotWriteIsNeverRead() {
        const QString report = "SF:a.c\nDA:1,1\nend_of_record\n";
        for (const Json& coverage :
             {commandWriting("true", {"old.info"}), Json{{"reports", QStringList{"old.info"}}}}) {
            Files files = scripted(coverage);
            files["old.info"] = report;
            const Run run = Scratch(files).run({.coverage = true});
            VERIFY_CONTAINS(complaintOf(run), "old.info is not from this run");
            QVERIFY(!run.coverage);
        }
        const Scratch writes(scripted({{"reports", QStringList{"new.info"}}},
                                      "test -z \"$WRITE\" || echo \"$WRITE\" >new.info"));
        QCOMPARE(linesOf(writes.run({.environment = {{"WRITE", report}}, .coverage = true}), "a.c"),
                 "missed  changed ");
        VERIFY_CONTAINS(complaintOf(writes.run({.coverage = true})), "new.info was not written");
    }

    void aPartialReportOrAFailedCommandIsNotGreenAndTheRestStays() {
        const QString whole = "printf 'SF:a.c\\nDA:1,0\\nend_of_record\\n' >1.info; ";
        const Run cut =
            Scratch(scripted(commandWriting(whole + "head -2 1.info >2.info", {"*.info"})))
                .run({.coverage = true});
        QCOMPARE(linesOf(cut, "a.c"), "missed 1 changed ");
        QCOMPARE(outline(cut), "error/bad-coverage-report: t=passed");
        VERIFY_CONTAINS(complaintOf(cut), "2.info cannot be read at line 2");

        const Run failed =
            Scratch(scripted(commandWriting(whole + "exit 4", {"1.info"}))).run({.coverage = true});
        QCOMPARE(linesOf(failed, "a.c"), "missed 1 changed ");
        VERIFY_CONTAINS(complaintOf(failed), "The coverage command failed");
    }

    void theReportsOfLcovAndCoveragePyAreMerged() {
        Files files = scripted(commandWriting(
            "cc --coverage check.c sign.c -o t && ./t && lcov -q -c -d . -o out/c.info && "
            "python3-coverage run --source=py py/m.py && python3-coverage xml -o out/py.xml",
            {"out/c.info", "out/py.xml"}));
        files.insert(coveredProject());
        files.remove("CMakeLists.txt");
        files["out/.keep"] = "";
        files["py/m.py"] = "x = 1\nif x < 0:\n    x = 2\n";
        const Run run = Scratch(files).run({.coverage = true});
        QCOMPARE(linesOf(run, "sign.c"), "missed 3 changed ");
        QCOMPARE(linesOf(run, "py/m.py"), "missed 3 changed ");
        QCOMPARE(run.coverage->source, "c.info, py.xml");
    }
};

SHAKEDOWN_SUITE(CoverageTest)
#include "coverage_test.moc"

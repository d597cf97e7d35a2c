// Holds resources/schemas/ to the readers and to what the command line prints.
#include "checklist/checklist_file.h"
#include "checklist/matrix.h"
#include "formats/json_field.h"
#include "model/disk_item.h"
#include "model/error.h"
#include "model/round_grid.h"
#include "process/files.h"
#include "process/programs.h"
#include "recipe/recipe_file.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace shakedown;

namespace {

constexpr const char* validatorScript = R"py(
import json, jsonschema
schema, documents = json.load(open('input.json', encoding='utf-8'))
jsonschema.Draft7Validator.check_schema(schema)
for document in documents:
    error = next(jsonschema.Draft7Validator(schema).iter_errors(document), None)
    print(ascii((list(error.absolute_path), error.message)) if error else 'valid')
)py";

// In these tables each line is a recipe, or the part of a checklist that checklistAround() takes.

constexpr const char* unusualRecipes = R"j(
{}
{"$schema": "recipe.schema.json", "format": null, "build": null, "tests": null, "python": null}
{"build": {"system": " CMake", "command": null, "defines": {"A": 1, "B": true, "C": null}}}
{"tests": [{"name": "t", "command": ["sleep", 1], "framework": null, "timeout": 0.5}]}
{"targets": {"cuda": null}, "requires": [{"tool": "make", "sdk": null, "install": {"apt": ["a"]}}]}
{"python": {"wheel": true, "activate": ["a.sh"]}, "dependencies": {"a": null}}
{"dependencies": {"a": {"choices": {"b": {"git": "g", "build": [["a"], ["b"]]}}}}}
)j";

constexpr const char* wrongRecipes = R"j(
[]
{"test": []}
{"format": 2}
{"build": {"system": "scons"}}
{"env": {"A B": "c"}}
{"env": {"A": 3.1}}
{"tests": [{"name": "t"}]}
{"tests": [{"name": "t", "command": "make check"}]}
{"tests": [{"name": "t", "command": ["t"], "timeout": -1}]}
{"smoke": [{"name": "t", "command": ["t"], "labels": []}]}
{"benchmarks": [{"name": "b", "command": ["b"]}]}
{"benchmark_rules": [{"name": "b", "threshold": 1}]}
{"coverage": {"changed_minimum": 80}}
{"requires": [{"tool": "a", "header": "a.h"}]}
{"targets": {"cpu": {"launcher": {"image": "debian"}}}}
{"dependencies": {"a": {"choices": {"b": {"path": "p", "system": true}}}}}
)j";

constexpr const char* unusualChecklists = R"j(
{"format": "1", "version": 2.4, "environment": "Conda", "matrix": null}
{"matrix": [{"os": null, "own": {"a": [1]}}]}
{"matrix": {"a": [1, true], "exclude": {"a": 1}, "include": null}}
{"name": 1, "command": ["sleep", 1, true], "timeout": "60", "only": null, "once": null}
{"name": "a", "run": {"defines": {"PYTHON": 3.1}}}
{"name": "a", "accuracy": {"command": ["a"], "reference": "r", "tolerance": {"relative": "0.1"}}}
{"name": "a", "fresh": {"days": "2"}}
{"name": "a", "version": 2}
)j";

constexpr const char* wrongChecklists = R"j(
{"checks": []}
{"format": 2}
{"matrix": {"os": "linux"}}
{"matrix": {"generator": "matrix.py"}}
{"matrix": [{"os": ["linux"]}]}
{"name": "a"}
{"name": " ", "run": true}
{"name": "a", "run": true, "smoke": true}
{"name": "a", "run": false}
{"name": "a", "run": {"base": "v1"}}
{"name": "a", "run": true, "only": {}}
{"name": "a", "run": true, "timeout": "long"}
{"name": "a", "compare": {"ref": "v1"}}
{"name": "a", "manual": true}
{"name": "a", "fresh": 1.5}
)j";

// Here a line starts with a place in the schema, and its document has @@@ for a key or a name
// there.

constexpr const char* recipePlaces = R"j(
. {"@@@": 1}
build {"build": {"@@@": 1}}
build.system {"build": {"system": "@@@"}}
target {"targets": {"cpu": {"@@@": 1}}}
target.cpu {"targets": {"cpu": {"cpu": "@@@"}}}
target.sanitizers {"targets": {"cpu": {"sanitizers": ["@@@"]}}}
launcher {"targets": {"cpu": {"launcher": {"@@@": 1}}}}
launcher.kind {"targets": {"cpu": {"launcher": {"kind": "@@@"}}}}
ciJob {"targets": {"cpu": {"ci_job": {"@@@": 1}}}}
ciStep {"targets": {"cpu": {"ci_job": {"id": "a", "steps": [{"@@@": 1}]}}}}
ciStep.action {"targets": {"cpu": {"ci_job": {"id": "a", "steps": [{"name": "a", "action": "@@@"}]}}}}
test {"tests": [{"@@@": 1}]}
test.framework {"tests": [{"name": "a", "command": ["a"], "framework": "@@@"}]}
smoke {"smoke": [{"@@@": 1}]}
benchmark {"benchmarks": [{"@@@": 1}]}
benchmark.format {"benchmarks": [{"format": "@@@"}]}
benchmarkRule {"benchmark_rules": [{"@@@": 1}]}
better {"benchmark_rules": [{"name": "a", "better": "@@@"}]}
accuracy {"accuracy": [{"@@@": 1}]}
accuracy.against {"accuracy": [{"name": "a", "command": ["a"], "against": "@@@"}]}
tolerance {"accuracy": [{"name": "a", "command": ["a"], "tolerance": {"@@@": 1}}]}
coverage {"coverage": {"@@@": 1}}
signature {"signatures": [{"@@@": 1}]}
fix {"signatures": [{"code": "a", "pattern": "a", "summary": "a", "fix": {"@@@": 1}}]}
requirement {"requires": [{"@@@": 1}]}
requirement.compiler {"requires": [{"compiler": "@@@"}]}
requirement.sdk {"requires": [{"sdk": "@@@"}]}
requirement.setting {"requires": [{"setting": "@@@"}]}
install {"requires": [{"tool": "a", "install": {"@@@": 1}}]}
condition {"requires": [{"tool": "a", "when": {"@@@": 1}}]}
condition.os {"requires": [{"tool": "a", "when": {"os": "@@@"}}]}
condition.arch {"requires": [{"tool": "a", "when": {"arch": "@@@"}}]}
condition.api {"requires": [{"tool": "a", "when": {"api": "@@@"}}]}
dependency {"dependencies": {"a": {"@@@": 1}}}
choice {"dependencies": {"a": {"choices": {"a": {"@@@": 1}}}}}
choice.build {"dependencies": {"a": {"choices": {"a": {"git": "a", "build": "@@@"}}}}}
python {"python": {"@@@": 1}}
python.kind {"python": {"kind": "@@@"}}
wheel {"python": {"wheel": {"@@@": 1}}}
)j";

constexpr const char* checklistPlaces = R"j(
. {"@@@": 1}
.environment {"environment": "@@@"}
check {"name": "a", "@@@": 1}
run {"name": "a", "run": {"@@@": 1}}
compare {"name": "a", "compare": {"@@@": 1}}
accuracy {"name": "a", "accuracy": {"@@@": 1}}
tolerance {"name": "a", "accuracy": {"tolerance": {"@@@": 1}}}
version {"name": "a", "version": {"@@@": 1}}
fresh {"name": "a", "fresh": {"@@@": 1}}
libraries {"name": "a", "libraries": {"@@@": 1}}
)j";

constexpr const char* measuredRecipe = R"j({
"benchmarks": [{"name": "time", "command": ["echo", "100"], "pattern": "([0-9]+)"}],
"accuracy": [{"name": "sum", "command": ["echo", "1.5"], "reference": "sum.csv"}],
"coverage": {"command": ["cp", "lcov.txt", "${build}/lcov.info"], "reports": ["${build}/lcov.info"]},
"requires": [{"tool": "cmake"}],
"dependencies": {"kit": {"choices": {"system": {"system": true}}}}})j";

constexpr const char* manualChecklist = R"j({"checks": [
{"name": "Runs", "command": ["true"]}, {"name": "Notes", "manual": "Read them."}]})j";

/// A key that must not be empty in what is printed, then the arguments. RUN is the id that
/// the command before printed.
constexpr const char* printingCommands = R"j(
coverage run REPO --coverage --shuffle --retries 1 --time-build
benchmarks compare REPO --base good --measure-budget 1
tests show RUN
report export RUN --format csv
findings triage REPO --base good
first_bad bisect REPO --good good --bad main --test t
grid run REPO --target cpu --target cpu-generic
runs runs
jobs ci list REPO
steps ci run REPO --job check
ci import REPO/results.xml --project REPO
reproduction ci run REPO --imported RUN --ref main --target cpu
cells checklist run REPO/checklist.json
saved_targets targets REPO
smoke smoke
dependencies doctor REPO
libraries explain --binary /bin/sh
items disk
removed clean
diagnoses run REPO --ref absent
)j";

QStringList tableRows(const char* table) {
    return QString(table).split('\n', Qt::SkipEmptyParts);
}

Json writtenFile(const QString& path) {
    return parseWrittenJson(readFile(path), path);
}

Json schemaNamed(const QString& kind) {
    return writtenFile(SHAKEDOWN_SOURCE_DIR "/resources/schemas/" + kind + ".schema.json");
}

/// For each document, `valid` or the schema's first complaint.
QStringList schemaAnswers(const Json& schema, const Json& documents) {
    const QTemporaryDir folder;
    writeFile(folder.filePath("input.json"), jsonText(Json::array({schema, documents})));
    return outputOf(folder.path(), "/usr/bin/python3", {"-c", validatorScript}).split('\n');
}

std::optional<Diagnosis> readersRefusal(const QString& kind, const Json& document) {
    try {
        if (kind == "recipe") {
            parseRecipe(jsonText(document), "file");
        } else {
            qa::parseChecklist(jsonText(document), "file");
        }
    } catch (const Error& error) {
        return error.diagnosis();
    }
    return std::nullopt;
}

/// A whole checklist from one check, which has a name, or from some of a checklist's own keys.
Json checklistAround(const Json& part) {
    Json whole = parseJson(R"({"checks": [{"name": "Install", "install": true}]})");
    if (part.contains("name")) {
        whole["checks"].push_back(part);
    } else {
        whole.update(part);
    }
    return whole;
}

Json documentOfRow(const QString& kind, const QString& row) {
    const Json json = parseWrittenJson(row.toUtf8(), row);
    return kind == "recipe" ? json : checklistAround(json);
}

/// An example of the manual, which may be only a part of a file.
Json completedExample(QString text) {
    text.replace(R"("sha256": "...")", QString(R"("sha256": "%1")").arg(QString(64, '0')));
    Json json = parseWrittenJson((text.startsWith('"') ? "{" + text + "}" : text).toUtf8(), text);
    if (json.contains("pattern")) {
        return Json::object({{"benchmarks", Json::array({json})}});
    }
    if (json.contains("build_name")) {
        return checklistAround(Json::object({{"matrix", Json::array({json})}}));
    }
    return json.contains("include") ? checklistAround(Json::object({{"matrix", json}})) : json;
}

/// The recipes or checklists of the manual, the resources and the fuzzer.
Json examplesOfKind(const QString& kind) {
    const QString top = SHAKEDOWN_SOURCE_DIR "/";
    static const QRegularExpression block("(?s)```json\n(.*?)```");
    std::vector<Json> all;
    for (const QFileInfo& page : QDir(top + "docs").entryInfoList({"*.md"})) {
        for (const auto& match : block.globalMatch(QString(readFile(page.filePath())))) {
            all.push_back(completedExample(match.captured(1)));
        }
    }
    const QMap<QString, QStringList> names{
        {"resources/demo", {"shakedown.json", "*checklist.json"}},
        {"resources/examples", {"*.json"}},
        {"tests/fuzz/samples/recipes", {"*.json"}},
        {"tests/fuzz/samples/checklists", {"*.json"}}};
    for (const auto& [folder, globs] : names.asKeyValueRange()) {
        QDirIterator files(top + folder, globs, QDir::Files, QDirIterator::Subdirectories);
        while (files.hasNext()) {
            all.push_back(writtenFile(files.next()));
        }
    }
    std::erase_if(
        all, [&kind](const Json& one) { return one.contains("checks") != (kind == "checklist"); });
    return all;
}

/// `definition`, `definition.key`, or the same with no definition for the top.
Json schemaPart(const Json& schema, const QString& place) {
    const std::string definition = place.section('.', 0, 0).toStdString();
    const std::string key = place.section('.', 1).toStdString();
    const Json& owner = definition.empty() ? schema : schema.at("definitions").at(definition);
    return key.empty() ? owner : owner.at("properties").at(key);
}

/// The keys of an object, or the names of an enumeration, sorted.
QStringList namesListedIn(const Json& part) {
    if (part.contains("items")) {
        return namesListedIn(part.at("items"));
    }
    if (!part.contains("properties") && part.contains("anyOf")) {
        return namesListedIn(part.at("anyOf").at(0));
    }
    QStringList names = JsonField(member(part, "properties"), {}).keys();
    for (const Json& name : member(part, "enum")) {
        if (name.is_string()) {
            names << name.get<QString>();
        }
    }
    names.sort();
    return names;
}

QStringList sortedOnce(QStringList names) {
    names.sort();
    names.removeDuplicates();
    return names;
}

void refuseFurtherKeys(Json& schema) {
    if (schema.is_structured()) {
        for (Json& part : schema) {
            refuseFurtherKeys(part);
        }
    }
    if (schema.contains("properties")) {
        schema["additionalProperties"] = false;
    }
}

Files reportedProject() {
    Files files = project(shellTest("t", "true"));
    files.insert(
        {{"shakedown.json", measuredRecipe},
         {"checklist.json", manualChecklist},
         {"sum.csv", "1.25\n"},
         {"lcov.txt", "SF:CMakeLists.txt\nDA:1,1\nDA:2,0\nend_of_record\n"},
         {"results.xml", "<testsuite><testcase name='t'><failure/></testcase></testsuite>"},
         {".github/workflows/ci.yml", "on: push\njobs:\n  check:\n"
                                      "    runs-on: ubuntu-latest\n"
                                      "    steps:\n      - run: exit 1\n"}});
    return files;
}

} // namespace

class SchemasTest : public QObject {
    Q_OBJECT

private slots:
    void aSchemaAndItsReaderAgree_data() {
        QTest::addColumn<QStringList>("unusual");
        QTest::addColumn<QStringList>("wrong");
        QTest::newRow("recipe") << tableRows(unusualRecipes) << tableRows(wrongRecipes);
        QTest::newRow("checklist") << tableRows(unusualChecklists) << tableRows(wrongChecklists);
    }

    void aSchemaAndItsReaderAgree() {
        QFETCH(QStringList, unusual);
        QFETCH(QStringList, wrong);
        const QString kind = QTest::currentDataTag();
        Json documents = examplesOfKind(kind);
        QVERIFY(documents.size() >= 4);
        const qsizetype right = std::ssize(documents) + unusual.size();
        for (const QString& row : unusual + wrong) {
            documents.push_back(documentOfRow(kind, row));
        }
        const QStringList answers = schemaAnswers(schemaNamed(kind), documents);
        QCOMPARE(answers.size(), qsizetype{right + wrong.size()});
        for (qsizetype at = 0; at < answers.size(); ++at) {
            const Json& document = documents.at(static_cast<std::size_t>(at));
            const std::optional<Diagnosis> refusal = readersRefusal(kind, document);
            const QStringList story{jsonText(document), refusal ? refusal->summary : "read",
                                    answers[at]};
            QVERIFY2(!refusal == (at < right), qPrintable(story.join('\n')));
            QVERIFY2((answers[at] == "valid") == (at < right), qPrintable(story.join('\n')));
        }
    }

    void aSchemaHasItsReadersKeysAndNames_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("row");
        for (const QString& row : tableRows(recipePlaces)) {
            QTest::addRow("recipe %s", qPrintable(row.section(' ', 0, 0))) << "recipe" << row;
        }
        for (const QString& row : tableRows(checklistPlaces)) {
            QTest::addRow("checklist %s", qPrintable(row.section(' ', 0, 0))) << "checklist" << row;
        }
    }

    void aSchemaHasItsReadersKeysAndNames() {
        QFETCH(QString, kind);
        QFETCH(QString, row);
        const QString remedy = readersRefusal(kind, documentOfRow(kind, row.section(' ', 1)))
                                   .value_or(Diagnosis())
                                   .remedy;
        VERIFY_CONTAINS(remedy, "Use one of: ");
        const Json part = schemaPart(schemaNamed(kind), row.section(' ', 0, 0));
        QCOMPARE(namesListedIn(part), sortedOnce(remedy.section(": ", 1).chopped(1).split(", ")));
        QVERIFY(!part.contains("properties") || member(part, "additionalProperties") == false);
        for (const auto& key : member(part, "properties").items()) {
            QVERIFY2(!textOf(key.value(), "description").isEmpty(), key.key().c_str());
        }
    }

    void anEntryHasTheFieldsThatAreRead() {
        QCOMPARE(namesListedIn(schemaPart(schemaNamed("checklist"), "entry")),
                 sortedOnce(qa::meaningfulFields()));
    }

    void theOutputHasEveryNameOfAnEnumeration() {
        const QMap<QString, QStringList> names{
            {"verdict", allNames<Verdict>() + allNames<qa::RoundVerdict>()},
            {"status", allNames<Status>()},
            {"reason", allNames<Reason>()},
            {"api", allNames<Api>()},
            {"gpuUse", allNames<GpuUse>()},
            {"framework", allNames<Framework>()},
            {"provider", allNames<CiProvider>()},
            {"action", allNames<StepAction>()},
            {"choiceKind", allNames<ChoiceKind>()},
            {"cellStatus", allNames<qa::CellStatus>()},
            {"stage.name", allNames<StageName>()},
            {"message.severity", allNames<Severity>()},
            {"library.state", allNames<LibraryState>()},
            {"finding.cause", allNames<Origin>()},
            {"bisect.goal", allNames<BisectGoal::Kind>()},
            {"bisectStep.mark", allNames<CommitMark>()},
            {"benchmark.better", allNames<Better>()},
            {"benchmark.verdict", allNames<BenchmarkVerdict>()},
            {"benchmark.evidence", allNames<Evidence>()},
            {"accuracy.fault", allNames<AccuracyFault>()},
            {"accuracy.reference_kind", allNames<ReferenceKind>()},
            {"install.installer", allNames<Installer>()},
            {"diskItem.kind", allNames<DiskKind>()},
            {"step.status", allNames<StepEnd>()},
            {"answer.result", allNames<Recurrence>()},
            {"check.kind", allNames<qa::CheckKind>()},
            {"check.obstacle", allNames<qa::Obstacle>()}};
        const Json schema = schemaNamed("output");
        for (const auto& [place, known] : names.asKeyValueRange()) {
            QCOMPARE(namesListedIn(schemaPart(schema, place)), sortedOnce(known));
        }
    }

    void theOutputHasEveryKeyThatIsPrinted() {
        const Scratch repository(reportedProject());
        repository.git("tag good");
        repository.commit(project(shellTest("t", "false")));
        const QStringList rows = tableRows(printingCommands);
        Json documents = Json::array();
        QString run;
        for (const QString& row : rows) {
            QStringList words = row.split(' ') << "--json";
            const QString key = words.takeFirst();
            words.replaceInStrings("RUN", run).replaceInStrings("REPO", repository.path());
            const Captured result =
                capture({.program = companionProgram("shakedown-cli"), .arguments = words}, {});
            const Json printed = parseJson(result.output);
            QVERIFY2(!member(printed, qPrintable(key)).empty(),
                     qPrintable(row + '\n' + QString(result.output) + result.errors));
            run = textOf(printed, "id");
            documents.push_back(printed);
        }
        Json schema = schemaNamed("output");
        refuseFurtherKeys(schema);
        QCOMPARE(schemaAnswers(schema, documents), QStringList(rows.size(), QString("valid")));
    }

    void theOutputMayGainKeysButNotChangeThem() {
        const Json documents = parseJson(R"([{"format": 1, "later": 1},
            {"format": 1, "toolchains": [{"id": "a", "title": "A", "later": 1}]},
            {"format": 1, "toolchains": [{"id": "a"}]}, {"format": 1, "verdict": "green"}, {}])");
        QList<bool> valid;
        for (const QString& answer : schemaAnswers(schemaNamed("output"), documents)) {
            valid << (answer == "valid");
        }
        QCOMPARE(valid, (QList<bool>{true, true, false, false, false}));
    }
};

SHAKEDOWN_SUITE(SchemasTest)
#include "schemas_test.moc"

#include "recipe/recipe_file.h"
#include "reports/text_report.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QStringEncoder>

using namespace shakedown;

namespace {

const QString full = R"json({
  "format": 1,
  "build": { "command": ["b.cmd"], "toolchain": "msvc", "type": "Debug", "preset": "dev", "source": "lib",
             "targets": ["all", "tests"], "defines": { "A": true, "N": 3 } },
  "env": { "DATA": "${source}/données" },
  "targets": { "cuda": { "defines": { "A": "GPU" }, "env": { "E": "1" } } },
  "tests": [ { "name": "t", "command": ["sh", "${HOME}"], "timeout": 5, "framework": "exit-code" } ],
  "smoke": [ { "name": "s", "command": ["${build}/s"] } ],
  "benchmarks": [
    { "command": ["b"], "format": "google-benchmark" },
    { "name": "r", "command": ["d"], "pattern": "R: (.+)", "unit": "x/s", "better": "higher", "threshold": 0.03 }
  ]
})json";

Recipe parsed(const QString& text) {
    return parseRecipe(text.toUtf8(), "r.json");
}

QString complaintAbout(const QByteArray& text) {
    try {
        parseRecipe(text, "r.json");
        return "accepted";
    } catch (const Error& error) {
        return (error.kind() == ErrorKind::Input ? diagnosisText(error.diagnosis()) : "not input");
    }
}

} // namespace

class RecipeTest : public QObject {
    Q_OBJECT

private slots:
    void readsEveryKeyAndWritesItBack() {
        const Recipe recipe = parsed(full);
        QCOMPARE(recipe.everyTarget.defines, (Variables{{"A", "ON"}, {"N", "3"}}));
        QCOMPARE(recipe.targets["cuda"].environment, (Variables{{"E", "1"}}));
        QCOMPARE(recipe.tests.at(0).timeout, 5);
        QCOMPARE(recipe.benchmarks.at(1).better, Better::Higher);
        QCOMPARE(recipe.benchmarks.at(1).threshold, 0.03);
        QVERIFY(parseRecipe(recipeText(recipe), {}) == recipe);
    }

    void readsFilesAsEditorsSaveThem() {
        for (const auto encoding :
             {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            QStringEncoder encode(encoding, QStringEncoder::Flag::WriteBom);
            const QString text = "// Ours\r\n" + QString(full).replace("\n", "\r\n");
            QVERIFY(parseRecipe(encode(text), {}) == parsed(full));
        }
    }

    void namesTheLineOrKeyAtFault_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("complaint");
        const QList<std::pair<QByteArray, QString>> cases{
            {"{\n\"format\": 1\n\"build\": {}}", "at line 3"},
            {"{\"format\": 1,\n}", "Remove the comma"},
            {"{“format”: 1}", "curly quotes"},
            {R"({"env": {"A": "C:\data"}})", "backslash twice"},
            {"{\"env\": {\"A\": \"\xe9\"}}", "not UTF-8"},
            {"", "is empty"},
            {"{\"build\": {\"command\": [\"CMD\", \"/c\", \"if exist \\\"a\\\" exit 1\"]}}",
             "batch file"},
            {"[]", "must be an object"},
            {QByteArray(100000, '['), "nested"},
            {R"({"format": 2})", "Update Shakedown"},
            {R"({"smoke": [], "smoke": []})", "“smoke” twice"},
            {R"({"benchmark": []})", "Did you mean “benchmarks”?"},
            {R"({"build": {"defnes": {}}})", "“build.defnes” is not a known key"},
            {R"({"build": {"defines": {"V": 3.10}}})", "“build.defines.V” must be text"},
            {R"({"build": {"source": "../x"}})", "inside the repository"},
            {R"({"build": {"system": "command"}})", "“build.command” must name a program"},
            {R"({"build": {"system": "cmake", "command": ["x"]}})", "Remove one of them"},
            {R"({"targets": {"cdua": {}}})", "“targets.cdua”"},
            {R"({"smoke": [{"name": "a", "command": "x y"}]})",
             "“smoke[0].command” must be a list"},
            {R"({"smoke": [{"name": "a", "command": ["${biuld}"]}]})", "Did you mean ${build}?"},
            {R"({"tests": [{"command": ["x"]}]})", "“tests[0].name” is missing"},
            {R"({"benchmarks": [{"name": "a", "command": ["x"], "pattern": "R"}]})",
             "must capture"},
            {R"({"benchmarks": [{"command": ["x"], "format": "google-benchmark", "threshold": 3}]})",
             "write 0.03"},
            {R"({"requires": {"tool": "bazel"}})", "must be a list"}};
        for (const auto& [text, complaint] : cases) {
            QTest::newRow(qPrintable(complaint)) << text << complaint;
        }
    }

    void namesTheLineOrKeyAtFault() {
        QFETCH(QByteArray, text);
        QFETCH(QString, complaint);
        VERIFY_CONTAINS(complaintAbout(text), complaint);
    }

    void aLaterLayerWinsKeyByKey() {
        const Recipe joined = overlaid(parsed(full), parsed(R"({"build": {"defines": {"A": "mine"}},
            "smoke": [{"name": "s", "command": ["new"]}, {"name": "more", "command": ["m"]}]})"));
        QCOMPARE(joined.everyTarget.defines, (Variables{{"A", "mine"}, {"N", "3"}}));
        QVERIFY(joined.targets["cuda"].defines.isEmpty());
        QCOMPARE(joined.buildType, "Debug");
        QCOMPARE(joined.smoke.size(), 2);
        QCOMPARE(joined.smoke[0].command, QStringList{"new"});
    }

    void expandsOnlyItsOwnPlaceholdersAndOnlyOnce() {
        const Recipe recipe = expanded(parsed(full), {{"source", "/${build}"}, {"build", "/b"}});
        QCOMPARE(recipe.smoke[0].command, QStringList{"/b/s"});
        QCOMPARE(recipe.tests[0].command.last(), "${HOME}");
        QCOMPARE(recipe.everyTarget.environment["DATA"], "/${build}/données");
    }
};

SHAKEDOWN_SUITE(RecipeTest)
#include "recipe_test.moc"

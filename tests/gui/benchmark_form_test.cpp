#include "gui/driver.h"
#include "jobs/project.h"
#include "options/form_table.h"
#include "recipe/recipe_file.h"
#include "support/suite.h"

#include <QComboBox>

using namespace shakedown;

namespace {

const QByteArray everyField = R"json({
  "benchmarks": [
    {"command": ["b", "", "two words"], "format": "catch2", "threshold": 0.0123456789},
    {"name": "p", "command": ["d"], "pattern": "(?<k>.) (?<v>.+)", "keys": ["k"], "values": ["v"],
     "unit": "x/s", "better": "higher", "output": "${build}/log"},
    {"name": "t", "command": ["e"], "format": "table", "values": ["a, b"], "better": "lower"},
    {"name": "c", "command": ["f"], "format": "command"}],
  "benchmark_rules": [{"name": "a*", "threshold": 0.07}, {"name": "b", "better": "lower"},
                      {"name": "c", "threshold": 0, "better": "higher"}],
  "timed_tests": ["Slow.*"]
})json";

} // namespace

class BenchmarkFormTest : public QObject {
    Q_OBJECT

private slots:
    void savingLosesNoField() {
        const Scratch repository(project(""));
        Driver user;
        const Recipe recipe = parseRecipe(everyField, {});
        QCOMPARE(recipe.benchmarkRules.size(), 3);
        Project(repository.path()).saveSettings(recipe);
        user.open(repository);
        user.click("options");
        user.clickTab("Benchmarks");
        for (const int row : {1, 2, 3, 0}) {
            user.clickRow("benchmarkList", row);
        }
        user.click("saveOptions");
        QVERIFY(!user.shows("saveOptions"));
        QVERIFY(Project(repository.path()).settings() == recipe);
    }

    void cancellingAsksOnlyAfterAnEdit() {
        const Scratch repository(project(""));
        Driver user;
        Project(repository.path()).saveSettings(parseRecipe(everyField, {}));
        user.open(repository);
        user.click("options");
        user.clickTab("Benchmarks");
        user.clickRow("benchmarkList", 1);
        user.click("cancelOptions");
        QVERIFY(!user.shows("saveOptions"));
        SOON(user.window().findChild<QWidget*>("saveOptions") == nullptr);
        user.click("options");
        user.clickTab("Measure");
        user.type("measureBudget", "5");
        user.click("cancelOptions");
        QCOMPARE(user.text("measureBudget"), "5");
        user.click("confirmRemoval");
        QVERIFY(!user.shows("saveOptions"));
    }

    void aProgramAndARuleAreCheckedAndSaved() {
        const Scratch repository(project(""));
        Driver user;
        user.open(repository);
        user.click("options");
        user.clickTab("Benchmarks");
        user.click("addBenchmark");
        user.type("benchmarkName", "unwanted");
        user.click("addBenchmark");
        user.type("benchmarkName", "rate");
        QVERIFY(!user.shows("benchmarkPattern"));
        user.find<QComboBox>("benchmarkFormat").setCurrentText("A number in its output");
        user.type("benchmarkCommand", "sh \"my bench\"");
        user.type("benchmarkPattern", "Rate: .+");
        user.type("benchmarkThreshold", "5%");
        user.find<QComboBox>("benchmarkBetter").setCurrentText("Higher is better");
        user.click("saveOptions");
        VERIFY_CONTAINS(user.text("noticeSummary"), "“unwanted” needs a command");
        user.click("removeBenchmark");
        user.click("saveOptions");
        VERIFY_CONTAINS(user.text("noticeSummary"), "“rate” needs the number in parentheses");
        user.type("benchmarkPattern", "Rate: (.+)");
        user.find<FormTable>("benchmarkRules").addRow({"*: misses", "", "lower"});
        user.click("saveOptions");
        const Recipe saved = Project(repository.path()).settings();
        const RecipeBenchmark wanted{
            "rate", {"sh", "my bench"},      "Rate: (.+)", {}, Better::Higher,
            0.05,   BenchmarkFormat::Pattern};
        QVERIFY(saved.benchmarks == std::vector{wanted});
        QVERIFY(saved.benchmarkRules.at(0) == BenchmarkRule({"*: misses", {}, Better::Lower}));
    }
};

SHAKEDOWN_SUITE(BenchmarkFormTest)
#include "benchmark_form_test.moc"

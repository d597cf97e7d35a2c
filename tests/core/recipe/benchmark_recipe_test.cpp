#include "model/error.h"
#include "recipe/recipe_file.h"
#include "support/suite.h"

using namespace shakedown;

class BenchmarkRecipeTest : public QObject {
    Q_OBJECT

private slots:
    void namesTheKeyAtFault_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("complaint");
        const auto program = [](const char* keys, const char* complaint) {
            QTest::newRow(complaint)
                << R"({"benchmarks": [{"command": ["x"], )" + QByteArray(keys) + "}]}" << complaint;
        };
        const auto rule = [](const char* keys, const char* complaint) {
            QTest::newRow(complaint)
                << R"({"benchmark_rules": [{)" + QByteArray(keys) + "}]}" << complaint;
        };
        program(R"("format": "catch")", "[0].format” cannot be “catch”");
        program(R"("format": "command")", "[0].name” is missing");
        program(R"("format": "catch2", "better": "higher")", "[0].better” does not go with");
        program(R"("format": "table", "values": ["rate"])", "[0].better” is missing");
        program(R"("format": "table", "better": "lower")", "[0].better” needs");
        program(R"("format": "table", "output": "${biuld}/a")", "[0].output” uses ${biuld}");
        program(R"j("name": "n", "pattern": "(.)", "values": ["v"])j", "no group of the pattern");
        rule(R"("threshold": 0.1)", "benchmark_rules[0].name” is missing");
        rule(R"("name": "a")", "benchmark_rules[0]” needs");
        rule(R"("name": "a", "threshold": 5)", "benchmark_rules[0].threshold” must be a fraction");
    }

    void namesTheKeyAtFault() {
        QFETCH(QByteArray, text);
        QFETCH(QString, complaint);
        try {
            parseRecipe(text, "r.json");
            QFAIL("It was accepted");
        } catch (const Error& error) {
            VERIFY_CONTAINS(error.diagnosis().summary, complaint);
        }
    }
};

SHAKEDOWN_SUITE(BenchmarkRecipeTest)
#include "benchmark_recipe_test.moc"

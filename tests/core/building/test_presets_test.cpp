#include "support/ctest_oracle.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// JSON here is written with single quotes.
Files projectWith(const QString& testPresets) {
    Files files = project(shellTest("env", "test \"$A $B\" = \"configure test\"", "LABELS fast") +
                          shellTest("net", "false", "LABELS network") +
                          shellTest("uses", "true", "LABELS fast FIXTURES_REQUIRED f") +
                          shellTest("setup", "true", "FIXTURES_SETUP f") +
                          shellTest("slow", "sleep $NAP || true"));
    files["CMakePresets.json"] =
        QString(
            "{'version': 3, 'configurePresets': [{'name': 'ci', 'generator': 'Ninja', "
            "'binaryDir': '${sourceDir}/out', 'environment': {'A': 'configure'}}], 'testPresets': ["
            "{'name': 'base', 'hidden': true, 'configurePreset': 'ci', 'environment': {'B': "
            "'${presetName}'}}, " +
            testPresets + "]}")
            .replace('\'', '"');
    return files;
}

} // namespace

class TestPresetsTest : public QObject {
    Q_OBJECT

private slots:
    void aPresetGivesCTestsVerdicts_data() {
        QTest::addColumn<QString>("keys");
        for (const char* keys :
             {"'inheritConfigureEnvironment': true", "'inheritConfigureEnvironment': false",
              "'environment': {'A': null}", "'filter': {'include': {'label': 'fa'}}",
              "'filter': {'include': {'name': '^[eu]'}, 'exclude': {'name': 'v$'}}",
              "'filter': {'exclude': {'label': 'net', 'name': 'setup', 'fixtures': {'any': 'f'}}}",
              "'filter': {'include': {'index': {'start': 1, 'end': 3, 'stride': 2}}}",
              "'environment': {'NAP': '600'}, 'execution': {'timeout': 2, 'jobs': 2}"}) {
            QTest::newRow(keys) << keys;
        }
    }

    void aPresetGivesCTestsVerdicts() {
        QFETCH(const QString, keys);
        const Scratch repository(projectWith("{'name': 'test', 'inherits': 'base', " + keys + "}"));
        const Run run = repository.run({.ref = "main", .testPreset = "test"});
        outputOf(repository.path(), "cmake", {"--preset", "ci"});
        const QStringList expected = askCTest(repository.path(), {"--preset", "test"});
        QVERIFY(!expected.isEmpty());
        QCOMPARE(entryVerdicts(run), expected);
        QCOMPARE(run.totals.total(), 5);
    }

    void thePresetThatGoesWithTheConfigurePresetAppliesUnlessRefused() {
        const Scratch repository(projectWith(
            "{'name': 'ci', 'inherits': 'base', 'filter': {'exclude': {'label': 'net'}}}"));
        QCOMPARE(testNamed(repository.run({.preset = "ci"}), "net").reason, Reason::Excluded);
        QCOMPARE(testNamed(repository.run({.preset = "ci", .testPreset = "none"}), "net").status,
                 Status::Failed);
        QCOMPARE(repository.run({.testPreset = "absent"}).errorKind, ErrorKind::Input);
    }
};

SHAKEDOWN_SUITE(TestPresetsTest)
#include "test_presets_test.moc"

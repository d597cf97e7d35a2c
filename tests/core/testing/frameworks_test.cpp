// The same checks on a real program of each C++ framework. GoogleTest has a suite of its own.
#include "model/platform.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/suite.h"
#include "support/test_stage.h"
#include "testing/frameworks.h"
#include "testing/recogniser.h"

using namespace shakedown;

namespace {

struct Fixture {
    QString program;
    Framework framework;
    QString prefix; ///< Of each case's name.
    QString odd;    ///< A passing case, named to trouble the framework's filter.
};

const QMap<QString, Fixture> fixtures{
    {"Catch2", {"catch2_cases", Framework::Catch2, "", "Passes, [odd] *\\ name"}},
    {"Catch2 3", {"catch2_3_cases", Framework::Catch2, "", "Passes, [odd] *\\ name"}},
    {"doctest", {"doctest_cases", Framework::Doctest, "", "Passes, [odd] *\\ name"}},
    {"QtTest", {"qttest_cases", Framework::QtTest, "Suite::", "Passes(odd (name): 1)"}},
    {"Boost.Test", {"boost_cases", Framework::BoostTest, "Suite/", "Passes"}}};

QString pathOf(const Fixture& fixture) {
    return QCoreApplication::applicationDirPath() + "/" + fixture.program +
           (onWindows ? ".exe" : "");
}

} // namespace

class FrameworksTest : public QObject {
    Q_OBJECT

    [[nodiscard]] Entry unit() const { return {"unit", {pathOf(m_fixture)}}; }

    [[nodiscard]] TestResult caseIn(const Run& run, const QString& name) const {
        return testNamed(run, m_fixture.prefix + name);
    }

    Fixture m_fixture{};

private slots:
    void initTestCase_data() {
        QTest::addColumn<QString>("title");
        for (const QString& title : fixtures.keys()) {
            QTest::newRow(qPrintable(title)) << title;
        }
    }

    void init() {
        QFETCH_GLOBAL(const QString, title);
        m_fixture = fixtures[title];
        if (!QFile::exists(pathOf(m_fixture))) {
            QSKIP("This framework was not found when configuring");
        }
    }

    void aFailureHasItsValuesPlaceAndOwnOutput() {
        TestStage stage;
        const Run run = stage.run({unit()});
        QCOMPARE(run.entries["unit"].framework, m_fixture.framework);
        QCOMPARE(run.totals.passed, 3);
        QCOMPARE(run.totals.failed, 1);
        const TestResult test = caseIn(run, "Fails");
        QCOMPARE(test.reason, Reason::Assertion);
        QCOMPARE(test.failure.expected + " " + test.failure.actual, "4 5");
        VERIFY_CONTAINS(test.failure.message, "sum");
        VERIFY_CONTAINS(test.failure.file, "_cases.cpp");
        const QString source =
            QT_TESTCASE_SOURCEDIR "/fixtures/" + QFileInfo(test.failure.file).fileName();
        VERIFY_CONTAINS(readFile(source).split('\n').value(test.failure.line - 1), "(sum");
        // doctest's report does not hold what a case prints.
        const LogSpan output = m_fixture.framework == Framework::Doctest
                                   ? LogSpan{run.entries["unit"].log}
                                   : test.output;
        VERIFY_CONTAINS(stage.textOf(output), "only Fails prints this");
    }

    void theListingNamesTheCasesThatRun() {
        TestStage stage;
        std::vector<Entry> entries{unit()};
        recogniseFrameworks(entries);
        const QStringList listed = listCases(entries[0], stage.path() + "/list", {}).cases;
        const Run run = stage.run(entries);
        for (const TestResult& test : run.tests) {
            QVERIFY2(listed.contains(test.id.name) || test.reason == Reason::Disabled,
                     qPrintable(test.id.name));
        }
        for (const QString& name : listed) {
            QVERIFY2(run.test({"unit", name}), qPrintable(name));
        }
    }

    void oneCaseRunsAlone() {
        const QString name = m_fixture.prefix + m_fixture.odd;
        QCOMPARE(outline(TestStage().run({unit()}, {.entries = {"unit"}, .cases = {name}})),
                 "passed: " + name + "=passed");
        QCOMPARE(outline(TestStage().run({unit()}, {.filter = "*Later"})),
                 "passed: " + m_fixture.prefix + "Later=passed");
    }

    void aCaseThatIsGoneFailsItsRerun() {
        QCOMPARE(TestStage()
                     .run({unit()}, {.entries = {"unit"}, .cases = {m_fixture.prefix + "Gone"}})
                     .verdict,
                 Verdict::Failed);
    }

    void aFaultFailsOnlyTheRunningCase_data() {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<QString>("reason");
        QTest::newRow("crash") << "crash" << "crash";
        QTest::newRow("exit with 0") << "quit" << "incomplete";
        QTest::newRow("hang") << "hang" << "timeout";
    }

    void aFaultFailsOnlyTheRunningCase() {
        QFETCH(const QString, fault);
        QFETCH(const QString, reason);
        const Run run = TestStage().run(
            {unit()}, {.timeout = fault == "hang" ? 4.0 : 0, .environment = {{"FAULT", fault}}});
        QCOMPARE(nameOf(caseIn(run, "Here").reason), reason);
        QCOMPARE(caseIn(run, "Later").status, Status::Passed);
        QCOMPARE(caseIn(run, "Fails").reason, Reason::Assertion);
        QVERIFY2(run.totals.failed == 2 && run.totals.passed == 2, qPrintable(outline(run)));
    }

    void imitatedMarkersInventNoCaseAndHideNoFailure() {
        const Run run = TestStage().run({unit()}, {.environment = {{"FAULT", "imitate"}}});
        QCOMPARE(run.verdict, Verdict::Failed);
        QVERIFY2(!outline(run).contains("Ghost"), qPrintable(outline(run)));
    }

    void shufflingKeepsEveryResult() {
        QCOMPARE(outline(TestStage().run({unit()}, {.repetition = {.shuffle = true, .seed = 5}})),
                 outline(TestStage().run({unit()})));
    }
};

SHAKEDOWN_SUITE(FrameworksTest)
#include "frameworks_test.moc"

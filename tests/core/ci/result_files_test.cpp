// Each format of result file, and files that are cut off, oddly saved or beyond the limits.
#include "ci/results/result_file.h"
#include "core/ci/evidence_samples.h"
#include "core/transfer/samples.h"
#include "process/files.h"
#include "support/suite.h"

#include <QStringEncoder>

using namespace shakedown;

class ResultFilesTest : public QObject {
    Q_OBJECT

    static QString placeOf(const CiEvidence& evidence, std::size_t test) {
        const Failure& failure = evidence.tests.at(test).result.failure;
        return QString("%1:%2: %3")
            .arg(failure.file, QString::number(failure.line), failure.message);
    }

    static QByteArray dashboardTest(const char* name, const char* status,
                                    const QMap<QByteArray, QByteArray>& measured,
                                    const QByteArray& output = {}) {
        QByteArray xml =
            QByteArray("<Test Status='") + status + "'><Name>" + name + "</Name><Results>";
        for (const auto& [key, value] : measured.asKeyValueRange()) {
            xml += "<NamedMeasurement name='" + key + "'><Value>" + value +
                   "</Value></NamedMeasurement>";
        }
        return xml + "<Measurement>" + output + "</Measurement></Results></Test>";
    }

    EvidenceFolder m_files;

private slots:
    void publicReportsGiveTheirCounts() {
        const QString folder = SHAKEDOWN_SOURCE_DIR "/../shared/reports/";
        if (!QFile::exists(folder + "expected.tsv")) {
            QSKIP("The public reports are not beside the source");
        }
        const QStringList rows = QString(readFile(folder + "expected.tsv")).trimmed().split('\n');
        QVERIFY(rows.size() > 1);
        for (const QString& row : rows.mid(1)) {
            const QString name = row.section('\t', 0, 0);
            QVERIFY2(isEvidence(folder + name), qPrintable(name));
            QString counts;
            const Diagnosis refusal = diagnosisOf([&] {
                const std::vector<SeenTest> tests = m_files.read({folder + name}).at(0).tests;
                counts = QString::number(tests.size());
                for (const Status status : {Status::Passed, Status::Failed, Status::Skipped}) {
                    counts += '\t' + QString::number(std::ranges::count(
                                         tests, status,
                                         [](const SeenTest& test) { return test.result.status; }));
                }
            });
            if (!refusal.code.isEmpty()) {
                counts =
                    refusal.summary.endsWith("no test cases.") ? "0\t0\t0\t0" : "ERROR\t-\t-\t-";
            }
            QCOMPARE(name + '\t' + counts, row.section('\t', 0, 4));
        }
    }

    void casesAreCountedWhateverTheTotalsSay() {
        QCOMPARE(
            outlineOfTests(m_files.resultsIn(
                "<testsuites tests='1'><testsuite><testsuite><testcase classname='A' name='a'/>"
                "</testsuite><testcase name='b'><skipped/><error message='x'/></testcase>"
                "<testcase name='b'><skipped/></testcase></testsuite></testsuites>")),
            "A.a=passed b=failed/assertion b (2)=skipped/requested");
    }

    void totalsThatCountAMissingFailureAreNoPass() {
        const CiEvidence read =
            m_files.resultsIn("<testsuite failures='1'><testcase name='a'/></testsuite>");
        QCOMPARE(outlineOfTests(read), "a=passed results=failed/incomplete");
        QVERIFY(read.report.cutShort);
        VERIFY_CONTAINS(read.problems.value(0).summary, "totals count failures");
        QVERIFY(m_files.resultsIn("<testsuite errors='4294967296'><testcase name='a'/></testsuite>")
                    .showsFailure());
    }

    void googleTestCasesHaveTheirOwnNamesAndMessages() {
        const CiEvidence read = m_files.resultsIn(
            "<testsuites name='AllTests' random_seed='77'><testsuite name='Sum'>"
            "<testcase name='SumsUp' classname='Sum' status='run' file='a.cpp' line='3'>"
            "<failure message='x'>C:\\src\\a.cpp:9\nValue of: ok\n  Actual: false\nExpected: true"
            "</failure></testcase><testcase name='DISABLED_B' classname='Sum' status='notrun'/>"
            "<testcase name='C' classname='Sum' status='run' result='skipped'/>"
            "</testsuite></testsuites>");
        QCOMPARE(outlineOfTests(read),
                 "Sum.SumsUp=failed/assertion Sum.DISABLED_B=skipped/disabled "
                 "Sum.C=skipped/requested");
        QCOMPARE(placeOf(read, 0),
                 "C:\\src\\a.cpp:9: Value of: ok\n  Actual: false\nExpected: true");
        QCOMPARE(read.tests[0].framework, Framework::GoogleTest);
        QCOMPARE(read.report.seeds.value(0).seed, "77");
    }

    void ctestEntriesThatCouldNotRunHaveFailed() {
        const CiEvidence read = m_files.resultsIn(
            "<testsuite name='(empty)' disabled='1'>"
            "<testcase name='a' classname='a' status='fail'><failure message=''/>"
            "<system-out>a.cpp:3: error: no</system-out></testcase>"
            "<testcase name='b' classname='b' status='notrun'>"
            "<skipped message='Unable to find executable'/></testcase>"
            "<testcase name='c' classname='c' status='notrun'>"
            "<skipped message='SKIP_RETURN_CODE=77'/></testcase>"
            "<testcase name='d' classname='d' status='disabled'/>"
            "<testcase name='e' classname='e' status='fail'><failure message='Timeout'/></testcase>"
            "</testsuite>");
        QCOMPARE(outlineOfTests(read),
                 "a/a=failed/assertion b/b=failed/not-started "
                 "c/c=skipped/requested d/d=skipped/disabled e/e=failed/timeout");
        QCOMPARE(placeOf(read, 0), "a.cpp:3: error: no");
    }

    void aFailedEntryOpensIntoTheCasesThatItPrinted() {
        const CiEvidence read = m_files.resultsIn(
            "<testsuite disabled='0'><testcase name='unit' classname='unit' status='fail'>"
            "<failure/><system-out>[==========] Running 2 tests from 1 test suite.\n"
            "[----------] 2 tests from S\n[ RUN      ] S.A\n[       OK ] S.A (0 ms)\n"
            "[ RUN      ] S.B\na.cpp:4: Failure\nFailed\n[  FAILED  ] S.B (0 ms)\n"
            "[==========] 2 tests from 1 test suite ran. (0 ms total)\n"
            "</system-out></testcase></testsuite>");
        QCOMPARE(outlineOfTests(read), "unit/S.A=passed unit/S.B=failed/assertion");
    }

    void pytestCasesGetTheirNodeIds() {
        const CiEvidence read = m_files.resultsIn(
            "<testsuites><testsuite name='pytest'>"
            "<testcase classname='' name='t.test_b'><error message='collection failure'>No module"
            "</error></testcase><testcase classname='t.test_a.TestK.TestIn' name='test_m[1.5]'/>"
            "<testcase classname='v1.2.test_c' file='v1.2/test_c.py' name='test_c'/>"
            "<testcase classname='t.test_a' name='test_x'><failure message='assert 2 == 3'>"
            "t/test_a.py:5: \nt/lib.py:2: in f\n/v/site-packages/x.py:9: AssertionError</failure>"
            "</testcase><testcase classname='t.test_a' name='test_x'><error message='teardown'/>"
            "</testcase></testsuite></testsuites>");
        QCOMPARE(outlineOfTests(read),
                 "t/test_b.py=failed/assertion t/test_a.py::TestK::TestIn::test_m[1.5]=passed "
                 "v1.2/test_c.py::test_c=passed t/test_a.py::test_x=failed/assertion");
        QCOMPARE(placeOf(read, 3), "t/lib.py:2: assert 2 == 3");
    }

    void otherWritersOfJUnitAreKnownByTheirMarks() {
        const CiEvidence catch2 = m_files.resultsIn(
            "<testsuites><testsuite hostname='tbd'><testcase classname='p.global' name='Sum'/>"
            "<testcase classname='p.global' name='Sum/odd'><failure>\nFAILED:\n  CHECK( a )\n"
            "at s.cpp:22\n</failure></testcase></testsuite></testsuites>");
        QCOMPARE(outlineOfTests(catch2), "Sum=failed/assertion");
        QCOMPARE(placeOf(catch2, 0), "s.cpp:22: CHECK( a )");
        const CiEvidence boost = m_files.resultsIn(
            "<testsuite id='0'><testcase classname='A.B' name='c'><failure message='failure'>"
            "ASSERTION FAILURE:\n- file   : b.cpp\n- line   : 17\n- message: check a has failed"
            "</failure></testcase></testsuite>");
        QCOMPARE(outlineOfTests(boost), "A/B/c=failed/assertion");
        QCOMPARE(placeOf(boost, 0), "b.cpp:17: check a has failed");
        QCOMPARE(outlineOfTests(m_files.resultsIn(
                     "<testsuite name='Q'><properties><property name='QTestVersion' value='6'/>"
                     "</properties><testcase classname='Q' name='f(row)'/></testsuite>")),
                 "Q::f(row)=passed");
        QCOMPARE(outlineOfTests(m_files.resultsIn(
                     "<testsuites><testsuite name='p/t'><testcase name='p/t'><error/></testcase>"
                     "<system-out>Generated test.log\nExecuting tests from //p:t</system-out>"
                     "</testsuite></testsuites>")),
                 "//p:t=failed/exit-code");
    }

    void retriesAreAttemptsAndNotTests() {
        const CiEvidence read = m_files.resultsIn(
            "<testsuite><testcase name='a'><flakyFailure>first try</flakyFailure></testcase>"
            "<testcase name='b'><failure/><rerunFailure/><rerunError/></testcase></testsuite>");
        QCOMPARE(outlineOfTests(read), "a=passed b=failed/assertion");
        VERIFY_CONTAINS(read.tests[0].result.caveat, "retry");
        QCOMPARE(read.tests[0].result.attempts.size(), 2);
        QCOMPARE(read.tests[0].result.attempts.last().status, Status::Passed);
        QCOMPARE(read.tests[0].printed, "first try");
        QCOMPARE(read.tests[1].result.attempts.size(), 3);
    }

    void trxHasDataRowsAndFailsWhatItDoesNotKnow() {
        const CiEvidence read = m_files.resultsIn(
            "<TestRun xmlns='urn:trx'><Results>"
            "<UnitTestResult testId='1' testName='F' outcome='Failed'><InnerResults>"
            "<UnitTestResult testId='1' testName='F (1)' outcome='Passed' duration='00:01:01.5'/>"
            "<UnitTestResult testId='1' testName='F (x)' outcome='Failed'><Output><ErrorInfo>"
            "<Message>wrong</Message><StackTrace>at N.C.F() in C:\\a b.cs:line 25</StackTrace>"
            "</ErrorInfo></Output></UnitTestResult></InnerResults></UnitTestResult>"
            "<UnitTestResult testName='S' outcome='NotExecuted'/><UnitTestResult testName='E'/>"
            "</Results><TestDefinitions><UnitTest id='1'><TestMethod className='N.C, Assembly'/>"
            "</UnitTest></TestDefinitions></TestRun>");
        QCOMPARE(outlineOfTests(read), "N.C.F (1)=passed N.C.F (x)=failed/assertion "
                                       "S=skipped/requested E=failed/incomplete");
        QCOMPARE(read.tests[0].result.seconds, 61.5);
        QCOMPARE(placeOf(read, 1), "C:\\a b.cs:25: wrong");
    }

    void aTrxRunWhoseHostCrashedIsNoPass() {
        const CiEvidence read = m_files.resultsIn(
            "<TestRun><Results><UnitTestResult testName='a' outcome='Passed'/></Results>"
            "<ResultSummary outcome='Failed'><RunInfos><RunInfo outcome='Error'><Text>Host crashed"
            "</Text></RunInfo></RunInfos></ResultSummary></TestRun>");
        QCOMPARE(outlineOfTests(read), "a=passed results=failed/incomplete");
        VERIFY_CONTAINS(read.tests[1].result.failure.message, "Host crashed");
    }

    void tapHasDirectivesSubtestsAndAPlan() {
        const CiEvidence read = m_files.resultsIn(
            "TAP version 13\r\n    not ok 1 - inner\r\nnot ok 1 - a\r\n#   at t/x.t line 7.\r\n"
            "not ok 2 # TODO later\r\nok 3 - c # skip\r\nok 4 - d\r\n1..4");
        QCOMPARE(outlineOfTests(read),
                 "a=failed/assertion case 2=skipped/requested c=skipped/requested d=passed");
        QCOMPARE(read.tests[0].result.failure.line, 7);
        VERIFY_CONTAINS(read.tests[0].printed, "inner");
        for (const char* text : {"1..2\nok 1 - a\n", "ok 1 - a\n", "1..1\nok 1 - a\nBail out!\n"}) {
            QCOMPARE(outlineOfTests(m_files.resultsIn(text)), "a=passed results=failed/incomplete");
        }
    }

    void aDashboardGivesFactsAndItsCompressedOutput() {
        const QByteArray packedOutput = "<Value encoding='base64' compression='gzip'>" +
                                        qCompress("a.cpp:3: error: no").mid(4).toBase64() +
                                        "</Value>";
        const CiEvidence read = m_files.resultsIn(
            "<Site OSName='Linux' OSRelease='6.1' Generator='ctest-3.28.1' CompilerName='GNU' "
            "CompilerVersion='13.2.0'><Testing><TestList><Test>./a</Test></TestList>" +
            dashboardTest("a", "failed", {{"Exit Code", "Failed"}}, packedOutput) +
            dashboardTest("b", "failed", {{"Exit Code", "SEGFAULT"}}) +
            dashboardTest("c", "notrun", {{"Completion Status", "Fixture dependency failed"}}) +
            dashboardTest("d", "notrun", {{"Completion Status", "Disabled"}}) +
            dashboardTest("e", "passed", {}) + "</Testing></Site>");
        QCOMPARE(outlineOfTests(read), "a/a=failed/assertion b/b=failed/crash "
                                       "c/c=failed/not-started d/d=skipped/disabled e/e=passed");
        QCOMPARE(placeOf(read, 0), "a.cpp:3: error: no");
        QCOMPARE(
            read.report.facts,
            Variables({{"System", "Linux 6.1"}, {"CMake", "3.28.1"}, {"Compiler", "GNU 13.2.0"}}));
    }

    void qtTestHasOneCaseForEachRow() {
        const CiEvidence read = m_files.resultsIn(
            "<TestCase name='Q'><TestFunction name='f'><Incident type='xfail'><DataTag>1</DataTag>"
            "</Incident><Incident type='pass'><DataTag>1</DataTag></Incident>"
            "<Incident type='fail' file='q.cpp' line='4'><DataTag>2</DataTag><Description>no"
            "</Description></Incident></TestFunction><TestFunction name='g'><Message type='skip'/>"
            "</TestFunction><TestFunction name='h'><Incident type='fail'><Description>"
            "Received a fatal error.</Description></Incident></TestFunction></TestCase>");
        QCOMPARE(outlineOfTests(read), "Q::f(1)=passed Q::f(2)=failed/assertion "
                                       "Q::g=skipped/requested Q::h=failed/crash");
        QCOMPARE(placeOf(read, 1), "q.cpp:4: no");
        QVERIFY(read.report.cutShort);
    }

    void catchAndDoctestReportsAreRead() {
        const CiEvidence read = m_files.resultsIn(
            "<Catch2TestRun rng-seed='5'><TestCase name='a'><Failure filename='c.cpp' line='2'>no"
            "</Failure><OverallResult success='false'/></TestCase></Catch2TestRun>");
        QCOMPARE(placeOf(read, 0), "c.cpp:2: no");
        QCOMPARE(read.report.seeds.value(0).seed, "5");
        const CiEvidence other =
            m_files.resultsIn("<doctest><TestSuite><TestCase name='b'><OverallResultsAsserts "
                              "test_case_success='true'/></TestCase></TestSuite></doctest>");
        QCOMPARE(outlineOfTests(other), "b=passed");
        QCOMPARE(other.tests[0].framework, Framework::Doctest);
    }

    void aFileReadsTheSameHoweverItWasSaved() {
        const QString text =
            "<?xml version='1.0' encoding='%1'?>\r\n<testsuite>\r\n<testcase "
            "name='größe'><failure>\x1b[31mno&#x1B;[0m</failure></testcase></testsuite>";
        const auto withMark = [&text](QStringEncoder::Encoding encoding) -> QByteArray {
            return QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text.arg("UTF-8"));
        };
        for (const QByteArray& saved :
             {withMark(QStringEncoder::Utf8), withMark(QStringEncoder::Utf16LE),
              withMark(QStringEncoder::Utf16BE), text.arg("UTF-16").toUtf8(),
              ("\n" + text.arg("windows-1252")).toUtf8()}) {
            const CiEvidence read = m_files.resultsIn(saved);
            QCOMPARE(outlineOfTests(read), "größe=failed/assertion");
            QCOMPARE(read.tests[0].result.failure.message, "no");
        }
        VERIFY_CONTAINS(m_files.resultsIn(text.arg("UTF-8").toLatin1()).tests.at(0).result.caveat,
                        "is not UTF-8");
    }

    void aFileThatIsNotWholeGivesNoCases() {
        QCOMPARE(m_files.refusalOf("<testsuite>\n<testcase name='a'/>\n<testc"),
                 "results.xml:3: The file is cut off.");
        VERIFY_CONTAINS(m_files.refusalOf("<testsuite>\n<testcase name='a'></testsuite>"),
                        "results.xml:2: It is not valid XML.");
        QCOMPARE(m_files.refusalOf("<testsuite tests='6'/>"), "results.xml holds no test cases.");
        QCOMPARE(m_files.refusalOf(""), "results.xml is empty.");
        VERIFY_CONTAINS(m_files.refusalOf("<?xml version='1.0'?><coverage/>"), "<coverage>");
    }

    void xmlBeyondTheLimitsIsRefused() {
        QCOMPARE(m_files.refusalOf("<testsuite>\n" + QByteArray("<a>").repeated(100'000)),
                 "results.xml:2: It is nested over 64 levels deep.");
        QCOMPARE(m_files.refusalOf("<!DOCTYPE testsuite [<!ENTITY a 'x'><!ENTITY b '&a;&a;'>]>\n"
                                   "<testsuite><testcase name='&b;'/></testsuite>"),
                 "results.xml:1: It declares entities, which are not expanded.");
        QCOMPARE(
            m_files.refusalOf("<testsuite>\n<testcase" + QByteArray(" a='1'").repeated(201) + "/>"),
            "results.xml:2: An element has over 200 attributes.");
        const QString large = m_files.write("large.xml", "<testsuite>");
        QVERIFY(QFile::resize(large, results::largestResultFile + 1));
        VERIFY_CONTAINS(diagnosisOf([&] { static_cast<void>(m_files.read({large})); }).summary,
                        "large.xml is larger than 128");
    }

    void outputIsBounded() {
        const CiEvidence read = m_files.resultsIn(
            "<testsuite><testcase name='a'><failure/><system-out>" +
            QByteArray("noise\n").repeated(5000) + "the end</system-out></testcase></testsuite>");
        QVERIFY(read.tests[0].printed.count('\n') < 200);
        QVERIFY(read.tests[0].printed.endsWith("the end"));
    }
};

SHAKEDOWN_SUITE(ResultFilesTest)
#include "result_files_test.moc"

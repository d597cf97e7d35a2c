// What scripts and CI systems read of a run: JSON, text and JUnit.
#include "core/reports/sample_run.h"
#include "formats/json.h"
#include "process/files.h"
#include "reports/json_report.h"
#include "reports/junit_report.h"
#include "reports/text_report.h"
#include "support/suite.h"

#include <QTemporaryDir>
#include <QXmlStreamReader>

using namespace shakedown;

namespace {

/// Each case as its name, then `=failure`, `=error` or `=skipped` unless it passes.
QStringList casesOf(const Run& run, const QString& folder = {}) {
    const QStringList outcomes{"failure", "error", "skipped"};
    QStringList cases;
    for (QXmlStreamReader xml(junitReport(run, folder)); !xml.atEnd();) {
        xml.readNext();
        const QString element = xml.isStartElement() ? xml.name().toString() : QString();
        if (xml.hasError()) {
            return {xml.errorString()};
        }
        if (element == "testcase") {
            cases << xml.attributes().value("name").toString();
        } else if (outcomes.contains(element)) {
            cases.last() += "=" + element;
        }
    }
    return cases;
}

} // namespace

class RunReportsTest : public QObject {
    Q_OBJECT

private slots:
    void jsonHasNoIntervalWhereThereIsNone() {
        const Json benchmarks = parseJson(runJson(failingRun(), {})).at("benchmarks");
        QCOMPARE(benchmarks.size(), std::size_t{7});
        QVERIFY(benchmarks[0].at("interval") == Json({-0.01, 0.01}));
        QCOMPARE(textOf(benchmarks[2], "evidence"), "single-sample");
        QVERIFY(benchmarks[2].at("change") == 0.14 && benchmarks[2].at("interval").is_null());
        QVERIFY(benchmarks[3].at("advisory") == true);
        QCOMPARE(textOf(benchmarks[6], "verdict"), "measured");
        QVERIFY(benchmarks[6].at("change").is_null() && benchmarks[6].at("interval").is_null());
    }

    void jsonHoldsTheOtherMeasures() {
        Run run = failingRun();
        run.head->merge = Merge{"main", "9c01", "77aa"};
        run.baseTarget = Target{.id = "cuda:0"};
        const Json json = parseJson(runJson(run, {}));
        const QMap<std::string, Json> expected{{"/noise/pairs", 12},
                                               {"/build_metrics/0/change", 0.5},
                                               {"/accuracy/1/fault", "tolerance"},
                                               {"/accuracy/1/worst/where", "[3, 17]"},
                                               {"/accuracy/1/histogram/1/outside", 3},
                                               {"/coverage/change", -0.25},
                                               {"/coverage/changed/share", 0.25},
                                               {"/coverage/below_minimum", true},
                                               {"/coverage/files/0/uncovered_changes/2", 9},
                                               {"/merge/head", "77aa"},
                                               {"/base_target/id", "cuda:0"}};
        for (const auto& [path, value] : expected.asKeyValueRange()) {
            QVERIFY2(json.at(Json::json_pointer(path)) == value, path.c_str());
        }
        QVERIFY(!parseJson(runJson(passingRun(), {})).contains("coverage"));
        QVERIFY(parseJson(runsJson({{.pinned = true}})).at("runs").at(0).at("pinned") == true);
    }

    void textTellsEveryMeasure() {
        Run run = failingRun();
        run.head->merge = Merge{"main", "9c01", "77aa"};
        for (const char* part :
             {"fix 77aa merged into main 9c01", "weaker evidence", "alone: 3.000 ms, measured",
              "differ by 0.6%", "libm.so: 2.0 KiB -> 3.0 KiB", "FAILED accuracy of resnet",
              "worst at [3, 17]", "below the minimum of 80%", "src/a.cpp: 5-6, 9"}) {
            VERIFY_CONTAINS(runText(run), part);
        }
        run.benchmarks.front().unit.clear();
        VERIFY_CONTAINS(runText(run), "steady: 10.00 -> 10.00, unchanged");
    }

    void junitPassesOnlyWhatWasShownToBeGood() {
        Run run = failingRun();
        run.benchmarks.push_back(benchmarkThatIs("unpaired", BenchmarkVerdict::Unchanged));
        run.benchmarks.back().evidence = Evidence::Unpaired;
        QCOMPARE(casesOf(run).join(' '),
                 "mobilenet resnet=failure steady quick once=skipped counter=skipped slow=failure "
                 "crash=failure alone=skipped unpaired=skipped Changed lines are covered=failure "
                 "Good.One Bad.One=failure");
    }

    void junitIsGreenOnlyIfTheRunIs() {
        Run run = passingRun();
        QCOMPARE(casesOf(run), QStringList{"Good.One"});
        for (const Verdict verdict : {Verdict::Running, Verdict::Error, Verdict::Cancelled,
                                      Verdict::Interrupted, Verdict::Measured}) {
            run.verdict = verdict;
            QCOMPARE(casesOf(run).filter("=error").size(), 1);
        }
    }

    void junitIsValidWhateverTheBytes() {
        const QTemporaryDir folder;
        QByteArray output = "]]>\xEF\xBF\xBF\xED\xA0\x80";
        for (int byte = 0; byte < 256; ++byte) {
            output += static_cast<char>(byte);
        }
        writeFile(folder.filePath("out.log"), output);
        for (const QString& name : awkwardNames()) {
            QVERIFY2(casesOf(runThatSays(name), folder.path()).contains(name + "=failure"),
                     qPrintable(name));
        }
        const QString halfAPair = QString("a\x01") + QChar(0xd83d);
        VERIFY_CONTAINS(casesOf(runThatSays(halfAPair), folder.path()).join(' '), "a\uFFFD");
    }
};

SHAKEDOWN_SUITE(RunReportsTest)
#include "run_reports_test.moc"

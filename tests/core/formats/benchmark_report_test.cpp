#include "formats/benchmark_report.h"
#include "support/suite.h"

#include <QStringEncoder>

using namespace shakedown;

namespace {

/// "name=1,2 ms higher?", where `?` marks an advisory value, then the report's problem.
QString gistOf(const BenchmarkReport& report) {
    QStringList all;
    for (const ReportedValue& value : report.values) {
        if (value.none) {
            all << value.name + "=none";
            continue;
        }
        QStringList samples;
        for (const double sample : value.samples) {
            samples << QString::number(sample);
        }
        const QString problem = (value.skipped ? "skipped: " : "failed: ") + value.problem;
        all << (value.earlier ? "old " : "") + value.name + "=" +
                   (samples.isEmpty() ? problem
                                      : samples.join(',') + " " + value.unit +
                                            (value.better == Better::Higher ? " higher" : "") +
                                            (value.advisory ? " ?" : ""));
    }
    return (all << report.problem).join(" | ").simplified();
}

QString gistOf(const QByteArray& text, const TableChoice& choice = {}) {
    return gistOf(readBenchmarkReport(text, "f", choice));
}

const QByteArray google =
    R"({"context": {"host_name": "ci", "num_cpus": 8, "library_build_type": "debug"},
"benchmarks": [
 {"run_name": "a", "real_time": 3, "cpu_time": 3, "time_unit": "us", "iterations": 9, "label": "nan",
  "items_per_second": 3.3333333333333337e7, "hit_rate": 0.5, "misses": 7, "errors": 0, "odd": NaN},
 {"run_name": "a", "real_time": 4, "time_unit": "us"},
 {"run_name": "a", "run_type": "aggregate", "aggregate_name": "median", "real_time": 3.5, "time_unit": "us"},
 {"run_name": "b", "run_type": "aggregate", "aggregate_name": "median", "real_time": 5, "time_unit": "ns"},
 {"run_name": "c", "error_occurred": true, "error_message": "no device"},
 {"run_name": "d", "real_time": "fast"}]})";

const QByteArray nvbench = R"({"meta": {"version": {"nvbench": {}}},
"devices": [{"id": 0, "name": "Idle"}, {"id": 1, "name": "Busy"}],
"benchmarks": [{"name": "copy", "states": [
 {"name": "Device=1 T=I8", "device": 1, "summaries": [
  {"tag": "nv/cold/time/cpu/mean", "data": [{"name": "value", "type": "float64", "value": "9"}]},
  {"tag": "nv/cold/time/gpu/mean", "data": [{"name": "value", "type": "float64", "value": "2e-06"}]},
  {"tag": "nv/cold/bw/item_rate", "data": [{"name": "value", "type": "float64", "value": "500"}]}]},
 {"name": "Device=1 T=F64", "device": 1, "summaries": null, "is_skipped": true, "skip_reason": "Too wide"},
 {"name": "Device=1 T=F32", "device": 1, "is_skipped": true, "skip_reason": "Unexpected error: fault"}]}]})";

void addRows(const QList<std::pair<QByteArray, QString>>& cases) {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("expected");
    int index = 0;
    for (const auto& [text, expected] : cases) {
        QTest::addRow("%d", index++) << text << expected;
    }
}

} // namespace

class BenchmarkReportTest : public QObject {
    Q_OBJECT

private slots:
    void googleCountersDecideOnlyIfTheyTellSomethingNew() {
        const BenchmarkReport report = readBenchmarkReport(google, "f");
        QCOMPARE(gistOf(report), "a=3000,4000 ns | a: errors=none | a: hit_rate=0.5 higher | a: "
                                 "items_per_second=3.33333e+07 items/s "
                                 "higher ? | a: misses=7 ? | b=5 ns | c=failed: no device | "
                                 "d=failed: benchmarks[5] in f lacks its real_time or time_unit |");
        QCOMPARE(report.hardware.value().device, "ci · 8 cores");
        QCOMPARE(report.warning.value().code, "debug-benchmark-library");
        VERIFY_CONTAINS(gistOf(google.chopped(30)),
                        "b=5 ns | c=failed: no device | f is cut off at line 9.");
    }

    void anNvBenchErrorIsNoSkip() {
        const BenchmarkReport report = readBenchmarkReport(nvbench, "f");
        QCOMPARE(gistOf(report),
                 "copy T=I8=2000 ns | copy T=I8: items_per_second=500 items/s higher ? | "
                 "copy T=F32=failed: Unexpected error: fault |");
        QCOMPARE(titleOf(report.hardware.value()), "Busy · CUDA");
    }

    void tablesAreReadByTheNamesOfTheirColumns_data() {
        const QString plain = "a=1.5 ms | b=2 ms |";
        addRows({{"name,time_ms\na,1.5\nb,2\n", plain},
                 {"\xEF\xBB\xBFTime (ms);Test\r\n1,5;a\r\n2;b\r\n;\r\n", plain},
                 {"Nightly results,\n\n# by ci\nname,time_ms\na,1.5\nname,time_ms\nb,2", plain},
                 {",name,time_ms\n0,a,1.5\n1,b,2", plain},
                 {R"([{"name": "a", "timeMs": 1.5}, {"name": "b", "timeMs": "2"}])", plain},
                 {"{\"name\": \"a\", \"ms\": 1.5}\n{\"name\": \"b\", \"ms\": 2}\n", plain},
                 {R"({"host": "x", "runs": [{"name": "a", "ms": 1.5}, {"name": "b", "ms": 2}]})",
                  plain},
                 {R"({"a": {"ms": 1.5}, "b": {"ms": 2}})", plain},
                 {R"({"fps": [60, 61], "load_s": 2, "score": 3})",
                  "fps=60,61 higher | load_s=2 s | score=3 ? |"},
                 {"model,batch,run,images/s\na,1,1,5\na,1,2,6\na,8,1,9\nb,8,1,7",
                  "a batch=1=5,6 images/s higher | a batch=8=9 images/s higher | b=7 images/s "
                  "higher |"},
                 {"name,latency,error_rate\na,2,0.5\nb,3,0",
                  "a: latency=2 | a: error_rate=0.5 ? | b: latency=3 | b: error_rate=none |"},
                 {R"({"MB_s": 1, "compress_s": 2, "tests_s": 3, "tokens_sec": 4})",
                  "MB_s=1 MB/s higher | compress_s=2 s | tests_s=3 s ? | tokens_sec=4 tokens/s "
                  "higher |"},
                 {"name,time_ms\na,\"1,234.5\"\nb,\"2.345,5\"\nc,3 456",
                  "a=1234.5 ms | b=2345.5 ms | c=3456 ms |"},
                 {"Results, second try\nname,time_ms\na,1.5\nb,2", plain},
                 {"name,value,unit\na,2,us\na,0.003,ms\nb,4,MB/s",
                  "a=2000,3000 ns | b=4 MB/s higher |"}});
    }

    void tablesAreReadByTheNamesOfTheirColumns() {
        QFETCH(QByteArray, text);
        QTEST(gistOf(text), "expected");
        QStringEncoder wide(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
        QTEST(gistOf(wide(QString::fromUtf8(text))), "expected");
    }

    void whatIsWrongIsNamedWithItsPlace_data() {
        addRows(
            {{"name,time\na,1\nb,n/a", "a=1 | b=failed: Line 3 of f, column “time”: “n/a” is not"},
             {"name,rate\na,0", "a=failed: Line 2 of f, column “rate”: It measured 0"},
             {"name,rate\na,", "a=failed: Line 2 of f"},
             {"name,time\na,\"1,234\"", "“1,234” is not a number"},
             {"name,time\na,1\n,2", "a=1 | Line 3 of f has no name"},
             {"name,time\na,1\nb", "a=1 | Line 3 of f has 1 cell"},
             {"Case,Values,\nname,rate,time\na,1,2", "Line 1 of f gives column 3 no name"},
             {"a,1\nb,2", "Line 1 of f has the number 1 where a column's name"},
             {"name,time,time\na,1,2", "names the column “time” twice"},
             {"name,colour\na,red", "f has no column of measurements"},
             {"name,time\n", "f holds no table"},
             {" \n", "f is empty"},
             {R"([{"name": "a", "time": null}])", "a=failed: [0] of f, column “time”"},
             {"{\n\"a\": 1,,\n}", "f is not valid JSON at line 2"},
             {QByteArray(100000, '['), "nested"},
             {"name,time\n" + QByteArray("a,1\n").repeated(100001), "over 100,000 rows"},
             {"<testsuite/>", "its root is <testsuite>"},
             {"<Catch>\n<TestCase name='c'><BenchmarkResults name='b'><mean value='4'/>"
              "</BenchmarkResults><OverallResult success='true'/></TestCase>\n<TestCa",
              "c / b=4 ns | f is cut off at line 3"},
             {R"({"machine_info": {}, "benchmarks": [{"fullname": "t"}]})",
              "benchmarks[0] in f lacks stats.median"}});
    }

    void whatIsWrongIsNamedWithItsPlace() {
        QFETCH(QByteArray, text);
        QFETCH(QString, expected);
        VERIFY_CONTAINS(gistOf(text), expected);
    }

    void chosenColumnsAreTakenAtTheirWord() {
        const QByteArray table = "name,gpu,time,score\na,x,1,2";
        QCOMPARE(gistOf(table, {{"name", "GPU"}, {"score"}, "points", Better::Higher}),
                 "a x=2 points higher |");
        QCOMPARE(gistOf(table, {.values = {"speed"}}),
                 "f has no column “speed”, only name, gpu, time, score.");
    }

    void aPrintedTableMayHaveOtherLinesAroundIt() {
        QCOMPARE(gistOf("Loading\nname,ms\na,1\nDone\n", {.printed = true}), "a=1 ms |");
        QCOMPARE(gistOf("On one GPU, driver 550, warm\nGo\nname,ms\na,1\n", {.printed = true}),
                 "a=1 ms |");
        VERIFY_CONTAINS(gistOf("name,ms\na,lost\nb,1\n", {.printed = true}), "a=failed");
        QCOMPARE(gistOf("[info] Loading\n{\n \"a_ms\": 1\n}\nDone\n", {.printed = true}),
                 "a_ms=1 ms |");
    }
};

SHAKEDOWN_SUITE(BenchmarkReportTest)
#include "benchmark_report_test.moc"

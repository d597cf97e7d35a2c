#include "perf/output_numbers.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

QString textAt(const QString& output, const std::optional<TextRange>& range) {
    return range ? output.mid(range->begin, range->end - range->begin) : "nothing";
}

/// Takes the marks out of `output`, where `<` and `>` stand around one number.
TextRange unmark(QString& output) {
    const TextRange range{output.indexOf('<'), output.indexOf('>') - 1};
    output.remove('<').remove('>');
    return range;
}

} // namespace

class OutputNumbersTest : public QObject {
    Q_OBJECT

private slots:
    void findsOnlyNumbersThatStandAlone() {
        const QString output = "resnet50 v1.2 3.11.2 BM_sort/64 0x7f3a 9c01d2e /tmp/a1/b2\n"
                               "2024-05-01 12:30:45 took 1.5ms, 1,234,567 ops; 2.5e-3 or -4.\n"
                               "conv,128,256,1.5 and 1,5 ms, 12345678 done...7 (10-20)";
        QStringList found;
        for (const TextRange& number : numbersIn(output)) {
            found << textAt(output, number);
        }
        QCOMPARE(found.join(' '), "1.5 1,234,567 2.5e-3 -4 128 256 1.5 1,5 12345678 7 10 20");
    }

    void patternFollowsItsNumberIntoAnotherRun_data() {
        QTest::addColumn<QString>("seen");
        QTest::addColumn<QString>("later");
        QTest::newRow("other numbers and their units vary")
            << "conv: 980 us, 17 runs, <840.1> MB/s\n"
            << "conv: 1.02 ms, 9 runs, <1,021.5> MB/s\n";
        QTest::newRow("padding vanishes") << "time:    <9.5> ms" << "time:<10000.5> ms";
        QTest::newRow("the same unit twice") << "min <3> ms max 7 ms" << "min <4.5> ms max 11 ms";
        QTest::newRow("a size names the line")
            << "size 64: <1.2> ms\nsize 640: 2.4 ms\nsize 6400: 9 ms"
            << "size 32: 1 ms\nsize 64: <1.3> ms\nsize 640: 2.2 ms";
        QTest::newRow("the last size too") << "size 64: 1.2 ms\nsize 128: <2.4> ms"
                                           << "size 128: <2.5> ms\nsize 256: 5.1 ms";
        QTest::newRow("the size comes after")
            << "<1.2> ms for n=64\n2.4 ms for n=128"
            << "0.1 ms for n=8\n<1.4> ms for n=64\n2 ms for n=128";
        QTest::newRow("a count is not a name") << "1234 ops in <3.2> ms\n1301 ops in 3.1 ms"
                                               << "1187 ops in <3.4> ms\n1234 ops in 3 ms";
        QTest::newRow("only a heading tells")
            << "== sort ==\nruns: 7\ntime: <1.2>\n== hash ==\nruns: 9\ntime: 3.4\n"
            << "== scan ==\nruns: 2\ntime: 5\n== sort ==\nruns: 8\ntime: <1.1>\n== hash ==\nruns: "
               "9\ntime: 3.3\n";
        QTest::newRow("only the place tells") << "1.5\n<2.5>\n3.5\n4.5\n" << "1\n<20>\n3\n4\n";
        QTest::newRow("a table")
            << "BM_sort/64    <120> ns   118 ns  5000\nBM_sort/640  9 ns 9 ns 7"
            << "BM_sort/64   <1200> ns  1180 ns   500\nBM_sort/640  8 ns 8 ns 6";
        QTest::newRow("a list") << "conv,128,<1.5>,300\nconv,256,2.5,300"
                                << "conv,128,<17>,280\nconv,256,2.5,300";
        QTest::newRow("each side has its own folder")
            << "[12:00:01] read /my data/w/head-cpu/in.bin at 0x7ffd12 in <3.5> ms"
            << "[12:07:59] read /my data/w/base-cpu/in.bin at 0x55aa01 in <4> ms";
        QTest::newRow("a Windows folder") << R"(C:\w\head\a.exe: <12> fps)"
                                          << R"(C:\w\base\a.exe: <14> fps)";
        QTest::newRow("signs are literal")
            << "a+b (fast) [x*] $ <3> µs" << "a+b (fast) [x*] $ <4> µs";
        QTest::newRow("a progress display") << "10%\r90%\rrate <5.5> it/s" << "50%\rrate <6> it/s";
        QTest::newRow("a full stop") << "It took <12>." << "It took <13.5>.";
        QTest::newRow("another unit is not taken for it") << "took <980> us" << "took 1.02 ms";
    }

    void patternFollowsItsNumberIntoAnotherRun() {
        QFETCH(QString, seen);
        QFETCH(QString, later);
        const TextRange clicked = unmark(seen);
        const bool stays = later.contains('<');
        const TextRange moved = unmark(later);
        QVERIFY(numbersIn(seen).contains(clicked));
        const QString pattern = metricAt(seen, clicked).value_or(Metric()).pattern;
        QVERIFY2(capturedBy(pattern, seen) == clicked, qPrintable(pattern));
        QVERIFY2(capturedBy(pattern, later) == (stays ? std::optional(moved) : std::nullopt),
                 qPrintable(pattern + " took " + textAt(later, capturedBy(pattern, later))));
    }

    void guessesNameUnitAndDirection_data() {
        QTest::addColumn<QString>("output");
        QTest::addColumn<QString>("guess");
        QTest::newRow("time") << "load model: <12.5>ms" << "load model|ms|lower";
        QTest::newRow("rate") << "conv: 3 ms, <840> MB/s" << "conv|MB/s|higher";
        QTest::newRow("per second")
            << "bert <84> inferences per second" << "bert|inferences/s|higher";
        QTest::newRow("cost of each") << "insert <84> ns/op" << "insert|ns/op|lower";
        QTest::newRow("unit first") << "Latency (us): <84>" << "Latency us|us|lower";
        QTest::newRow("by its name") << "Throughput = <84>" << "Throughput||higher";
        QTest::newRow("a bad rate") << "error rate <3> %" << "error rate|%|lower";
        QTest::newRow("pinned") << "size 64: <1> s\nsize 128: 2 s" << "size 64|s|lower";
        QTest::newRow("heading") << "sort\n fps: <61>\nhash\n fps: 73" << "sort fps|fps|higher";
    }

    void guessesNameUnitAndDirection() {
        QFETCH(QString, output);
        const TextRange clicked = unmark(output);
        const Metric metric = metricAt(output, clicked).value_or(Metric());
        QTEST(metric.name + "|" + metric.unit + "|" + nameOf(metric.better), "guess");
    }

    void patternWithoutAGroupCapturesNothing() {
        QVERIFY(!capturedBy("took \\d+", "took 3"));
        QVERIFY(!capturedBy("took (\\d+", "took 3"));
    }
};

SHAKEDOWN_SUITE(OutputNumbersTest)
#include "output_numbers_test.moc"

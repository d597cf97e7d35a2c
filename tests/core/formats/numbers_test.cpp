// Reading arrays of numbers, and comparing them. The .npy files are NumPy's own.
#include "formats/numbers.h"
#include "process/files.h"
#include "support/checks.h"
#include "support/suite.h"
#include "testing/closeness.h"

using namespace shakedown;

namespace {

QByteArray fixture(const QString& name) {
    return readFile(":/numbers/" + name + ".npy");
}

/// "a[2] 1 2; b[] 3", or the complaint.
QString outlineOf(const QByteArray& bytes, const QString& name = "out") {
    try {
        QStringList arrays;
        for (const NumberArray& array : parseNumbers(bytes, name)) {
            QString text = array.name + indexText(array.shape);
            for (const double value : array.values) {
                text += " " + QString::number(value);
            }
            arrays << (array.problem.isEmpty() ? text : array.problem);
        }
        return arrays.join("; ");
    } catch (const Error& error) {
        return error.diagnosis().summary;
    }
}

AccuracyResult compared(const QByteArray& output, const QByteArray& reference,
                        Tolerance tolerance = {}) {
    return compareNumbers(parseNumbers(output, "out").at(0), parseNumbers(reference, "ref").at(0),
                          {.tolerance = tolerance});
}

QString binsOf(const AccuracyResult& result) {
    QStringList bins;
    for (const ErrorBin& bin : result.histogram) {
        bins << QString("%1: %2/%3").arg(bin.label).arg(bin.within).arg(bin.outside);
    }
    return bins.join(", ");
}

} // namespace

class NumbersTest : public QObject {
    Q_OBJECT

private slots:
    void readsWhatNumpyWrites() {
        QString counting = "[2, 3, 4]";
        for (int value = -2; value < 22; ++value) {
            counting += " " + QString::number(value);
        }
        for (const char* name : {"f2", "f4-big-v2", "f8-fortran-v3", "i1", "i8-big"}) {
            QCOMPARE(outlineOf(fixture(name)), counting);
        }
        QCOMPARE(outlineOf(fixture("u2")), "[2] 0 65535");
        QCOMPARE(outlineOf(fixture("bool")), "[2] 1 0");
        QCOMPARE(outlineOf(fixture("f2-special")), "[4] nan -inf 5.96046e-08 65504");
        QCOMPARE(outlineOf(fixture("scalar")), "[] 2.5");
    }

    void refusesOtherNpyFiles() {
        VERIFY_CONTAINS(outlineOf(fixture("complex")), "“<c16”");
        VERIFY_CONTAINS(outlineOf(fixture("empty")), "holds no numbers");
        VERIFY_CONTAINS(outlineOf(fixture("huge-integer")), "9007199254740993");
        VERIFY_CONTAINS(outlineOf(fixture("u2") + fixture("u2")), "more than one array");
        VERIFY_CONTAINS(outlineOf(fixture("u2").replace("(2,), }        ", "(9999999999,),}")),
                        "over the limit");
        VERIFY_CONTAINS(outlineOf("PK\3\4"), ".npz");
        const QByteArray whole = fixture("f4-big-v2");
        VERIFY_CONTAINS(outlineOf(whole.chopped(1)), "cut short: it ends at byte 223");
        for (qsizetype size = 0; size < whole.size(); ++size) {
            QCOMPARE(errorCodeOf([&] { parseNumbers(whole.left(size), "a.npy"); }), "bad-numbers");
        }
        QCOMPARE(errorCodeOf([] { requireReadableSize(mostNumberBytes + 1, "a"); }), "bad-numbers");
        VERIFY_CONTAINS(outlineOf(QByteArray(mostNumberTextBytes + 1, '1')), "over the limit");
    }

    void readsTables() {
        for (const char* text :
             {"1.5,2\n3,4", "\xEF\xBB\xBFx,y\r\n1.5,2\r\n3,4\r\n\r\n", "x;y\n1,5;2\n3;4",
              "# x y\n1.5e+00 2.0e+00\n3 4\n", "model,x,y\na,1.5,2\nb,3,4", "1.5,2,\n3,4,\n",
              "# Made by me, today\n#\n# x,y\n1.5,2\n3,4", "# A remark; no more\n1.5 2\n3 4"}) {
            QCOMPARE(outlineOf(text), "[2, 2] 1.5 2 3 4");
        }
        QCOMPARE(outlineOf("1,2,3\n,-nan(ind),-Inf"), "[2, 3] 1 2 3 nan nan -inf");
        QCOMPARE(outlineOf("1,,2\n3,,4"), "[2, 3] 1 nan 2 3 nan 4");
        QCOMPARE(outlineOf("x,y\n1,"), "[1, 2] 1 nan");
        VERIFY_CONTAINS(outlineOf("1,2\n,\n"), "Line 2 of out has only empty cells");
        VERIFY_CONTAINS(outlineOf("x\n1\n\"\"\n2"), "Line 3 of out has only empty cells");
        VERIFY_CONTAINS(outlineOf("0,5\n0,05"), "“0,05”, which may be one number or two");
        VERIFY_CONTAINS(outlineOf("1,2\n3,oops"), "Line 2 of out has “oops” in column 2");
        VERIFY_CONTAINS(outlineOf("1,2\n3,4\n5"), "Line 3 of out");
        VERIFY_CONTAINS(outlineOf("1 2 3\n4 5"), "Line 2 of out");
        VERIFY_CONTAINS(outlineOf("x,y\n"), "holds no numbers");
        VERIFY_CONTAINS(outlineOf("9007199254740993"), "too many digits");
        QCOMPARE(outlineOf(" \n"), "out is empty.");
    }

    void readsJson() {
        QCOMPARE(outlineOf("[[1, NaN], [-Infinity, null], [true, Infinity]]"),
                 "[3, 2] 1 nan -inf nan 1 inf");
        QCOMPARE(outlineOf("{\"NaN\": [1], \"a\": {\"b\": 2}, \"c\": [1, \"x\"]}"),
                 "NaN[1] 1; a/b[] 2; In out, “c[1]” is not a number: \"x\".");
        VERIFY_CONTAINS(outlineOf("[[1, 2], [3]]"), "“[1]” is not a list of 2");
        VERIFY_CONTAINS(outlineOf("[1,\n2,\n3"), "not valid JSON at line 3");
        VERIFY_CONTAINS(outlineOf("{\"a\": 1, \"a\": 2}"), "“a” twice");
        VERIFY_CONTAINS(outlineOf(QByteArray(100'000, '[')), "32 levels");
        QCOMPARE(outlineOf("[]"), "out holds no numbers.");
        QCOMPARE(outlineOf("{}"), "out holds no numbers.");
    }

    void agreesWithNumpyIsclose() {
        const std::vector<double> cases = parseNumbers(fixture("isclose"), "cases").at(0).values;
        QCOMPARE(cases.size(), std::size_t(1000));
        for (std::size_t at = 0; at < cases.size(); at += 5) {
            const AccuracyResult result =
                compareNumbers({{2}, {cases[at], 0}}, {{2}, {cases[at + 1], 0}},
                               {.tolerance = {cases[at + 2], cases[at + 3]}});
            QVERIFY2((result.status == Status::Passed) == (cases[at + 4] == 1),
                     qPrintable(QString::number(at / 5)));
        }
    }

    void theWorstValueUsesMostOfItsTolerance() {
        const AccuracyResult result =
            compared("[[1005, 7], [1.5, 2.002]]", "[[1000, 7], [1, 2]]", {0, 0.01});
        QCOMPARE(result.detail, "1 of 4 values is outside the tolerance.");
        const WorstError worst = result.worst.value();
        QCOMPARE(worst.where + " " + worst.value + " " + worst.reference, "[1, 0] 1.5 1");
        QCOMPARE(worst.absolute.value(), 0.5);
        QCOMPARE(binsOf(result),
                 "0: 1/0, 1e-3 to 1e-2: 1/0, 1e-2 to 1e-1: 0/0, 1e-1 to 1: 0/1, 1 to 1e1: 1/0");
        QCOMPARE(compared("n,x\na,1\nb,5", "n,x\na,1\nb,2").worst.value().where,
                 "row “b”, column “x”");
        QCOMPARE(compared("[1e-300, 1e300]", "[0, 0]").histogram.size(), std::size_t(9));
    }

    void notANumberIsNeverCloseToANumber() {
        const AccuracyResult result = compared("[9, NaN, NaN]", "[1, 1, NaN]", {1e9, 0});
        QCOMPARE(result.fault, AccuracyFault::NotANumber);
        QCOMPARE(result.notANumber, 1);
        QCOMPARE(result.worst.value().where, "[1]");
        QCOMPARE(binsOf(result), "0: 1/0, 1 to 1e1: 1/0, NaN or ∞: 0/1");
        QCOMPARE(compared("[NaN]", "[NaN]").status, Status::Failed);
    }

    void shapesAndNamesMustAgree() {
        QCOMPARE(compared("[[1, 1]]", "[[1], [1]]").detail,
                 "The shape is [1, 2], and the reference's is [2, 1].");
        QCOMPARE(compared("[1]", "[1, 1]").fault, AccuracyFault::Shape);
        QCOMPARE(compared("a,b\n1,1", "b,a\n1,1").fault, AccuracyFault::Shape);
        QCOMPARE(compared("a,1", "b,1").fault, AccuracyFault::Shape);
        QCOMPARE(compared("0\n65535", fixture("u2")).status, Status::Passed);
    }
};

SHAKEDOWN_SUITE(NumbersTest)
#include "numbers_test.moc"

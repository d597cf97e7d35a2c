#include "core/reports/readers.h"
#include "core/reports/sample_run.h"
#include "reports/csv_report.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

/// These columns of the row with this name, joined by spaces.
QString cellsOf(const QList<QStringList>& rows, const QString& name, const QString& columns) {
    QStringList cells;
    for (const QStringList& row : rows) {
        for (const QString& column : row.at(1) == name ? columns.split(' ') : QStringList()) {
            cells << row.at(rows.first().indexOf(column));
        }
    }
    return cells.join(' ');
}

QByteArray csvOfTests(const QStringList& names, const QLocale& locale = QLocale::c()) {
    Run run;
    for (const QString& name : names) {
        run.apply(TestResult{.id = {"unit", name}});
    }
    return csvReport(run, locale);
}

QStringList namesAsRead(const QStringList& names) {
    QStringList read;
    for (const QStringList& row : rowsOfCsv(csvOfTests(names)).mid(2)) {
        read << row.at(1);
    }
    return read;
}

} // namespace

class CsvExportTest : public QObject {
    Q_OBJECT

private slots:
    void everyResultIsARowAndNumbersStayNumbers() {
        const QByteArray csv = csvReport(failingRun(), QLocale::c());
        QVERIFY(csv.startsWith("\xEF\xBB\xBF"));
        const QList<QStringList> rows = rowsOfCsv(csv);
        for (const QStringList& row : rows) {
            QCOMPARE(row.size(), rows.first().size());
        }
        QCOMPARE(rows.at(1).at(0) + " " + rows.at(1).at(3), "run failed");
        QCOMPARE(cellsOf(rows, "Bad.One", "kind status place"), "test failed t.cpp:7");
        QCOMPARE(cellsOf(rows, "quick", "status base value unit change low high evidence"),
                 "faster 10 7.5 ms -0.25 -0.26 -0.24 paired");
        QCOMPARE(cellsOf(rows, "once", "change low high evidence"), "0.14   single-sample");
        QCOMPARE(cellsOf(rows, "libm.so", "kind change"), "build 0.5");
        QCOMPARE(cellsOf(rows, "resnet", "status reason value"), "failed tolerance 0.5");
        QCOMPARE(cellsOf(rows, "changed lines", "status value threshold"), "failed 0.25 0.8");
    }

    void aDecimalCommaComesWithSemicolons() {
        const QList<QStringList> rows = rowsOfCsv(csvReport(failingRun(), QLocale::German), ';');
        QCOMPARE(cellsOf(rows, "quick", "value change"), "7,5 -0,25");
    }

    void textThatWouldBeReadAsSomethingElseGetsAnApostrophe() {
        const QStringList names{
            "=1+1",   "+a",   "-a",    "@SUM(A1)", " =a", "\tb", "007",   "1e5",
            "1/2",    "1-2",  "12:30", "50%",      "$5",  "(5)", "SEPT2", "Mar-1",
            "1 June", "3 pm", "TRUE",  "#N/A",     "'a",  "＝1", "1.10",  "2024-01-02T03:04:05Z"};
        QStringList guarded;
        for (const QString& name : names) {
            guarded << "'" + name;
        }
        QCOMPARE(namesAsRead(names), guarded);
    }

    void otherTextIsKept() {
        const QStringList names{"resnet50/64", "BM_add/8", "3 tests fail", "t",
                                "may",         "a,b;c",    "say \"é\"",    "two\nlines"};
        QCOMPARE(namesAsRead(names), names);
    }

    void noFormulaAppearsUnderTheOtherSeparator() {
        const QStringList names{"a;=1+1;", "a,=1+1,", "a\n=1+1", "a;\"=1+1", "a,\"=1+1"};
        for (const QStringList& row : rowsOfCsv(csvOfTests(names), ';') +
                                          rowsOfCsv(csvOfTests(names, QLocale::German), ',')) {
            for (const QString& cell : row) {
                QVERIFY2(!cell.startsWith('='), qPrintable(cell));
            }
        }
    }
};

SHAKEDOWN_SUITE(CsvExportTest)
#include "csv_export_test.moc"

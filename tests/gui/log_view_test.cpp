#include "gui/driver.h"
#include "process/files.h"
#include "support/suite.h"
#include "widgets/log_view.h"

#include <QTextBlock>

using namespace shakedown;

namespace {

QByteArray numberedLines(int count) {
    QByteArray lines;
    for (int number = 0; number < count; ++number) {
        lines += "line " + QByteArray::number(number) + " of the log\r\n";
    }
    return lines;
}

class ShownLog {
public:
    explicit ShownLog(const QByteArray& content, bool growing = false) {
        writeFile(path(), content);
        view.resize(600, 400);
        view.show();
        view.showLog(m_folder.path(), {"a.log"}, growing);
    }

    [[nodiscard]] QString path() const { return m_folder.filePath("a.log"); }
    [[nodiscard]] QString topLine() const { return text.cursorForPosition({0, 8}).block().text(); }

private:
    QTemporaryDir m_folder;

public:
    LogView view;
    LogText& text = *view.findChild<LogText*>();
};

} // namespace

class LogViewTest : public QObject {
    Q_OBJECT

private slots:
    void pagesJoinUpToTheWholeOfALongLine() {
        const QString line = QString("aé€😀").repeated(40'000);
        const ShownLog log("first\n" + line.toUtf8() + "\nlast");
        QMap<qint64, QString> rows;
        for (qint64 offset = 0; offset < 450'000; offset += 33'333) {
            for (const LogRow& row : readLogPage({log.path()}, offset).rows) {
                rows.insert(row.begin, row.text);
            }
        }
        QVERIFY(rows.values().join("") == "first" + line + "last");
        QCOMPARE(rows.last(), "last");
    }

    void colourCodesBecomeLooks() {
        const ShownLog log("\x1b[1;31mFAIL\x1b[0m <b>\x1b[K\x1b[38;5;32mx\n");
        const LogRow row = readLogPage({log.path()}, 0).rows.at(0);
        QCOMPARE(row.text, "FAIL <b>x");
        QCOMPARE(row.looks.size(), 1);
        QVERIFY(row.looks[0].length == 4 && row.looks[0].bold && row.looks[0].tone == Tone::Bad);
    }

    void searchGoesRoundAndThroughCodesAndPieces() {
        const QByteArray before = "one NEE\x1b[31mdle\n" + numberedLines(30'000);
        // It straddles a multiple of 2048, where a long line is cut.
        const QByteArray filler(2048 * 400 - before.size() - 3, 'x');
        const ShownLog log(before + filler + "needle\n");
        const auto find = [&log](const char* text, LogPlace from, Direction direction) {
            return findInLog({log.path()}, text, from, direction, {});
        };
        const LogPlace first{0, 4};
        const LogPlace second{2048 * 399, 2045};
        QVERIFY(find("needle", {}, Direction::Forward) == first);
        QVERIFY(find("needle", {0, 5}, Direction::Forward) == second);
        QVERIFY(find("needle", {second.row, 2046}, Direction::Forward) == first);
        QVERIFY(find("needle", first, Direction::Backward) == second);
        QVERIFY(find("needle", second, Direction::Backward) == first);
        QVERIFY(!find("haystack", {}, Direction::Forward));
        QVERIFY(!findInLog({log.path(), 20, 9000}, "needle", {}, Direction::Forward, {}));
    }

    void aLargeLogOpensAtItsEndAndAllOfItCanBeReached() {
        ShownLog log(numberedLines(100'000));
        SOON(log.text.toPlainText().endsWith("line 99999 of the log") && log.text.showsEndOfLog());
        QTest::keySequence(&log.text, QKeySequence::MoveToStartOfDocument);
        SOON(log.topLine() == "line 0 of the log");
        QScrollBar& bar = *log.text.verticalScrollBar();
        for (int line = 100; line <= 2500; line += 100) {
            bar.setValue(bar.value() + 100);
            SOON(!log.text.isNearEdge());
            QCOMPARE(log.topLine(), QString("line %1 of the log").arg(line));
        }
        auto& search = *log.view.findChild<QLineEdit*>("logSearch");
        QTest::keyClicks(&search, "LINE 54321 ");
        SOON(log.text.textCursor().selectedText() == "line 54321 ");
        QTest::keyClicks(&search, "x");
        SOON(log.view.findChild<QLabel*>("logStatus")->text() == "Not found");
    }

    void aGrowingLogIsFollowed() {
        ShownLog log("start\n", true);
        SOON(log.text.toPlainText() == "start");
        QFile file(log.path());
        QVERIFY(file.open(QIODevice::Append));
        file.write(numberedLines(20'000) + "no newline yet");
        file.close();
        SOON(log.text.toPlainText().endsWith("no newline yet") && log.text.showsEndOfLog());
    }
};

SHAKEDOWN_SUITE(LogViewTest)
#include "log_view_test.moc"

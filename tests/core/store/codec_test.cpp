#include "store/event_codec.h"
#include "support/checks.h"
#include "support/suite.h"

using namespace shakedown;

class CodecTest : public QObject {
    Q_OBJECT

private slots:
    void aNumberThatItsFieldCannotHoldIsDamage_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("body");
        QTest::newRow("decimal") << "build-message" << "{'line': 1e308}";
        QTest::newRow("wraps to 1") << "build-message" << "{'line': 4294967297}";
        QTest::newRow("negative") << "target" << "{'vendorId': -1}";
        QTest::newRow("in a list") << "coverage" << "{'files': [{'covered': [1, 4294967297]}]}";
        QTest::newRow("no object") << "test" << "{'id': 7}";
    }

    void aNumberThatItsFieldCannotHoldIsDamage() {
        QFETCH(QString, kind);
        QFETCH(QString, body);
        QCOMPARE(errorCodeOf([&] { decode({kind, body.replace("'", "\"")}); }), "store-failed");
    }

    void theLargestNumbersAreKeptAndAbsentFieldsHaveTheirDefaults() {
        constexpr qint64 largest = std::numeric_limits<qint64>::max();
        const BuildMessage message{.line = std::numeric_limits<int>::min(),
                                   .output = {.end = largest}};
        const auto read = std::get<BuildMessage>(decode(encode(message)));
        QCOMPARE(read.line, message.line);
        QCOMPARE(read.output.end, largest);
        QCOMPARE(std::get<BuildMessage>(decode({"build-message", "{}"})).output.end, -1);
    }
};

SHAKEDOWN_SUITE(CodecTest)
#include "codec_test.moc"

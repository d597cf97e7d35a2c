#include "fuzz/feeding.h"
#include "fuzz/mutation.h"
#include "model/error.h"
#include "process/files.h"
#include "support/suite.h"

#include <QDir>
#include <QScopeGuard>
#include <QTemporaryDir>

using namespace shakedown;

namespace {

constexpr quint32 usualCount = 500;

quint32 numberFrom(const char* variable, quint32 otherwise) {
    return qEnvironmentVariableIsEmpty(variable) ? otherwise : qgetenv(variable).toUInt();
}

void addParserRows() {
    QTest::addColumn<QString>("name");
    for (const fuzz::Parser& parser : fuzz::realParsers()) {
        QTest::newRow(qPrintable(parser.name)) << parser.name;
    }
}

/// Empty if it found something.
QString complaintOf(const fuzz::Parser& parser, const QByteArray& sample) {
    try {
        return parser.read(sample) > 0 ? "" : "Nothing was found";
    } catch (const Error& error) {
        return error.what();
    }
}

} // namespace

class FuzzTest : public QObject {
    Q_OBJECT

private slots:
    void everySampleIsUnderstood_data() { addParserRows(); }

    void everySampleIsUnderstood() {
        QFETCH(QString, name);
        const fuzz::Parser& parser = fuzz::parserNamed(name);
        QVERIFY(!parser.samples.isEmpty());
        for (const QByteArray& sample : parser.samples) {
            const QString complaint = complaintOf(parser, sample);
            QVERIFY2(complaint.isEmpty(), qPrintable(complaint + " in: " + sample.left(200)));
        }
    }

    void survives_data() { addParserRows(); }

    void survives() {
        QFETCH(QString, name);
        const quint32 count = numberFrom("SHAKEDOWN_FUZZ_COUNT", usualCount);
        const fuzz::Seeds seeds{numberFrom("SHAKEDOWN_FUZZ_SEED", 1),
                                std::max(count / fuzz::parserNamed(name).cost, 1U)};
        QVERIFY2(count > 0, "SHAKEDOWN_FUZZ_COUNT must be a number above 0.");
        const fuzz::Feeding feeding = fuzz::feedInChild(name, seeds);
        if (!feeding.fault.isEmpty()) {
            fputs(qPrintable(feeding.fault), stdout); // QtTest would cut it short.
            QFAIL(qPrintable(feeding.fault.section('\n', 0, 0)));
        }
        // The changes must neither miss nor wreck every input.
        QVERIFY2(count < usualCount ||
                     (feeding.understood > 0 && feeding.understood < feeding.inputs),
                 qPrintable(QString("It understood %1 inputs.").arg(feeding.understood)));
    }

    void aFaultIsNamedWithItsSeed_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("printed");
        QTest::newRow("exception") << "throwing" << "out_of_range";
        QTest::newRow("warning") << "warning" << "Argument missing";
        QTest::newRow("hang") << "hanging" << "hanging hangs";
        // The preset says so, and not the compiler: a build that lost its sanitizers must fail.
        if (qEnvironmentVariableIsSet("SHAKEDOWN_SANITIZED")) {
            QTest::newRow("address") << "overreading" << "heap-buffer-overflow";
            QTest::newRow("undefined") << "overflowing" << "signed integer overflow";
        }
    }

    void aFaultIsNamedWithItsSeed() {
        QFETCH(QString, name);
        QFETCH(QString, printed);
        const QTemporaryDir folder;
        const auto back = qScopeGuard([before = QDir::currentPath()] { QDir::setCurrent(before); });
        QDir::setCurrent(folder.path());
        const QByteArrayList samples = fuzz::parserNamed(name).samples;
        quint32 seed = 1;
        while (fuzz::mutated(samples, seed).size() <= fuzz::longestHarmless) {
            ++seed;
        }
        const fuzz::Feeding feeding =
            name == "hanging" ? fuzz::feedInChild(name, {seed, 1}, std::chrono::seconds(1))
                              : fuzz::feedInChild(name, {1, seed + 5});
        VERIFY_CONTAINS(feeding.fault, printed);
        VERIFY_CONTAINS(feeding.fault, QString("feed %1 %2 1\n").arg(name).arg(seed));
        QCOMPARE(readFile(QString("fuzz-%1-%2").arg(name).arg(seed)), fuzz::mutated(samples, seed));
    }
};

SHAKEDOWN_SUITE(FuzzTest)
#include "fuzz_test.moc"

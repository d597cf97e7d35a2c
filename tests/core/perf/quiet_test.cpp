#include "hardware/devices.h"
#include "hardware/disturbances.h"
#include "process/files.h"
#include "process/load.h"
#include "process/turns.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QTemporaryDir>

#include <memory>

using namespace shakedown;

namespace {

QString codesOf(const Conditions& conditions) {
    QStringList codes;
    std::ranges::transform(warningsAbout(conditions), std::back_inserter(codes), &Diagnosis::code);
    return codes.join(' ');
}

template <typename Turn>
bool hasToWait(const QString& folder) {
    std::stop_source stop;
    try {
        const Turn turn(folder, stop.get_token(), [&stop] { stop.request_stop(); });
        return false;
    } catch (const Cancelled&) {
        return true;
    }
}

} // namespace

class QuietTest : public QObject {
    Q_OBJECT

private slots:
    void workIsSharedAndMeasuringIsNot() {
        const QTemporaryDir folder;
        auto working = std::make_unique<Working>(folder.path(), std::stop_token(), nullptr);
        QVERIFY(!hasToWait<Working>(folder.path()));
        QVERIFY(hasToWait<Measuring>(folder.path()));
        const Measuring measuring(folder.path(), {}, [&working] { working.reset(); });
        QVERIFY(!working);
        QVERIFY(hasToWait<Working>(folder.path()));
        QVERIFY(hasToWait<Measuring>(folder.path()));
    }

    void warnsOfLoadInProportion() {
        QCOMPARE(codesOf({.busyShare = 0.1, .cores = 2}), "");
        QCOMPARE(codesOf({.busyShare = 0.5, .cores = 2}), "machine-busy");
        QCOMPARE(codesOf({.busyShare = 0.05, .cores = 64}), "");
        QCOMPARE(codesOf({.busyShare = 0.3, .cores = 64, .onBattery = true}),
                 "machine-busy on-battery");
    }

    void ourOwnWorkCountsAsBusy() {
        const CoreTimes before = coreTimes();
        for (const QDeadlineTimer limit(60'000); coreTimes().busy == before.busy;) {
            QVERIFY(!limit.hasExpired());
        }
        QVERIFY(coreTimes().busy > before.busy && before.busy < before.all);
    }

#ifdef Q_OS_LINUX
    void onlyTheMachinesOwnBatteryCounts() {
        const QTemporaryDir supplies;
        for (const char* name : {"mouse", "BAT0"}) {
            makeFolder(supplies.filePath(name));
        }
        writeFile(supplies.filePath("mouse/status"), "Discharging\n");
        writeFile(supplies.filePath("mouse/scope"), "Device\n");
        writeFile(supplies.filePath("BAT0/status"), "Not charging\n");
        QVERIFY(!isOnBattery(supplies.path()));
        writeFile(supplies.filePath("BAT0/status"), "Discharging\n");
        QVERIFY(isOnBattery(supplies.path()));
    }
#endif

    void nvmlTellsOfABusyOrThrottledGpu_data() {
        QTest::addColumn<Variables>("state");
        QTest::addColumn<QString>("expected");
        QTest::newRow("it tells nothing") << Variables() << "";
        QTest::newRow("idle") << Variables{{"STAND_IN_BUSY", "3"},
                                           {"STAND_IN_CLOCK_REASONS", "0x1"}}
                              << "";
        QTest::newRow("busy") << Variables{{"STAND_IN_BUSY", "87"}} << "GPU 87% busy";
        QTest::newRow("hot") << Variables{{"STAND_IN_CLOCK_REASONS", "0x48"}} << "heat";
        QTest::newRow("braked") << Variables{{"STAND_IN_CLOCK_REASONS", "0x88"}} << "power limit";
    }

    void nvmlTellsOfABusyOrThrottledGpu() {
        QFETCH(Variables, state);
        QFETCH(QString, expected);
        state.insert(standInDriver());
        Conditions conditions = conditionsFor(findTarget("cuda", {}, state), state, {});
        conditions.busyShare = 0;
        conditions.onBattery = false;
        const std::vector<Diagnosis> warnings = warningsAbout(conditions);
        QCOMPARE(warnings.size(), expected.isEmpty() ? 0 : 1);
        VERIFY_CONTAINS(warnings.empty() ? "" : warnings.front().summary, expected);
    }
};

SHAKEDOWN_SUITE(QuietTest)
#include "quiet_test.moc"

#include "driver.h"
#include "support/suite.h"
#include "widgets/table_view.h"

#include <QClipboard>
#include <QGuiApplication>

using namespace shakedown;

class PerformanceTest : public QObject {
    Q_OBJECT

private slots:
    void measureMoreTurnsAnInconclusivePassIntoTheTruth() {
        const QTemporaryDir outside;
        const Scratch repository(timedProject("echo ${COST:-100}"));
        repository.write(
            {{"bench", QString("cd '%1'; echo >> calls; if [ -e steady ]; then echo 130; "
                               "else echo $((70 + $(wc -l < calls) % 4 * 22)); fi")
                           .arg(outside.path())}});
        Driver driver;
        driver.open(repository);
        driver.chooseRevision("compareWith", "main");
        driver.click("options");
        driver.clickTab("Measure");
        driver.type("measureBudget", "1");
        driver.click("saveOptions");
        VERIFY_CONTAINS(driver.runBy("run"), "1 test passes");
        const QString id = driver.run().id;
        driver.clickTab("Performance");
        VERIFY_CONTAINS(driver.text("benchmarkSummary"), "inconclusive");
        VERIFY_CONTAINS(driver.text("noise"), "Noise on this machine");

        QVERIFY(QDir(outside.path()).mkdir("steady"));
        for (int tries = 0; tries < 3 && driver.run().verdict == Verdict::Passed; ++tries) {
            const std::size_t pairs = driver.run().benchmarks.at(0).headSamples.size();
            driver.click("measureMore");
            SOON(driver.run().verdict != Verdict::Running &&
                 driver.run().benchmarks.at(0).headSamples.size() > pairs);
        }
        QCOMPARE(driver.run().id, id);
        VERIFY_CONTAINS(driver.text("verdict"), "1 benchmark is slower");
        driver.click("copyBenchmarks");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "slower");
    }

    void twoTargetsAreComparedFromTheOptions() {
        const Scratch repository(timedProject("echo ${COST:-100}"));
        Driver driver;
        driver.open(repository);
        driver.click("options");
        driver.clickTab("Measure");
        driver.type("baseTarget", "slow");
        driver.click("saveOptions");
        driver.runBy("run");
        driver.clickTab("Performance");
        VERIFY_CONTAINS(driver.text("benchmarkSummary"), "faster: -33.3%");
        QCOMPARE(driver.find<TableView>("benchmarkTable").model()->headerData(1, Qt::Horizontal),
                 "slow");
    }
};

SHAKEDOWN_SUITE(PerformanceTest)
#include "performance_test.moc"

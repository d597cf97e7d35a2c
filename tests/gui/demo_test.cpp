#include "charts/point_chart.h"
#include "gui/driver.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QPlainTextEdit>
#include <QTextBlock>

using namespace shakedown;

namespace {

double lowest(const ChartSeries& series) {
    return std::ranges::min(series.points, {}, &ChartPoint::value).value;
}

bool stagesFit(Driver& user) {
    QCoreApplication::processEvents();
    return std::ranges::all_of(
        user.find("checkout").parentWidget()->findChildren<QPushButton*>(), [](const QWidget* one) {
            return one->isHidden() || one->width() >= one->sizeHint().width();
        });
}

} // namespace

class DemoTest : public QObject {
    Q_OBJECT

private slots:
    void fromWelcomeToAFailureAndASlowdown_data() {
        QTest::addColumn<QString>("target");
        QTest::addColumn<int>("tests");
        QTest::newRow("cpu") << "cpu" << 8;
        QTest::newRow("opencl") << "opencl:0" << 9;
    }

    void fromWelcomeToAFailureAndASlowdown() {
        QFETCH(QString, target);
        QFETCH(int, tests);
        Driver user;
        user.click("tryDemo");
        user.chooseFromMenu("hardware", target);
        VERIFY_CONTAINS(user.runBy("run"), "1 test fails");
        QCOMPARE(user.run().target.value().id, target);
        QCOMPARE(user.run().totals.passed, tests - 1);
        VERIFY_CONTAINS(user.text("verdictDetail"), "1 failure is new on this branch");
        QCOMPARE(user.text("testName"), "Variance.IgnoresLargeOffset");
        QCOMPARE(user.text("expected").simplified(), "Expected 22.5");
        VERIFY_CONTAINS(user.text("actual"), "Actual");
        SOON(user.text("log").contains("check failed: variance(readings)"));
        const auto& source = user.find<QPlainTextEdit>("source");
        SOON(source.textCursor().block().text().contains("CHECK_NEAR(variance(readings), 22.5)"));

        for (const int width : {1100, 1280, 1900}) {
            user.window().resize(width, 720);
            SOON(stagesFit(user));
        }
        SOON(user.find("checkout").accessibleDescription().endsWith('s'));

        user.chooseRevision("branch", "slow");
        VERIFY_CONTAINS(user.runBy("run"), "slower");
        QCOMPARE(user.run().totals.passed, tests);
        QCOMPARE(user.text("benchmarkName"), "matmul/256");
        const QList<ChartSeries> samples = user.find<PointChart>("samplesChart").series();
        QCOMPARE(samples.at(0).name + " " + samples.at(1).name, "main slower");
        QCOMPARE(samples[1].points.size(), 16);
        QVERIFY(lowest(samples[1]) > lowest(samples[0]));

        // The history's first point is the first run, and a click on it opens that.
        auto& history = user.find<PointChart>("historyChart");
        SOON(history.series().at(0).points.size() == 2);
        const QPoint point = history.positionOf(0, 0);
        QTest::mouseClick(history.childAt(point), Qt::LeftButton, {}, point);
        SOON(user.shows("allRuns"));
        QCOMPARE(user.text("testName"), "Variance.IgnoresLargeOffset");
    }
};

SHAKEDOWN_SUITE(DemoTest)
#include "demo_test.moc"

#include "charts/error_histogram.h"
#include "gui/driver.h"
#include "support/suite.h"

#include <QTableWidget>

using namespace shakedown;

namespace {

QString rowText(const QAbstractItemView& view, int row) {
    QStringList cells;
    for (int column = 0; column < view.model()->columnCount(); ++column) {
        cells << view.model()->index(row, column).data().toString();
    }
    return cells.join(" | ");
}

} // namespace

class AccuracyWindowTest : public QObject {
    Q_OBJECT

private slots:
    void fromAnEmptyTabToTheWorstError() {
        Files files = project(shellTest("t", "true"));
        files["out.json"] = "{\"a\": [1.001], \"<b>z\": [[1, 2], [3.5, 4]], \"zz\": [1, 2]}";
        files["right.json"] = "{\"a\": [1], \"<b>z\": [[1, 2], [3, 4]], \"zz\": [1]}";
        const Scratch repository(files);
        Driver user;
        user.open(repository);
        user.runBy("run");
        user.clickTab("Accuracy");
        user.click("emptyAction");
        user.click("add");
        auto& form = *user.find("accuracyChecks").findChild<QTableWidget*>();
        form.setCurrentCell(-1, -1);
        form.item(0, 0)->setText("net");
        form.item(0, 1)->setText("cat out.json");
        form.item(0, 6)->setText("1%");
        user.click("saveOptions");
        VERIFY_CONTAINS(user.text("noticeSummary"), "reference” is missing");
        form.item(0, 4)->setText("right.json");
        user.click("saveOptions");

        user.runBy("run");
        user.clickTab("Accuracy");
        const auto& models = user.find<QAbstractItemView>("models");
        QCOMPARE(rowText(models, 0), "net/<b>z | 0.5 | 1 of 4 | ✕ inaccurate");
        QCOMPARE(rowText(models, 1), "net/zz | – | – | ✕ wrong shape");
        QCOMPARE(rowText(models, 2), "net/a | 0.001 | 0 of 1 | ✓ passed");
        QCOMPARE(user.text("modelName"), "net/<b>z");
        VERIFY_CONTAINS(user.text("worstError"),
                        "Worst at [1, 0]: 3.5, where the reference has 3.");
        QCOMPARE(user.find<ErrorHistogram>("errorHistogram").bins().at(1).outside, 1);
        user.clickTab("Table");
        QCOMPARE(rowText(user.find<QAbstractItemView>("errorTable"), 1), "1e-1 to 1 | 0 | 1");

        user.clickRow("models", 1);
        VERIFY_CONTAINS(user.text("modelSummary"), "The shape is [2]");
        SOON(user.text("log").contains("cat out.json"));
    }
};

SHAKEDOWN_SUITE(AccuracyWindowTest)
#include "accuracy_window_test.moc"

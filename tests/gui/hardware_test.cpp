// Targets, the grid, GPU use and the This machine page, from the window.
#include "gui/driver.h"
#include "options/form_table.h"
#include "support/suite.h"

#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>

using namespace shakedown;

namespace {

void tick(Driver& user, const QString& target) {
    QMenu* menu = user.find<QPushButton>("hardware").menu();
    SOON(menu->findChild<QAction*>(target) != nullptr);
    menu->popup(user.find("hardware").mapToGlobal(QPoint()));
    const QRect item = menu->actionGeometry(menu->findChild<QAction*>(target));
    QTest::mouseClick(menu, Qt::LeftButton, {}, {item.left() + 10, item.center().y()});
    QVERIFY(menu->isVisible());
    menu->close();
}

/// A stage's button may have the same name.
const QAbstractItemView& shownView(Driver& user, const QString& name) {
    const QList<QAbstractItemView*> views = user.window().findChildren<QAbstractItemView*>(name);
    const auto shown = std::ranges::find_if(views, &QWidget::isVisible);
    if (shown == views.end()) {
        qFatal("No view %s", qPrintable(name));
    }
    return **shown;
}

QString rowText(Driver& user, const QString& view, int row) {
    const QAbstractItemModel& model = *shownView(user, view).model();
    QStringList cells;
    for (int column = 0; column < model.columnCount(); ++column) {
        cells << model.index(row, column).data().toString();
    }
    return cells.join('|');
}

} // namespace

class HardwareTest : public QObject {
    Q_OBJECT

private slots:
    void tickedTargetsGiveAGridOfWhatFailsWhere() {
        const Scratch repository(project(shellTest("picky", "test $SHAKEDOWN_API != cpu") +
                                         gpuTest("gpu", "opencl", "work")));
        Driver user;
        user.open(repository);
        tick(user, "opencl:0");
        user.runBy("run");
        SOON(user.text("groupVerdict") == "✕ Fails on 1 of 2 targets" && user.shows("grid"));
        VERIFY_CONTAINS(user.text("verdict"), "1 test fails");
        QCOMPARE(rowText(user, "grid", 0), "picky|✕ failed|✓ passed|Fails only on cpu");

        const auto& grid = user.find<QAbstractItemView>("grid");
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, {},
                          grid.visualRect(grid.model()->index(0, 2)).center());
        QCOMPARE(user.run().target.value().id, "opencl:0");
        QCOMPARE(user.text("testName"), "picky");

        user.restart();
        user.click("historyPage");
        user.clickRow("runs", 0);
        SOON(user.text("groupVerdict") == "✕ Fails on 1 of 2 targets");
        user.click("runPage");
        user.chooseFromMenu("hardware", "opencl:0");
        VERIFY_CONTAINS(user.runBy("run"), "All 2 tests pass");
        QVERIFY(!user.shows("groupVerdict"));
    }

    void aNewTargetTakesAnOptionFoundBySearching() {
        const Scratch repository(
            project("option(NOISE \"\" OFF)\noption(MY_STRICT \"Check everything\" OFF)\n"
                    "add_test(NAME t COMMAND test ${MY_STRICT}${CMAKE_BUILD_TYPE} = ONDebug)"));
        Driver user;
        user.open(repository);
        user.chooseFromMenu("hardware", "newTarget");
        user.type("targetName", "cpu");
        user.click("saveTarget");
        VERIFY_CONTAINS(user.text("noticeSummary"), "is taken");
        user.type("targetName", "Strict debug");
        user.find<QComboBox>("buildType").setCurrentText("Debug");
        user.clickTab("Build options");
        user.click("checkByConfiguring");
        user.find("projectOptions");
        user.type("optionSearch", "everything");
        user.click("setOption");
        user.click("saveTarget");
        VERIFY_CONTAINS(user.runBy("run"), "1 test passes");
        QCOMPARE(user.run().target.value().id, "strict-debug");

        user.click("options");
        user.click("saveOptions");
        VERIFY_CONTAINS(user.runBy("run"), "1 test passes");

        user.chooseFromMenu("hardware", "editTarget");
        user.click("deleteTarget");
        user.click("confirmRemoval");
        VERIFY_CONTAINS(user.runBy("run"), "1 test fails");
        user.chooseFromMenu("hardware", "editTarget");
        user.click("saveTarget");
        QVERIFY(Project(repository.path()).settings().targets.isEmpty());
    }

    void anIdleGpuIsNotGreenAndAControlRunIsOneClickAway() {
        const Scratch repository(project(shellTest("t", "true")));
        Driver user;
        user.open(repository);
        user.chooseFromMenu("hardware", "vulkan:0");
        VERIFY_CONTAINS(user.runBy("run"), "GPU not exercised");
        user.click("errorTarget");
        user.clickTab("Environment");
        user.find<FormTable>("targetVariables").addRow({"SHAKEDOWN_GPU_HOOK", "off"});
        user.click("saveTarget");
        VERIFY_CONTAINS(user.runBy("run"), "1 test passes");
        VERIFY_CONTAINS(user.runBy("controlRun"), "none was seen to need the device");
        VERIFY_CONTAINS(rowText(user, "tests", 0), "Passed with the devices hidden too");
    }

    void thisMachineChecksDevicesAndComparesBandwidth() {
        Driver user;
        user.click("showMachine");
        user.click("device opencl:0");
        VERIFY_CONTAINS(user.text("deviceName"), "OpenCL");
        user.click("checkDevice");
        SOON(user.text("bandwidth").contains("no earlier"));
        VERIFY_CONTAINS(rowText(user, "deviceChecks", 4), "✓ passed|Multiply matrices");
        user.click("checkDevice");
        SOON(user.text("bandwidth").contains("against the one before"));
        user.click("copySummary");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "(software)");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "Smoke checks: passed");
    }

    void aDriverThatHangsHoldsUpNoOther() {
        const Variables hanging = standInDriver("hang");
        const ScopedVariable folder("LD_LIBRARY_PATH", hanging["LD_LIBRARY_PATH"]);
        const ScopedVariable fault("STAND_IN_FAULT", "hang");
        DeviceList devices;
        SOON(devices.pending() == QList{Api::Cuda});
        QVERIFY(devices.find("opencl") != nullptr);
    }
};

SHAKEDOWN_SUITE(HardwareTest)
#include "hardware_test.moc"

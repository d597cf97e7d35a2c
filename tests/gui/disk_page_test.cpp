#include "environment/cache.h"
#include "gui/driver.h"
#include "jobs/disk_use.h"
#include "process/files.h"
#include "store/history.h"
#include "support/packages.h"
#include "support/suite.h"

#include <QTreeWidget>

using namespace shakedown;

class DiskPageTest : public QObject {
    Q_OBJECT

private slots:
    void tickedGroupsGoAndAPinnedRunStays() {
        Driver user;
        const Scratch repository(project(shellTest("t", "true")));
        user.open(repository);
        user.runBy("run");
        const Run pinned = user.run();
        History(dataHome()).setPinned(pinned.id, true);
        user.runBy("run");
        user.click("diskPage");
        SOON(user.text("diskStatus").endsWith("in all"));
        auto& tree = user.find<QTreeWidget>("diskItems");
        for (const DiskKind kind : {DiskKind::Builds, DiskKind::Logs}) {
            tree.setCurrentItem(tree.findItems(titleOf(kind), Qt::MatchExactly).at(0));
            QTest::keyClick(&tree, Qt::Key_Space);
        }
        user.click("removeTicked");
        user.click("confirmRemoval");
        SOON(user.text("noticeSummary").startsWith("Freed"));
        QVERIFY(tree.findItems(titleOf(DiskKind::Builds), Qt::MatchExactly).isEmpty());
        QVERIFY(QFile::exists(pinned.workspace));
        VERIFY_CONTAINS(logOfStage(pinned, "prepare"), "CMake");
        user.click("runPage");
        user.clickTab("Log");
        user.clickRow("stageLogs", 0);
        SOON(user.text("log").contains("This log is gone"));
    }

    void theLimitAndTheCachesPlaceAreSet() {
        Driver user;
        const Scratch repository(project(shellTest("t", "true")));
        user.open(repository);
        user.click("diskPage");
        user.type("diskLimit", "lots");
        user.click("applyLimit");
        VERIFY_CONTAINS(user.text("noticeSummary"), "not a size");
        user.type("diskLimit", "20");
        user.click("applyLimit");
        QCOMPARE(diskLimit(), 20LL << 30);
        const QString folder = newFolder();
        user.click("moveCache");
        user.chooseFile(folder);
        SOON(user.text("cacheFolder").contains(folder));
        QCOMPARE(Cache(dataHome()).folder(), folder + "/shakedown-cache");
    }
};

SHAKEDOWN_SUITE(DiskPageTest)
#include "disk_page_test.moc"

// Each of the demo's mysteries, solved from the window.
#include "gui/driver.h"
#include "process/files.h"
#include "support/suite.h"

#include <QAbstractItemView>
#include <QClipboard>
#include <QLineEdit>

using namespace shakedown;

namespace {

QString runDemoBranch(Driver& user, const QString& branch) {
    user.click("tryDemo");
    user.chooseRevision("compareWith", "No comparison");
    user.chooseRevision("branch", branch);
    return user.runBy("run");
}

QString firstGroupIn(Driver& user) {
    return user.testList().index(0, 0).data(Qt::AccessibleDescriptionRole).toString().trimmed();
}

} // namespace

class DemoCausesTest : public QObject {
    Q_OBJECT

private slots:
    void aMissingLibraryTakesOneClick() {
        Driver user;
        VERIFY_CONTAINS(runDemoBranch(user, "missing-library"), "3 tests fail");
        QCOMPARE(firstGroupIn(user), "libvendor_blas.so was not found");
        QCOMPARE(user.text("causeEvidence"),
                 "numkit_fast_tests → libnumkit_fast.so → libvendor_blas.so");
        VERIFY_CONTAINS(user.text("libraries"), "└─ ✕ libvendor_blas.so");
        VERIFY_CONTAINS(user.runBy("applyFix"), "All 11 tests pass");
        VERIFY_CONTAINS(user.runBy("run"), "All 11 tests pass");
    }

    void aFlakyTestIsCalledSoEvenFromAGreenRun() {
        Driver user;
        const bool green = runDemoBranch(user, "flaky").contains("All 9 tests pass");
        VERIFY_CONTAINS(user.runBy(green ? "findCauses" : "findCause"), "1 test fails");
        QCOMPARE(user.text("testName"), "Dot.OfRandomVectorsIsPositive");
        QCOMPARE(user.find("finding").accessibleName(), "Flaky");
        QVERIFY(firstGroupIn(user).endsWith(" flaky"));
    }

    void thePolluterIsNamed() {
        Driver user;
        VERIFY_CONTAINS(runDemoBranch(user, "order-dependent"), "1 test fails");
        user.clickTab("Diff");
        QCOMPARE(user.text("valueDiff"), "- expected, + actual\n- 3.142\n+ 3.1");
        user.runBy("findCause");
        QCOMPARE(user.find("finding").accessibleName(), "Depends on the order");
        const QAbstractItemModel& experiments =
            *user.find<QAbstractItemView>("experiments").model();
        QCOMPARE(experiments.index(4, 0).data(), "After only Settings.CanBeSaved");
        QCOMPARE(experiments.index(4, 1).data(), "✕ failed 5 of 5");
        user.clickRow("experiments", 4);
        SOON(user.text("log").contains("check failed: rounded(3.14159)"));
    }

    void aBisectionIsCancelledResumedAndEndsOnTheDiff() {
        Driver user;
        runDemoBranch(user, "long-history");
        user.click("bisectTest");
        user.click("startBisect");
        VERIFY_CONTAINS(user.runBy("cancel"), "ancelled");
        if (user.shows("resumeBisect")) {
            user.click("resumeBisect");
        } else { // It had not even found its two ends.
            user.runBy("run");
            user.click("bisectTest");
            user.click("startBisect");
        }
        SOON(user.text("verdict").contains(
            "is the first commit where Variance.IgnoresLargeOffset fails"));
        VERIFY_CONTAINS(user.text("verdictDetail"), "Compute the variance in one pass");
        SOON(user.text("patch").contains("+        squares += value * value;"));
    }
};

SHAKEDOWN_SUITE(DemoCausesTest)
#include "demo_causes_test.moc"

// Coverage from the window: asking for it, finding what it misses, and its options.
#include "gui/driver.h"
#include "options/form_table.h"
#include "support/covered_project.h"
#include "support/suite.h"

#include <QTreeView>

using namespace shakedown;

class CoverageTabTest : public QObject {
    Q_OBJECT

private slots:
    void theEmptyTabMeasuresAndLeadsToTheUncoveredChange() {
        const Scratch repository(coveredProject());
        repository.write(halfCoveredChange());
        repository.write({{"<b>new.c", "int unbuilt;\n"}});
        Driver user;
        user.open(repository);
        user.runBy("run");
        user.clickTab("Coverage");
        user.runBy("emptyAction");
        user.clickTab("Coverage");
        QCOMPARE(user.text("coverageTotal"), "62.5% of lines are covered");
        QCOMPARE(user.text("coverageChanged"), "1 of 2 changed lines");
        const QAbstractItemModel& files = *user.find<QTreeView>("coverageFiles").model();
        QCOMPARE(files.index(0, 1).data().toString(), "✕ 1 of 2");
        QCOMPARE(files.index(1, 0).data().toString(), "<b>new.c");
        QCOMPARE(files.index(1, 1).data().toString(), "? not measured");
        SOON(user.text("source").contains(" ✕\t   3          return -1;\n"
                                          "+✓\t   4      if (x == 0)\n"
                                          "+✕\t   5          return 0;\n"));
        QCOMPARE(user.text("sourcePlace"), "sign.c:5");
        user.click("nextUncoveredLine");
        QCOMPARE(user.text("sourcePlace"), "spare.c:1");
        user.click("nextUncoveredLine");
        QCOMPARE(user.text("sourcePlace"), "sign.c:3");
        user.click("nextUncoveredChange");
        QCOMPARE(user.text("sourcePlace"), "sign.c:5");
    }

    void aFailureLeadsToTheFormWhereACommandAndAMinimumAreSet() {
        const Scratch repository(project(shellTest("t", "true")));
        repository.write(
            {{"a.c", "one\ntwo\n"},
             {"cover.sh", "printf 'SF:a.c\\nDA:1,1\\nDA:2,0\\nend_of_record' >a.info"}});
        Driver user;
        user.open(repository);
        user.runBy("run");
        user.clickTab("Coverage");
        user.runBy("emptyAction");
        user.clickTab("Coverage");
        user.click("emptyAction");
        user.type("coverageCommand", "sh cover.sh");
        user.type("coverageMinimum", "80 %");
        user.click("saveOptions");
        QVERIFY(user.shows("saveOptions")); // It lacks a report.
        user.find<FormTable>("coverageReports").addRow({"a.info"});
        user.click("saveOptions");
        user.runBy("run");
        user.clickTab("Coverage");
        if (!user.run().request.coverage) {
            user.runBy("emptyAction");
            user.clickTab("Coverage");
        }
        QCOMPARE(user.text("coverageChanged"), "✕ 1 of 2 changed lines, below the minimum of 80%");
    }
};

SHAKEDOWN_SUITE(CoverageTabTest)
#include "coverage_tab_test.moc"

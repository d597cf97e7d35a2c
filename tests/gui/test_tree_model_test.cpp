#include "models/test_tree_model.h"
#include "results/test_tree.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QAbstractItemModelTester>
#include <QPaintEvent>
#include <QSignalSpy>

using namespace shakedown;

namespace {

TestResult result(const QString& name, Status status, Reason reason = Reason::None) {
    return {.id = {"unit", name}, .status = status, .reason = reason};
}

QString shapeOf(const TestTreeModel& model) {
    QString text;
    for (int row = 0; row < model.rowCount(); ++row) {
        const QModelIndex group = model.index(row, 0);
        text += (group.data().toString() + " " + model.headingAt(group).badge).trimmed() + ":";
        for (int child = 0; child < model.rowCount(group); ++child) {
            text += " " + model.index(child, 0, group).data().toString();
        }
        text += "; ";
    }
    return text;
}

struct PaintWatcher : QObject {
    QRegion painted;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint) {
            painted += static_cast<QPaintEvent*>(event)->region();
        }
        return false;
    }
};

} // namespace

class TestTreeModelTest : public QObject {
    Q_OBJECT

private slots:
    void resultsStreamInWithFailuresFirstAndNoReset() {
        RunState state;
        TestTreeModel model(state, nullptr);
        const QAbstractItemModelTester tester(&model);
        const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);
        state.apply({result("a", Status::Passed), result("b", Status::Skipped, Reason::Disabled)});
        const QPersistentModelIndex held = model.reveal({"unit", "a"});
        state.apply({result("c", Status::Failed, Reason::Crash), result("d", Status::Passed)});
        QCOMPARE(shapeOf(model), "Crashed: c; Disabled: b; unit: a d; ");
        QCOMPARE(held.data().toString(), "a");
        QCOMPARE(resets.size(), 0);

        state.apply({result("a", Status::Failed, Reason::Crash)});
        QCOMPARE(shapeOf(model), "Crashed: a c; Disabled: b; unit: d; ");
        model.setFilter(TestScope::Failed, "C");
        QCOMPARE(shapeOf(model), "Crashed: c; ");
        state.apply({CasesWithdrawn{"unit"}});
        QCOMPARE(shapeOf(model), "");
    }

    void recentOutcomesRepaintTheTestsOfASingleGroup() {
        RunState state;
        TestTreeModel model(state, nullptr);
        PaintWatcher watcher;
        TestTree tree(model);
        state.apply({result("a", Status::Passed), result("b", Status::Passed)});
        tree.viewport()->installEventFilter(&watcher);
        tree.show();
        QTRY_VERIFY(!watcher.painted.isEmpty());
        QCoreApplication::processEvents();
        watcher.painted = QRegion();
        model.setRecentOutcomes({});
        const QModelIndex cell = model.index(1, TestTreeModel::Recent, model.index(0, 0));
        QTRY_VERIFY(watcher.painted.contains(tree.visualRect(cell).center()));
    }

    void aLargeGroupGetsItsRowsInOrderAsTheyAreWanted() {
        RunState state;
        TestTreeModel model(state, nullptr);
        std::vector<Event> results;
        for (int number = 0; number < 1200; ++number) {
            TestResult one = result(QString::number(number), Status::Passed);
            one.seconds = number * 7 % 1200;
            results.emplace_back(one);
        }
        state.apply(results);
        QCOMPARE(model.testCountIn(model.index(0, 0)), 1200);
        QVERIFY(model.rowCount(model.index(0, 0)) < 1200);
        QCOMPARE(model.reveal({"unit", "1100"}).data().toString(), "1100");

        model.sort(TestTreeModel::Time, Qt::DescendingOrder);
        const QModelIndex group = model.index(0, 0);
        model.showMoreOf(group);
        model.showMoreOf(group);
        QCOMPARE(model.rowCount(group), 1200);
        for (int row = 0; row < 1200; ++row) {
            QCOMPARE(model.testAt(model.index(row, 0, group))->seconds, 1199.0 - row);
        }
        model.setFilter(TestScope::All, "1199");
        QCOMPARE(shapeOf(model), "unit: 1199; ");
    }

    void aComparisonSplitsNewFailuresFromOldOnes() {
        RunState state;
        TestTreeModel model(state, nullptr);
        const QAbstractItemModelTester tester(&model);
        state.apply({RevisionResolved{Side::Base, {.name = "main"}},
                     result("old", Status::Failed, Reason::Assertion),
                     result("new", Status::Failed, Reason::Assertion),
                     result("mended", Status::Passed)});
        state.apply({TestChanges{{{"unit", "new"}}, {{"unit", "mended"}}, {{"unit", "old"}}}});
        QCOMPARE(shapeOf(model), "Wrong result new: new; Wrong result also on main: old; Failed on "
                                 "the base fixed: mended; ");
    }
};

SHAKEDOWN_SUITE(TestTreeModelTest)
#include "test_tree_model_test.moc"

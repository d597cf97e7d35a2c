#include "results/test_tree.h"

#include "model/text.h"
#include "results/test_delegate.h"
#include "widgets/styled_text.h"
#include "widgets/table_view.h"

#include <QHeaderView>

namespace shakedown {

TestTree::TestTree(TestTreeModel& model) : m_model(model) {
    setObjectName("tests");
    setAccessibleName(tr("Tests"));
    setModel(&model);
    setItemDelegate(new TestDelegate(model, this));
    setUniformRowHeights(true);
    setIndentation(16);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(TestTreeModel::Name, QHeaderView::Stretch);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    addSortMenu(this);
    connect(header(), &QHeaderView::sortIndicatorChanged, this, &QTreeView::scrollToTop);
    // The model names only the headings, and a view would repaint only from the first to the last.
    connect(&model, &QAbstractItemModel::dataChanged, this, [this] { viewport()->update(); });
    setColumnWidth(TestTreeModel::Recent, 96);
    setColumnWidth(TestTreeModel::Time, 88);
}

void TestTree::reset() {
    QTreeView::reset();
    m_openRows = 0;
    openGroups(0, m_model.rowCount() - 1);
}

void TestTree::rowsInserted(const QModelIndex& parent, int first, int last) {
    QTreeView::rowsInserted(parent, first, last);
    if (!parent.isValid()) {
        openGroups(first, last);
    }
}

void TestTree::openGroups(int first, int last) {
    constexpr qsizetype mostOpenRows = 3000; // Each change lays them all out again.
    scheduleDelayedItemsLayout();            // Or each expand() would.
    for (int group = first; group <= last && m_openRows < mostOpenRows; ++group) {
        const QModelIndex index = m_model.index(group, 0);
        if (group < 4 || m_opensAll || m_model.headingAt(index).rank < 2) {
            m_openRows += std::max(m_model.rowCount(index), 10);
            expand(index);
        }
    }
}

/// A heading spans the columns. setFirstColumnSpanned() would lay out the tree for each group.
void TestTree::drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                       const QModelIndex& index) const {
    QTreeView::drawRow(painter, option, index);
    if (!index.parent().isValid()) {
        const TestTreeModel::Heading heading = m_model.headingAt(index);
        const QRect area(indentation() + 2, option.rect.top(),
                         viewport()->width() - indentation() - 10, option.rect.height());
        drawSpans(*painter, area,
                  {{heading.title, Tone::Plain, Span::Style::Bold},
                   {counted(m_model.testCountIn(index), "1 test", "%1 tests"), Tone::Muted},
                   {heading.badge, heading.badgeTone, Span::Style::Badge}},
                  option.font);
    }
}

void TestTree::scrollContentsBy(int dx, int dy) {
    QTreeView::scrollContentsBy(dx, dy);
    QMetaObject::invokeMethod(this, &TestTree::showMoreInView, Qt::QueuedConnection);
}

void TestTree::showMoreInView() {
    for (QModelIndex at = indexAt({}); at.isValid() && visualRect(at).top() < 2 * height();
         at = indexBelow(at)) {
        if (const QModelIndex group = at.parent(); group.isValid() &&
                                                   at.row() + 1 == m_model.rowCount(group) &&
                                                   at.row() + 1 < m_model.testCountIn(group)) {
            m_model.showMoreOf(group);
            return;
        }
    }
}

} // namespace shakedown

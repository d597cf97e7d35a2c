// The list of tests, in which a group gets more rows as its last one comes into view.
#pragma once

#include "models/test_tree_model.h"

#include <QTreeView>

namespace shakedown {

class TestTree : public QTreeView {
    Q_OBJECT

public:
    explicit TestTree(TestTreeModel& model);

    /// Otherwise only failures and the first few programs are opened.
    void setOpensAll(bool all) { m_opensAll = all; }

    void reset() override;

protected:
    void rowsInserted(const QModelIndex& parent, int first, int last) override;
    void drawRow(QPainter* painter, const QStyleOptionViewItem& option,
                 const QModelIndex& index) const override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void openGroups(int first, int last);
    void showMoreInView();

    TestTreeModel& m_model;
    bool m_opensAll = false;
    qsizetype m_openRows = 0;
};

} // namespace shakedown

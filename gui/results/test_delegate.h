// Draws the rows of the test tree: group headings with a badge, marks, and the strip of recent
// runs.
#pragma once

#include "models/test_tree_model.h"

#include <QStyledItemDelegate>

namespace shakedown {

class TestDelegate : public QStyledItemDelegate {
public:
    TestDelegate(const TestTreeModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

private:
    const TestTreeModel& m_model;
};

} // namespace shakedown

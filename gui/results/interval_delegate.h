// Draws a benchmark's change and its interval against the band of its threshold.
#pragma once

#include "models/run_state.h"
#include "widgets/table_view.h"

#include <QStyledItemDelegate>

namespace shakedown {

class IntervalDelegate : public QStyledItemDelegate {
public:
    /// The table's rows are the run's benchmarks.
    IntervalDelegate(const RunState& state, TableView* table);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

private:
    const RunState& m_state;
    const TableView* m_table;
};

} // namespace shakedown

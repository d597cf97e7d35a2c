#include "widgets/typing_table.h"

#include <QHeaderView>

namespace shakedown {

TypingTable::TypingTable(const QString& title) {
    setAccessibleName(title);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    setEditTriggers(AllEditTriggers);
    setTabKeyNavigation(false);
}

void TypingTable::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    const int cell = currentRow() * columnCount() + currentColumn();
    const bool forward = hint == QAbstractItemDelegate::EditNextItem;
    const bool leaves = forward ? cell == rowCount() * columnCount() - 1
                                : hint == QAbstractItemDelegate::EditPreviousItem && cell == 0;
    QTableWidget::closeEditor(editor, leaves ? QAbstractItemDelegate::NoHint : hint);
    if (leaves) {
        focusNextPrevChild(forward);
    }
}

} // namespace shakedown

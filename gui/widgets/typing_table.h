// A table of a form, whose current cell is always open for typing.
#pragma once

#include <QTableWidget>

namespace shakedown {

class TypingTable : public QTableWidget {
public:
    explicit TypingTable(const QString& title);

protected:
    /// Tab leaves from the last cell, and Shift+Tab from the first. Qt would go round for ever.
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;
};

} // namespace shakedown

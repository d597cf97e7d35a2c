// An editable list in a form: a table of text with Add and Remove.
#pragma once

#include <QTableWidget>

namespace shakedown {

struct FormColumn {
    QString title;
    int width = 0;       ///< 0 takes what the others leave.
    QStringList choices; ///< If given, the cell is a drop-down list.
};

class FormTable : public QWidget {
    Q_OBJECT

public:
    FormTable(const QString& title, const char* name, QList<FormColumn> columns);

    void addRow(const QStringList& texts);

    /// Replaces the row whose first cell is that of `texts`, or adds one.
    void putRow(const QStringList& texts);

    /// Without the rows in which nothing was typed. Includes a cell that is still being edited.
    [[nodiscard]] QList<QStringList> rows();

    /// The same, but it leaves that cell alone.
    [[nodiscard]] QList<QStringList> settledRows() const;

    /// Its signals tell of each change to a cell of text.
    [[nodiscard]] const QAbstractItemModel* model() const { return m_table->model(); }

private:
    QList<FormColumn> m_columns;
    QTableWidget* m_table;
};

} // namespace shakedown

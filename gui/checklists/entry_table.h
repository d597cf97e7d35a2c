// Entries of a matrix as an editable table, with a column for each field.
#pragma once

#include "model/command.h"

#include <QComboBox>
#include <QTableWidget>

namespace shakedown {

class EntryTable : public QWidget {
    Q_OBJECT

public:
    EntryTable(const QString& title, const char* name, const QList<Variables>& entries);

    /// Takes in a cell that is still being edited.
    void settle();

    /// An empty cell is no field, unless the entry came with it empty.
    [[nodiscard]] QList<Variables> entries() const;

    [[nodiscard]] const QAbstractItemModel* model() const { return m_table->model(); }

private:
    int columnOf(const QString& field);
    void addEntry(const Variables& fields);
    void addChosenField();

    QStringList m_fields;
    QTableWidget* m_table;
    QComboBox* m_newField = new QComboBox;
};

} // namespace shakedown

// A sortable list over a TableModel. Rows are known by their place in the list that was given.
#pragma once

#include "models/table_model.h"

#include <QSortFilterProxyModel>
#include <QTreeView>

namespace shakedown {

class TableView : public QTreeView {
    Q_OBJECT

public:
    TableView(const QString& accessibleName, const char* name, const QList<Column>& columns);

    void setRows(const QList<Row>& rows);
    void setTitle(int column, const QString& title) { m_model->setTitle(column, title); }

    /// Shows only the rows that `keep` admits.
    void setRowFilter(std::function<bool(int)> keep);

    /// -1 if there is none.
    [[nodiscard]] int currentRow() const { return rowAt(currentIndex()); }
    [[nodiscard]] int rowAt(const QModelIndex& index) const;
    void selectRow(int position);
    void selectFirstShown() { setCurrentIndex(model()->index(0, 0)); }

signals:
    void currentRowChanged(int position);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    class Proxy;

    TableModel* m_model;
    Proxy* m_proxy;
};

} // namespace shakedown

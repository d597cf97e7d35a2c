// A sortable list over a TableModel. Rows are known by their place in the list that was given.
#pragma once

#include "models/table_model.h"

#include <QSortFilterProxyModel>
#include <QTreeView>

namespace shakedown {

/// Gives `view` a context menu that sorts it, as its header takes no keys.
void addSortMenu(QTreeView* view);

class TableView : public QTreeView {
    Q_OBJECT

public:
    TableView(const QString& accessibleName, const char* name, const QList<Column>& columns);

    void setRows(const QList<Row>& rows);
    template <typename Items, typename RowOf>
    void setRows(const Items& items, RowOf rowOf) {
        QList<Row> rows;
        std::ranges::transform(items, std::back_inserter(rows), rowOf);
        setRows(rows);
    }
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
    /// By the user, with the mouse or a key.
    void rowPicked();
    /// By a click or Enter. Where whole rows are selected, Enter gives the first column.
    void cellOpened(const QModelIndex& index);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    class Proxy;

    TableModel* m_model;
    Proxy* m_proxy;
};

} // namespace shakedown

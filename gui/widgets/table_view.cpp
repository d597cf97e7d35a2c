#include "widgets/table_view.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace shakedown {
namespace {

/// A cell's colour is part of its meaning, so selecting it must not replace that.
class KeepsColor : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->palette.setBrush(QPalette::HighlightedText, option->palette.text());
    }
};

} // namespace

class TableView::Proxy : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

    void setKeep(std::function<bool(int)> keep) {
        m_keep = std::move(keep);
        invalidate();
    }

protected:
    [[nodiscard]] bool filterAcceptsRow(int position,
                                        const QModelIndex& /*parent*/) const override {
        return !m_keep || m_keep(position);
    }

private:
    std::function<bool(int)> m_keep;
};

TableView::TableView(const QString& accessibleName, const char* name, const QList<Column>& columns)
    : m_model(new TableModel(columns, this)), m_proxy(new Proxy(this)) {
    setObjectName(name);
    setAccessibleName(accessibleName);
    m_proxy->setSourceModel(m_model);
    m_proxy->setSortRole(TableModel::orderRole);
    QTreeView::setModel(m_proxy);
    setItemDelegate(new KeepsColor(this));
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setAllColumnsShowFocus(true);
    header()->setStretchLastSection(false);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    for (int i = 0; i < columns.size(); ++i) {
        if (columns[i].width == 0) {
            header()->setSectionResizeMode(i, QHeaderView::Stretch);
        } else {
            setColumnWidth(i, columns[i].width);
        }
    }
}

void TableView::setRows(const QList<Row>& rows) {
    if (rows.isEmpty()) {
        setCurrentIndex({});
    }
    m_model->setRows(rows);
}

void TableView::setRowFilter(std::function<bool(int)> keep) {
    m_proxy->setKeep(std::move(keep));
}

int TableView::rowAt(const QModelIndex& index) const {
    return m_proxy->mapToSource(index).row();
}

void TableView::selectRow(int position) {
    setCurrentIndex(m_proxy->mapFromSource(m_model->index(position, 0)));
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTreeView::currentChanged(current, previous);
    emit currentRowChanged(rowAt(current));
}

} // namespace shakedown

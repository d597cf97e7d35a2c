#include "widgets/table_view.h"

#include "widgets/parts.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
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

void addSortMenu(QTreeView* view) {
    view->setContextMenuPolicy(Qt::CustomContextMenu);
    QObject::connect(view, &QWidget::customContextMenuRequested, view, [view](QPoint place) {
        if (!view->isSortingEnabled() || view->isHeaderHidden()) {
            return;
        }
        auto* menu = new QMenu(view);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        const QHeaderView* header = view->header();
        for (int section = 0; section < header->count(); ++section) {
            const QString title = view->model()->headerData(section, Qt::Horizontal).toString();
            const bool rising = header->sortIndicatorSection() == section &&
                                header->sortIndicatorOrder() == Qt::AscendingOrder;
            const QString text =
                rising ? TableView::tr("Sort by %1, in reverse") : TableView::tr("Sort by %1");
            menu->addAction(withoutShortcuts(text.arg(title)), view,
                            [=] {
                                view->sortByColumn(section, rising ? Qt::DescendingOrder
                                                                   : Qt::AscendingOrder);
                            })
                ->setVisible(!title.isEmpty() && !header->isSectionHidden(section));
        }
        menu->popup(view->viewport()->mapToGlobal(place));
    });
}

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
    header()->setTextElideMode(Qt::ElideMiddle);
    header()->setSortIndicator(-1, Qt::AscendingOrder);
    header()->setSortIndicatorClearable(true);
    setSortingEnabled(true);
    addSortMenu(this);
    connect(this, &QTreeView::pressed, this, &TableView::rowPicked);
    connect(this, &QTreeView::clicked, this, &TableView::cellOpened);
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

void TableView::keyPressEvent(QKeyEvent* event) {
    const QModelIndex before = currentIndex();
    QTreeView::keyPressEvent(event);
    if (before.isValid() && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        emit cellOpened(selectionBehavior() == SelectRows ? before.siblingAtColumn(0) : before);
    } else if (currentIndex().row() != before.row()) {
        emit rowPicked();
    }
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTreeView::currentChanged(current, previous);
    emit currentRowChanged(rowAt(current));
}

} // namespace shakedown

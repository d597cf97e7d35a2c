#include "models/table_model.h"

#include "model/text.h"

namespace shakedown {

Cell statusCell(Status status) {
    const Mark mark = markOf(status);
    return {mark.glyph + " " + tr(nameOf(status)), mark.tone};
}

QString plainTip(const QString& text) {
    return text.isEmpty()
               ? text
               : "<p style='white-space:pre-wrap'>" + clipped(text, 2000).toHtmlEscaped();
}

TableModel::TableModel(QList<Column> columns, QObject* parent)
    : QAbstractTableModel(parent), m_columns(std::move(columns)) {}

void TableModel::setRows(const QList<Row>& rows) {
    const int before = rowCount();
    const int after = static_cast<int>(rows.size());
    if (after < before) {
        beginRemoveRows({}, after, before - 1);
        m_rows.resize(after);
        endRemoveRows();
    }
    const int kept = std::min(before, after);
    if (const QList<Row> updated = rows.first(kept); updated != m_rows) {
        m_rows = updated;
        emit dataChanged(index(0, 0), index(kept - 1, columnCount() - 1));
    }
    if (after > before) {
        beginInsertRows({}, before, after - 1);
        m_rows = rows;
        endInsertRows();
    }
}

void TableModel::setTitle(int column, const QString& title) {
    m_columns[column].title = title;
    emit headerDataChanged(Qt::Horizontal, column, column);
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const Cell cell = m_rows[index.row()].value(index.column());
    switch (role) {
    case Qt::DisplayRole:
        return cell.text.section('\n', 0, 0);
    case Qt::ToolTipRole:
        return plainTip(cell.text);
    case Qt::ForegroundRole:
        return colorOf(cell.tone);
    case Qt::TextAlignmentRole:
        return (m_columns[index.column()].alignment | Qt::AlignVCenter).toInt();
    case orderRole:
        return cell.order.isValid() ? cell.order : cell.text;
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole) {
        return m_columns.value(section).title;
    }
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole) {
        return (m_columns.value(section).alignment | Qt::AlignVCenter).toInt();
    }
    return {};
}

} // namespace shakedown

// A read-only table of ready-made cells, for the lists that are short or change rarely.
#pragma once

#include "theme.h"

#include <QAbstractTableModel>

namespace shakedown {

struct Cell {
    QString text;
    Tone tone = Tone::Plain;
    QVariant order; ///< What the column sorts by, if not the text.

    bool operator==(const Cell&) const = default;
};

/// "✓ passed".
Cell statusCell(Status status);

using Row = QList<Cell>;

struct Column {
    QString title;
    int width = 0; ///< 0 shares out what the others leave.
    Qt::Alignment alignment = Qt::AlignLeft;
};

/// `text` for a tool tip, which would otherwise read it as markup.
QString plainTip(const QString& text);

class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    static constexpr int orderRole = Qt::UserRole;

    TableModel(QList<Column> columns, QObject* parent);

    /// Rows keep their selection: only those added, removed or changed are announced.
    void setRows(const QList<Row>& rows);
    void setTitle(int column, const QString& title);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override;

private:
    QList<Column> m_columns;
    QList<Row> m_rows;
};

} // namespace shakedown

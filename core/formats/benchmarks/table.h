// Measurements in rows and columns. Private to benchmark_report.cpp and this folder.
#pragma once

#include "formats/benchmark_report.h"
#include "formats/json.h"

namespace shakedown {

struct TableCell {
    QString text;
    std::optional<double> number;
};

struct TableRow {
    QString place;                  ///< "Line 3", "results[2]".
    QMap<QString, TableCell> cells; ///< By column.
};

struct Table {
    QString fileName;
    QStringList columns;
    std::vector<TableRow> rows;
    QString problem; ///< Why its last row is missing.
};

/// These throw an Error that names the file and the place.
Table tableFromCsv(const QString& text, const QString& fileName, bool printed);
Table tableFromJson(const Json& document, const QString& fileName);
BenchmarkReport valuesOf(const Table& table, const TableChoice& choice);

struct ValueColumn {
    QString column;
    QString metric; ///< Its name without the word for old or new.
    bool earlier = false;
};

/// What each column is for.
struct TableLayout {
    QStringList keys;       ///< Name a row.
    QStringList parameters; ///< Tell apart rows of one name.
    std::vector<ValueColumn> values;
    QString unit;   ///< The column that gives each row's unit, if any.
    QString better; ///< The one that gives its direction.
};

TableLayout layoutOf(const Table& table, const TableChoice& choice);

} // namespace shakedown

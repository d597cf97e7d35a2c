// Numbers in CSV, or separated by spaces, with or without names for the rows and columns.
#include "formats/csv.h"
#include "formats/number_formats.h"
#include "model/text.h"

#include <QRegularExpression>

#include <algorithm>
#include <cmath>
#include <span>

namespace shakedown {
namespace {

/// numpy.savetxt separates by spaces, and starts its header with a hash.
CsvTable tableOf(const QByteArray& bytes, const QString& fileName) {
    CsvTable table = parseCsv(bytes, fileName);
    if (table.rows.empty()) {
        return table;
    }
    if (QString& first = table.rows.front().cells.first(); first.startsWith("# ")) {
        first.remove(0, 2);
    }
    const QStringList& last = table.rows.back().cells;
    if (last.size() > 1 || !last.first().contains(' ')) {
        return table;
    }
    for (CsvRow& row : table.rows) {
        row.cells = row.cells.first().split(' ', Qt::SkipEmptyParts);
        if (const CsvRow& top = table.rows.front(); row.cells.size() != top.cells.size()) {
            refuseNumbers(tr("Line %1 of %2 is not as long as line %3.")
                              .arg(QString::number(row.line), fileName, QString::number(top.line)));
        }
    }
    return table;
}

std::optional<double> numberIn(const CsvTable& table, const QString& cell) {
    if (const std::optional<double> number = table.numberIn(cell)) {
        return number;
    }
    // Microsoft's printf writes -nan(ind).
    static const QRegularExpression notANumber("^-?nan\\(\\w*\\)$");
    return cell.contains(notANumber) ? std::optional(qQNaN()) : std::nullopt;
}

bool hasNumber(const CsvTable& table, std::span<const CsvRow> rows, qsizetype column) {
    return std::ranges::any_of(
        rows, [&](const CsvRow& row) { return numberIn(table, row.cells[column]).has_value(); });
}

/// A word above a number is a column's name.
bool hasHeader(const CsvTable& table) {
    const QStringList& first = table.rows.front().cells;
    for (qsizetype column = 0; column < first.size(); ++column) {
        if (!first[column].isEmpty() && !numberIn(table, first[column]) &&
            hasNumber(table, std::span(table.rows).subspan(1), column)) {
            return true;
        }
    }
    return false;
}

double valueOf(const CsvTable& table, const CsvRow& row, qsizetype column,
               const QString& fileName) {
    const QString& cell = row.cells[column];
    if (cell.isEmpty()) {
        return qQNaN(); // As pandas writes it.
    }
    const std::optional<double> number = numberIn(table, cell);
    if (!number) {
        refuseNumbers(tr("Line %1 of %2 has “%3” in column %4, which is not a number.")
                          .arg(QString::number(row.line), fileName, clipped(cell, 40),
                               QString::number(column + 1)));
    }
    if (std::abs(*number) >= 0x1p53) {
        exactInteger(cell.mid(*number < 0 ? 1 : 0).toULongLong(), fileName);
    }
    return *number;
}

} // namespace

NumberArray parseNumberTable(const QByteArray& bytes, const QString& fileName) {
    const CsvTable table = tableOf(bytes, fileName);
    if (table.rows.empty()) {
        refuseNumbers(tr("%1 holds no numbers.").arg(fileName));
    }
    const QStringList& first = table.rows.front().cells;
    const bool header = hasHeader(table);
    const std::span<const CsvRow> rows = std::span(table.rows).subspan(header ? 1 : 0);
    NumberArray array{.isTable = true};
    QList<qsizetype> numeric;
    QList<qsizetype> naming;
    for (qsizetype column = 0; column < first.size(); ++column) {
        if (hasNumber(table, rows, column)) {
            numeric << column;
            array.columnNames += header ? QStringList(first[column]) : QStringList();
        } else if (std::ranges::any_of(rows, [column](const CsvRow& row) {
                       return !row.cells[column].isEmpty();
                   })) {
            naming << column;
        }
    }
    if (numeric.isEmpty()) {
        refuseNumbers(tr("%1 holds no numbers. Line %2 has “%3”.")
                          .arg(fileName, QString::number(table.rows.back().line),
                               clipped(table.rows.back().cells.join(table.separator), 60)));
    }
    for (const CsvRow& row : rows) {
        for (const qsizetype column : numeric) {
            array.values.push_back(valueOf(table, row, column, fileName));
        }
        QStringList name;
        for (const qsizetype column : naming) {
            name << row.cells[column];
        }
        if (!naming.isEmpty()) {
            array.rowNames << name.join(' ');
        }
    }
    array.shape = {std::ssize(rows), numeric.size()};
    return array;
}

} // namespace shakedown

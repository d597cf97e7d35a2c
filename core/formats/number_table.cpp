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

/// numpy.savetxt separates by spaces.
void splitAtSpaces(CsvTable& table, const QString& fileName) {
    const QStringList& last = table.rows.back().cells;
    if (last.size() > 1 || !last.first().contains(' ')) {
        return;
    }
    table.separator = ' ';
    for (CsvRow& row : table.rows) {
        row.cells = row.cells.first().split(' ', Qt::SkipEmptyParts);
        if (const CsvRow& top = table.rows.front(); row.cells.size() != top.cells.size()) {
            refuseNumbers(tr("Line %1 of %2 is not as long as line %3.")
                              .arg(QString::number(row.line), fileName, QString::number(top.line)));
        }
    }
}

/// numpy.savetxt writes its header as a comment. One of another length is only a remark.
void addCommentAsHeader(CsvTable& table) {
    CsvRow header{table.rows.front().line - 1};
    for (const QString& name : table.comment.split(table.separator, Qt::SkipEmptyParts)) {
        header.cells << name.trimmed();
    }
    const auto isNumber = [&table](const QString& cell) {
        return table.numberIn(cell).has_value();
    };
    const QStringList& first = table.rows.front().cells;
    if (header.cells.size() == first.size() && std::ranges::none_of(header.cells, isNumber) &&
        std::ranges::any_of(first, isNumber)) {
        table.rows.insert(table.rows.begin(), header);
    }
}

void refuseAmbiguous(const CsvTable& table, const QString& fileName) {
    if (table.emptyRow > 0) {
        refuseNumbers(tr("Line %1 of %2 has only empty cells, which may be NaN or no row at all. "
                         "Write nan in them, or delete the line.")
                          .arg(QString::number(table.emptyRow), fileName));
    }
    static const QRegularExpression fraction(R"(^(?:-0,\d+|-?\d+,0\d+)(?:[eE][-+]?\d+)?$)");
    for (const CsvRow& row : table.rows) {
        if (table.separator == ',' && row.cells.size() == 2 &&
            row.cells.join(',').contains(fraction)) {
            refuseNumbers(
                tr("Line %1 of %2 has “%3”, which may be one number or two. Write a decimal point.")
                    .arg(QString::number(row.line), fileName, clipped(row.cells.join(','), 40)));
        }
    }
}

CsvTable tableOf(const QByteArray& bytes, const QString& fileName) {
    CsvTable table = parseCsv(bytes, fileName);
    if (table.rows.empty()) {
        refuseNumbers(tr("%1 holds no numbers.").arg(fileName));
    }
    refuseAmbiguous(table, fileName);
    splitAtSpaces(table, fileName);
    addCommentAsHeader(table);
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
    const QStringList& first = table.rows.front().cells;
    const bool header = hasHeader(table);
    const std::span<const CsvRow> rows = std::span(table.rows).subspan(header ? 1 : 0);
    NumberArray array{.isTable = true};
    QList<qsizetype> numeric;
    QList<qsizetype> naming;
    for (qsizetype column = 0; column < first.size(); ++column) {
        const bool empty = std::ranges::all_of(
            rows, [column](const CsvRow& row) { return row.cells[column].isEmpty(); });
        if (empty && column + 1 == first.size() && first[column].isEmpty()) {
            continue; // Each line ends with a separator.
        }
        if (empty || hasNumber(table, rows, column)) {
            numeric << column;
            array.columnNames += header ? QStringList(first[column]) : QStringList();
        } else {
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

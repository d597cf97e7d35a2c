// Rows and columns from CSV and JSON.
#include "formats/benchmarks/readers.h"
#include "formats/benchmarks/table.h"
#include "formats/csv.h"
#include "model/error.h"
#include "model/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

constexpr qsizetype mostRows = 100'000;
constexpr qsizetype mostColumns = 1000;

void checkSize(const QString& fileName, qsizetype rows, qsizetype columns) {
    if (rows > mostRows || columns > mostColumns) {
        refuseReport(tr("%1 has over 100,000 rows or 1,000 columns.").arg(fileName));
    }
}

bool isRow(const QString& line) {
    static const QRegularExpression twoCells(R"([^\s,;][^\t,;]*+[,;\t][\s,;]*+[^\s,;])");
    return line.left(1000).contains(twoCells);
}

/// A sentence above a table may have a comma too, but is not punctuated like the rows of numbers.
QStringList::iterator headerAmong(QStringList::iterator first, QStringList::iterator end) {
    static const QRegularExpression number(
        R"((?:^|[,;\t])\s*"?[-+]?\.?\d[-+\d.eE]*"?\s*(?:$|[,;\t]))");
    const auto row = std::find_if(first + 1, end, [](const QString& line) {
        return isRow(line) && line.left(1000).contains(number);
    });
    if (row == end) {
        return first;
    }
    const QChar separator = row->contains('\t') ? '\t' : QChar(row->contains(';') ? ';' : ',');
    const auto shapeOf = [separator](QString line) {
        static const QRegularExpression quoted(R"("[^"]*")");
        line.remove(quoted);
        return std::pair(line.count(separator), line.contains(separator + QString(' ')));
    };
    const auto header = std::find_if(
        first, row, [&](const QString& line) { return shapeOf(line) == shapeOf(*row); });
    return header == row ? first : header;
}

/// Blanks comments and the titles above a table, and what a program prints after it.
QString withoutSurroundings(const QString& text, bool printed) {
    static const QRegularExpression comment(R"(^#(?:\s|$))");
    QStringList lines = text.split('\n');
    for (QString& line : lines) {
        line = line.contains(comment) ? QString() : line;
    }
    auto first = std::ranges::find_if(lines, isRow);
    if (first == lines.end()) {
        return lines.join('\n');
    }
    first = headerAmong(first, lines.end());
    // An empty name heads the column of a data frame's index.
    const bool headed =
        first != lines.begin() && (first - 1)->contains(QRegularExpression("^[,;\t].*\\w"));
    std::fill(lines.begin() + (text.startsWith("sep=") ? 1 : 0), headed ? first - 1 : first,
              QString());
    static const QRegularExpression separator("[,;\t]");
    while (printed && !lines.last().contains(separator)) {
        lines.removeLast();
    }
    return lines.join('\n');
}

/// A program that is stopped leaves its last row unfinished, and the others whole.
CsvTable parseWholeRows(const QString& text, Table& table) {
    try {
        return parseCsv(text.toUtf8(), table.fileName);
    } catch (const Error& error) {
        table.problem = error.diagnosis().summary;
    }
    static const QRegularExpression lastLine(R"(\n[^\n]++\s*+\z)");
    const QString before = QString(text).remove(lastLine);
    return parseCsv(before.toUtf8(), table.fileName);
}

QStringList columnsOf(const CsvTable& csv, const QString& fileName) {
    const CsvRow& header = csv.rows.front();
    const QString line = QString::number(header.line);
    QStringList named;
    for (const QString& name : header.cells) {
        if (csv.numberIn(name)) {
            refuseReport(tr("Line %1 of %2 has the number %3 where a column's name should be.")
                             .arg(line, fileName, name));
        }
        if (!name.isEmpty() && named.contains(name)) {
            refuseReport(
                tr("Line %1 of %2 names the column “%3” twice.").arg(line, fileName, name));
        }
        const auto filled = [at = named.size()](const CsvRow& row) {
            return !row.cells[at].isEmpty();
        };
        if (name.isEmpty() && !named.isEmpty() && std::ranges::any_of(csv.rows, filled)) {
            refuseReport(tr("Line %1 of %2 gives column %3 no name. One line must name them all.")
                             .arg(line, fileName, QString::number(named.size() + 1)));
        }
        named << name;
    }
    return named;
}

void addCells(Table& table, const QString& column, const Json& value) {
    if (value.is_object()) {
        for (const auto& item : value.items()) {
            const QString key = QString::fromStdString(item.key());
            addCells(table, column.isEmpty() ? key : column + "." + key, item.value());
        }
    } else if (!value.is_array()) {
        TableCell cell;
        if (!value.is_null()) {
            cell.text = value.is_string() ? value.get<QString>().trimmed() : jsonText(value);
        }
        bool isNumber = false;
        if (const double number = cell.text.toDouble(&isNumber); isNumber) {
            cell.number = number;
        }
        const QString name = column.isEmpty() ? "value" : column;
        table.rows.back().cells.insert(name, cell);
        if (!table.columns.contains(name)) {
            table.columns << name;
        }
        checkSize(table.fileName, std::ssize(table.rows), table.columns.size());
    }
}

bool isListOfRecords(const Json& value) {
    return value.is_array() && !value.empty() && value[0].is_object();
}

void addRecords(Table& table, const Json& list, const QString& key) {
    for (std::size_t i = 0; i < list.size(); ++i) {
        const QString place = QString("%1[%2]").arg(key, QString::number(i));
        if (!list[i].is_object()) {
            refuseReport(tr("%1 of %2 is not an object, in braces.").arg(place, table.fileName));
        }
        table.rows.push_back({place});
        addCells(table, {}, list[i]);
    }
}

/// A name's value is a number, a list of samples, or an object of columns. Text is a remark.
void addNamedRows(Table& table, const Json& object) {
    for (const auto& item : object.items()) {
        const Json& value = item.value();
        for (std::size_t i = 0; i < (value.is_array() ? value.size() : 1); ++i) {
            if (!value.is_string() && !value.is_boolean()) {
                table.rows.push_back({"“" + QString::fromStdString(item.key()) + "”"});
                addCells(table, {}, value.is_array() ? value[i] : value);
                addCells(table, "name", item.key());
            }
        }
    }
}

} // namespace

Table tableFromCsv(const QString& text, const QString& fileName, bool printed) {
    checkSize(fileName, text.count('\n'), 0);
    Table table{fileName};
    const CsvTable csv = parseWholeRows(withoutSurroundings(text, printed), table);
    if (csv.rows.size() < 2) {
        refuseReport(table.problem.isEmpty()
                         ? tr("%1 holds no table: a line of column names, then rows.").arg(fileName)
                         : table.problem);
    }
    checkSize(fileName, 0, csv.rows.front().cells.size());
    const QStringList names = columnsOf(csv, fileName);
    table.columns = names;
    for (auto line = csv.rows.begin() + 1; line != csv.rows.end(); ++line) {
        if (line->cells == names) {
            continue; // Tables that were appended to each other.
        }
        TableRow& row = table.rows.emplace_back(TableRow{tr("Line %1").arg(line->line)});
        for (qsizetype i = names.size() - 1; i >= 0; --i) {
            row.cells.insert(names[i], {line->cells[i], csv.numberIn(line->cells[i])});
        }
    }
    table.columns.removeDuplicates();
    return table;
}

Table tableFromJson(const Json& document, const QString& fileName) {
    Table table{fileName};
    if (document.is_array()) {
        addRecords(table, document, {});
        return table;
    }
    for (const auto& item : document.items()) {
        if (isListOfRecords(item.value())) {
            addRecords(table, item.value(), QString::fromStdString(item.key()));
        }
    }
    if (table.rows.empty() && member(document, "name").is_string()) {
        table.rows.push_back({tr("The object")});
        addCells(table, {}, document);
    } else if (table.rows.empty()) {
        addNamedRows(table, document);
    }
    return table;
}

} // namespace shakedown

#include "formats/csv.h"

#include "formats/line_ends.h"
#include "model/error.h"
#include "model/text.h"

#include <QRegularExpression>
#include <QTextStream>

#include <algorithm>

namespace shakedown {
namespace {

/// By the first row. Commas come last, as they may also be decimal marks.
QChar separatorOf(QString text) {
    static const QRegularExpression quoted(R"("[^"]*")");
    const QString first = text.remove(quoted).section('\n', 0, 0, QString::SectionSkipEmpty);
    if (first.contains('\t') && !first.contains(",\t") && !first.contains(";\t")) {
        return '\t';
    }
    return first.contains(';') ? ';' : ',';
}

struct Scanner {
    const QString& text;
    const QString& fileName;
    qsizetype at = 0;
    qint64 line = 1;

    [[noreturn]] void fail(qint64 where, const QString& complaint) const {
        throw Error::input(
            {.code = "bad-table",
             .summary = tr("Line %1 of %2 %3.").arg(QString::number(where), fileName, complaint),
             .remedy = tr("Check that the file is whole.")});
    }

    /// From just after the opening quote.
    QString quotedText() {
        QString cell;
        while (true) {
            const qsizetype end = text.indexOf('"', at);
            if (end < 0) {
                fail(line, tr("opens a quote that is never closed"));
            }
            cell += QStringView(text).sliced(at, end - at);
            at = end + 1;
            if (at == text.size() || text[at] != '"') {
                line += cell.count('\n');
                return cell;
            }
            cell += text[at++];
        }
    }

    CsvRow nextRow(QChar separator) {
        CsvRow row{line};
        QString cell;
        while (at < text.size() && text[at] != '\n') {
            const QChar next = text[at++];
            if (next == separator) {
                row.cells << std::exchange(cell, {}).trimmed();
            } else if (next == '"' && cell.trimmed().isEmpty()) {
                cell = quotedText();
            } else {
                cell += next;
            }
        }
        row.cells << cell.trimmed();
        ++at;
        ++line;
        return row;
    }
};

} // namespace

std::optional<double> CsvTable::numberIn(const QString& cell) const {
    static const QRegularExpression ambiguous(R"(^[-+]?[1-9]\d{0,2},\d{3}$)");
    // Thousands are told from decimals by being parted by spaces, or by the other mark after them.
    static const QRegularExpression grouped(
        R"(^[-+]?[1-9]\d{0,2}([,.' \x{A0}\x{202F}])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+|(?<![,.]\d{3}))$)");
    QString text = cell;
    if (const QRegularExpressionMatch groups = grouped.match(cell); groups.hasMatch()) {
        text.remove(groups.captured(1)).replace(',', '.');
    } else if (text.contains(',')) {
        // Semicolons are what a spreadsheet separates by when its decimal mark is the comma.
        if (separator == ',' || (separator != ';' && text.contains(ambiguous))) {
            return std::nullopt;
        }
        text.replace(',', '.');
    }
    static const QRegularExpression special("^([-+]?)(?:(inf)(?:inity)?|nan)$",
                                            QRegularExpression::CaseInsensitiveOption);
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    if (isNumber) {
        return number;
    }
    const QRegularExpressionMatch match = special.match(text);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return match.captured(2).isEmpty() ? qQNaN() : (match.captured(1) + "inf").toDouble();
}

CsvTable parseCsv(const QByteArray& bytes, const QString& fileName) {
    const QString text = withLineFeeds(QTextStream(bytes).readAll());
    Scanner scanner{text, fileName};
    static const QRegularExpression comments(R"(\A(?:#(?: ([^\n]*+))?\n)++)");
    const QRegularExpressionMatch top = comments.match(text.left(1 << 16));
    scanner.at = top.capturedLength();
    scanner.line += top.captured().count('\n');
    CsvTable table{.separator = separatorOf(text.mid(scanner.at, 1 << 16)),
                   .comment = top.captured(1)};
    // Excel's way to name the separator.
    if (text.startsWith("sep=") && text.mid(5, 1) == "\n") {
        table.separator = text[4];
        scanner.at = 6;
        scanner.line = 2;
    }
    while (scanner.at < text.size()) {
        const bool quoted = text[scanner.at] == '"';
        CsvRow row = scanner.nextRow(table.separator);
        if (std::ranges::all_of(row.cells, &QString::isEmpty)) {
            if (table.emptyRow == 0 && (quoted || row.cells.size() > 1)) {
                table.emptyRow = row.line;
            }
            continue;
        }
        if (!table.rows.empty() && row.cells.size() != table.rows.front().cells.size()) {
            scanner.fail(row.line, tr("has %1 where line %2 has %3")
                                       .arg(counted(row.cells.size(), "1 cell", "%1 cells"))
                                       .arg(table.rows.front().line)
                                       .arg(table.rows.front().cells.size()));
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace shakedown

#include "reports/csv_writer.h"

#include "model/text.h"
#include "reports/spreadsheet_text.h"

#include <cmath>

namespace shakedown::report {

CsvWriter::CsvWriter(const QLocale& locale)
    : m_separator(locale.decimalPoint() == "," ? ';' : ',') {}

void CsvWriter::addRow(const QStringList& cells) {
    m_bytes += cells.join(m_separator).toUtf8() + "\r\n";
}

QString CsvWriter::cell(const QString& text) const {
    constexpr qsizetype longestCell = 8000; // Excel takes 32,767, and apostrophes may be added.
    QString safe = spreadsheetText(clipped(text, longestCell), m_separator);
    return safe.isEmpty() ? safe : '"' + safe.replace('"', "\"\"") + '"';
}

QString CsvWriter::cell(const std::optional<double>& number) const {
    if (!number || !std::isfinite(*number)) {
        return {};
    }
    return QString::number(*number, 'g', 15).replace('.', m_separator == ';' ? ',' : '.');
}

} // namespace shakedown::report

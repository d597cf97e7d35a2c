// Writes a table that a spreadsheet opens as it was meant.
#pragma once

#include <QLocale>
#include <QStringList>

#include <optional>

namespace shakedown::report {

class CsvWriter {
public:
    /// Where `locale` writes a decimal comma, so does the table, and semicolons separate its cells.
    explicit CsvWriter(const QLocale& locale);

    /// Each is a plain word of Shakedown's own, or comes from cell().
    void addRow(const QStringList& cells);

    [[nodiscard]] QString cell(const QString& text) const;
    [[nodiscard]] QString cell(const std::optional<double>& number) const;

    [[nodiscard]] const QByteArray& bytes() const { return m_bytes; }

private:
    QChar m_separator;
    QByteArray m_bytes = "\xEF\xBB\xBF"; ///< Without the mark, Excel does not read UTF-8.
};

} // namespace shakedown::report

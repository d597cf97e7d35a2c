// Tables of text as programs, people and spreadsheets save them.
#pragma once

#include <QStringList>

#include <optional>
#include <vector>

namespace shakedown {

struct CsvRow {
    qint64 line = 0;   ///< Where it starts, counting from 1.
    QStringList cells; ///< Without quotes, and without the spaces around them.
};

struct CsvTable {
    std::vector<CsvRow> rows; ///< Without blank ones. A header is a row like any other.
    QChar separator = ',';
    QString comment;     ///< The last of the lines at the top that start with `# `, without that.
    qint64 emptyRow = 0; ///< The first line that has cells, all of them empty; or 0.

    /// Also reads `nan`, `inf`, `1,234.5`, and a decimal comma where commas do not separate the
    /// cells. Empty for anything else, and for 1,234 where that could mean two things.
    [[nodiscard]] std::optional<double> numberIn(const QString& cell) const;
};

/// Reads UTF-8 or, with a byte-order mark, UTF-16, separated by commas, semicolons or tabs. Throws
/// an Error that names `fileName` and the line for an open quote or rows of unequal length.
CsvTable parseCsv(const QByteArray& bytes, const QString& fileName);

} // namespace shakedown

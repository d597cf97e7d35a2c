// Text, tables and pictures that flow down the pages of a PDF. Lengths are in points.
#pragma once

#include "reports/round_sheet.h"

#include <QPainter>
#include <QPdfWriter>

namespace shakedown {

struct PdfType {
    double size = 9;
    bool bold = false;
    bool fixed = false;
};

class PdfPages {
public:
    /// Each page ends with `footer` and its number. The file is whole once this is destroyed.
    PdfPages(QIODevice* file, const QString& title, const qa::Phrase& footer);

    void skip(double height) { m_y += height; }

    /// Starts a page unless this one has that much room left.
    void keep(double height);

    /// It may go on over any number of pages. With a `band`, it stands on that tone's ground.
    void write(const qa::Phrase& phrase, const PdfType& type,
               std::optional<report::Standing> band = {});

    /// No row is split, and each page repeats the titles. Columns of a grid that do not fit follow
    /// in further tables, each with the first column again.
    void write(const qa::SheetTable& table);

    void write(const QImage& picture);

private:
    using Columns = QList<std::pair<qsizetype, double>>; ///< Positions and widths.

    [[nodiscard]] QFont fontOf(const PdfType& type) const;
    [[nodiscard]] QList<Columns> bandsOf(const qa::SheetTable& table) const;
    void writeRow(const qa::SheetTable& table, const Columns& columns, qsizetype row);
    void writeFooter();
    void turnPage();

    QPdfWriter m_writer;
    QPainter m_painter;
    qa::Phrase m_footer;
    QSizeF m_room;
    double m_y = 0;
    int m_page = 1;
};

} // namespace shakedown

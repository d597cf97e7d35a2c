#include "checklists/pdf_pages.h"

#include "model/text.h"
#include "reports/quoted_output.h"

#include <QFontMetricsF>
#include <QSet>
#include <QTextLayout>

#include <algorithm>
#include <memory>
#include <numeric>

namespace shakedown {
namespace {

/// Fonts come in whole device pixels, so a point is several.
constexpr int pdfDots = 10;
constexpr double pdfCellMargin = 2.5;
constexpr double pdfFooterHeight = 16;
constexpr int mostPdfCellLines = 24; ///< Two such rows fit on a page.
constexpr PdfType pdfGridType{7};
constexpr PdfType pdfTableType{8};

/// The light scheme of the HTML report, whatever the window's theme.
QColor pdfInk(report::Standing tone) {
    return std::array<QRgb, 4>{0xcf222e, 0x8f6000, 0x1a7f37, 0x1f2328}.at(
        static_cast<std::size_t>(tone));
}

QColor pdfGround(report::Standing tone) {
    return std::array<QRgb, 4>{0xffebe9, 0xfff8d2, 0xe6f7ea, 0xf6f8fa}.at(
        static_cast<std::size_t>(tone));
}

QRectF inPdfDots(double x, double y, double width, double height) {
    return {x * pdfDots, y * pdfDots, width * pdfDots, height * pdfDots};
}

double pdfWidthOf(const QString& text, const QFont& font) {
    return QFontMetricsF(font).horizontalAdvance(text.left(400)) / pdfDots + 2 * pdfCellMargin + 1;
}

/// Wrapped, with every line at the origin.
std::unique_ptr<QTextLayout> pdfLines(const QString& text, const QFont& font, double width) {
    QString plain = report::printable(text).remove('\r').replace('\t', "    ");
    auto layout = std::make_unique<QTextLayout>(plain.replace('\n', QChar::LineSeparator), font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    layout->setTextOption(option);
    layout->setCacheEnabled(true);
    layout->beginLayout();
    for (QTextLine line = layout->createLine(); line.isValid(); line = layout->createLine()) {
        line.setLineWidth(width * pdfDots);
    }
    layout->endLayout();
    return layout;
}

double pdfLeading(const PdfType& type) {
    return type.size * 1.3;
}

/// A shape may come from a font with other metrics, so lines are placed by their baseline.
void drawPdfLine(QPainter& painter, const QTextLine& line, QPointF corner, const PdfType& type) {
    line.draw(&painter, {corner.x() * pdfDots, (corner.y() + type.size) * pdfDots - line.ascent()});
}

/// What each column needs, where a title may wrap between its words.
QList<double> naturalWidths(const qa::SheetTable& table, const QFont& font,
                            const QFont& titleFont) {
    QList<double> widths;
    for (qsizetype at = 0; at < table.columns.size(); ++at) {
        double width = 0;
        for (const QString& word : table.columns.at(at).title.split(' ')) {
            width = std::max(width, std::min(pdfWidthOf(word, titleFont), 70.0));
        }
        QSet<QString> texts;
        for (const QList<qa::Phrase>& cells : table.rows) {
            texts << cells.at(at).text;
        }
        for (const QString& text : std::as_const(texts)) {
            width = std::max(width, pdfWidthOf(text, font));
        }
        widths << width;
    }
    return widths;
}

/// Narrows the widest columns alike until all fit.
QList<double> narrowedTo(QList<double> widths, double room) {
    for (double most = room; std::reduce(widths.cbegin(), widths.cend()) > room; most *= 0.98) {
        for (double& width : widths) {
            width = std::min(width, most);
        }
    }
    return widths;
}

} // namespace

PdfPages::PdfPages(QIODevice* file, const QString& title, const qa::Phrase& footer)
    : m_writer(file), m_footer(footer) {
    m_writer.setTitle(report::printable(title));
    m_writer.setCreator("Shakedown");
    m_writer.setResolution(72 * pdfDots);
    m_writer.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Landscape, {34, 34, 34, 26}});
    m_room = m_writer.pageLayout().paintRect().size() - QSizeF(0, pdfFooterHeight);
    m_painter.begin(&m_writer);
    writeFooter();
}

QFont PdfPages::fontOf(const PdfType& type) const {
    QFont font;
    if (type.fixed) {
        font.setFamilies({"Consolas", "DejaVu Sans Mono", "monospace"});
        font.setStyleHint(QFont::TypeWriter);
    }
    font.setPixelSize(qRound(type.size * pdfDots));
    font.setBold(type.bold);
    font.setHintingPreference(QFont::PreferNoHinting);
    // A ligature, or a hyphen's variant between digits, would keep a search from finding its word.
    font.setStyleStrategy(QFont::PreferNoShaping);
    return {font, &m_writer};
}

void PdfPages::writeFooter() {
    const QFont font = fontOf(pdfGridType);
    const QRectF place = inPdfDots(0, m_room.height(), m_room.width(), pdfFooterHeight);
    m_painter.setFont(font);
    m_painter.setPen(pdfInk(m_footer.tone));
    m_painter.drawText(place, Qt::AlignBottom,
                       QFontMetricsF(font).elidedText(report::printable(m_footer.text).simplified(),
                                                      Qt::ElideRight, place.width() * 0.9));
    m_painter.setPen(pdfInk(report::Standing::Plain));
    m_painter.drawText(place, Qt::AlignBottom | Qt::AlignRight, tr("Page %1").arg(m_page));
}

void PdfPages::turnPage() {
    m_writer.newPage();
    ++m_page;
    m_y = 0;
    writeFooter();
}

void PdfPages::keep(double height) {
    if (m_y > 0 && m_y + height > m_room.height()) {
        turnPage();
    }
}

void PdfPages::write(const qa::Phrase& phrase, const PdfType& type,
                     std::optional<report::Standing> band) {
    if (phrase.text.isEmpty()) {
        return;
    }
    const double inset = band ? 8 : 0;
    const double margin = band ? 2 : 1;
    const auto layout = pdfLines(phrase.text, fontOf(type), m_room.width() - 2 * inset);
    for (int at = 0; at < layout->lineCount(); ++at) {
        const double above = at == 0 ? margin : 0;
        const double height =
            above + pdfLeading(type) + (at + 1 < layout->lineCount() ? 0 : margin);
        keep(height);
        if (band) {
            // Without the overlap, viewers show a hairline between two lines.
            m_painter.fillRect(inPdfDots(0, m_y - 0.2, m_room.width(), height + 0.4),
                               pdfGround(*band));
        }
        m_painter.setPen(pdfInk(phrase.tone));
        drawPdfLine(m_painter, layout->lineAt(at), {inset, m_y + above}, type);
        m_y += height;
    }
}

QList<PdfPages::Columns> PdfPages::bandsOf(const qa::SheetTable& table) const {
    const PdfType type = table.isGrid ? pdfGridType : pdfTableType;
    QList<double> widths = naturalWidths(table, fontOf(type), fontOf({type.size, true}));
    if (table.isGrid) {
        const double left = m_room.width() - std::reduce(widths.cbegin() + 1, widths.cend());
        // Names wrap to keep the grid in one piece, as long as they stay legible.
        widths.first() = std::min(widths.first(), left > 110 ? left - 1 : 200);
    } else {
        widths = narrowedTo(widths, m_room.width() - 1);
    }
    QList<Columns> bands{{{0, widths.first()}}};
    double used = widths.first();
    for (qsizetype at = 1; at < widths.size(); ++at) {
        if (used + widths.at(at) > m_room.width()) {
            bands << Columns{{0, widths.first()}};
            used = widths.first();
        }
        bands.last().emplaceBack(at, widths.at(at));
        used += widths.at(at);
    }
    return bands;
}

/// Row -1 has the titles.
void PdfPages::writeRow(const qa::SheetTable& table, const Columns& columns, qsizetype row) {
    const PdfType type{(table.isGrid ? pdfGridType : pdfTableType).size, row < 0};
    std::vector<std::unique_ptr<QTextLayout>> texts;
    int lines = 1;
    for (const auto& [at, width] : columns) {
        const QString& text = row < 0 ? table.columns.at(at).title : table.rows.at(row).at(at).text;
        const double inner = width - 2 * pdfCellMargin;
        texts.push_back(pdfLines(text, fontOf(type), inner));
        if (const QTextLayout& all = *texts.back(); all.lineCount() > mostPdfCellLines) {
            const QString start = all.text().left(all.lineAt(mostPdfCellLines - 1).textStart());
            texts.back() = pdfLines(start + "…", fontOf(type), inner);
        }
        lines = std::max(lines, texts.back()->lineCount());
    }
    const double height = lines * pdfLeading(type) + 2 * pdfCellMargin;
    const int page = m_page;
    keep(height);
    if (row >= 0 && m_page != page && !table.columns.first().title.isEmpty()) {
        writeRow(table, columns, -1);
    }
    double x = 0;
    for (std::size_t next = 0; const auto& [at, width] : columns) {
        const auto tone = row < 0 ? report::Standing::Plain : table.rows.at(row).at(at).tone;
        if (row < 0 || (table.isGrid && tone < report::Standing::Good)) {
            m_painter.fillRect(inPdfDots(x, m_y, width, height), pdfGround(tone));
        }
        if (table.columns.at(at).apart) {
            m_painter.fillRect(inPdfDots(x, m_y, 0.8, height), Qt::darkGray);
        }
        m_painter.setPen(pdfInk(tone));
        const QTextLayout& text = *texts.at(next++);
        for (int line = 0; line < text.lineCount(); ++line) {
            drawPdfLine(m_painter, text.lineAt(line),
                        {x + pdfCellMargin, m_y + pdfCellMargin + line * pdfLeading(type)}, type);
        }
        x += width;
    }
    m_y += height;
    m_painter.fillRect(inPdfDots(0, m_y - 0.4, x, 0.4), QColor(0xd0d7de));
}

void PdfPages::write(const qa::SheetTable& table) {
    for (const Columns& columns : bandsOf(table)) {
        skip(4);
        keep(50);
        for (qsizetype row = table.columns.first().title.isEmpty() ? 0 : -1;
             row < table.rows.size(); ++row) {
            writeRow(table, columns, row);
        }
        skip(4);
    }
}

void PdfPages::write(const QImage& picture) {
    constexpr double pointsPerPixel = 0.75;
    const QSizeF most(m_room.width(), m_room.height() * 0.7);
    QSizeF size = QSizeF(picture.size()) * pointsPerPixel;
    if (size.width() > most.width() || size.height() > most.height()) {
        size.scale(most, Qt::KeepAspectRatio);
    }
    skip(4);
    keep(size.height());
    const QRectF place = inPdfDots(0, m_y, size.width(), size.height());
    m_painter.setRenderHint(QPainter::LosslessImageRendering);
    m_painter.drawImage(place, picture);
    m_painter.setPen(QPen(QColor(0xd0d7de), 0.5 * pdfDots));
    m_painter.drawRect(place);
    m_y += size.height();
}

} // namespace shakedown

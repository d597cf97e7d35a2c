#include "checklists/round_pdf.h"

#include "checklists/pdf_pages.h"
#include "model/text.h"

#include <QBuffer>
#include <QFileInfo>

namespace shakedown {
namespace {

void writePdfNote(PdfPages& pages, const qa::SheetNote& note, bool isWarning) {
    const std::optional band = isWarning ? std::optional(note.title.tone) : std::nullopt;
    pages.skip(6);
    pages.keep(45);
    pages.write(note.title, {isWarning ? 11.0 : 9.0, true}, band);
    for (const QString& fact : note.facts) {
        pages.write({fact}, {8.5}, band);
    }
    pages.write({note.quote}, {.size = 8, .fixed = true}, report::Standing::Plain);
    for (const QString& path : note.screenshots) {
        if (const QImage picture(path, "PNG"); !picture.isNull()) {
            pages.write(picture);
        } else {
            pages.write({tr("The screenshot %1 cannot be read.").arg(QFileInfo(path).fileName())},
                        {8.5});
        }
    }
}

void writePdfSheet(PdfPages& pages, const qa::Sheet& sheet) {
    pages.write(sheet.headline, {16, true}, sheet.headline.tone);
    for (const QString& words : {sheet.detail, sheet.subject, sheet.caption}) {
        pages.write({words}, {}, sheet.headline.tone);
    }
    for (const qa::SheetNote& warning : sheet.warnings) {
        writePdfNote(pages, warning, true);
    }
    for (const qa::SheetSection& section : sheet.sections) {
        pages.skip(10);
        pages.keep(100);
        pages.write({section.title}, {12, true});
        for (const QString& words : section.paragraphs) {
            pages.write({words}, {8.5});
        }
        for (const qa::SheetNote& note : section.notes) {
            writePdfNote(pages, note, false);
        }
        if (!section.table.rows.isEmpty()) {
            pages.write(section.table);
        }
    }
}

} // namespace

QByteArray roundPdf(const qa::RoundReport& report) {
    const qa::Sheet sheet = qa::sheetOf(report);
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    {
        // A page that is passed on alone still says what it belongs to.
        PdfPages pages(
            &file, sheet.subject,
            {dotted({sheet.headline.text, report.standing.signOffText(), sheet.subject})});
        writePdfSheet(pages, sheet);
    }
    return file.data();
}

} // namespace shakedown

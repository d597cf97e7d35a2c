#include "widgets/source_view.h"

#include "jobs/source_files.h"
#include "model/text.h"
#include "models/table_model.h"
#include "widgets/log_view.h"

#include <QDesktopServices>
#include <QTextBlock>
#include <QUrl>

namespace shakedown {
namespace {

constexpr int linesAround = 1000;

QString numbered(const QString& text, int firstLine) {
    QStringList lines = text.split('\n').mid(firstLine - 1, 2 * linesAround + 1);
    int number = firstLine;
    for (QString& line : lines) {
        line = QString::number(number++).rightJustified(4) + "  " + clipped(line.remove('\r'), 500);
    }
    return lines.join('\n');
}

} // namespace

SourceView::SourceView() {
    m_text->setObjectName("source");
    styleAsCode(m_text, tr("Source"));
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setTabStopDistance(4 * QFontMetricsF(codeFont()).horizontalAdvance(' '));
    QHBoxLayout* heading = row({m_place, m_open});
    heading->setStretch(0, 1);
    setLayout(column({heading, m_text}, {}, 3));
    connect(m_open, &QPushButton::clicked, this, [this] {
        if (!QDesktopServices::openUrl(QUrl::fromLocalFile(m_editable))) {
            m_place->setText(tr("No program is set to open %1").arg(m_editable));
        }
    });
    hide();
}

void SourceView::showSource(const Run& run, const QString& file, int line) {
    m_loading.cancel();
    m_text->clear();
    m_text->setPlaceholderText({});
    m_markedBlock = -1;
    m_open->hide();
    setVisible(!file.isEmpty() && run.head);
    if (file.isEmpty() || !run.head) {
        return;
    }
    const QString suffix = line > 0 ? ":" + QString::number(line) : QString();
    m_place->setText(file + suffix);
    m_loading.start(
        [project = run.request.project, head = *run.head, file](auto&&...) {
            return findSourceFile(project, head, file);
        },
        [this, line, suffix](const SourceFile& source) {
            const int firstLine = std::max(1, line - linesAround);
            m_place->setText(source.path + suffix);
            m_text->setPlainText(numbered(source.text, firstLine));
            m_markedBlock = line - firstLine;
            m_editable = source.editable;
            m_open->setText(source.edited ? tr("Open in editor (your copy differs)")
                                          : tr("Open in editor"));
            m_open->setToolTip(plainTip(m_editable));
            m_open->setVisible(!m_editable.isEmpty());
            markLine();
        },
        [this](const Diagnosis& failure) { m_text->setPlaceholderText(failure.summary); });
}

void SourceView::markLine() {
    const QTextBlock block = m_text->document()->findBlockByNumber(m_markedBlock);
    if (!block.isValid()) {
        return;
    }
    QTextEdit::ExtraSelection mark{QTextCursor(block), {}};
    mark.format.setBackground(colorNamed("badEdge"));
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    m_text->setExtraSelections({mark});
    m_text->setTextCursor(mark.cursor);
    m_text->centerCursor();
}

void SourceView::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        markLine();
    }
}

void SourceView::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    markLine();
}

} // namespace shakedown

#include "widgets/source_view.h"

#include "jobs/source_files.h"
#include "model/text.h"
#include "models/table_model.h"
#include "widgets/code_style.h"

#include <QDesktopServices>
#include <QTextBlock>
#include <QUrl>

#include <algorithm>

namespace shakedown {
namespace {

constexpr int linesAroundMessage = 1000;
constexpr int linesAroundCoverage = 5000;

/// Starts the cursor's line with `+` if it has changed, and with whether it ran.
void addMargin(QTextCursor& cursor, const FileCoverage& file, int line) {
    const bool changed = std::ranges::binary_search(file.changed, line);
    const bool missed = std::ranges::binary_search(file.uncovered, line);
    const bool holdsCode = missed || std::ranges::binary_search(file.covered, line);
    const Mark mark = holdsCode ? markOf(missed ? Status::Failed : Status::Passed) : Mark();
    QTextBlockFormat fill;
    if (missed || changed) {
        fill.setBackground(colorNamed(!missed ? "goodFill" : changed ? "badEdge" : "badFill"));
    }
    cursor.setBlockFormat(fill);
    QTextCharFormat sign;
    sign.setForeground(colorOf(mark.tone));
    cursor.insertText((changed ? "+" : " ") + mark.glyph + '\t', sign);
}

} // namespace

SourceView::SourceView() {
    m_text->setObjectName("source");
    m_place->setObjectName("sourcePlace");
    styleAsCode(m_text, tr("Source"));
    m_text->setUndoRedoEnabled(false);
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
    m_coverage.reset();
    load(run, file, line);
}

void SourceView::showCoverage(const Run& run, const FileCoverage& file, int line) {
    m_coverage = file;
    load(run, file.path, line);
}

int SourceView::currentLine() const {
    return m_lines.isEmpty() ? m_line : m_firstShown + m_text->textCursor().blockNumber();
}

void SourceView::goTo(int line) {
    m_line = line;
    m_place->setText(line > 0 ? m_path + ":" + QString::number(line) : m_path);
    if (!m_lines.isEmpty() && (m_text->document()->isEmpty() || line < m_firstShown ||
                               line >= m_firstShown + m_text->blockCount())) {
        layOutLines();
    }
    markLine();
}

void SourceView::load(const Run& run, const QString& file, int line) {
    m_loading.cancel();
    m_lines.clear();
    m_text->clear();
    m_text->setPlaceholderText({});
    m_open->hide();
    setVisible(!file.isEmpty() && run.head);
    if (file.isEmpty() || !run.head) {
        return;
    }
    m_path = file;
    goTo(line);
    m_loading.start(
        [project = run.request.project, head = *run.head, file](auto&&...) {
            return findSourceFile(project, head, file);
        },
        [this](const SourceFile& source) {
            m_path = source.path;
            m_lines = source.text.split('\n');
            m_editable = source.editable;
            m_open->setText(source.edited ? tr("Open in editor (your copy differs)")
                                          : tr("Open in editor"));
            m_open->setToolTip(plainTip(m_editable));
            m_open->setVisible(!m_editable.isEmpty());
            goTo(m_line);
        },
        [this](const Diagnosis& failure) { m_text->setPlaceholderText(failure.summary); });
}

void SourceView::layOutLines() {
    const int around = m_coverage ? linesAroundCoverage : linesAroundMessage;
    m_firstShown = std::max(1, m_line - around);
    m_text->clear();
    QTextCursor cursor(m_text->document());
    cursor.beginEditBlock();
    int number = m_firstShown;
    for (QString& line : m_lines.mid(m_firstShown - 1, 2 * around + 1)) {
        if (number > m_firstShown) {
            cursor.insertBlock();
        }
        if (m_coverage) {
            addMargin(cursor, *m_coverage, number);
        }
        cursor.insertText(QString::number(number++).rightJustified(4) + "  " +
                              clipped(line.remove('\r'), 500),
                          {});
    }
    cursor.endEditBlock();
    m_text->moveCursor(QTextCursor::Start);
}

void SourceView::markLine() {
    const QTextBlock block = m_text->document()->findBlockByNumber(m_line - m_firstShown);
    if (m_lines.isEmpty() || !block.isValid()) {
        m_text->setExtraSelections({});
        return;
    }
    QTextEdit::ExtraSelection mark{QTextCursor(block), {}};
    m_text->setTextCursor(mark.cursor);
    m_text->centerCursor();
    if (m_coverage) {
        // Only its margin and number, as the line's own colour has a meaning.
        mark.cursor.setPosition(block.position() + static_cast<int>(block.text().indexOf('\t')) + 6,
                                QTextCursor::KeepAnchor);
        mark.format.setBackground(colorOf(Tone::Plain));
        mark.format.setForeground(colorNamed("surface"));
    } else {
        mark.format.setBackground(colorNamed("badEdge"));
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    }
    m_text->setExtraSelections({mark});
}

void SourceView::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        layOutLines();
        markLine();
    }
}

void SourceView::resizeEvent(QResizeEvent* event) {
    QWidget::resizeEvent(event);
    markLine();
}

} // namespace shakedown

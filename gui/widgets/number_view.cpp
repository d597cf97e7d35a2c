#include "widgets/number_view.h"

#include "theme.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QSyntaxHighlighter>
#include <QTextBlock>

#include <algorithm>
#include <cstdlib>

namespace shakedown {
namespace {

class NumberLinks : public QSyntaxHighlighter {
public:
    NumberLinks(QTextDocument* document, const QList<TextRange>& numbers)
        : QSyntaxHighlighter(document), m_numbers(numbers) {}

protected:
    void highlightBlock(const QString& text) override {
        QTextCharFormat link;
        link.setForeground(colorOf(Tone::Accent));
        link.setFontUnderline(true);
        const qsizetype begin = currentBlock().position();
        for (auto number = std::ranges::lower_bound(m_numbers, begin, {}, &TextRange::begin);
             number != m_numbers.end() && number->begin < begin + text.size(); ++number) {
            setFormat(int(number->begin - begin), int(number->end - number->begin), link);
        }
    }

private:
    const QList<TextRange>& m_numbers;
};

} // namespace

NumberView::NumberView() : m_links(new NumberLinks(document(), m_numbers)) {
    setObjectName("numberView");
    setAccessibleName(tr("Output. The arrow keys choose a number"));
    setReadOnly(true);
    setFont(codeFont());
    setLineWrapMode(NoWrap);
    setFocusPolicy(Qt::StrongFocus);
    viewport()->setMouseTracking(true);
}

void NumberView::showOutput(const QString& output) {
    m_output = output;
    m_numbers = numbersIn(output);
    m_current = -1;
    mark({});
    setPlainText(output);
}

QTextCursor NumberView::cursorAt(qsizetype position) const {
    QTextCursor cursor(document());
    cursor.setPosition(int(position));
    return cursor;
}

void NumberView::mark(const std::optional<TextRange>& range) {
    m_marked = range;
    QList<QTextEdit::ExtraSelection> marks;
    if (range && range->begin >= 0) {
        QTextEdit::ExtraSelection one{cursorAt(range->begin), {}};
        one.cursor.setPosition(int(range->end), QTextCursor::KeepAnchor);
        one.format.setBackground(colorNamed("primary"));
        one.format.setForeground(Qt::white);
        marks << one;
    }
    setExtraSelections(marks);
}

qsizetype NumberView::numberAt(const QPoint& point) const {
    constexpr int slack = 3;
    const auto number = std::ranges::lower_bound(
        m_numbers, qsizetype(cursorForPosition(point).position()), {}, &TextRange::end);
    if (number == m_numbers.end()) {
        return -1;
    }
    const QRect area = cursorRect(cursorAt(number->begin)) | cursorRect(cursorAt(number->end));
    return area.adjusted(-slack, 0, slack, 0).contains(point) ? number - m_numbers.begin() : -1;
}

/// The one that is most nearly in the same column.
qsizetype NumberView::numberOnNextLine(int step) const {
    const auto placeOf = [this](qsizetype number) {
        const QTextCursor cursor = cursorAt(m_numbers[number].end);
        return QPoint(cursor.positionInBlock(), cursor.blockNumber());
    };
    const QPoint from = placeOf(m_current);
    qsizetype best = m_current;
    for (qsizetype next = m_current + step; next >= 0 && next < m_numbers.size(); next += step) {
        const QPoint place = placeOf(next);
        if (best != m_current && place.y() != placeOf(best).y()) {
            break;
        }
        if (place.y() != from.y() &&
            (best == m_current ||
             std::abs(place.x() - from.x()) < std::abs(placeOf(best).x() - from.x()))) {
            best = next;
        }
    }
    return best;
}

void NumberView::choose(qsizetype number) {
    m_current = std::clamp<qsizetype>(number, 0, m_numbers.size() - 1);
    setTextCursor(cursorAt(m_numbers[m_current].end));
    ensureCursorVisible();
    emit numberChosen(m_numbers[m_current]);
}

void NumberView::mouseMoveEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseMoveEvent(event);
    viewport()->setCursor(numberAt(event->pos()) < 0 ? Qt::IBeamCursor : Qt::PointingHandCursor);
}

void NumberView::mouseReleaseEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseReleaseEvent(event);
    const qsizetype number = numberAt(event->pos());
    if (number >= 0 && event->button() == Qt::LeftButton && !textCursor().hasSelection()) {
        choose(number);
    }
}

void NumberView::keyPressEvent(QKeyEvent* event) {
    const int key = hasNumbers() ? event->key() : 0;
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        choose(m_current + (key == Qt::Key_Left ? -1 : 1));
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
        choose(m_current < 0 ? 0 : numberOnNextLine(key == Qt::Key_Up ? -1 : 1));
    } else if (key == Qt::Key_Home || key == Qt::Key_End) {
        choose(key == Qt::Key_Home ? 0 : m_numbers.size() - 1);
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void NumberView::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && hasNumbers()) {
        m_links->rehighlight();
        mark(m_marked);
    }
}

} // namespace shakedown

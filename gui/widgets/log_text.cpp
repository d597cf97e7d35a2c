#include "widgets/log_text.h"

#include "widgets/code_style.h"

#include <QMouseEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace shakedown {
namespace {

QRegularExpressionMatchIterator locationsIn(const QString& line) {
    // An absolute path that starts a line may hold spaces.
    static const QRegularExpression location(
        R"((^(?:/|[A-Za-z]:[/\\])[^:]*?\.[A-Za-z]\w*|)"
        R"((?<![^\s"'(])(?:[A-Za-z]:)?[^\s:"'(]*[\w-]\.[A-Za-z]\w*))"
        R"((?::|\((?=[\d,]+\) ?:))(\d+))");
    return location.globalMatch(line);
}

QRegularExpressionMatch locationAt(const QTextCursor& cursor) {
    for (const QRegularExpressionMatch& match : locationsIn(cursor.block().text())) {
        if (cursor.positionInBlock() >= match.capturedStart() &&
            cursor.positionInBlock() < match.capturedEnd()) {
            return match;
        }
    }
    return {};
}

QList<QTextLayout::FormatRange> formatsOf(const LogRow& row) {
    QList<QTextLayout::FormatRange> formats;
    for (const TextLook& look : row.looks) {
        QTextCharFormat format;
        format.setForeground(colorOf(look.tone));
        format.setFontWeight(look.bold ? QFont::Bold : QFont::Normal);
        formats.append({look.start, look.length, format});
    }
    if (row.text.contains(':')) {
        QTextCharFormat link;
        link.setFontUnderline(true);
        for (const QRegularExpressionMatch& match : locationsIn(row.text)) {
            formats.append({static_cast<int>(match.capturedStart()),
                            static_cast<int>(match.capturedLength()), link});
        }
    }
    return formats;
}

} // namespace

LogText::LogText() {
    setObjectName("log");
    styleAsCode(this, tr("Output"));
}

void LogText::setPage(LogPage page) {
    const bool wasEmpty = m_page.rows.isEmpty();
    const qint64 before = top();
    const int intoRow = verticalScrollBar()->value() - firstVisibleBlock().firstLineNumber();
    const LogPlace anchor = placeAt(textCursor().anchor());
    const LogPlace caret = placeAt(textCursor().position());
    m_page = std::move(page);
    QStringList lines;
    std::ranges::transform(m_page.rows, std::back_inserter(lines), &LogRow::text);
    setPlainText(lines.join('\n'));
    colourRows();
    if (!wasEmpty && !m_page.rows.isEmpty()) {
        QTextCursor cursor(document());
        cursor.setPosition(positionOf(anchor));
        cursor.setPosition(positionOf(caret), QTextCursor::KeepAnchor);
        setTextCursor(cursor);
        scrollTo(before);
        verticalScrollBar()->setValue(verticalScrollBar()->value() + intoRow);
    }
}

void LogText::colourRows() {
    QTextBlock block = document()->firstBlock();
    for (const LogRow& row : std::as_const(m_page.rows)) {
        if (const auto formats = formatsOf(row); !formats.isEmpty()) {
            block.layout()->setFormats(formats);
        }
        block = block.next();
    }
    document()->markContentsDirty(0, document()->characterCount());
}

LogPlace LogText::placeAt(int position) const {
    const QTextBlock block = document()->findBlock(position);
    return {m_page.rows.value(block.blockNumber()).begin, position - block.position()};
}

QTextBlock LogText::blockAt(qint64 offset) const {
    const auto after = std::ranges::upper_bound(m_page.rows, offset, {}, &LogRow::begin);
    return document()->findBlockByNumber(
        std::max(static_cast<int>(after - m_page.rows.begin()) - 1, 0));
}

int LogText::positionOf(LogPlace place) const {
    const QTextBlock block = blockAt(place.row);
    const bool found = m_page.rows.value(block.blockNumber()).begin == place.row;
    return block.position() + (found ? std::min(place.column, block.length() - 1) : 0);
}

qint64 LogText::top() const {
    return m_page.rows.value(firstVisibleBlock().blockNumber()).begin;
}

void LogText::scrollTo(qint64 offset) {
    // A row counts as one line until it has been laid out, so the range may be too short.
    const QTextBlock wanted = blockAt(offset);
    double height = 0;
    for (QTextBlock block = wanted; block.isValid() && height < 2 * viewport()->height();
         block = block.next()) {
        height += blockBoundingRect(block).height();
    }
    verticalScrollBar()->setValue(offset >= m_page.logEnd ? verticalScrollBar()->maximum()
                                                          : wanted.firstLineNumber());
}

bool LogText::showsEndOfLog() const {
    return m_page.endsLog && verticalScrollBar()->value() == verticalScrollBar()->maximum();
}

bool LogText::isNearEdge() const {
    const int margin = blockCount() / 5;
    return (!m_page.startsLog && firstVisibleBlock().blockNumber() < margin) ||
           (!m_page.endsLog && firstVisibleBlock().blockNumber() > blockCount() - 2 * margin);
}

std::optional<LogPlace> LogText::selectionStart() const {
    return textCursor().hasSelection() ? std::optional(placeAt(textCursor().selectionStart()))
                                       : std::nullopt;
}

void LogText::select(LogPlace start, qsizetype length) {
    QTextCursor cursor(document());
    cursor.setPosition(positionOf(start));
    cursor.setPosition(
        std::min(cursor.position() + static_cast<int>(length), document()->characterCount() - 1),
        QTextCursor::KeepAnchor);
    setTextCursor(cursor);
    centerCursor();
}

void LogText::follow(const QTextCursor& cursor) {
    if (const QRegularExpressionMatch match = locationAt(cursor); match.hasMatch()) {
        emit locationChosen(match.captured(1), match.captured(2).toInt());
    }
}

void LogText::mouseMoveEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseMoveEvent(event);
    const bool onLink = locationAt(cursorForPosition(event->pos())).hasMatch();
    viewport()->setCursor(onLink ? Qt::PointingHandCursor : Qt::IBeamCursor);
}

void LogText::mouseReleaseEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && !textCursor().hasSelection()) {
        follow(cursorForPosition(event->pos()));
    }
}

bool LogText::event(QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (event->type() == QEvent::ShortcutOverride && key->matches(QKeySequence::Find)) {
        event->accept(); // Elsewhere it filters the tests.
        return true;
    }
    if (event->type() == QEvent::PaletteChange) {
        colourRows();
    }
    return QPlainTextEdit::event(event);
}

void LogText::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        follow(textCursor());
    } else if (event->matches(QKeySequence::Find)) {
        emit searchWanted();
    } else if (event->matches(QKeySequence::MoveToStartOfDocument) && !m_page.startsLog) {
        emit endWanted(Direction::Backward);
    } else if (event->matches(QKeySequence::MoveToEndOfDocument) && !m_page.endsLog) {
        emit endWanted(Direction::Forward);
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

} // namespace shakedown

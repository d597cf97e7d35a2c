#include "widgets/toned_text.h"

#include "widgets/code_style.h"

namespace shakedown {

TonedText::TonedText(const QString& accessibleName, const char* name) {
    setObjectName(name);
    styleAsCode(this, accessibleName);
}

void TonedText::setLines(QList<TonedLine> lines) {
    m_lines = std::move(lines);
    layOut();
}

void TonedText::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        layOut();
    }
}

void TonedText::layOut() {
    clear();
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (const TonedLine& line : std::as_const(m_lines)) {
        QTextCharFormat plain;
        plain.setForeground(colorOf(line.tone));
        QTextCharFormat marked = plain;
        marked.setBackground(colorNamed(line.tone == Tone::Good ? "goodEdge" : "badEdge"));
        marked.setForeground(colorOf(Tone::Plain));
        if (&line != &m_lines.constFirst()) {
            cursor.insertBlock();
        }
        cursor.insertText(line.text.left(line.markBegin), plain);
        cursor.insertText(line.text.mid(line.markBegin, line.markEnd - line.markBegin), marked);
        cursor.insertText(line.text.mid(line.markEnd), plain);
    }
    cursor.endEditBlock();
    moveCursor(QTextCursor::Start);
}

} // namespace shakedown

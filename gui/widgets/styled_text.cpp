#include "widgets/styled_text.h"

#include <QPainter>

#include <algorithm>

namespace shakedown {
namespace {

constexpr int gap = 5;
constexpr int badgePadding = 8;

QFont fontOf(const Span& span, QFont font) {
    if (span.style == Span::Style::Bold) {
        font.setWeight(QFont::DemiBold);
    }
    font.setItalic(span.style == Span::Style::Italic);
    return font;
}

int widthOf(const Span& span, const QFont& font) {
    if (span.text.isEmpty()) {
        return 0;
    }
    return QFontMetrics(fontOf(span, font)).horizontalAdvance(span.text) + 1 + gap +
           (span.style == Span::Style::Badge ? 2 * badgePadding : 0);
}

} // namespace

int widthOf(const Spans& spans, const QFont& font) {
    int width = -gap;
    for (const Span& span : spans) {
        width += widthOf(span, font);
    }
    return width;
}

void drawSpans(QPainter& painter, QRect area, const Spans& spans, const QFont& font) {
    const auto width = [&font](const Span& span) {
        return widthOf(span, font);
    };
    const auto widest = std::ranges::max_element(spans, {}, width);
    const int excess = std::max(0, widthOf(spans, font) - area.width());
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Span& span : spans) {
        if (span.text.isEmpty()) {
            continue;
        }
        const bool shortened = &span == &*widest && excess > 0;
        area.setWidth(std::max(0, width(span) - gap - (shortened ? excess : 0)));
        painter.setFont(fontOf(span, font));
        const bool badge = span.style == Span::Style::Badge;
        if (badge) {
            painter.setPen(colorNamed("border"));
            painter.setBrush(colorNamed("surface"));
            painter.drawRoundedRect(QRectF(area).adjusted(0.5, 2.5, -0.5, -2.5), 10, 10);
        }
        painter.setPen(colorOf(span.tone));
        painter.drawText(
            area, Qt::TextSingleLine | (badge ? Qt::AlignCenter : Qt::AlignVCenter),
            shortened ? painter.fontMetrics().elidedText(span.text, Qt::ElideMiddle, area.width())
                      : span.text);
        area.moveLeft(area.right() + 1 + gap);
    }
    painter.restore();
}

SpanButton::SpanButton(const char* name, const char* role)
    : m_padding(qstrcmp(role, "stage") == 0 ? 5 : 11) {
    setObjectName(name);
    setProperty("role", role);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

void SpanButton::setSpans(Spans spans) {
    m_spans = std::move(spans);
    QStringList words;
    for (const Span& span : m_spans) {
        words << span.text;
    }
    setAccessibleDescription(words.join(' '));
    updateGeometry();
    update();
}

QSize SpanButton::sizeHint() const {
    return {std::min(widthOf(m_spans, font()) + 2 * m_padding, 380),
            QPushButton::sizeHint().height()};
}

QSize SpanButton::minimumSizeHint() const {
    return sizeHint().boundedTo({110, 100});
}

void SpanButton::paintEvent(QPaintEvent* event) {
    QPushButton::paintEvent(event);
    QPainter painter(this);
    drawSpans(painter, rect().adjusted(m_padding, 0, -m_padding, 0), m_spans, font());
}

} // namespace shakedown

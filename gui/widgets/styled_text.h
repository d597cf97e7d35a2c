// A line of text in several colours and weights, drawn without going through markup.
#pragma once

#include "theme.h"

#include <QPushButton>

namespace shakedown {

struct Span {
    enum class Style { Plain, Bold, Italic, Badge };

    QString text;
    Tone tone = Tone::Plain;
    Style style = Style::Plain;
};

using Spans = QList<Span>;

int widthOf(const Spans& spans, const QFont& font);

/// If they do not fit, the widest is shortened.
void drawSpans(QPainter& painter, QRect area, const Spans& spans, const QFont& font);

/// A button that shows spans.
class SpanButton : public QPushButton {
    Q_OBJECT

public:
    explicit SpanButton(const char* name, const char* role = "");

    void setSpans(Spans spans);
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Spans m_spans;
    int m_padding;
};

} // namespace shakedown

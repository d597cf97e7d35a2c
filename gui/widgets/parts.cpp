#include "widgets/parts.h"

#include "preferences.h"

#include <QScrollArea>
#include <QStyle>

namespace shakedown {
namespace {

template <typename Layout>
Layout* filled(std::initializer_list<LayoutItem> items, QMargins margins, int spacing) {
    auto* layout = new Layout;
    layout->setContentsMargins(margins);
    layout->setSpacing(spacing);
    for (const LayoutItem& item : items) {
        if (const auto* widget = std::get_if<QWidget*>(&item)) {
            layout->addWidget(*widget);
        } else if (const auto* inner = std::get_if<QLayout*>(&item)) {
            layout->addLayout(*inner);
        } else {
            layout->addStretch(1);
        }
    }
    return layout;
}

/// Nested layouts ask for its height at many widths whenever anything on the page changes, and
/// QLabel would shape its text anew each time.
class Paragraph : public QLabel {
public:
    [[nodiscard]] int heightForWidth(int width) const override {
        if (const Shape now{text(), font(), contentsMargins(), wordWrap()}; now != m_shape) {
            m_shape = now;
            m_heights.clear();
        }
        const auto known = m_heights.constFind(width);
        return known != m_heights.cend() ? *known
                                         : *m_heights.insert(width, QLabel::heightForWidth(width));
    }

protected:
    void changeEvent(QEvent* event) override {
        m_heights.clear();
        QLabel::changeEvent(event);
    }

private:
    using Shape = std::tuple<QString, QFont, QMargins, bool>;

    mutable Shape m_shape;
    mutable QHash<int, int> m_heights;
};

QLabel* prepared(QLabel* label, const QString& text, const char* role, Tone tone) {
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role", role);
    label->setProperty("tone", nameOf(tone));
    return label;
}

} // namespace

QLabel* newLabel(const QString& text, const char* role, Tone tone) {
    return prepared(new QLabel, text, role, tone);
}

QLabel* newParagraph(const QString& text, const char* role, Tone tone) {
    QLabel* label = prepared(new Paragraph, text, role, tone);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setMinimumWidth(40);
    return label;
}

QPushButton* newButton(const QString& text, const char* name, const char* role) {
    auto* button = new QPushButton(withoutShortcuts(text));
    button->setObjectName(name);
    button->setProperty("role", role);
    button->setFocusPolicy(Qt::TabFocus);
    button->setAutoDefault(false);
    return button;
}

QFrame* newFrame(const char* role) {
    auto* frame = new QFrame;
    frame->setProperty("role", role);
    return frame;
}

QSplitter* newSplitter(const QString& name, QWidget* left, QWidget* right, int leftPercent) {
    auto* splitter = new QSplitter;
    splitter->addWidget(left);
    splitter->addWidget(right);
    splitter->setChildrenCollapsible(false);
    splitter->setSizes({leftPercent * 100, (100 - leftPercent) * 100});
    splitter->restoreState(preferences::layout(name));
    splitter->setHandleWidth(1);
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [splitter, name] { preferences::setLayout(name, splitter->saveState()); });
    return splitter;
}

void setTone(QWidget* widget, Tone tone) {
    if (widget->property("tone") != nameOf(tone)) {
        widget->setProperty("tone", nameOf(tone));
        widget->style()->polish(widget);
    }
}

void showText(QLabel* label, const QString& text) {
    label->setText(text);
    label->setVisible(!text.isEmpty());
}

QString withoutShortcuts(QString text) {
    return text.replace("&", "&&");
}

QHBoxLayout* row(std::initializer_list<LayoutItem> items, QMargins margins, int spacing) {
    return filled<QHBoxLayout>(items, margins, spacing);
}

QVBoxLayout* column(std::initializer_list<LayoutItem> items, QMargins margins, int spacing) {
    return filled<QVBoxLayout>(items, margins, spacing);
}

QWidget* holding(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QWidget* scrolling(QWidget* content, const QString& accessibleName) {
    auto* area = new QScrollArea;
    area->setAccessibleName(accessibleName);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::TabFocus);
    area->setWidgetResizable(true);
    area->setWidget(content);
    return area;
}

void clearLayout(QLayout* layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout->takeAt(0)}) {
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->deleteLater(); // It may be the button whose click led here.
        }
    }
}

} // namespace shakedown

// Stands in for a view that has nothing to show: says what would fill it, and offers that.
#pragma once

#include "widgets/parts.h"

#include <QStackedWidget>

namespace shakedown {

class EmptyView : public QStackedWidget {
    Q_OBJECT

public:
    explicit EmptyView(QWidget* content);

    void showContent() { setCurrentIndex(1); }

    /// The button is hidden if `action` is empty.
    void showEmpty(const QString& title, const QString& explanation, const QString& action = {});

signals:
    void actionChosen();

private:
    QLabel* m_title = newParagraph({}, "title");
    QLabel* m_explanation = newParagraph({}, "", Tone::Muted);
    QPushButton* m_action = newButton({}, "emptyAction");
};

} // namespace shakedown

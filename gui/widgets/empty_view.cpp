#include "widgets/empty_view.h"

namespace shakedown {

EmptyView::EmptyView(QWidget* content) {
    m_title->setAlignment(Qt::AlignCenter);
    m_explanation->setAlignment(Qt::AlignCenter);
    addWidget(holding(column(
        {Stretch(), m_title, m_explanation, row({Stretch(), m_action, Stretch()}), Stretch()},
        {40, 10, 40, 30})));
    addWidget(content);
    connect(m_action, &QPushButton::clicked, this, &EmptyView::actionChosen);
}

void EmptyView::showEmpty(const QString& title, const QString& explanation, const QString& action) {
    showText(m_title, title);
    showText(m_explanation, explanation);
    m_action->setText(withoutShortcuts(action));
    m_action->setVisible(!action.isEmpty());
    setCurrentIndex(0);
}

} // namespace shakedown

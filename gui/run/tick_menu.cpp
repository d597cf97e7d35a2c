#include "run/tick_menu.h"

#include <QKeyEvent>

namespace shakedown {

bool TickMenu::tick(QAction* action) {
    if (action == nullptr || !action->isCheckable() || !action->isEnabled()) {
        return false;
    }
    emit ticked(action);
    return true;
}

void TickMenu::mouseReleaseEvent(QMouseEvent* event) {
    const bool onBox = event->pos().x() < 2 * fontMetrics().height() ||
                       event->modifiers().testFlag(Qt::ControlModifier);
    if (!onBox || !tick(actionAt(event->pos()))) {
        QMenu::mouseReleaseEvent(event);
    }
}

void TickMenu::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Space || !tick(activeAction())) {
        QMenu::keyPressEvent(event);
    }
}

} // namespace shakedown

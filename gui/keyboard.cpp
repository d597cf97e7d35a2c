#include "keyboard.h"

#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>

namespace shakedown {
namespace {

constexpr const char* keysInUse = "keysInUse";

} // namespace

KeyboardUse::KeyboardUse() {
    qApp->installEventFilter(this);
}

bool KeyboardUse::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::ShortcutOverride) {
        qApp->setProperty(keysInUse, event->type() == QEvent::ShortcutOverride);
    }
    if (event->type() != QEvent::KeyPress) {
        return false;
    }
    const auto* key = static_cast<QKeyEvent*>(event);
    auto* button = qobject_cast<QPushButton*>(watched);
    if (button == nullptr || (key->key() != Qt::Key_Return && key->key() != Qt::Key_Enter)) {
        return false;
    }
    // A held key must not go on to press whichever button gets the focus next.
    if (!key->isAutoRepeat()) {
        button->click();
    }
    return true;
}

void leadKeyboardTo(QWidget* widget) {
    const QWidget* now = QApplication::focusWidget();
    if (qApp->property(keysInUse).toBool() && qobject_cast<const QLineEdit*>(now) == nullptr) {
        widget->setFocus(Qt::TabFocusReason);
    }
}

} // namespace shakedown

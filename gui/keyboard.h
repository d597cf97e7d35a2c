// What the whole window does for someone who uses no mouse.
#pragma once

#include <QObject>

namespace shakedown {

/// While it lives, Enter presses the button that has the focus, as Space does.
class KeyboardUse : public QObject {
public:
    KeyboardUse();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

/// Moves the focus, unless the last action was the mouse's or the user is typing.
void leadKeyboardTo(QWidget* widget);

} // namespace shakedown

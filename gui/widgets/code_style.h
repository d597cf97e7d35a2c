// The look of commands, sources and logs.
#pragma once

#include "theme.h"

#include <QPlainTextEdit>

namespace shakedown {

/// Read-only code that can be moved through by keyboard.
inline void styleAsCode(QPlainTextEdit* view, const QString& accessibleName) {
    view->setAccessibleName(accessibleName);
    view->setReadOnly(true);
    view->setUndoRedoEnabled(false);
    view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view->setFont(codeFont());
    view->setMinimumHeight(50);
}

} // namespace shakedown

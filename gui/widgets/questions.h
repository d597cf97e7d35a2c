// Asks the user something, and goes on when there is an answer. The window keeps running meanwhile.
#pragma once

#include <QWidget>

#include <functional>

namespace shakedown {

void askForFolder(QWidget* parent, const QString& title,
                  const std::function<void(const QString&)>& then);

/// For something that cannot be undone. `action` is the text of the button that agrees.
void confirm(QWidget* parent, const QString& question, const QString& action,
             const std::function<void()>& then);

} // namespace shakedown

// Asks the user something, and goes on when there is an answer. The window keeps running meanwhile.
#pragma once

#include <QWidget>

#include <functional>

namespace shakedown {

/// `start` is the folder that is shown first.
void askForFolder(QWidget* parent, const QString& title,
                  const std::function<void(const QString&)>& then, const QString& start = {});
/// `filter` is as QFileDialog takes it: "JSON (*.json)".
void askForFile(QWidget* parent, const QString& title,
                const std::function<void(const QString&)>& then, const QString& start = {},
                const QString& filter = {});
void askForFiles(QWidget* parent, const QString& title,
                 const std::function<void(const QStringList&)>& then);

/// For something that cannot be undone. `action` is the text of the button that agrees.
void confirm(QWidget* parent, const QString& question, const QString& action,
             const std::function<void()>& then);

} // namespace shakedown

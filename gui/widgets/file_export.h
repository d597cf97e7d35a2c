// Asks where a file is to go, and writes it on another thread.
#pragma once

#include "models/task.h"

#include <QDir>
#include <QWidget>

namespace shakedown {

class FileExport : public QObject {
    Q_OBJECT

public:
    using Writer = std::function<void(const QString& path, const std::stop_token&)>;

    /// `button` is disabled while a file is written, as a second export would stop the first.
    explicit FileExport(QWidget* button) : m_button(button) {}

    /// `name` is the one that is proposed, with the suffix of the format.
    void ask(const QString& format, const QString& name, const Writer& write);

signals:
    void written(const QString& path);
    void failed(const Diagnosis& why);

private:
    QWidget* m_button;
    QString m_folder = QDir::homePath(); ///< Where the last one went.
    Task m_writing;
};

} // namespace shakedown

// Remembers what some folders hold, and takes back what tests have done to them since.
#pragma once

#include <QDateTime>
#include <QFileInfo>
#include <QHash>

#include <functional>
#include <optional>

namespace shakedown {

class FolderState {
public:
    explicit FolderState(QStringList folders);

    /// Removes what was added. A changed or removed file comes back only if it is a small one.
    void restore() const;

private:
    struct File {
        QDateTime modified;
        qint64 size = 0;
        QFile::Permissions permissions;
        bool isFolder = false;
        std::optional<QByteArray> content;
    };

    /// Goes into a folder if `visit` returns true for it.
    void walk(const std::function<bool(const QFileInfo&)>& visit) const;

    QStringList m_folders;
    QHash<QString, File> m_files;
};

} // namespace shakedown

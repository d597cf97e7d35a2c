// Looks for copies of a library where builds and package managers keep them.
#pragma once

#include "model/command.h"

#include <QHash>

#include <stop_token>

namespace shakedown {

/// The installations of CUDA, cuDNN, ROCm, conda, vcpkg and Python that `environment` names, or
/// that are in their usual places.
QStringList packageFolders(const Variables& environment);

/// Where the installation lies that holds `path`, then the folder that holds that, where other
/// versions of it may be. Empty for the system's own folders.
QStringList installationsAround(const QString& path);

class LibraryCopies {
public:
    /// Earlier `roots` are likelier. Each is read once, when first needed.
    LibraryCopies(QStringList roots, std::stop_token stop)
        : m_roots(std::move(roots)), m_stop(std::move(stop)) {}

    /// The folders that hold a file of this name, in any case.
    QStringList foldersWith(const QString& name);

private:
    void read(const QString& root, QSet<QString>& visited);

    QStringList m_roots;
    std::stop_token m_stop;
    QHash<QString, QStringList> m_folders; ///< By lower-case name.
};

} // namespace shakedown

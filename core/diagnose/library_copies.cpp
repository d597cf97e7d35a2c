#include "diagnose/library_copies.h"

#include "model/environment.h"
#include "model/error.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace shakedown {

QStringList packageFolders(const Variables& environment) {
    QStringList folders;
    const auto add = [&](const char* variable, const QStringList& below = {{}}) {
        for (const QString& root :
             variableOf(environment, variable).split(QDir::listSeparator(), Qt::SkipEmptyParts)) {
            for (const QString& path : below) {
                folders << QDir::cleanPath(root + "/" + path);
            }
        }
    };
    for (const char* variable :
         {"CMAKE_PREFIX_PATH", "CUDA_PATH", "CUDA_HOME", "CUDNN_PATH", "CUDNN_ROOT", "ROCM_PATH",
          "HIP_PATH", "CONDA_PREFIX", "VIRTUAL_ENV"}) {
        add(variable);
    }
    add("VCPKG_ROOT", {"installed"});
    add("VCPKG_INSTALLATION_ROOT", {"installed"});
    add("ProgramFiles", {"NVIDIA GPU Computing Toolkit/CUDA", "NVIDIA/CUDNN", "AMD/ROCm"});
    for (const QString parent : {"/usr/local", "/opt"}) {
        for (const QString& name : QDir(parent).entryList({"cuda*", "rocm*"}, QDir::Dirs)) {
            folders << parent + "/" + name;
        }
    }
    // conda lists every environment that it has made.
    if (QFile list(QDir::homePath() + "/.conda/environments.txt"); list.open(QIODevice::ReadOnly)) {
        folders += QString(list.readAll()).split(QRegularExpression("[\r\n]"), Qt::SkipEmptyParts);
    }
    return folders;
}

QStringList installationsAround(const QString& path) {
    static const QRegularExpression inside("(?!^)/(?:lib|lib64|bin|include|share|cmake)(?=/|$)",
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression tooWide(
        R"(^(?:[A-Za-z]:)?(?:/(?:usr(?:/local)?|lib\w*(?:/.*)?|bin|tmp|home|Users|Windows|Program Files[^/]*)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    const QFileInfo info(path);
    QString root = QDir::cleanPath(info.isDir() ? path : info.path());
    // `lib/cmake/x` and `lib/x64` are parts of one installation.
    for (qsizetype at = root.lastIndexOf(inside); at > 0 && root.mid(at).count('/') <= 3;
         at = root.lastIndexOf(inside)) {
        root.truncate(at);
    }
    QStringList folders;
    for (const QString& folder : {root, QFileInfo(root).path()}) {
        if (!info.isAbsolute() || folder.contains(tooWide) || folder == QDir::homePath()) {
            break;
        }
        folders << folder;
    }
    return folders;
}

QStringList LibraryCopies::foldersWith(const QString& name) {
    QSet<QString> visited;
    for (const QString& root : std::exchange(m_roots, {})) {
        read(root, visited);
    }
    return m_folders.value(name.toLower());
}

/// Level by level, so that a huge root still has its top looked at.
void LibraryCopies::read(const QString& root, QSet<QString>& visited) {
    constexpr int mostEntries = 100'000;
    // A stub has every name of a driver's library, and does nothing.
    static const QSet<QString> passedOver{"stubs", "CMakeFiles", "include", "__pycache__",
                                          "node_modules"};
    QStringList pending{root};
    for (int entries = 0; !pending.isEmpty() && entries < mostEntries;) {
        throwIfCancelled(m_stop);
        const QString folder = pending.takeFirst();
        const QString real = QFileInfo(folder).canonicalFilePath();
        if (real.isEmpty() || visited.contains(real)) {
            continue;
        }
        visited << real;
        QStringList below;
        for (QDirIterator it(folder, QDir::AllEntries | QDir::NoDotAndDotDot); it.hasNext();
             ++entries) {
            const QFileInfo info = it.nextFileInfo();
            const QString name = info.fileName().toLower();
            if (info.isDir() && !passedOver.contains(info.fileName())) {
                below << info.filePath();
            } else if (name.endsWith(".dll") || name.contains(".so")) {
                m_folders[name] << folder;
            }
        }
        below.sort();
        pending += below;
    }
}

} // namespace shakedown

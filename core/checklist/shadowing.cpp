#include "checklist/shadowing.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown::qa {
namespace {

constexpr const char* asideSuffix = ".put-aside";

/// Whether each name is that of a namespace package, which Python joins with a plain folder.
QMap<QString, bool> importNamesOf(const Distribution& package) {
    static const QRegularExpression module(
        R"(/site-packages/(\w+)((?:\.[\w-]+)?|/.*)\.(?:py|so|pyd)\z)");
    QMap<QString, bool> names;
    for (const QString& file : package.files) {
        if (const QRegularExpressionMatch match = module.match(file); match.hasMatch()) {
            const bool regular =
                !match.captured(2).startsWith('/') || match.captured(2) == "/__init__";
            names[match.captured(1)] = names.value(match.captured(1), true) && !regular;
        }
    }
    // A wheel that has lost its modules must not be made whole by the sources.
    for (QString own : {package.name, package.name.toLower()}) {
        own.replace('-', '_');
        names[own] = names.value(own, names.isEmpty());
    }
    // Careless wheels install these, and it is the checklist's own that its commands mean.
    for (const char* name : {"test", "tests", "conftest", "docs", "examples", "scripts", "tools"}) {
        names.remove(name);
    }
    return names;
}

} // namespace

QStringList shadowsOf(const QList<Distribution>& installed, const QStringList& folders) {
    QStringList shadows;
    for (const Distribution& package : installed) {
        const QMap<QString, bool> names =
            package.editable ? QMap<QString, bool>() : importNamesOf(package);
        for (const auto& [name, isNamespace] : names.asKeyValueRange()) {
            for (const QString& path : folders) {
                const QDir folder(path);
                if (folder.exists(name + "/__init__.py") ||
                    (isNamespace && QFileInfo(folder, name).isDir())) {
                    shadows << folder.filePath(name);
                }
                for (const QString& file :
                     folder.entryList({name + ".py", name + ".so", name + ".*.so", name + ".pyd",
                                       name + ".*.pyd"},
                                      QDir::Files | QDir::CaseSensitive)) {
                    shadows << folder.filePath(file);
                }
            }
        }
    }
    shadows.removeDuplicates();
    return shadows;
}

SourcesAside::SourcesAside(const QStringList& paths) {
    for (const QString& path : paths) {
        if (QDir().rename(path, path + asideSuffix)) {
            m_moved << path;
        }
    }
}

SourcesAside::~SourcesAside() {
    for (const QString& path : std::as_const(m_moved)) {
        QDir().rename(path + asideSuffix, path);
    }
}

} // namespace shakedown::qa

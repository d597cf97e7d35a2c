#include "building/build_folder.h"

#include "formats/json.h"
#include "model/environment.h"
#include "model/platform.h"
#include "process/files.h"
#include "process/folder_trees.h"

#include <QDir>
#include <QProcessEnvironment>
#include <QRegularExpression>

namespace shakedown {
namespace {

QString configureRecord(const QString& folder) {
    return folder + ".configure.json";
}

QString contentRecord(const QString& folder) {
    return folder + ".content.json";
}

QString statOf(const QFileInfo& info) {
    return QString("%1 %2").arg(info.size()).arg(info.lastModified().toMSecsSinceEpoch());
}

/// Any variable may steer a build, so all count but those that only describe the login or terminal.
QStringList relevantEnvironment() {
    static const QRegularExpression incidental(
        "^(?:_|OLDPWD|PWD|SHLVL|DISPLAY|WAYLAND_DISPLAY|XAUTHORITY|WINDOWID|COLUMNS|LINES|STY|"
        "SESSIONNAME|CLIENTNAME|PROMPT|WT_SESSION|WT_PROFILE_ID||"
        "LS_COLORS|COLORTERM|INVOCATION_ID|JOURNAL_STREAM|MANAGERPID|SYSTEMD_EXEC_PID|"
        "(?:TERM|TMUX|SSH_|XDG_|DBUS_|DESKTOP_|GNOME_|GIO_|KDE_|KONSOLE_|VTE_|VSCODE_|GPG_|"
        "SESSION_|QT_)\\w*)=");
    QStringList variables = QProcessEnvironment::systemEnvironment().toStringList();
    variables.removeIf([](const QString& pair) { return incidental.match(pair).hasMatch(); });
    variables.sort();
    return variables;
}

/// A compiler reports which sources it read, but nothing says who reads a script or a data file:
/// projects copy them after a link, or run them without DEPENDS. So their content counts too.
QMap<QString, QString> filesThatMatter(QMap<QString, QString> files) {
    static const QRegularExpression harmless(
        R"(\.(?:c|cc|cpp|cxx|cu|h|hh|hpp|hxx|cuh|inl|ipp|tpp|md|rst)$)");
    static const QRegularExpression data("(?:^|/)(?:\\w*data|assets|resources|fixtures)/");
    for (const auto& [path, content] : files.asKeyValueRange()) {
        if (harmless.match(path).hasMatch() && !data.match(path).hasMatch()) {
            content.clear();
        }
    }
    return files;
}

QString settingsDigest(const BuildSettings& settings, const Command& configure) {
    const Json all{shellLine(configure), relevantEnvironment(), settings.targets,
                   filesThatMatter(settings.trackedFiles)};
    return digestOf(jsonText(all));
}

/// By content in the checkout, where switching branches rewrites files; elsewhere by size and time.
QString fingerprintOf(const QString& path, const QString& checkout) {
    const QFileInfo info(path);
    if (!info.isFile()) {
        return {};
    }
    return path.startsWith(checkout + "/") ? digestOf(readFile(path)) : statOf(info);
}

/// Changes when software is installed or removed, which can change what find_package finds.
QString systemDigest(const BuildSettings& settings) {
    QStringList prefixes = onWindows ? QStringList(qEnvironmentVariable("ProgramFiles"))
                                     : QStringList{"/usr", "/usr/local", "/opt"};
    prefixes += settings.defines.value("CMAKE_PREFIX_PATH").split(';', Qt::SkipEmptyParts);
    for (const char* name : {"CMAKE_PREFIX_PATH", "PATH"}) {
        prefixes +=
            variableOf(settings.environment, name).split(QDir::listSeparator(), Qt::SkipEmptyParts);
    }
    QString times;
    for (const QString& prefix : prefixes) {
        for (const char* folder : {"", "/include", "/lib", "/lib/cmake", "/share/doc"}) {
            times += statOf(QFileInfo(prefix + folder));
        }
    }
    return digestOf(times.toUtf8());
}

/// QDirIterator would walk through a junction, and the user's files there would count as added.
QMap<QString, QString> contentOf(const QString& folder) {
    QMap<QString, QString> content;
    walkFolder(folder, [&](const QFileInfo& info) {
        const QString state = info.isDir() ? "folder" : statOf(info);
        content.insert(info.filePath().mid(folder.size()),
                       isLink(info) ? info.symLinkTarget() : state);
        return true;
    });
    return content;
}

/// Removes what was added since the build. False if anything of the build's was changed or removed.
bool restoreContent(const QString& folder) {
    const Json record = parseJson(readFileOrEmpty(contentRecord(folder)));
    if (!record.is_object()) {
        return false;
    }
    QMap<QString, QString> now = contentOf(folder);
    for (const auto& item : record.items()) {
        if (now.take(QString::fromStdString(item.key())) != item.value().get<QString>()) {
            return false;
        }
    }
    for (const QString& added : now.keys()) {
        removePath(folder + added);
    }
    return true;
}

bool inputsAreUnchanged(const Json& record, const QString& checkout) {
    const auto inputs = member(record, "inputs").items();
    return std::all_of(inputs.begin(), inputs.end(), [&checkout](const auto& input) {
        return fingerprintOf(QString::fromStdString(input.key()), checkout) ==
               input.value().template get<QString>();
    });
}

} // namespace

Reuse prepareBuildFolder(const BuildSettings& settings, const Command& configure) {
    const Json record = parseJson(readFileOrEmpty(configureRecord(settings.folder)));
    const bool keep = textOf(record, "settings") == settingsDigest(settings, configure) &&
                      inputsAreUnchanged(record, settings.checkout) &&
                      restoreContent(settings.folder);
    if (keep && textOf(record, "generation") == settings.sourceGeneration &&
        textOf(record, "system") == systemDigest(settings)) {
        return Reuse::Everything;
    }
    removePath(configureRecord(settings.folder));
    forgetContent(settings.folder);
    // Configuring may read any file, and cache what it found, without CMake listing it as an input.
    removePath(keep ? settings.folder + "/CMakeCache.txt" : settings.folder);
    makeFolder(settings.folder);
    return keep ? Reuse::BuildProducts : Reuse::Nothing;
}

void recordConfigure(const BuildSettings& settings, const Command& configure,
                     const CodeModel& model) {
    QStringList paths = model.inputs;
    paths << configure.program << settings.source + "/CMakePresets.json"
          << settings.source + "/CMakeUserPresets.json";
    for (const Compiler& compiler : model.compilers) {
        paths << compiler.path;
    }
    // What configuring generated, in the build folder or among the sources, is not an input.

    QMap<QString, QString> inputs;
    for (const QString& path : paths) {
        const QString relative = relativeIfInside(settings.checkout, path);
        if (relative != path ? settings.trackedFiles.contains(relative)
                             : !path.startsWith(settings.folder + "/")) {
            inputs.insert(path, fingerprintOf(path, settings.checkout));
        }
    }
    writeFile(configureRecord(settings.folder),
              jsonText({{"settings", settingsDigest(settings, configure)},
                        {"inputs", inputs},
                        {"generation", settings.sourceGeneration},
                        {"system", systemDigest(settings)}}));
    recordContent(settings.folder);
}

void forgetContent(const QString& folder) {
    removePath(contentRecord(folder));
}

void recordContent(const QString& folder) {
    writeFile(contentRecord(folder), jsonText(contentOf(folder)));
}

} // namespace shakedown

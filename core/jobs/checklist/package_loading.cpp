#include "jobs/checklist/package_loading.h"

#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown::qa {
namespace {

bool comesWithGpuDriver(const QString& name) {
    static const QRegularExpression names(
        R"(\A(?:lib(?:cuda|nvcuvid|nvoptix|nvidia-[\w-]+)\.so|(?:nvcuda|nvcuvid|nvml|nvapi64)\.dll))",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(names);
}

QString libraryKey(const QString& name) {
    return onWindows ? name.toLower() : name;
}

/// By name. A stub is only there to be linked with.
QMap<QString, QString> shippedLibraries(const QList<Distribution>& packages) {
    QMap<QString, QString> libraries;
    for (const Distribution& package : packages) {
        for (const QString& file : package.files) {
            const QString name = libraryKey(file.section('/', -1));
            if (isNamedAsLibrary(name, onWindows ? ImageFormat::Pe : ImageFormat::Elf) &&
                !file.contains("/stubs/") && !libraries.contains(name)) {
                libraries.insert(name, file);
            }
        }
    }
    return libraries;
}

bool loadsLibrariesItself(const Distribution& package) {
    return std::ranges::any_of(package.files, [](const QString& file) {
        return file.endsWith(".py") && QFile::exists(file) &&
               fileContainsAny(file, {"CDLL", "LoadLibrary", "load_library", "dlopen"});
    });
}

class PackageLoading {
public:
    PackageLoading(const PackageLoad& load, const SiteEnvironment& site, Loader& loader)
        : m_load(load), m_loader(loader), m_own(shippedLibraries({load.package})),
          m_shipped(overlaid(shippedLibraries(load.dependencies), m_own)) {
        m_command.unset = {"LD_LIBRARY_PATH", "LD_PRELOAD"};
        if (onWindows) {
            // Python does not look for a module's libraries on the PATH.
            m_command.environment.insert("PATH", QFileInfo(load.interpreter).path() + ";" +
                                                     site.prefix + "/Library/bin");
        }
        m_interpreter = loader.load({load.interpreter});
        for (const Loaded& library : m_interpreter.mid(1)) {
            if (library.state == LibraryState::Found && !library.path.isEmpty()) {
                m_shipped.insert(libraryKey(library.name), library.path);
            }
        }
        for (const QString& file : load.binaries) {
            for (const Loaded& library : loadingOf(file, {}).mid(1)) {
                if (library.state == LibraryState::Found) {
                    m_reached << library.name;
                }
            }
        }
    }

    [[nodiscard]] QStringList faultsOf(const QString& file, const Transcript& log) const {
        const Loading loading = helpedLoadingOf(file);
        QStringList faults;
        QStringList fromSystem;
        bool whole = true;
        for (const Loaded& library : loading) {
            if (library.state == LibraryState::Found) {
                fromSystem += library.isSystem() ? QStringList(library.name) : QStringList();
                continue;
            }
            whole = false;
            const QString sentence = sentenceFor(loading, library);
            if (comesWithGpuDriver(library.name) || library.delayed) {
                log.write(tr("Not held against it: %1").arg(sentence));
            } else {
                faults << sentence;
            }
        }
        log.write(tr("%1 takes from the system: %2")
                      .arg(QFileInfo(file).fileName(),
                           fromSystem.isEmpty() ? tr("nothing") : fromSystem.join(", ")));
        return whole ? symbolFaults(loading) : faults;
    }

private:
    [[nodiscard]] Loading loadingOf(const QString& file, const LoadChange& change) const {
        Command command = m_command;
        command.program = file;
        return m_loader.load(command, change);
    }

    /// A module of the package that has no rpath to one of its libraries gets it only if something
    /// else has loaded that.
    [[nodiscard]] bool isOutOfReach(const Loaded& library, const Loaded& module) const {
        return !onWindows && m_own.contains(library.name) && library.parent == 0 &&
               !m_reached.contains(library.name) && isPythonModule(module.name, *module.image) &&
               !loadsLibrariesItself(m_load.package);
    }

    [[nodiscard]] Loading helpedLoadingOf(const QString& file) const {
        for (LoadChange change;;) {
            const Loading loading = loadingOf(file, change);
            const qsizetype before = change.files.size();
            for (const Loaded& library : loading.mid(1)) {
                const QString shipped = m_shipped.value(libraryKey(library.name));
                if (library.state != LibraryState::Found && !shipped.isEmpty() &&
                    !isOutOfReach(library, loading.first())) {
                    change.files.insert(library.name, shipped);
                }
            }
            if (change.files.size() == before) {
                return loading;
            }
        }
    }

    [[nodiscard]] QString sentenceFor(const Loading& loading, const Loaded& library) const {
        const QString user =
            loading.value(library.lackedBy >= 0 ? library.lackedBy : library.parent).name;
        if (library.state == LibraryState::Incomplete) {
            return tr("%1 needs %2, which %3 lacks.")
                .arg(user, QString::fromUtf8(library.lacks.value(0)), library.name);
        }
        if (library.state != LibraryState::Missing) {
            return tr("%1 needs %2, which is damaged or for another processor.")
                .arg(user, library.name);
        }
        return (m_own.contains(library.name)
                    ? tr("%1 needs %2, which is in the package, but not on its rpath.")
                    : tr("%1 needs %2, which was not found."))
            .arg(user, library.name);
    }

    /// Python binds all of a module's symbols as it imports it.
    [[nodiscard]] QStringList symbolFaults(const Loading& loading) const {
        const Loaded& module = loading.first();
        if (m_interpreter.isEmpty() || !isPythonModule(module.name, *module.image)) {
            return {};
        }
        QList<const Image*> images;
        for (const Loaded& one : loading + m_interpreter) {
            images << one.image;
        }
        for (const QByteArray& symbol : module.image->undefined) {
            const auto offers = [&symbol](const Image* image) {
                return image != nullptr &&
                       (!image->listsSymbols || image->exports.contains(symbol) ||
                        image->exports.contains(symbol.left(symbol.indexOf('@') + 1)));
            };
            const auto isShipped = [&](const QString& path) {
                return offers(m_loader.imageAt(path));
            };
            if (std::ranges::none_of(images, offers) &&
                std::ranges::none_of(m_shipped, isShipped)) {
                return {tr("%1 needs the symbol %2, which no library has.")
                            .arg(module.name, clipped(QString::fromUtf8(symbol), 100))};
            }
        }
        return {};
    }

    const PackageLoad& m_load;
    Loader& m_loader;
    QMap<QString, QString> m_own;
    QMap<QString, QString> m_shipped; ///< Also by its dependencies and the interpreter.
    QSet<QString> m_reached;          ///< Names that some binary of it finds unaided.
    Command m_command;
    Loading m_interpreter;
};

} // namespace

bool isNamedAsLibrary(const QString& name, ImageFormat format) {
    static const QRegularExpression elf(R"(\.so(?:\.\d\w*)*\z)");
    static const QRegularExpression pe(R"(\.(?:dll|pyd)\z)",
                                       QRegularExpression::CaseInsensitiveOption);
    return name.contains(format == ImageFormat::Pe ? pe : elf);
}

bool isPythonModule(const QString& name, const Image& image) {
    return image.exports.contains("PyInit_" + name.section('.', 0, 0).toUtf8());
}

QStringList loadFaults(const PackageLoad& load, const SiteEnvironment& site, Loader& loader,
                       const Transcript& log) {
    const PackageLoading loading(load, site, loader);
    QStringList faults;
    for (const QString& file : load.binaries) {
        faults += loading.faultsOf(file, log);
    }
    return faults;
}

QStringList loadFaultsInContainer(const PackageLoad& load, const SiteEnvironment& site,
                                  const Transcript& log) {
    // As glibc and musl put it.
    static const QRegularExpression missing(
        R"((?|(\S+) => not found|version `(\S+)' not found|Error loading shared library (\S+):))");
    static const QRegularExpression fileLine(R"(\A== .*/(.*))");
    QStringList folders;
    for (const QString& file : shippedLibraries(QList{load.package} + load.dependencies)) {
        folders << QFileInfo(file).path();
    }
    folders << QFileInfo(load.interpreter).path() + "/../lib";
    folders.removeDuplicates();
    const QString script =
        R"(command -v ldd || exit; path=$1${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}; )"
        R"(shift; for file; do echo "== $file"; )"
        R"(LC_ALL=C LD_LIBRARY_PATH=$path ldd "$file" 2>&1; done; exit 0)";
    QStringList faults;
    QString user;
    const auto read = [&](const LogLine& line) {
        if (const QRegularExpressionMatch file = fileLine.match(line.text); file.hasMatch()) {
            user = file.captured(1);
        } else if (const QString name = missing.match(line.text).captured(1);
                   !name.isEmpty() && !comesWithGpuDriver(name)) {
            faults << tr("%1 needs %2, which was not found.").arg(user, name);
        }
    };
    const QStringList words{"-c", script, "sh", folders.join(':')};
    const Transcript::Ran ran = log.run(site.command("/bin/sh", words + load.binaries), read);
    if (!ran.end.succeeded()) {
        throw Error::blocked({.code = "missing-tool",
                              .summary = tr("ldd could not run in %1.").arg(site.image),
                              .evidence = log.evidence(ran)});
    }
    return faults;
}

} // namespace shakedown::qa

#include "jobs/checklist/package_libraries.h"

#include "checklist/wheel_tags.h"
#include "formats/json.h"
#include "jobs/checklist/package_loading.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QRegularExpression>

namespace shakedown::qa {
namespace {

struct InterpreterFacts {
    QString program; ///< The real one, which on Windows a venv's only starts.
    QStringList suffixes;
    QStringList tags;
};

InterpreterFacts interpreterFactsOf(const SiteEnvironment& site, bool withTags,
                                    const Transcript& log) {
    if (site.python.isEmpty()) {
        return {};
    }
    const QString script =
        QString("import importlib.machinery as m, json, sys; ") +
        (withTags ? "from pip._vendor.packaging.tags import sys_tags; " : "sys_tags = list; ") +
        "print(json.dumps([getattr(sys, '_base_executable', sys.executable), "
        "m.EXTENSION_SUFFIXES, [str(tag) for tag in sys_tags()]]))";
    const Captured said = capture(site.command(site.python, {"-I", "-c", script}), log.stop(), 120);
    const Json answer = parseJson(said.output.trimmed().split('\n').last());
    if (!answer.is_array() || answer.size() != 3) {
        throw Error::blocked({.code = "python-setup-failed",
                              .summary = tr("The environment's Python did not tell what it loads."),
                              .evidence = said.evidence()});
    }
    return {QDir::fromNativeSeparators(answer[0].get<QString>()), answer[1].get<QStringList>(),
            answer[2].get<QStringList>()};
}

/// Modules that are built only for other versions of Python, which this one passes over.
QStringList unimportableModules(const Distribution& package, const QStringList& suffixes) {
    static const QRegularExpression tagged(R"(\A(.*)\.(?:cpython-\d|cp\d)[\w-]*\.(?:so|pyd)\z)");
    QStringList faults;
    for (const QString& file : suffixes.isEmpty() ? QStringList() : package.files) {
        const QString stem = tagged.match(file).captured(1);
        const auto isThere = [&stem](const QString& suffix) {
            return QFile::exists(stem + suffix);
        };
        if (!stem.isEmpty() && std::ranges::none_of(suffixes, isThere)) {
            faults << tr("This Python does not import %1, as it looks for %2.")
                          .arg(QFileInfo(file).fileName(), suffixes.first());
        }
    }
    return faults;
}

struct SortedBinaries {
    QStringList native;
    QList<WheelBinary> tagged; ///< Those that a tag speaks for.
    QStringList faults;
};

WheelBinary wheelBinaryOf(const QString& name, const Image& image) {
    WheelBinary binary{name, {}};
    for (const Import& import : image.imports) {
        binary.versions += import.needs;
    }
    return binary;
}

/// Packages also hold object files, code for GPUs, linker scripts, and helpers for other systems.
SortedBinaries sortBinaries(const Distribution& package, const Image& system, Loader& loader,
                            const Transcript& log) {
    SortedBinaries sorted;
    QStringList foreign;
    for (const QString& file : package.files) {
        const QString name = QFileInfo(file).fileName();
        const bool isLibrary = isNamedAsLibrary(name, system.format);
        const Image* image = looksLikeImage(file) ? loader.imageAt(file) : nullptr;
        if (image == nullptr || !image->damage.isEmpty()) {
            if (isLibrary && (image != nullptr || !QFile::exists(file) ||
                              !fileContainsAny(file, {"INPUT", "GROUP"}))) {
                sorted.faults << tr("%1 is missing or damaged.").arg(name);
            }
        } else if (isLink(QFileInfo(file))) {
            continue;
        } else if (image->format == system.format &&
                   image->architecture() == system.architecture()) {
            sorted.native << file;
            sorted.tagged << wheelBinaryOf(name, *image);
        } else if (isLibrary || isNamedAsLibrary(name, image->format)) {
            const QString sentence =
                tr("%1 is for %2, %3.")
                    .arg(name, image->format == ImageFormat::Pe ? "Windows" : "Linux",
                         image->architecture());
            log.write(sentence);
            (isPythonModule(name, *image) && isLibrary ? sorted.faults : foreign) << sentence;
            sorted.tagged << WheelBinary{name, {}};
        }
    }
    if (sorted.native.isEmpty()) {
        sorted.faults += foreign;
    }
    return sorted;
}

QString passedSentence(const Distribution& package, qsizetype binaries) {
    const QString loads = binaries == 0 ? tr("It holds no binaries.")
                                        : counted(binaries, "Its %1 binary finds its libraries.",
                                                  "Its %1 binaries find their libraries.");
    return package.tags ? tr("%1 Its tag %2 fits.").arg(loads, package.tags->join(", ")) : loads;
}

} // namespace

Finding judgeBinaries(const Distribution& package, const QList<Distribution>& dependencies,
                      const SiteEnvironment& site, const Transcript& log) {
    if (package.editable || (package.files.isEmpty() && !package.record.endsWith(".json"))) {
        return {Status::Failed,
                tr("%1 is installed in a way that does not list its files.").arg(package.name)};
    }
    const InterpreterFacts python = interpreterFactsOf(site, package.tags.has_value(), log);
    Loader loader(log.stop());
    const Image* system = site.isContainer() ? nullptr : loader.imageAt(python.program);
    if (system == nullptr) {
        system = loader.imageAt(companionProgram("shakedown-supervisor"));
    }
    const SortedBinaries binaries = sortBinaries(package, *system, loader, log);
    QStringList faults = binaries.faults + unimportableModules(package, python.suffixes);
    const PackageLoad load{binaries.native, package, dependencies, python.program};
    if (!binaries.native.isEmpty()) {
        faults += site.isContainer() ? loadFaultsInContainer(load, site, log)
                                     : loadFaults(load, site, loader, log);
    }
    if (package.tags) {
        faults += wheelTagFaults(*package.tags, python.tags, binaries.tagged);
    }
    faults.removeDuplicates();
    if (faults.isEmpty()) {
        return {Status::Passed, passedSentence(package, binaries.native.size())};
    }
    if (faults.size() == 1) {
        return {Status::Failed, faults.first()};
    }
    log.write(faults.join('\n'));
    return {Status::Failed, faults.first() + " " +
                                counted(faults.size() - 1, "The log has %1 more fault.",
                                        "The log has %1 more faults.")};
}

} // namespace shakedown::qa

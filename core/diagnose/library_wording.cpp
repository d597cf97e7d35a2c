#include "diagnose/library_wording.h"

#include "model/text.h"

namespace shakedown {
namespace {

QString folderOf(const Loaded& library) {
    return QDir::toNativeSeparators(QFileInfo(library.path).path());
}

QString lackedText(const Loaded& library) {
    const QString first = clipped(QString::fromUtf8(library.lacks.value(0)), 100);
    const qsizetype more = QSet(library.lacks.begin(), library.lacks.end()).size() - 1;
    return more > 0 ? tr("%1 and %2 more").arg(first, QString::number(more)) : first;
}

QString damageOf(const Loaded& library) {
    return library.image == nullptr || library.image->damage.isEmpty()
               ? tr("it is no library of this system")
               : library.image->damage;
}

QString chainTo(const Loading& loading, const Loaded& fault) {
    QStringList names(fault.name);
    for (qsizetype at = fault.lackedBy >= 0 ? fault.lackedBy : fault.parent; at >= 0;
         at = loading[at].parent) {
        names.prepend(loading[at].name);
    }
    names.removeDuplicates();
    return names.join(" → ");
}

QStringList searchedFor(const Loaded& library) {
    QStringList folders;
    for (const SearchFolder& folder : library.searched) {
        folders << QDir::toNativeSeparators(folder.path);
    }
    folders.removeDuplicates();
    return folders;
}

Cause bareCauseOf(const Loading& loading, const Loaded& fault) {
    const Image& program = *loading.first().image;
    const QString& name = fault.name;
    const QString path = QDir::toNativeSeparators(fault.path);
    switch (fault.state) {
    case LibraryState::WrongArchitecture:
        return {tr("%1 is for another architecture").arg(name),
                {"wrong-architecture",
                 tr("%1 is %2, and the program is %3.")
                     .arg(name, fault.image->architecture(), program.architecture()),
                 {path}}};
    case LibraryState::Incomplete:
        if (&loading[fault.lackedBy] == &fault) {
            return {tr("No library has %1").arg(lackedText(fault)),
                    {"wrong-library",
                     tr("%1 needs %2, which no loaded library has.").arg(name, lackedText(fault)),
                     {path}}};
        }
        return {tr("%1 is the wrong version").arg(name),
                {"wrong-library",
                 tr("The %1 that is loaded lacks %2, which %3 needs.")
                     .arg(name, lackedText(fault), loading[fault.lackedBy].name),
                 {path}}};
    case LibraryState::Unreadable:
        return {tr("%1 is damaged").arg(name),
                {"wrong-library",
                 tr("%1 cannot be loaded: %2.").arg(name, damageOf(fault)),
                 {path},
                 tr("Build or install it again.")}};
    default:
        return {.title = tr("%1 was not found").arg(name),
                .diagnosis = {"missing-library", (program.format == ImageFormat::Pe
                                                      ? tr("Windows could not find %1.")
                                                      : tr("The loader could not find %1."))
                                                     .arg(name)},
                .searched = searchedFor(fault)};
    }
}

} // namespace

QString standingOf(const Loaded& library) {
    switch (library.state) {
    case LibraryState::Missing:
        return counted(searchedFor(library).size(), "not in the 1 searched folder",
                       "not in %1 searched folders");
    case LibraryState::WrongArchitecture:
        return tr("%1, in %2").arg(library.image->architecture(), folderOf(library));
    case LibraryState::Incomplete:
        return tr("lacks %1, in %2").arg(lackedText(library), folderOf(library));
    case LibraryState::Unreadable:
        return tr("damaged, in %1").arg(folderOf(library));
    case LibraryState::Found:
        break;
    }
    return library.path.isEmpty() ? QString() : folderOf(library);
}

Cause causeOf(const Loading& loading, const Loaded& fault) {
    Cause cause = bareCauseOf(loading, fault);
    cause.diagnosis.evidence.prepend(chainTo(loading, fault));
    cause.advice = fault.delayed;
    if (fault.state == LibraryState::Missing && loading.first().image->format == ImageFormat::Pe &&
        std::ranges::count(fault.searched, SearchFolder::Rule::System, &SearchFolder::rule) == 0) {
        cause.diagnosis.evidence << tr(
            "Without Windows at hand, only its usual DLLs count as present.");
    }
    if (fault.mayGoUnused) {
        cause.diagnosis.summary += tr(" The program stops when it starts, or at the first call.");
    }
    if (fault.delayed) {
        cause.diagnosis.summary += tr(" It is delay-loaded, so only a call into it fails.");
    }
    return cause;
}

QString obstacleTo(const Loaded& fault, const QString& variable) {
    using Rule = SearchFolder::Rule;
    if (fault.name.contains('/')) {
        return tr("%1 cannot help: the library is named by its whole path.").arg(variable);
    }
    // One for another architecture is passed over, so a later folder still counts.
    if (fault.state == LibraryState::Missing || fault.state == LibraryState::WrongArchitecture) {
        return {};
    }
    const bool windows = variable.endsWith("PATH") && !variable.startsWith("LD_");
    const QMap<Rule, QString> earlier{{Rule::ProgramFolder, tr("the program's own folder")},
                                      {Rule::WorkingFolder, tr("the working folder")},
                                      {Rule::System, windows ? tr("Windows' own folders") : ""},
                                      {Rule::Rpath, tr("an RPATH")}};
    const QString place = earlier.value(fault.foundBy);
    return place.isEmpty() ? place
                           : tr("%1 cannot help: this copy is in %2, which the loader searches "
                                "first.")
                                 .arg(variable, place);
}

QString remedyFor(const Loading& loading, const Loaded& fault, const QList<Fix>& fixes,
                  const QStringList& shadowed, const QString& variable) {
    if (fault.name == loading.first().image->interpreter) {
        return tr("That is the loader itself, so the program is built for another system. Build it "
                  "here.");
    }
    if (fixes.isEmpty()) {
        const QString obstacle = obstacleTo(fault, variable);
        const QString right = QDir::toNativeSeparators(shadowed.value(0));
        if (obstacle.isEmpty()) {
            return tr("No matching copy is in the build, its dependencies or the usual package "
                      "folders. Get one, and add its folder to the target's library folders or to "
                      "%1.")
                .arg(variable);
        }
        return obstacle + " " +
               (right.isEmpty() ? tr("Put the right one in its place.")
                                : tr("Remove or replace it. A matching copy is in %1.").arg(right));
    }
    QStringList folders = fixes.first().libraryFolders;
    const bool searched =
        std::ranges::count(fault.searched, folders.first(), &SearchFolder::path) > 0;
    std::ranges::transform(folders, folders.begin(), QDir::toNativeSeparators);
    QString text =
        (searched ? tr("It hides a matching %1-bit copy in %2, which has to come first in %3.")
                  : tr("There is a matching %1-bit copy in %2, which is not in %3."))
            .arg(QString::number(loading.first().image->bits), folders.takeFirst(), variable);
    if (!folders.isEmpty()) {
        text += tr(" The program also needs %1.").arg(folders.join(", "));
    }
    return text;
}

} // namespace shakedown

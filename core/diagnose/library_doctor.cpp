#include "diagnose/library_doctor.h"

#include "diagnose/library_wording.h"
#include "model/text.h"

namespace shakedown {
namespace {

/// What stops the program first. Null if all is well.
const Loaded* firstFault(const Loading& loading) {
    const auto rank = [](const Loaded& one) {
        return std::tuple(one.state == LibraryState::Found, one.delayed,
                          one.state == LibraryState::Incomplete);
    };
    const auto worst = std::ranges::min_element(loading, {}, rank);
    return worst == loading.end() || worst->state == LibraryState::Found ? nullptr : &*worst;
}

/// Nor may it trade the fault for another library's.
bool mends(const Loading& loading, const QString& name) {
    return std::ranges::none_of(loading, [&name](const Loaded& one) {
        return one.state != LibraryState::Found && (one.name == name || one.mayGoUnused);
    });
}

void addBranches(const Loading& loading, qsizetype at, int depth, QList<LibraryLine>& tree) {
    const Loaded& one = loading[at];
    tree << LibraryLine{depth, one.name, one.state, standingOf(one), one.delayed};
    for (qsizetype child = at + 1; child < loading.size(); ++child) {
        if (loading[child].parent != at) {
            continue;
        }
        const qsizetype before = tree.size();
        addBranches(loading, child, depth + 1, tree);
        if (loading[child].isSystem() && tree.size() == before + 1) {
            tree.removeLast();
        }
    }
}

Fix fixBy(const QStringList& folders) {
    return {.title = counted(folders.size(), "Add that folder to this target and rerun",
                             "Add those %1 folders to this target and rerun"),
            .libraryFolders = folders};
}

} // namespace

QList<LibraryLine> treeOf(const Loading& loading) {
    QList<LibraryLine> tree;
    if (!loading.isEmpty()) {
        addBranches(loading, 0, 0, tree);
    }
    if (const qsizetype rest = loading.size() - tree.size(); rest > 0) {
        tree << LibraryLine{1, counted(rest, "1 system library", "%1 system libraries")};
    }
    return tree;
}

LibraryDoctor::LibraryDoctor(const QStringList& roots, const Variables& environment,
                             const std::stop_token& stop)
    : m_loader(stop), m_copies(roots + packageFolders(environment), stop) {}

/// Each copy is tried by loading the program again, so its architecture and exports are checked.
LibraryDoctor::Copies LibraryDoctor::copiesOf(const Loaded& fault, const Command& command,
                                              const QStringList& added) {
    constexpr qsizetype mostCopies = 8;
    const ImageFormat format = m_loader.load(command).first().image->format;
    const QString name = QFileInfo(fault.name).fileName();
    QStringList folders;
    for (const SearchFolder& folder : fault.searched) {
        folders << folder.path;
    }
    folders += m_copies.foldersWith(name);
    folders.removeDuplicates();

    Copies copies;
    for (const QString& folder : std::as_const(folders)) {
        const QString file = m_loader.fileIn(folder, name, format);
        if (file.isEmpty() || file == fault.path || copies.reachable.size() == mostCopies) {
            continue;
        }
        if (mends(m_loader.load(command, {added + QStringList(folder)}), fault.name)) {
            copies.reachable << QStringList(folder);
        } else if (mends(m_loader.load(command, {added, {{fault.name, file}}}), fault.name)) {
            copies.shadowed << folder;
        }
    }
    return copies;
}

QStringList LibraryDoctor::withWhatElseIsNeeded(QStringList folders, const Command& command) {
    constexpr qsizetype mostFolders = 6;
    while (folders.size() < mostFolders) {
        const Loading loading = m_loader.load(command, {folders});
        const Loaded* next = firstFault(loading);
        const Copies copies =
            next == nullptr || next->delayed ? Copies() : copiesOf(*next, command, folders);
        if (copies.reachable.isEmpty()) {
            break;
        }
        folders += copies.reachable.first();
    }
    return folders;
}

std::optional<Cause> LibraryDoctor::examine(const Command& command) {
    const Loading loading = m_loader.load(command);
    const Loaded* fault = firstFault(loading);
    if (fault == nullptr) {
        return std::nullopt;
    }
    Cause cause = causeOf(loading, *fault);
    cause.libraries = treeOf(loading);
    if (fault->parent < 0) {
        return cause;
    }
    const Copies copies = copiesOf(*fault, command, {});
    for (const QStringList& folders : copies.reachable) {
        cause.fixes << fixBy(withWhatElseIsNeeded(folders, command));
    }
    const QString variable = searchVariableOf(command, loading.first().image->format);
    cause.folderHelps = !cause.fixes.isEmpty() || obstacleTo(*fault, variable).isEmpty();
    cause.diagnosis.remedy = remedyFor(loading, *fault, cause.fixes, copies.shadowed, variable);
    return cause;
}

void LibraryDoctor::offerCopies(Cause& cause, const QString& library) {
    const QStringList folders = m_copies.foldersWith(library);
    cause.folderHelps = true;
    for (const QString& folder : folders.mid(0, 8)) {
        cause.fixes << fixBy({folder});
    }
    if (!folders.isEmpty()) {
        cause.diagnosis.remedy =
            tr("There is a file of that name in %1. Add it to the target's library folders.")
                .arg(QDir::toNativeSeparators(folders.first()));
    }
}

} // namespace shakedown

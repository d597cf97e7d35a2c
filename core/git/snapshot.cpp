#include "git/snapshot.h"

#include "git/copying.h"
#include "git/git_program.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"

#include <QFileInfo>
#include <QScopeGuard>
#include <QSet>

namespace shakedown::git {
namespace {

constexpr qint64 mostUntrackedBytes = 1LL << 30;

/// Paths that may differ from HEAD. The disk decides whether and how they do.
struct Suspects {
    QSet<QString> tracked;
    QSet<QString> untracked;
};

bool exists(const QFileInfo& info) {
    return info.exists() || info.isSymbolicLink();
}

std::optional<Suspects> askLibgit(git_repository* checkout, const QString& folder) {
    git_status_options options{};
    git_status_options_init(&options, GIT_STATUS_OPTIONS_VERSION);
    options.flags = GIT_STATUS_OPT_INCLUDE_UNTRACKED | GIT_STATUS_OPT_RECURSE_UNTRACKED_DIRS;
    Index index;
    StatusList list;
    if (git_repository_index(index.out(), checkout) < 0 ||
        git_status_list_new(list.out(), checkout, &options) < 0) {
        return std::nullopt; // As for a split or sparse index, or one without a checksum.
    }
    Suspects suspects;
    for (std::size_t i = 0; i < git_status_list_entrycount(list); ++i) {
        const git_status_entry* entry = git_status_byindex(list, i);
        const git_diff_delta* delta =
            entry->index_to_workdir != nullptr ? entry->index_to_workdir : entry->head_to_index;
        (entry->status == GIT_STATUS_WT_NEW ? suspects.untracked : suspects.tracked)
            << QString::fromUtf8(delta->new_file.path);
    }
    for (std::size_t i = 0; i < git_index_entrycount(index); ++i) {
        const git_index_entry* entry = git_index_get_byindex(index, i);
        // Status overlooks edits to these, and takes a sparse checkout's absent files as deleted.
        const bool hidden = (entry->flags & GIT_INDEX_ENTRY_VALID) != 0 ||
                            (entry->flags_extended & GIT_INDEX_ENTRY_SKIP_WORKTREE) != 0;
        if (hidden || entry->mode == GIT_FILEMODE_COMMIT) {
            const QString path = QString::fromUtf8(entry->path);
            if (exists(QFileInfo(folder + "/" + path))) {
                suspects.tracked << path;
            } else {
                suspects.tracked.remove(path);
            }
        }
    }
    return suspects;
}

Suspects askGit(const QString& folder, const QString& obstacle, const std::stop_token& stop) {
    // The LFS filter is switched off because it stores what it reads in the user's repository.
    const QByteArray status =
        requireGit({.need = tr("Reading this working copy (%1)").arg(obstacle),
                    .directory = folder,
                    .arguments = {"status", "--porcelain", "-z", "--no-renames",
                                  "--untracked-files=all", "--ignore-submodules=none"},
                    .settings = {{"filter.lfs.process", ""},
                                 {"filter.lfs.clean", ""},
                                 {"filter.lfs.required", "false"}}},
                   stop);
    Suspects suspects;
    for (const QString& line : QString::fromUtf8(status).split(QChar::Null, Qt::SkipEmptyParts)) {
        (line.startsWith("??") ? suspects.untracked : suspects.tracked) << line.mid(3);
    }
    return suspects;
}

QStringList sourcesAmong(const QSet<QString>& untracked, const QString& folder) {
    QSet<QString> foldersSeen;
    QStringList buildOutput{"CMakeFiles/"};
    for (const QString& path : untracked) {
        for (QString parent = path.section('/', 0, -2);
             !parent.isEmpty() && !foldersSeen.contains(parent);
             parent = parent.section('/', 0, -2)) {
            foldersSeen << parent;
            if (QFile::exists(folder + "/" + parent + "/CMakeCache.txt")) {
                buildOutput << parent + "/";
            }
        }
    }
    QStringList sources;
    qint64 bytes = 0;
    QFileInfo largest;
    for (const QString& path : untracked) {
        const auto holdsIt = [&path](const QString& prefix) {
            return path.startsWith(prefix);
        };
        if (path == "CMakeCache.txt" || std::ranges::any_of(buildOutput, holdsIt)) {
            continue;
        }
        sources << path;
        if (const QFileInfo info(folder + "/" + path); !info.isSymbolicLink()) {
            bytes += info.size();
            largest = info.size() > largest.size() ? info : largest;
        }
    }
    if (bytes > mostUntrackedBytes) {
        throw Error::input({.code = "working-copy-too-large",
                            .summary = tr("The working copy has over 1 GiB of untracked files."),
                            .evidence = {tr("The largest is %1").arg(largest.filePath())},
                            .remedy = tr("Add what the build does not need to .gitignore, or "
                                         "choose a branch.")});
    }
    return sources;
}

/// What the index should say of `info`, or nothing if it is neither a file nor a repository.
std::optional<git_index_entry> entryFor(const Mirror& mirror, git_repository* objects,
                                        const QFileInfo& info) {
    git_index_entry entry{};
    if (info.isSymbolicLink() || info.isFile()) {
        const bool executable = !onWindows && info.permission(QFile::ExeOwner);
        entry.mode = executable ? GIT_FILEMODE_BLOB_EXECUTABLE : GIT_FILEMODE_BLOB;
        if (info.isSymbolicLink()) {
            entry.mode = GIT_FILEMODE_LINK;
        }
        check(git_blob_create_from_disk(&entry.id, objects, qUtf8Printable(info.filePath())));
        return entry;
    }
    if (!QFile::exists(info.filePath() + "/.git")) {
        return std::nullopt;
    }
    copyObjects(open(info.filePath()), mirror.folder(), mirror.stop());
    const QString nested = snapshot(mirror, info.filePath());
    if (nested.isEmpty()) {
        return std::nullopt;
    }
    entry.mode = GIT_FILEMODE_COMMIT;
    entry.id = idOf(nested);
    return entry;
}

/// `blob` as the checkout would store it at `path`.
git_oid storedForm(git_repository* checkout, git_repository* objects, const char* path,
                   git_oid blob) {
    Handle<git_filter_list, git_filter_list_free> filters;
    check(git_filter_list_load(filters.out(), checkout, nullptr, path, GIT_FILTER_TO_ODB,
                               GIT_FILTER_ALLOW_UNSAFE));
    if (filters != nullptr) {
        Blob raw;
        check(git_blob_lookup(raw.out(), objects, &blob));
        git_buf stored{};
        const auto release = qScopeGuard([&stored] { git_buf_dispose(&stored); });
        check(git_filter_list_apply_to_blob(&stored, filters, raw));
        check(git_blob_create_from_buffer(&blob, objects, stored.ptr, stored.size));
    }
    return blob;
}

} // namespace

QString asCommitted(const Mirror& mirror, const Revision& workingCopy) {
    const Repository checkout = open(mirror.source().location);
    const Repository objects = open(mirror.folder());
    const Tree edited = treeOf(objects, workingCopy.snapshot);
    Diff changes;
    check(git_diff_tree_to_tree(changes.out(), objects, treeOf(objects, workingCopy.commit), edited,
                                nullptr));
    Index index;
    check(git_index_new(index.out()));
    check(git_index_read_tree(index, edited));
    for (std::size_t i = 0; i < git_diff_num_deltas(changes); ++i) {
        const git_diff_file& file = git_diff_get_delta(changes, i)->new_file;
        if (file.mode == GIT_FILEMODE_BLOB || file.mode == GIT_FILEMODE_BLOB_EXECUTABLE) {
            const git_index_entry entry{.mode = file.mode,
                                        .id = storedForm(checkout, objects, file.path, file.id),
                                        .path = file.path};
            check(git_index_add(index, &entry));
        }
    }
    return commitIndex(objects, index, workingCopy.commit, "Uncommitted changes",
                       workingCopy.time.toSecsSinceEpoch());
}

QString snapshot(const Mirror& mirror, const QString& folder) {
    const Repository checkout = open(folder);
    git_oid headId{};
    if (git_reference_name_to_id(&headId, checkout, "HEAD") < 0) {
        return {};
    }
    std::optional<Suspects> suspects = askLibgit(checkout, folder);
    if (!suspects) {
        suspects = askGit(folder, lastError(), mirror.stop());
    }

    QString head = hex(headId);
    const Repository objects = open(mirror.folder());
    const Tree headTree = treeOf(objects, head);
    Index index;
    check(git_index_new(index.out()));
    check(git_index_read_tree(index, headTree));
    QStringList paths = suspects->tracked.values() + sourcesAmong(suspects->untracked, folder);
    paths.sort();
    for (const QString& listed : paths) {
        throwIfCancelled(mirror.stop());
        const QByteArray path = (listed.endsWith('/') ? listed.chopped(1) : listed).toUtf8();
        const QFileInfo info(folder + "/" + path);
        const git_index_entry* before = git_index_get_bypath(index, path.constData(), 0);
        const bool uninitialisedSubmodule =
            before != nullptr && before->mode == GIT_FILEMODE_COMMIT && info.isDir();
        if (std::optional<git_index_entry> entry = entryFor(mirror, objects, info)) {
            entry->path = path.constData();
            if (onWindows && before != nullptr && before->mode == GIT_FILEMODE_BLOB_EXECUTABLE &&
                info.isFile()) {
                entry->mode = before->mode; // The disk has no such bit.
            }
            check(git_index_add(index, &*entry));
        } else if (before != nullptr && !uninitialisedSubmodule) {
            check(git_index_remove(index, path.constData(), 0));
        }
    }
    git_oid tree{};
    check(git_index_write_tree_to(&tree, index, objects));
    if (git_oid_equal(&tree, git_tree_id(headTree)) != 0) {
        return head;
    }
    return commitIndex(objects, index, head, "Uncommitted changes",
                       git_commit_time(commitOf(objects, head)));
}

} // namespace shakedown::git

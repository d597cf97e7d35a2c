#include "git/tree_listing.h"

#include "process/files.h"

#include <QDir>

namespace shakedown::git {
namespace {

bool removeStraysBelow(const QString& root, const QString& prefix, const TreeListing& listing) {
    bool removed = false;
    for (const QFileInfo& info : entriesOf(root + "/" + prefix)) {
        const QString path = prefix + info.fileName();
        if (path == ".git") {
            continue;
        }
        const auto item = listing.constFind(path);
        if (item == listing.cend() || isRealFolder(info) == (item->type == GIT_OBJECT_BLOB)) {
            removePath(info.filePath());
            removed = true;
        } else if (item->type == GIT_OBJECT_TREE) {
            removed = removeStraysBelow(root, path + "/", listing) || removed;
        }
    }
    return removed;
}

} // namespace

TreeListing listTree(git_repository* repository, const QString& commit) {
    const auto add = [](const char* folder, const git_tree_entry* entry, void* payload) {
        static_cast<TreeListing*>(payload)->insert(
            QString::fromUtf8(folder) + QString::fromUtf8(git_tree_entry_name(entry)),
            {git_tree_entry_type(entry), *git_tree_entry_id(entry),
             git_tree_entry_filemode(entry) == GIT_FILEMODE_BLOB_EXECUTABLE});
        return 0;
    };
    TreeListing listing;
    check(git_tree_walk(treeOf(repository, commit), GIT_TREEWALK_PRE, add, &listing));
    return listing;
}

bool removeStrays(const QString& folder, const TreeListing& listing) {
    return removeStraysBelow(folder, {}, listing);
}

} // namespace shakedown::git

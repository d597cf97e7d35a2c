#include "git/changed_lines.h"

#include "git/fetching.h"
#include "git/libgit.h"
#include "model/error.h"

namespace shakedown {
namespace {

using Patch = git::Handle<git_patch, git_patch_free>;

QList<int> linesAddedBy(git_diff* diff, std::size_t file) {
    Patch patch;
    git::check(git_patch_from_diff(patch.out(), diff, file));
    QList<int> lines;
    for (std::size_t i = 0; patch != nullptr && i < git_patch_num_hunks(patch); ++i) {
        const git_diff_hunk* hunk = nullptr;
        git::check(git_patch_get_hunk(&hunk, nullptr, patch, i));
        for (int offset = 0; offset < hunk->new_lines; ++offset) {
            lines << hunk->new_start + offset;
        }
    }
    return lines;
}

} // namespace

QMap<QString, FileChange> changedLines(const Mirror& mirror, const QString& from, const QString& to,
                                       const std::function<bool(const QString&)>& wanted) {
    git::fetchMissingFiles(mirror, from);
    const git::Repository repository = git::open(mirror.folder());
    git_diff_options options{};
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.context_lines = 0;
    options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_IGNORE_WHITESPACE_EOL;
    git::Diff diff;
    git::check(git_diff_tree_to_tree(diff.out(), repository, git::treeOf(repository, from),
                                     git::treeOf(repository, to), &options));
    git_diff_find_options renames{};
    git_diff_find_options_init(&renames, GIT_DIFF_FIND_OPTIONS_VERSION);
    renames.flags = GIT_DIFF_FIND_RENAMES;
    git::check(git_diff_find_similar(diff, &renames));

    QMap<QString, FileChange> changes;
    for (std::size_t i = 0; i < git_diff_num_deltas(diff); ++i) {
        throwIfCancelled(mirror.stop());
        const git_diff_delta& delta = *git_diff_get_delta(diff, i);
        const QString path = QString::fromUtf8(delta.new_file.path);
        if (delta.status != GIT_DELTA_DELETED && delta.new_file.mode != GIT_FILEMODE_COMMIT &&
            wanted(path)) {
            changes.insert(path, {QString::fromUtf8(delta.old_file.path), linesAddedBy(diff, i)});
        }
    }
    return changes;
}

} // namespace shakedown

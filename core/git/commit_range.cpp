#include "git/commit_range.h"

#include "git/fetching.h"
#include "git/git_program.h"
#include "model/error.h"
#include "model/text.h"

#include <QFile>

namespace shakedown {
namespace {

/// Newest first, and no more than one too many.
std::vector<RangeCommit> walked(const Mirror& mirror, const QString& base, const QString& tip,
                                std::size_t most) {
    const git::Repository repository = git::open(mirror.folder());
    git::Handle<git_revwalk, git_revwalk_free> walk;
    const git_oid from = git::idOf(tip);
    const git_oid until = git::idOf(base);
    git::check(git_revwalk_new(walk.out(), repository));
    git::check(git_revwalk_sorting(walk, GIT_SORT_TOPOLOGICAL));
    git::check(git_revwalk_push(walk, &from));
    git::check(git_revwalk_hide(walk, &until));
    std::vector<RangeCommit> commits;
    git_oid id{};
    for (int result = 0;
         commits.size() <= most && (result = git_revwalk_next(&id, walk)) != GIT_ITEROVER;) {
        git::check(result);
        RangeCommit& added = commits.emplace_back(RangeCommit{git::hex(id)});
        const git::Commit commit = git::commitOf(repository, added.id);
        for (unsigned parent = 0; parent < git_commit_parentcount(commit); ++parent) {
            added.parents << git::hex(*git_commit_parent_id(commit, parent));
        }
    }
    return commits;
}

/// libgit2's walk fails in a shallow clone.
std::vector<RangeCommit> listedByGit(const Mirror& mirror, const QString& base, const QString& tip,
                                     std::size_t most) {
    const QString lines =
        git::requireGit({.need = tr("Bisecting in a shallow clone"),
                         .directory = mirror.folder(),
                         .arguments = {"rev-list", "--topo-order", "--parents",
                                       QString("--max-count=%1").arg(most + 1), tip, "^" + base}},
                        mirror.stop());
    std::vector<RangeCommit> commits;
    for (const QString& line : lines.split('\n', Qt::SkipEmptyParts)) {
        const QStringList ids = line.trimmed().split(' ');
        commits.push_back({ids.first(), ids.mid(1)});
    }
    return commits;
}

QByteArray headingOf(const git_commit* commit, const QString& id) {
    const git_signature* author = git_commit_author(commit);
    const QString message =
        QString::fromUtf8(git_commit_message(commit)).trimmed().replace('\n', "\n    ");
    return QString("commit %1\nAuthor: %2 <%3>\nDate:   %4\n\n    %5\n\n")
        .arg(id, QString::fromUtf8(author->name), QString::fromUtf8(author->email),
             QDateTime::fromSecsSinceEpoch(author->when.time).toString("d MMM yyyy, HH:mm"),
             message)
        .toUtf8();
}

} // namespace

std::vector<RangeCommit> commitsBetween(const Mirror& mirror, const QString& base,
                                        const QString& tip, std::size_t most) {
    std::vector<RangeCommit> commits = git::isShallow(mirror) ? listedByGit(mirror, base, tip, most)
                                                              : walked(mirror, base, tip, most);
    if (commits.size() > most) {
        throw Error::input(
            {.code = "too-many-commits",
             .summary = counted(qint64(most), "", "There are over %1 commits between the two."),
             .remedy = tr("Choose a later good revision.")});
    }
    std::ranges::reverse(commits);
    return commits;
}

QByteArray patchOf(const Mirror& mirror, const QString& commit) {
    constexpr qsizetype longestPatch = 1 << 20;
    const git::Repository repository = git::open(mirror.folder());
    const git::Commit shown = git::commitOf(repository, commit);
    git::Tree before;
    if (git_commit_parentcount(shown) > 0) {
        const QString parent = git::hex(*git_commit_parent_id(shown, 0));
        git::fetchMissingFiles(mirror, parent);
        before = git::treeOf(repository, parent);
    }
    git::Diff diff;
    git::check(git_diff_tree_to_tree(diff.out(), repository, before,
                                     git::treeOf(repository, commit), nullptr));
    git::check(git_diff_find_similar(diff, nullptr));
    QByteArray text = headingOf(shown, commit);
    const auto add = [](const git_diff_delta*, const git_diff_hunk*, const git_diff_line* line,
                        void* payload) {
        QByteArray& patch = *static_cast<QByteArray*>(payload);
        if (QByteArrayView("+- ").contains(line->origin)) {
            patch += line->origin;
        }
        patch.append(line->content, static_cast<qsizetype>(line->content_len));
        return patch.size() > longestPatch ? 1 : 0;
    };
    git::check(git_diff_print(diff, GIT_DIFF_FORMAT_PATCH, add, &text));
    return text.size() > longestPatch
               ? text.left(longestPatch) + tr("\n[The rest is left out.]\n").toUtf8()
               : text;
}

} // namespace shakedown

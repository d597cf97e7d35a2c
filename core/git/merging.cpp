#include "git/merging.h"

#include "git/fetching.h"
#include "git/git_program.h"
#include "git/lookups.h"
#include "git/snapshot.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/lock.h"

#include <QFile>
#include <QProcess>
#include <QRegularExpression>
#include <QScopeGuard>

#include <algorithm>

namespace shakedown {
namespace {

constexpr int mostRenames = 7000; // git's default for merges.

struct Outcome {
    QString tree;          ///< Empty after a conflict.
    QStringList conflicts; ///< Paths, or git's own words where no one file is to blame.
};

/// Empty if git is absent, or older than 2.38, which cannot merge without a checkout.
std::optional<Outcome> mergeWithGit(const Mirror& mirror, const QString& into,
                                    const QString& head) {
    if (git::findTool("git").isEmpty()) {
        return std::nullopt;
    }
    // git's defaults, as a server has them, whatever this user has configured.
    std::vector<git::Setting> settings = git::remoteSettings(mirror.source());
    settings.insert(settings.end(), {{"merge.default", "text"},
                                     {"merge.renames", "true"},
                                     {"merge.renameLimit", QString::number(mostRenames)},
                                     {"merge.directoryRenames", "conflict"},
                                     {"merge.renormalize", "false"},
                                     {"core.attributesFile", QProcess::nullDevice()}});
    const Captured result =
        git::runGit({.need = tr("A merge"),
                     .directory = mirror.folder(),
                     .arguments = {"merge-tree", "--write-tree", "--name-only", "-z", into, head},
                     .settings = settings},
                    mirror.stop());
    // The tree, the conflicting paths, an empty field, and then messages.
    const QStringList fields = QString::fromUtf8(result.output).split(QChar::Null);
    constexpr int wrongUsage = 129;
    if (result.end.succeeded()) {
        return Outcome{.tree = fields.first()};
    }
    if (result.end.code == wrongUsage) {
        return std::nullopt;
    }
    if (result.end.code != 1 || fields.size() < 2) {
        throw Error::blocked({.code = "git-failed",
                              .summary = tr("git could not work out the merge."),
                              .evidence = result.evidence(),
                              .remedy = tr("Check the free disk space and, for a partial clone, "
                                           "the network. Then run again.")});
    }
    QStringList paths = fields.mid(1, fields.indexOf(QString()) - 1);
    // A file that is in the way of a folder is listed under a name that ends in its side.
    paths.replaceInStrings("~" + into, "").replaceInStrings("~" + head, "");
    static const QRegularExpression message(R"(^CONFLICT \([^)]*\): )");
    return Outcome{.conflicts = paths.isEmpty() ? fields.filter(message) : paths};
}

Outcome mergeWithLibgit(const Mirror& mirror, const QString& into, const QString& head) {
    const git::Repository repository = git::open(mirror.folder());
    git_merge_options options{};
    git_merge_options_init(&options, GIT_MERGE_OPTIONS_VERSION);
    options.target_limit = mostRenames;
    git::Index index;
    const int result = git_merge_commits(index.out(), repository, git::commitOf(repository, into),
                                         git::commitOf(repository, head), &options);
    if (result < 0 && !git::isWhole(mirror)) {
        throw Error::blocked(
            {.code = "missing-tool",
             .summary = tr("A merge in a shallow or partial clone needs git 2.38 or later."),
             .remedy = tr("Install it, or open a full clone.")});
    }
    git::check(result);
    Outcome outcome;
    for (std::size_t i = 0; i < git_index_entrycount(index); ++i) {
        const git_index_entry* entry = git_index_get_byindex(index, i);
        if (git_index_entry_is_conflict(entry) != 0) {
            outcome.conflicts << QString::fromUtf8(entry->path);
        }
    }
    if (outcome.conflicts.isEmpty()) {
        git_oid tree{};
        git::check(git_index_write_tree_to(&tree, index, repository));
        outcome.tree = git::hex(tree);
    }
    return outcome;
}

/// A bare repository has no .gitattributes, so the mirror is lent that of `into` meanwhile.
Outcome mergeTrees(const Mirror& mirror, const QString& into, const QString& head) {
    // Any other driver is a program of the user's, which a server would not have.
    static const QRegularExpression driver(R"((?<=\s)merge=(?!(?:union|binary)(?:\s|$))\S+)");
    QString rules = QString::fromUtf8(mirror.file(into, ".gitattributes").value_or(""));
    const QString attributes = mirror.folder() + "/info/attributes";
    writeFile(attributes, rules.replace(driver, "merge=text").toUtf8());
    const auto giveBack = qScopeGuard([&attributes] { QFile::remove(attributes); });
    // git first: libgit2 overlooks a file that is added to a folder which the other side renamed.
    const std::optional<Outcome> outcome = mergeWithGit(mirror, into, head);
    return outcome ? *outcome : mergeWithLibgit(mirror, into, head);
}

QString commitMerge(const Mirror& mirror, const QString& tree, const QString& into,
                    const QString& head) {
    const git::Repository repository = git::open(mirror.folder());
    const git_time_t time = std::max(git_commit_time(git::commitOf(repository, into)),
                                     git_commit_time(git::commitOf(repository, head)));
    return git::commitTree(repository, git::idOf(tree), {into, head},
                           QString("Merge %1 into %2\n").arg(head, into), time);
}

Error conflictIn(QStringList files, const Revision& head, const Revision& into) {
    files.sort();
    files.removeDuplicates();
    const QString count = counted(files.size(), "1 file conflicts", "%1 files conflict");
    return Error::blocked(
        {.code = "merge-conflict",
         .summary = tr("%1 cannot be merged into %2: %3.").arg(head.name, into.name, count),
         .evidence = files,
         .remedy = tr("Merge %1 into the branch or rebase it, and resolve the conflicts. Nothing "
                      "was built or tested.")
                       .arg(into.name)});
}

Error nothingInCommon(const Mirror& mirror, const Revision& head, const Revision& into) {
    const bool shallow = git::isShallow(mirror);
    return Error::blocked(
        {.code = "no-merge-base",
         .summary = tr("%1 cannot be merged into %2: they have no commit in common here.")
                        .arg(head.name, into.name),
         .remedy = shallow ? tr("The clone is shallow. Run `git fetch --unshallow` in it, or open "
                                "the repository by its URL.")
                           : tr("Their histories are unrelated. Choose another branch to merge "
                                "into.")});
}

} // namespace

Revision merged(const Mirror& mirror, const Revision& head, const Revision& into) {
    mirror.report({.activity = tr("Merging %1 into %2").arg(head.name, into.name)});
    const QString common = commonAncestor(mirror, head.content(), into.commit);
    if (common.isEmpty()) {
        throw nothingInCommon(mirror, head, into);
    }
    if (common == head.content()) {
        return mergedAs(mirror, head, into, into.commit);
    }
    git::fetchMissingFiles(mirror, into.commit);
    QString commit;
    {
        const Lock lock = git::lockForWriting(mirror);
        const Outcome outcome =
            mergeTrees(mirror, into.commit,
                       head.snapshot.isEmpty() ? head.commit : git::asCommitted(mirror, head));
        if (outcome.tree.isEmpty()) {
            throw conflictIn(outcome.conflicts, head, into);
        }
        commit = commitMerge(mirror, outcome.tree, into.commit, head.content());
    }
    return mergedAs(mirror, head, into, commit);
}

Revision mergedAs(const Mirror& mirror, Revision head, const Revision& into,
                  const QString& commit) {
    const Lock lock = git::lockForWriting(mirror);
    git::setReference(git::open(mirror.folder()), "refs/merges/" + commit, commit);
    head.merge = Merge{.into = into.name, .intoCommit = into.commit, .head = head.commit};
    head.commit = commit;
    head.snapshot = head.snapshot.isEmpty() ? QString() : commit;
    head.time = std::max(head.time, into.time);
    head.fromFork = head.fromFork || into.fromFork;
    return head;
}

QString contentBeforeMerge(const Mirror& mirror, const Revision& revision) {
    if (!revision.merge) {
        return revision.content();
    }
    return revision.snapshot.isEmpty() ? revision.merge->head
                                       : mirror.resolve(revision.snapshot + "^2").commit;
}

} // namespace shakedown

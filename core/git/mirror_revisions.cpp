// Reading the mirror: what there is to test, and what a name means.
#include "git/fetching.h"
#include "git/git_program.h"
#include "git/lookups.h"
#include "git/mirror.h"
#include "git/snapshot.h"
#include "git/tree_listing.h"
#include "model/error.h"
#include "model/text.h"
#include "process/lock.h"

#include <QFile>
#include <QRegularExpression>

namespace shakedown {
namespace {

constexpr int recentCommits = 200;

/// A merge made for testing, here or by GitHub, names its parents by all their digits.
QString shortenedSubject(QString subject) {
    static const QRegularExpression merge(
        "^Merge ([0-9a-f]{7})[0-9a-f]{33} into ([0-9a-f]{7})[0-9a-f]{33}$");
    return subject.replace(merge, R"(Merge \1 into \2)");
}

/// Empty if `name` does not lead to a commit, as a tag of a blob does not.
std::optional<Revision> revisionAt(git_repository* repository, const QString& name) {
    git::Object object;
    git::Object peeled;
    if (git_revparse_single(object.out(), repository, qUtf8Printable(name)) < 0 ||
        git_object_peel(peeled.out(), object, GIT_OBJECT_COMMIT) < 0) {
        return std::nullopt;
    }
    const QString id = git::hex(*git_object_id(peeled));
    const git::Commit commit = git::commitOf(repository, id);
    return Revision{.ref = id,
                    .name = id.left(7),
                    .commit = id,
                    .subject = shortenedSubject(QString::fromUtf8(git_commit_summary(commit))),
                    .time = QDateTime::fromSecsSinceEpoch(git_commit_time(commit))};
}

struct Namespace {
    const char* prefix;
    RevisionKind kind;
};

constexpr std::array namespaces{Namespace{"refs/heads/", RevisionKind::Branch},
                                Namespace{"refs/remotes/", RevisionKind::RemoteBranch},
                                Namespace{"refs/tags/", RevisionKind::Tag},
                                Namespace{fetchedPullRequests, RevisionKind::PullRequest}};

std::optional<Revision> revisionOfReference(git_repository* repository, const QString& fullName) {
    std::optional<Revision> revision = revisionAt(repository, fullName);
    for (const auto& [prefix, kind] : namespaces) {
        if (revision && fullName.startsWith(prefix)) {
            revision->kind = kind;
            revision->name = fullName.mid(QLatin1String(prefix).size());
            // By its short name a pull request is fetched again.
            revision->ref = kind == RevisionKind::PullRequest ? revision->name : fullName;
        }
    }
    return revision;
}

std::optional<Revision> lookUp(git_repository* repository, const QString& ref) {
    git::Reference reference;
    if (git_reference_dwim(reference.out(), repository, qUtf8Printable(ref)) == 0) {
        return revisionOfReference(repository, QString::fromUtf8(git_reference_name(reference)));
    }
    return revisionAt(repository, ref);
}

Error emptyRepository(const ProjectSource& source) {
    return Error::input({.code = "empty-repository",
                         .summary = tr("%1 has no commits yet.").arg(source.name),
                         .remedy = tr("Commit the project's files, or choose a branch that has "
                                      "commits, then try again.")});
}

Revision asWorkingCopy(Revision head) {
    head.name = head.kind == RevisionKind::Branch ? tr("%1 (working copy)").arg(head.name)
                                                  : tr("Working copy");
    head.kind = RevisionKind::WorkingCopy;
    head.ref.clear();
    return head;
}

} // namespace

std::optional<Revision> findRevision(const Mirror& mirror, const QString& ref) {
    const git::Repository repository = git::open(mirror.folder());
    const std::optional<Revision> revision = lookUp(repository, ref);
    return revision ? revision : lookUp(repository, "origin/" + ref); // As `git checkout` guesses.
}

QString commonAncestor(const Mirror& mirror, const QString& one, const QString& other) {
    const git_oid ours = git::idOf(one);
    const git_oid theirs = git::idOf(other);
    if (git_oid id{}; git_merge_base(&id, git::open(mirror.folder()), &ours, &theirs) == 0) {
        return git::hex(id);
    }
    if (!git::isShallow(mirror)) {
        return {};
    }
    return git::runGit({.need = tr("A merge base in a shallow clone"),
                        .directory = mirror.folder(),
                        .arguments = {"merge-base", one, other}},
                       mirror.stop())
        .output.trimmed();
}

bool isAncestor(const Mirror& mirror, const QString& ancestor, const QString& commit) {
    return commonAncestor(mirror, ancestor, commit) == ancestor;
}

bool isOnABranch(const Mirror& mirror, const QString& commit) {
    const git::Repository repository = git::open(mirror.folder());
    QStringList tips;
    for (const char* prefix : {"refs/heads/", "refs/remotes/", "refs/tags/"}) {
        for (const QString& name : git::referencesOf(repository, prefix).keys()) {
            if (name.contains("/pr/")) {
                continue; // A remote's branch of this form is the user's copy of a pull request.
            }
            if (const std::optional<Revision> tip = revisionAt(repository, name)) {
                tips << tip->commit;
            }
        }
    }
    return git::isReachable(repository, commit, tips);
}

QString originOf(const ProjectSource& source) {
    const auto settings = git::remoteSettings(source);
    const auto origin = std::ranges::find(settings, "remote.origin.url", &git::Setting::name);
    return origin == settings.end() ? source.location : origin->value;
}

std::vector<Revision> Mirror::revisions() const {
    const git::Repository repository = git::open(m_folder);
    const std::optional<Revision> head = lookUp(repository, "HEAD");
    std::vector<Revision> list;
    if (head && m_source.hasWorkingCopy) {
        list.push_back(asWorkingCopy(*head));
    }
    for (const Namespace& group : namespaces) {
        std::vector<Revision> members;
        for (const QString& name : git::referencesOf(repository, group.prefix).keys()) {
            if (const auto revision = revisionOfReference(repository, name)) {
                members.push_back(*revision);
            }
        }
        std::ranges::stable_sort(members, std::greater(), &Revision::time);
        std::ranges::stable_partition(
            members, [&head](const Revision& member) { return head && member.ref == head->ref; });
        list.insert(list.end(), members.begin(), members.end());
    }
    // By first parents, one lookup at a time: libgit2's own walk fails in a shallow clone.
    std::optional<Revision> commit = revisionAt(repository, "HEAD");
    for (int count = 0; commit && count < recentCommits; ++count) {
        list.push_back(*commit);
        commit = revisionAt(repository, commit->commit + "^");
    }
    if (list.empty()) {
        throw emptyRepository(m_source);
    }
    return list;
}

Revision Mirror::resolve(const QString& ref) const {
    const git::Repository repository = git::open(m_folder);
    std::optional<Revision> revision =
        ref.isEmpty() ? lookUp(repository, "HEAD") : findRevision(*this, ref);
    if (!revision && !ref.isEmpty()) {
        revision = lookUp(repository, fetchedPullRequests + ref);
    }
    if (!revision && (ref.isEmpty() || git::referencesOf(repository, "refs/").isEmpty())) {
        throw emptyRepository(m_source);
    }
    if (!revision) {
        throw Error::input(
            {.code = "unknown-ref",
             .summary = tr("%1 has no branch, tag or commit “%2”.").arg(m_source.name, ref),
             .remedy = tr("Check the spelling, or fetch if it was pushed recently.")});
    }
    if (!ref.isEmpty() || !m_source.hasWorkingCopy) {
        return *revision;
    }
    report({.activity = tr("Reading uncommitted changes")});
    const Lock lock = git::lockForWriting(*this);
    Revision workingCopy = asWorkingCopy(*revision);
    if (const QString id = git::snapshot(*this, m_source.location); id != workingCopy.commit) {
        workingCopy.snapshot = id;
    }
    return workingCopy;
}

Revision Mirror::mergeBase(const Revision& head, const Revision& base) const {
    const git::Repository repository = git::open(m_folder);
    const QString id = commonAncestor(*this, head.commit, base.commit);
    std::optional<Revision> common = revisionAt(repository, id);
    if (!common) {
        throw Error::blocked(
            {.code = "no-merge-base",
             .summary = tr("%1 and %2 have no commit in common here.").arg(head.name, base.name),
             .remedy = tr("Deepen a shallow clone, or compare with the base's tip instead.")});
    }
    if (id == head.content() || id == base.commit) {
        return base;
    }
    common->name = base.name;
    return *common;
}

bool onlyAddsFiles(const Mirror& mirror, const QString& earlier, const QString& later,
                   const std::function<bool(const QString&)>& allowed) {
    const git::Repository repository = git::open(mirror.folder());
    const git::TreeListing before = git::listTree(repository, earlier);
    const git::TreeListing after = git::listTree(repository, later);
    return std::ranges::all_of(before.keys() + after.keys(), [&](const QString& path) {
        const git::TreeItem was = before.value(path);
        const git::TreeItem is = after.value(path);
        return before.contains(path) ? git_oid_equal(&was.id, &is.id) != 0 : allowed(path);
    });
}

QStringList Mirror::paths(const QString& commit) const {
    return git::listTree(git::open(m_folder), commit).keys();
}

std::optional<QByteArray> Mirror::file(const QString& commit, const QString& path) const {
    const git::Repository repository = git::open(m_folder);
    git::Tree tree = git::treeOf(repository, commit);
    for (QStringList parts = path.split('/'); !parts.isEmpty();) {
        const git_tree_entry* entry = git_tree_entry_byname(tree, parts.takeFirst().toUtf8());
        if (entry == nullptr ||
            (git_tree_entry_type(entry) == GIT_OBJECT_BLOB && !parts.isEmpty())) {
            break;
        }
        const git_oid id = *git_tree_entry_id(entry);
        if (git_tree_entry_type(entry) == GIT_OBJECT_BLOB) {
            git::Blob blob;
            git::check(git_blob_lookup(blob.out(), repository, &id));
            return QByteArray(static_cast<const char*>(git_blob_rawcontent(blob)),
                              static_cast<qsizetype>(git_blob_rawsize(blob)));
        }
        if (git_tree_entry_type(entry) == GIT_OBJECT_COMMIT) {
            tree = git::treeOf(repository, git::hex(id));
        } else {
            git::check(git_tree_lookup(tree.out(), repository, &id));
        }
    }
    return std::nullopt;
}

} // namespace shakedown

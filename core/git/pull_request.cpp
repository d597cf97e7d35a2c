#include "git/pull_request.h"

#include "git/fetching.h"
#include "git/lookups.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/lock.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

QRegularExpressionMatch partsOf(const QString& ref) {
    static const QRegularExpression name(
        R"(\A(?!refs/)(?<name>(?:(?<remote>.+)/)?pr/(?<number>[1-9]\d*)))"
        R"((?:@(?<commit>[0-9a-f]{40}))?\z)");
    return name.match(ref);
}

struct Host {
    QString remote;
    QString url;
};

/// Where to look, in order. In a fork's clone the numbers that people quote are upstream's.
std::vector<Host> hostsOf(const ProjectSource& source, const QString& wanted,
                          const QString& number) {
    std::vector<Host> hosts;
    for (const auto& [remote, url] : git::remotesOf(source)) {
        if ((wanted.isEmpty() || remote == wanted) &&
            std::ranges::count(hosts, remote, &Host::remote) == 0) {
            hosts.push_back({remote, url});
        }
    }
    const auto isUnusual = [](const Host& host) {
        return host.remote != "upstream" && host.remote != "origin";
    };
    if (!std::ranges::all_of(hosts, isUnusual)) {
        std::erase_if(hosts, isUnusual);
    }
    std::ranges::stable_partition(hosts, [](const Host& one) { return one.remote == "upstream"; });
    if (!source.remote && wanted.isEmpty()) {
        const git::Repository folder = git::open(source.location);
        if (!git::referencesOf(folder, "refs/pull/" + number + "/").isEmpty() ||
            !git::referencesOf(folder, "refs/merge-requests/" + number + "/").isEmpty()) {
            hosts.push_back({{}, source.location});
        }
    }
    return hosts;
}

/// The host's references by their names without `refs/`.
QMap<QString, QString> fetchFrom(const Mirror& mirror, const Host& host, const QString& number) {
    const QString prefix = "refs/hosts/" + digestOf(host.url.toUtf8()) + "/";
    // Patterns, because a plain name that is not there would fail the whole fetch.
    QStringList refspecs{"+HEAD*:" + prefix + "HEAD*"};
    for (const QString& folder :
         QStringList{"heads", "pull/" + number, "merge-requests/" + number}) {
        refspecs << "+refs/" + folder + "/*:" + prefix + folder + "/*";
    }
    const Lock lock = git::lockForWriting(mirror);
    git::fetchInto(mirror, host.url, refspecs);
    const git::Repository repository = git::open(mirror.folder());
    QMap<QString, QString> references;
    for (const auto& [name, id] : git::referencesOf(repository, prefix).toStdMap()) {
        references.insert(name.mid(prefix.size()), id);
    }
    return references;
}

/// Lets the pull request and its host's branches be chosen by name.
void keepNames(const Mirror& mirror, const PullRequest& request) {
    const Lock lock = git::lockForWriting(mirror);
    const git::Repository repository = git::open(mirror.folder());
    git::setReference(repository, fetchedPullRequests + request.head.name, request.head.commit);
    if (request.remote.isEmpty()) {
        return;
    }
    const QString prefix = "refs/remotes/" + request.remote + "/";
    const QMap<QString, QString> known = git::referencesOf(repository, prefix);
    for (const auto& [name, commit] : request.branches.asKeyValueRange()) {
        if (known.value(prefix + name) != commit) {
            git::trySetReference(repository, prefix + name, commit);
        }
    }
}

/// `folder` is the pull request's among `references`, such as `pull/123`.
PullRequest readPullRequest(const Mirror& mirror, const Host& host,
                            const QMap<QString, QString>& references, const QString& folder) {
    PullRequest request{.head = mirror.resolve(references[folder + "/head"]),
                        .remote = host.remote};
    for (const auto& [name, id] : references.asKeyValueRange()) {
        if (name.startsWith("heads/")) {
            request.branches.insert(name.section('/', 1), id);
        }
    }
    // The HEAD of the user's own checkout is wherever they happen to work.
    const bool isCheckout = host.remote.isEmpty() && mirror.source().hasWorkingCopy;
    request.defaultBranch = git::defaultBranchAmong(
        request.branches, {}, isCheckout ? QString() : references.value("HEAD"));
    request.head.fromFork = !git::isReachable(git::open(mirror.folder()), request.head.commit,
                                              request.branches.values());
    if (const QString trial = references.value(folder + "/merge"); !trial.isEmpty()) {
        request.trial = trial;
        request.trialInto = findRevision(mirror, trial + "^1").value_or(Revision()).commit;
        request.trialHead = findRevision(mirror, trial + "^2").value_or(Revision()).commit;
    }
    return request;
}

/// Many people fetch pull requests as `origin/pr/123`, and such a copy goes stale.
bool isCopyOfPullRequest(const Mirror& mirror, const Revision& known, const QString& number) {
    if (known.kind != RevisionKind::RemoteBranch) {
        return false;
    }
    const QString remote = known.name.section('/', 0, -3);
    return std::ranges::any_of(hostsOf(mirror.source(), remote, number), [&](const Host& host) {
        const QMap<QString, QString> references = fetchFrom(mirror, host, number);
        return !references.contains("heads/pr/" + number) &&
               (references.contains("pull/" + number + "/head") ||
                references.contains("merge-requests/" + number + "/head"));
    });
}

Error noSuchRemote(const QString& name, const QString& remote) {
    return Error::input(
        {.code = "no-remote",
         .summary = remote.isEmpty()
                        ? tr("This repository has no remote to fetch %1 from.").arg(name)
                        : tr("There is no branch “%1”, and no remote “%2”.").arg(name, remote),
         .remedy = tr("Add the remote with `git remote add`, or open the repository by its URL.")});
}

Error noSuchPullRequest(const Mirror& mirror, const QString& number,
                        const std::vector<Host>& hosts) {
    QStringList evidence;
    for (const Host& host : hosts) {
        evidence << tr("Looked at %1").arg(withoutCredentials(host.url));
    }
    return Error::input(
        {.code = "unknown-ref",
         .summary = tr("%1 has no pull request %2.").arg(mirror.source().name, number),
         .evidence = evidence,
         .remedy = tr("Check the number. If this is a clone of a fork, add the original "
                      "repository as the remote “upstream”.")});
}

/// Whether `commit` was once the tip of the branch that is now at `tip`, or of one it left.
bool followsFrom(git_repository* repository, const QString& commit, const QString& tip) {
    constexpr git_time_t clockSlack = 7L * 24 * 3600;
    const git_time_t oldest = git_commit_time(git::commitOf(repository, commit)) - clockSlack;
    const git_oid wanted = git::idOf(commit);
    git::Commit current = git::commitOf(repository, tip);
    while (git_oid_equal(git_commit_id(current), &wanted) == 0) {
        git::Commit parent;
        if (git_commit_time(current) < oldest || git_commit_parent(parent.out(), current, 0) < 0) {
            return false;
        }
        current = std::move(parent);
    }
    return true;
}

} // namespace

bool readsAsPullRequest(const QString& ref) {
    return partsOf(ref).hasMatch();
}

QString unpinned(const QString& ref) {
    return readsAsPullRequest(ref) ? partsOf(ref).captured("name") : ref;
}

std::optional<PullRequest> fetchPullRequest(const Mirror& mirror, const QString& ref) {
    const QRegularExpressionMatch parts = partsOf(ref);
    if (!parts.hasMatch()) {
        return std::nullopt;
    }
    const QString name = parts.captured("name");
    const QString number = parts.captured("number");
    if (const std::optional<Revision> known = findRevision(mirror, ref);
        known && !isCopyOfPullRequest(mirror, *known, number)) {
        return std::nullopt;
    }
    const std::vector<Host> hosts = hostsOf(mirror.source(), parts.captured("remote"), number);
    if (hosts.empty()) {
        throw noSuchRemote(name, parts.captured("remote"));
    }
    mirror.report({.activity = tr("Fetching %1").arg(name)});
    // A host that cannot be reached ends the search: the next one's number means something else.
    for (const Host& host : hosts) {
        const QMap<QString, QString> references = fetchFrom(mirror, host, number);
        for (const QString& folder : QStringList{"pull/" + number, "merge-requests/" + number}) {
            if (!references.contains(folder + "/head")) {
                continue;
            }
            PullRequest request = readPullRequest(mirror, host, references, folder);
            request.head.kind = RevisionKind::PullRequest;
            request.head.ref = request.head.name = name;
            if (const QString pin = parts.captured("commit");
                !pin.isEmpty() && pin != request.head.commit) {
                throw Error::blocked(
                    {.code = "pull-request-moved",
                     .summary = tr("%1 has moved from %2 to %3.")
                                    .arg(name, pin.left(7), request.head.shortCommit()),
                     .remedy = tr("Look at what was pushed, then run it again.")});
            }
            keepNames(mirror, request);
            return request;
        }
    }
    throw noSuchPullRequest(mirror, number, hosts);
}

Revision hostBranch(const Mirror& mirror, const PullRequest& request, const QString& name) {
    Revision branch = mirror.resolve(request.branches.value(name));
    branch.kind = request.remote.isEmpty() ? RevisionKind::Branch : RevisionKind::RemoteBranch;
    branch.name = request.remote.isEmpty() ? name : request.remote + "/" + name;
    return branch;
}

QStringList likelyTargets(const Mirror& mirror, const PullRequest& request) {
    if (request.trialInto.isEmpty() || request.branches.isEmpty()) {
        return {};
    }
    const git::Repository repository = git::open(mirror.folder());
    if (followsFrom(repository, request.trialInto, request.branches[request.defaultBranch])) {
        return {request.defaultBranch};
    }
    if (const QString exact = request.branches.key(request.trialInto); !exact.isEmpty()) {
        return {exact};
    }
    QMap<QString, QString> byTip;
    for (const auto& [name, tip] : request.branches.asKeyValueRange()) {
        throwIfCancelled(mirror.stop());
        // The pull request's own branch, and those stacked on it, follow from the target too.
        if (followsFrom(repository, request.trialInto, tip) &&
            !followsFrom(repository, request.head.commit, tip)) {
            byTip.insert(tip, name);
        }
    }
    QStringList names = byTip.values();
    names.sort();
    return names;
}

} // namespace shakedown

// Filling the mirror. Reading it is in mirror_revisions.cpp.
#include "git/mirror.h"

#include "git/copying.h"
#include "git/fetching.h"
#include "git/stale_locks.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/lock.h"

#include <QFile>

namespace shakedown {
namespace {

/// Holds the mirror for writing, and creates it if need be.
class Writing {
public:
    explicit Writing(const Mirror& mirror) : m_lock(git::lockForWriting(mirror)) {
        // With our lock held, any lock of git's own was left by a process that was killed.
        git::removeStaleLocks(mirror.folder());
        git::create(mirror.folder(), true);
    }

private:
    Lock m_lock;
};

QString clonedMarker(const Mirror& mirror) {
    return mirror.folder() + "/cloned";
}

QString branchesOf(const QString& remote) {
    return "+refs/heads/*:refs/remotes/" + remote + "/*";
}

/// Points HEAD at the branch that the remote's HEAD is at, or else at a likely one.
void chooseDefaultBranch(git_repository* mirror) {
    const QString prefix = "refs/remotes/origin/";
    const QString branch = git::defaultBranchAmong(
        git::referencesOf(mirror, prefix), prefix,
        git::referencesOf(mirror, "refs/default/").value("refs/default/HEAD"));
    if (!branch.isEmpty()) {
        git::pointHeadAt(mirror, qUtf8Printable(branch));
    }
}

} // namespace

Mirror::Mirror(ProjectSource source, QString folder, std::stop_token stop, ProgressSink progress)
    : m_source(std::move(source)), m_folder(std::move(folder)), m_stop(std::move(stop)),
      m_progress(std::move(progress)) {}

void Mirror::report(const Progress& progress) const {
    if (m_progress) {
        m_progress(progress);
    }
}

void Mirror::copyCheckout() const {
    report({.activity = tr("Reading the repository")});
    const git::Repository checkout = git::open(m_source.location);
    git::copyObjects(checkout, m_folder, m_stop);
    git::copyReferences(checkout, git::open(m_folder));
}

void Mirror::fetchUrl() const {
    git::fetchInto(*this, m_source.location,
                   {branchesOf("origin"), "+refs/tags/*:refs/tags/*", "+HEAD*:refs/default/HEAD*"});
    chooseDefaultBranch(git::open(m_folder));
    writeFile(clonedMarker(*this), {});
}

void Mirror::update() const {
    const Writing writing(*this);
    if (!m_source.remote) {
        copyCheckout();
    } else if (!QFile::exists(clonedMarker(*this))) {
        fetchUrl();
    }
}

void Mirror::fetch() const {
    const Writing writing(*this);
    if (m_source.remote) {
        fetchUrl();
        return;
    }
    copyCheckout();
    const std::vector<git::NamedRemote> remotes = git::remotesOf(m_source);
    if (remotes.empty()) {
        throw Error::input(
            {.code = "no-remote", .summary = tr("This repository has no remote to fetch from.")});
    }
    std::optional<Error> firstFailure;
    for (const auto& [remote, url] : remotes) {
        // Tags land beside the user's own, which a fetch must neither move nor prune.
        try {
            git::fetchInto(*this, url,
                           {branchesOf(remote), "+refs/tags/*:refs/fetched/" + remote + "/tags/*"});
        } catch (const Error& error) {
            firstFailure = firstFailure.value_or(error); // One dead remote spares the others.
        }
    }
    const git::Repository repository = git::open(m_folder);
    const auto tags = git::referencesOf(repository, "refs/tags/");
    for (const auto& [name, id] : git::referencesOf(repository, "refs/fetched/").toStdMap()) {
        if (const QString tag = "refs/tags/" + name.section("/tags/", 1); !tags.contains(tag)) {
            git::setReference(repository, tag, id);
        }
    }
    if (firstFailure) {
        throw Error(*firstFailure);
    }
}

} // namespace shakedown

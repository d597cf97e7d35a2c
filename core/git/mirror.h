// Shakedown's own bare copy of a project and its submodules. Fetches and snapshots go here, so that
// the user's repository is only ever read.
#pragma once

#include "git/project_source.h"
#include "model/revision.h"
#include "model/stage.h"

#include <stop_token>
#include <vector>

namespace shakedown {

class Mirror {
public:
    Mirror(ProjectSource source, QString folder, std::stop_token stop = {},
           ProgressSink progress = {});

    /// Catches up with a folder's repository. A URL is cloned the first time only.
    void update() const;

    /// As update(), and also fetches from the project's remotes.
    void fetch() const;

    /// The working copy, branches, tags and recent commits, each kind newest first.
    [[nodiscard]] std::vector<Revision> revisions() const;

    /// What `ref` names. Empty is the working copy as it is now, or a URL's default branch.
    [[nodiscard]] Revision resolve(const QString& ref) const;

    /// Where `head` left `base`; `base` itself if `head` has no commits of its own.
    [[nodiscard]] Revision mergeBase(const Revision& head, const Revision& base) const;

    /// A file's content at a commit, looking into submodules. Empty if there is no such file.
    [[nodiscard]] std::optional<QByteArray> file(const QString& commit, const QString& path) const;

    /// The paths of a commit's files, without those in submodules.
    [[nodiscard]] QStringList paths(const QString& commit) const;

    [[nodiscard]] const ProjectSource& source() const { return m_source; }
    [[nodiscard]] const QString& folder() const { return m_folder; }
    [[nodiscard]] const std::stop_token& stop() const { return m_stop; }
    void report(const Progress& progress) const;

private:
    void copyCheckout() const;
    void fetchUrl() const;

    ProjectSource m_source;
    QString m_folder;
    std::stop_token m_stop;
    ProgressSink m_progress;
};

} // namespace shakedown

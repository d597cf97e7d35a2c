#include "jobs/ci/other_repositories.h"

#include "git/lookups.h"
#include "jobs/project.h"
#include "model/text.h"
#include "process/files.h"

#include <QRegularExpression>

namespace shakedown {

CommitInMirror OtherRepositories::find(const RepositoryRef& wanted) {
    const QString key = wanted.repository + "@" + wanted.ref;
    if (const auto refused = m_refused.find(key); refused != m_refused.end()) {
        throw Error(refused->second);
    }
    if (!m_found.contains(key)) {
        try {
            m_found.emplace(key, fetch(wanted));
        } catch (const Error& error) {
            m_refused.emplace(key, error);
            throw;
        }
    }
    return m_found.at(key);
}

CommitInMirror OtherRepositories::fetch(const RepositoryRef& wanted) const {
    // Both end up in a path.
    static const QRegularExpression form(R"(\A\w[\w.-]*/(?!\.\.?\z)[\w.-]+\z)");
    if (!wanted.repository.contains(form) || wanted.ref.contains("..")) {
        throw Error::input({.code = "bad-ci-definition",
                            .summary = tr("“%1@%2” does not name a repository and a ref.")
                                           .arg(wanted.repository, wanted.ref)});
    }
    const QString server = qEnvironmentVariable("GITHUB_SERVER_URL", "https://github.com");
    const Mirror mirror = Project(server + "/" + wanted.repository).mirror(m_stop, m_progress);
    mirror.report({.activity = tr("Fetching %1").arg(wanted.repository)});
    const QString marker = mirror.folder() + "/fetched-for-ci";
    const QFileInfo last(marker);
    const std::optional<Revision> known =
        last.exists() ? findRevision(mirror, wanted.ref.isEmpty() ? "HEAD" : wanted.ref)
                      : std::nullopt;
    // A branch or tag moves, but a plan and the run that follows it should see the same one.
    constexpr qint64 freshSeconds = 3600;
    if (!known || (known->commit != wanted.ref &&
                   last.lastModified().secsTo(QDateTime::currentDateTime()) > freshSeconds)) {
        if (mirror.source().remote) {
            mirror.fetch();
        } else {
            mirror.update();
        }
        writeFile(marker, {});
    }
    return {mirror, mirror.resolve(wanted.ref).content()};
}

} // namespace shakedown

#include "git/fresh_clone.h"

#include "git/libgit.h"
#include "git/lookups.h"
#include "process/files.h"

namespace shakedown {

void passOffAsClone(const Mirror& mirror, const QString& folder, const QString& commit,
                    const QString& branch, bool shallow) {
    const git::Repository repository = git::open(folder);
    git::Config config;
    git::check(git_repository_config(config.out(), repository));
    const QMap<QString, QString> settings{
        {"remote.origin.url", withoutCredentials(originOf(mirror.source()))},
        {"remote.origin.pushurl", folder + "/.git/no-push"},
        {"remote.origin.fetch", "+refs/heads/*:refs/remotes/origin/*"}};
    for (const auto& [name, value] : settings.asKeyValueRange()) {
        git::check(git_config_set_string(config, qUtf8Printable(name), qUtf8Printable(value)));
    }
    const QString origin = "refs/remotes/origin/";
    if (shallow) {
        writeFile(folder + "/.git/shallow", commit.toUtf8() + '\n');
    } else {
        const git::Repository project = git::open(mirror.folder());
        for (const QString& prefix : QStringList{"refs/heads/", origin}) {
            for (const auto& [name, id] : git::referencesOf(project, prefix).toStdMap()) {
                git::trySetReference(repository, origin + name.mid(prefix.size()), id);
            }
        }
    }
    // A name from a log may be none that a branch can have.
    const QString own = "refs/heads/" + branch;
    if (!branch.isEmpty() && git::trySetReference(repository, own, commit)) {
        git::trySetReference(repository, origin + branch, commit);
        git::check(git_repository_set_head(repository, qUtf8Printable(own)));
    }
}

} // namespace shakedown

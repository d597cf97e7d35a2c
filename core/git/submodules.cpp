#include "git/submodules.h"

#include "git/fetching.h"
#include "git/git_program.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/lock.h"

#include <QFile>
#include <QRegularExpression>

namespace shakedown::git {
namespace {

/// git resolves `../lib.git` against the parent's URL as if that were a folder.
QString resolved(QString url, QString parent) {
    static const QRegularExpression lastPart("[^/:]+/*$");
    if (!url.startsWith("./") && !url.startsWith("../")) {
        return url;
    }
    if (!parent.endsWith('/')) {
        parent += '/';
    }
    while (url.startsWith("./") || url.startsWith("../")) {
        if (url.startsWith("../")) {
            parent.remove(lastPart);
        }
        url = url.section('/', 1);
    }
    return parent + url;
}

QString valueOf(const std::vector<Setting>& settings, const QString& name) {
    const auto found = std::ranges::find(settings, name, &Setting::name);
    return found == settings.end() ? QString() : found->value;
}

} // namespace

Submodule submoduleAt(const Mirror& mirror, const QString& folder, const QString& path,
                      const QString& parentUrl) {
    const auto settings = settingsIn(folder + "/.gitmodules", "^submodule\\.");
    for (const auto& [name, value] : settings) {
        if (name.endsWith(".path") && value == path) {
            const QString section = name.chopped(4);
            const QString usersOwn = valueOf(remoteSettings(mirror.source()), section + "url");
            const QString declared = resolved(valueOf(settings, section + "url"), parentUrl);
            return {usersOwn.isEmpty() ? declared : usersOwn,
                    valueOf(settings, section + "update") != "none"};
        }
    }
    return {};
}

bool hasCommit(const Mirror& mirror, const QString& commit) {
    const Repository repository = open(mirror.folder());
    const git_oid id = idOf(commit);
    Commit found;
    return git_commit_lookup(found.out(), repository, &id) == 0;
}

void fetchSubmodule(const Mirror& mirror, const QString& path, const QString& url,
                    const QString& commit) {
    const Lock lock = lockForWriting(mirror);
    mirror.report({.activity = tr("Fetching the submodule %1").arg(path)});
    const QString prefix = "refs/modules/" + digestOf(url.toUtf8());
    QStringList evidence{tr("Wanted %1 from %2").arg(commit, withoutCredentials(url))};
    try {
        fetchInto(mirror, url,
                  {"+refs/heads/*:" + prefix + "/heads/*", "+refs/tags/*:" + prefix + "/tags/*"});
        if (!hasCommit(mirror, commit)) {
            requireGit({.need = tr("A submodule commit that is on no branch"),
                        .directory = mirror.folder(),
                        .arguments = {"fetch", "--no-tags", "--", url, commit},
                        .settings = remoteSettings(mirror.source())},
                       mirror.stop());
        }
    } catch (const Error& error) {
        evidence << error.diagnosis().summary << error.diagnosis().evidence;
    }
    if (!hasCommit(mirror, commit)) {
        throw Error::blocked({.code = "missing-submodule",
                              .summary = tr("The submodule %1 could not be fetched.").arg(path),
                              .evidence = evidence,
                              .remedy = tr("Check its URL and that its commit was pushed, or run "
                                           "`git submodule update --init` in your checkout.")});
    }
}

} // namespace shakedown::git

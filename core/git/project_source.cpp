#include "git/project_source.h"

#include "git/libgit.h"
#include "model/error.h"
#include "model/text.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>

namespace shakedown {
namespace {

bool looksLikeUrl(const QString& text) {
    // A scheme, or scp's user@host:path.
    static const QRegularExpression url(R"(^(?:(?:https?|ssh|git|file)://.|\w[\w.-]*@[\w.-]+:))");
    return url.match(text).hasMatch();
}

[[noreturn]] void throwUnopenable(const QString& folder, int result) {
    const QString why = git::lastError();
    if (result == GIT_EOWNER || why.contains("not owned")) {
        throw Error::input(
            {.code = "repository-not-owned",
             .summary = tr("The repository at %1 belongs to another user.").arg(folder),
             .remedy = tr("If you trust it, run `git config --global --add safe.directory` with "
                          "its exact path, or open a clone of your own.")});
    }
    if (result == GIT_ENOTFOUND) {
        throw Error::input({.code = "not-a-repository",
                            .summary = tr("%1 is not a git repository.").arg(folder),
                            .remedy = tr("Choose the folder of a git checkout, or give its URL.")});
    }
    throw Error::input({.code = "unsupported-repository",
                        .summary = tr("The repository at %1 cannot be read.").arg(folder),
                        .evidence = {why},
                        .remedy = tr("SHA-256 and reftable repositories are not supported. "
                                     "Otherwise, check it with `git fsck`.")});
}

} // namespace

QString projectName(const QString& location) {
    static const QRegularExpression lastPart(R"(([^/:]+?)(?:/?\.git)?/*$)");
    return lastPart.match(location).captured(1);
}

ProjectSource locateProject(const QString& folderOrUrl) {
    static const QRegularExpression quotes(R"(^"|"$)"); // From Explorer's “Copy as path”.
    const QString text =
        QFileInfo::exists(folderOrUrl) ? folderOrUrl : folderOrUrl.trimmed().remove(quotes);
    if (!QFileInfo::exists(text) && looksLikeUrl(text)) {
        if (!QUrl(text).password().isEmpty()) {
            throw Error::input({.code = "password-in-url",
                                .summary = tr("The URL holds a password, which would be stored."),
                                .remedy = tr("Remove it, and let git's credential helper or an ssh "
                                             "key sign in.")});
        }
        return {.location = text, .name = projectName(text), .remote = true};
    }
    if (!QFileInfo(text).isDir()) {
        throw Error::input(
            {.code = "not-a-repository",
             .summary = text.isEmpty()
                            ? tr("No repository was given.")
                            : tr("There is no folder “%1”.").arg(withoutCredentials(text)),
             .remedy = tr("Choose the folder of a git checkout, or give a URL that starts with "
                          "https://, ssh:// or git@.")});
    }
    git::initialize();
    git::Repository repository;
    const QString folder = QFileInfo(text).absoluteFilePath();
    if (const int result =
            git_repository_open_ext(repository.out(), qUtf8Printable(folder), 0, nullptr);
        result < 0) {
        throwUnopenable(folder, result);
    }
    const char* workingCopy = git_repository_workdir(repository);
    const QString top =
        QDir(QString::fromUtf8(workingCopy != nullptr ? workingCopy
                                                      : git_repository_path(repository)))
            .canonicalPath();
    return {.location = top, .name = projectName(top), .hasWorkingCopy = workingCopy != nullptr};
}

} // namespace shakedown

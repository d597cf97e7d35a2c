#include "git/workspace.h"

#include "git/fetching.h"
#include "git/git_program.h"
#include "git/lookups.h"
#include "git/stale_locks.h"
#include "git/submodules.h"
#include "git/tree_listing.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>
#include <QRegularExpression>
#include <QUrl>
#include <QUuid>

namespace shakedown {
namespace {

constexpr const char* checkoutMarker = "/.git/checked-out";

/// The content of every .gitattributes. A change there alters files whose blobs stay the same.
QByteArray attributesIn(const Mirror& mirror, const QString& commit,
                        const git::TreeListing& listing) {
    QByteArray all;
    for (const auto& [path, item] : listing.asKeyValueRange()) {
        if (path.section('/', -1) == ".gitattributes") {
            all += "# " + path.toUtf8() + '\n' + mirror.file(commit, path).value_or("") + '\n';
        }
    }
    return all;
}

bool hasLine(const QByteArray& attributes, const QString& word) {
    return QRegularExpression(R"(^[^#\n]*\s)" + word, QRegularExpression::MultilineOption)
        .match(QString::fromUtf8(attributes))
        .hasMatch();
}

git::Repository prepareRepository(const Mirror& mirror, const QString& folder,
                                  const std::vector<git::Setting>& lineEnds) {
    git::removeStaleLocks(folder + "/.git");
    if (!QFile::exists(folder + "/.git/HEAD")) {
        git::create(folder, false);
    }
    writeFile(folder + "/.git/objects/info/alternates", (mirror.folder() + "/objects\n").toUtf8());
    removePath(folder + "/.git/shallow");
    QFile::copy(mirror.folder() + "/shallow", folder + "/.git/shallow");
    git::Repository repository = git::open(folder);
    // Not in git's environment, where it would also apply to a remote on this machine.
    git::Config config;
    git::check(git_repository_config(config.out(), repository));
    git::check(
        git_config_set_string(config, "lfs.storage", qUtf8Printable(mirror.folder() + "/lfs")));
    git::check(git_config_set_bool(config, "core.longpaths", 1));
    for (const auto& [name, value] : lineEnds) {
        git::check(git_config_set_string(config, qUtf8Printable(name), qUtf8Printable(value)));
    }
    return repository;
}

/// For `git describe`, which many builds run.
bool copyTags(const Mirror& mirror, git_repository* workspace) {
    const auto wanted = git::referencesOf(git::open(mirror.folder()), "refs/tags/");
    const auto present = git::referencesOf(workspace, "refs/tags/");
    for (const QString& name : present.keys()) {
        if (!wanted.contains(name)) {
            git::check(git_reference_remove(workspace, qUtf8Printable(name)));
        }
    }
    for (const auto& [name, id] : wanted.asKeyValueRange()) {
        if (present.value(name) != id) {
            git::setReference(workspace, name, id);
        }
    }
    return wanted != present;
}

bool writeWithLibgit(const Mirror& mirror, git_repository* workspace, const QString& commit) {
    struct Watch {
        const Mirror& mirror;
        bool wrote = false;
    } watch{mirror};
    git_checkout_options options{};
    git_checkout_options_init(&options, GIT_CHECKOUT_OPTIONS_VERSION);
    options.checkout_strategy = GIT_CHECKOUT_FORCE;
    options.progress_payload = &watch;
    options.progress_cb = [](const char* path, size_t done, size_t total, void* payload) {
        auto& seen = *static_cast<Watch*>(payload);
        seen.wrote = seen.wrote || path != nullptr;
        if (done % 256 == 0) {
            seen.mirror.report({qint64(done), qint64(total), tr("Writing files")});
        }
    };
    const git_oid id = git::idOf(commit);
    git::Object target;
    git::check(git_object_lookup(target.out(), workspace, &id, GIT_OBJECT_COMMIT));
    git::check(git_checkout_tree(workspace, target, &options));
    git::check(git_repository_set_head_detached(workspace, &id));
    return watch.wrote;
}

/// libgit2 skips filters and encodings without a word, which would leave LFS files as pointers.
void writeWithGit(const Mirror& mirror, const QString& folder, const QString& commit,
                  const QString& url, bool lfs) {
    std::vector<git::Setting> settings = git::remoteSettings(mirror.source());
    std::erase_if(settings, [](const git::Setting& s) {
        return s.name.startsWith("remote.") || s.name == "lfs.storage";
    });
    if (lfs) {
        if (git::findTool("git-lfs").isEmpty()) {
            throw Error::blocked({.code = "missing-tool",
                                  .summary = tr("This project keeps files in Git LFS, which needs "
                                                "the git and git-lfs programs."),
                                  .remedy = tr("Install git and git-lfs, then run again.")});
        }
        const QString origin =
            QDir::isAbsolutePath(url) ? QUrl::fromLocalFile(url).toString() : url;
        settings.insert(settings.end(), {{"remote.origin.url", origin},

                                         {"filter.lfs.process", "git-lfs filter-process"},
                                         {"filter.lfs.required", "true"}});
    }
    git::requireGit(
        {.need = lfs ? tr("Git LFS") : tr("A filter or an encoding in .gitattributes"),
         .directory = folder,
         .arguments = {"checkout", "--force", "--no-recurse-submodules", "--detach", commit},
         .settings = settings},
        mirror.stop());
}

/// libgit2 loses a path that turns from a folder into a file, or back, in a forced checkout.
bool anyPathChangesKind(const Mirror& mirror, const QString& before, const git::TreeListing& next) {
    const git::TreeListing last = git::listTree(git::open(mirror.folder()), before);
    return std::any_of(next.keyBegin(), next.keyEnd(), [&](const QString& path) {
        return last.value(path, next[path]).type != next[path].type;
    });
}

struct Tally {
    bool changed = false;
    QMap<QString, QString> files;
};

struct Part {
    QString commit;
    QString folder;
    QString url;
    QString prefix; ///< Its path in the top repository, with a final slash; empty for that one.
    Submodules submodules = Submodules::Included;
};

void checkOutPart(const Mirror& mirror, const Part& part, Tally& result);

void checkOutSubmodule(const Mirror& mirror, const Part& parent, const QString& path,
                       const QString& commit, Tally& result) {
    const git::Submodule submodule = git::submoduleAt(mirror, parent.folder, path, parent.url);
    const QString folder = parent.folder + "/" + path;
    const bool present = git::hasCommit(mirror, commit);
    if (!submodule.wanted || (!present && submodule.url.isEmpty())) {
        removePath(folder); // A recursive clone leaves these empty, too.
        makeFolder(folder);
        return;
    }
    if (!present) {
        git::fetchSubmodule(mirror, parent.prefix + path, submodule.url, commit);
    }
    checkOutPart(mirror, {commit, folder, submodule.url, parent.prefix + path + "/"}, result);
}

void checkOutPart(const Mirror& mirror, const Part& part, Tally& result) {
    throwIfCancelled(mirror.stop());
    git::fetchMissingFiles(mirror, part.commit);
    const git::TreeListing listing = git::listTree(git::open(mirror.folder()), part.commit);
    const auto lineEnds =
        part.prefix.isEmpty() ? git::lineEndSettings(mirror.source()) : std::vector<git::Setting>();
    QByteArray attributes = attributesIn(mirror, part.commit, listing);
    for (const auto& [name, value] : lineEnds) {
        attributes += QString("# %1=%2\n").arg(name, value).toUtf8();
    }

    // The marker is absent while files are being written, so a killed checkout starts afresh.
    const QString marker = part.folder + checkoutMarker;
    const QByteArray last = readFileOrEmpty(marker);
    const QString before = last.left(part.commit.size());
    if (last.isEmpty() || last.mid(before.size()) != attributes ||
        !git::hasCommit(mirror, before) || anyPathChangesKind(mirror, before, listing)) {
        removePath(part.folder);
    }
    removePath(marker);
    const git::Repository workspace = prepareRepository(mirror, part.folder, lineEnds);
    result.changed |= before != part.commit;
    result.changed |= part.prefix.isEmpty() && copyTags(mirror, workspace);
    result.changed |= git::removeStrays(part.folder, listing);
    if (hasLine(attributes, "(filter|working-tree-encoding)=")) {
        writeWithGit(mirror, part.folder, part.commit, part.url, hasLine(attributes, "filter=lfs"));
        result.changed = true;
    } else {
        result.changed |= writeWithLibgit(mirror, workspace, part.commit);
    }
    writeFile(marker, part.commit.toUtf8() + attributes);

    for (const auto& [path, item] : listing.asKeyValueRange()) {
        if (item.type == GIT_OBJECT_BLOB) {
            result.files.insert(part.prefix + path,
                                git::hex(item.id) + (item.executable ? " x" : ""));
        } else if (item.type == GIT_OBJECT_COMMIT && part.submodules == Submodules::Included) {
            checkOutSubmodule(mirror, part, path, git::hex(item.id), result);
        }
    }
}

} // namespace

QString checkedOutCommit(const QString& folder) {
    return readFileOrEmpty(folder + checkoutMarker).split('#').first();
}

QStringList filesWithLooseLineEnds(const Checkout& checkout) {
    const git::Repository repository = git::open(checkout.folder);
    const auto attribute = [&repository](const QString& path, const char* name) {
        const char* value = nullptr;
        git::check(
            git_attr_get(&value, repository, GIT_ATTR_CHECK_NO_SYSTEM, qUtf8Printable(path), name));
        return git_attr_value(value);
    };
    QStringList paths = checkout.files.keys();
    paths.removeIf([&attribute](const QString& path) {
        return attribute(path, "eol") == GIT_ATTR_VALUE_STRING ||
               attribute(path, "text") == GIT_ATTR_VALUE_FALSE;
    });
    return paths;
}

void forgetCheckout(const QString& folder) {
    removePath(folder + checkoutMarker);
}

Checkout checkOut(const Mirror& mirror, const QString& commit, const QString& folder,
                  Submodules submodules) {
    const QString record = folder + "/.git/generation";
    QByteArray generation = readFileOrEmpty(record);
    removePath(record);
    Tally tally;
    checkOutPart(mirror, {commit, folder, originOf(mirror.source()), {}, submodules}, tally);
    if (tally.changed || generation.isEmpty()) {
        generation = QUuid::createUuid().toByteArray();
    }
    writeFile(record, generation);
    return {generation, tally.files, folder};
}

} // namespace shakedown

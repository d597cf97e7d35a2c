#include "git/libgit.h"

#include "git/project_source.h"
#include "model/error.h"
#include "model/text.h"

#include <algorithm>
#include <mutex>

static_assert(LIBGIT2_VER_MAJOR * 100 + LIBGIT2_VER_MINOR >= 105, "libgit2 1.5 or later is needed");

namespace shakedown::git {

void initialize() {
    static std::once_flag once;
    std::call_once(once, [] {
        git_libgit2_init();
        // None of these changes how objects and references are read.
        std::array extensions{"partialclone", "preciousobjects", "worktreeconfig"};
        git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions.data(), extensions.size());
        // A partial clone's trees name blobs that are not here yet.
        git_libgit2_opts(GIT_OPT_ENABLE_STRICT_OBJECT_CREATION, 0);
    });
}

QString lastError() {
    const git_error* error = git_error_last();
    return error != nullptr ? withoutCredentials(QString::fromUtf8(error->message)) : QString();
}

void check(int result) {
    if (result < 0) {
        throw Error::blocked({.code = "git-failed",
                              .summary = tr("A git operation failed."),
                              .evidence = {lastError()},
                              .remedy = tr("Check the free disk space, and the repository with "
                                           "`git fsck`. Then run again.")});
    }
}

Repository open(const QString& path) {
    initialize();
    Repository repository;
    check(git_repository_open_ext(repository.out(), qUtf8Printable(path),
                                  GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr));
    return repository;
}

Repository create(const QString& path, bool bare) {
    initialize();
    Repository repository;
    check(git_repository_init(repository.out(), qUtf8Printable(path), bare ? 1 : 0));
    return repository;
}

QString hex(const git_oid& id) {
    return QString::fromLatin1(git_oid_tostr_s(&id));
}

git_oid idOf(const QString& hex) {
    git_oid id{};
    check(git_oid_fromstr(&id, qUtf8Printable(hex)));
    return id;
}

Commit commitOf(git_repository* repository, const QString& id) {
    const git_oid oid = idOf(id);
    Commit commit;
    check(git_commit_lookup(commit.out(), repository, &oid));
    return commit;
}

Tree treeOf(git_repository* repository, const QString& commit) {
    Tree tree;
    check(git_commit_tree(tree.out(), commitOf(repository, commit)));
    return tree;
}

QString commitTree(git_repository* repository, const git_oid& tree, const QStringList& parents,
                   const QString& message, git_time_t time) {
    Tree files;
    check(git_tree_lookup(files.out(), repository, &tree));
    Signature author;
    check(git_signature_new(author.out(), "Shakedown", "shakedown@localhost", time, 0));
    const auto parent = [&](qsizetype position) {
        return position < parents.size() ? commitOf(repository, parents[position]) : Commit();
    };
    git_oid id{};
    check(git_commit_create_v(
        &id, repository, nullptr, author, author, nullptr, qUtf8Printable(message), files,
        parents.size(), static_cast<git_commit*>(parent(0)), static_cast<git_commit*>(parent(1))));
    return hex(id);
}

QString commitIndex(git_repository* repository, git_index* index, const QString& parent,
                    const QString& message, git_time_t time) {
    git_oid tree{};
    check(git_index_write_tree_to(&tree, index, repository));
    return commitTree(repository, tree, parent.isEmpty() ? QStringList() : QStringList(parent),
                      message, time);
}

QMap<QString, QString> referencesOf(git_repository* repository, const QString& prefix) {
    Handle<git_reference_iterator, git_reference_iterator_free> iterator;
    check(
        git_reference_iterator_glob_new(iterator.out(), repository, qUtf8Printable(prefix + "*")));
    QMap<QString, QString> references;
    for (Reference reference; git_reference_next(reference.out(), iterator) == 0;) {
        if (const git_oid* target = git_reference_target(reference)) {
            references.insert(QString::fromUtf8(git_reference_name(reference)), hex(*target));
        }
    }
    return references;
}

void setReference(git_repository* repository, const QString& name, const QString& id) {
    check(trySetReference(repository, name, id) ? GIT_OK : GIT_ERROR);
}

bool trySetReference(git_repository* repository, const QString& name, const QString& id) {
    const git_oid target = idOf(id);
    Reference reference;
    return git_reference_create(reference.out(), repository, qUtf8Printable(name), &target, 1,
                                nullptr) == 0;
}

void pointHeadAt(git_repository* repository, const char* reference) {
    Reference head;
    check(git_reference_symbolic_create(head.out(), repository, "HEAD", reference, 1, nullptr));
}

bool isReachable(git_repository* repository, const QString& commit, const QStringList& tips) {
    if (tips.contains(commit)) {
        return true;
    }
    std::vector<git_oid> ids;
    std::ranges::transform(tips, std::back_inserter(ids), idOf);
    const git_oid wanted = idOf(commit);
    return git_graph_reachable_from_any(repository, &wanted, ids.data(), ids.size()) == 1;
}

QString defaultBranchAmong(const QMap<QString, QString>& branches, const QString& prefix,
                           const QString& head) {
    QStringList candidates = QStringList{prefix + "main", prefix + "master"} + branches.keys();
    candidates.removeIf([&](const QString& name) { return !branches.contains(name); });
    std::ranges::stable_partition(
        candidates, [&](const QString& name) { return branches.value(name) == head; });
    return candidates.value(0);
}

std::vector<Setting> settingsIn(const QString& file, const char* pattern) {
    Config config;
    check(git_config_open_ondisk(config.out(), qUtf8Printable(file)));
    Handle<git_config_iterator, git_config_iterator_free> iterator;
    check(git_config_iterator_glob_new(iterator.out(), config, pattern));
    std::vector<Setting> settings;
    for (git_config_entry* entry = nullptr; git_config_next(&entry, iterator) == 0;) {
        settings.push_back({QString::fromUtf8(entry->name),
                            QString::fromUtf8(entry->value != nullptr ? entry->value : "true")});
    }
    return settings;
}

} // namespace shakedown::git

// libgit2 handles that free themselves, and its errors as ours. Private to this folder.
#pragma once

#include <QMap>
#include <QStringList>

#include <git2.h>

#include <utility>
#include <vector>

namespace shakedown::git {

template <typename Type, void (*Release)(Type*)>
class Handle {
public:
    Handle() = default;
    Handle(Handle&& other) noexcept : m_pointer(std::exchange(other.m_pointer, nullptr)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(m_pointer, other.m_pointer);
        return *this;
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { Release(m_pointer); }

    /// For the out-parameter of the call that creates the object.
    Type** out() {
        Release(std::exchange(m_pointer, nullptr));
        return &m_pointer;
    }

    operator Type*() const { return m_pointer; }

private:
    Type* m_pointer = nullptr;
};

using Blob = Handle<git_blob, git_blob_free>;
using Commit = Handle<git_commit, git_commit_free>;
using Config = Handle<git_config, git_config_free>;
using Diff = Handle<git_diff, git_diff_free>;
using Index = Handle<git_index, git_index_free>;
using Object = Handle<git_object, git_object_free>;
using Odb = Handle<git_odb, git_odb_free>;
using Reference = Handle<git_reference, git_reference_free>;
using Remote = Handle<git_remote, git_remote_free>;
using Repository = Handle<git_repository, git_repository_free>;
using Signature = Handle<git_signature, git_signature_free>;
using StatusList = Handle<git_status_list, git_status_list_free>;
using Tree = Handle<git_tree, git_tree_free>;
using TreeEntry = Handle<git_tree_entry, git_tree_entry_free>;

/// Call before any other use of libgit2. Safe to repeat.
void initialize();

QString lastError();

/// Throws if `result` is a libgit2 error code.
void check(int result);

Repository open(const QString& path);
Repository create(const QString& path, bool bare);

QString hex(const git_oid& id);
git_oid idOf(const QString& hex);

Commit commitOf(git_repository* repository, const QString& id);
Tree treeOf(git_repository* repository, const QString& commit);

/// Writes a commit of up to two parents. Its author is fixed, so equal content gives an equal id.
QString commitTree(git_repository* repository, const git_oid& tree, const QStringList& parents,
                   const QString& message, git_time_t time);

/// As commitTree, with one parent or none.
QString commitIndex(git_repository* repository, git_index* index, const QString& parent,
                    const QString& message, git_time_t time);

/// Direct references below `prefix` by full name, with the object each names.
QMap<QString, QString> referencesOf(git_repository* repository, const QString& prefix);
void setReference(git_repository* repository, const QString& name, const QString& id);

/// False if it cannot be written: `fix` and `fix/this` exclude each other.
bool trySetReference(git_repository* repository, const QString& name, const QString& id);

/// Unlike git_repository_set_head, it does not detach HEAD for a remote's branch.
void pointHeadAt(git_repository* repository, const char* reference);

/// Whether `commit` is one of `tips` or in the history of one. A shallow clone's history cannot be
/// walked, which counts as no.
bool isReachable(git_repository* repository, const QString& commit, const QStringList& tips);

/// Of `branches`, whose names start with `prefix`, the one at the commit `head`, or a likely one.
QString defaultBranchAmong(const QMap<QString, QString>& branches, const QString& prefix,
                           const QString& head);

struct Setting {
    QString name;
    QString value;
};

/// The settings in one git config file whose names match `pattern`.
std::vector<Setting> settingsIn(const QString& file, const char* pattern);

} // namespace shakedown::git

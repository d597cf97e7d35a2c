// Questions about the mirror's commits to which "none" is an answer, not an error.
#pragma once

#include "git/mirror.h"

namespace shakedown {

/// Where the mirror keeps each pull request's head as last fetched, under the name it was asked by.
constexpr const char* fetchedPullRequests = "refs/pull-requests/";

/// The branch, tag or commit that `ref` names.
std::optional<Revision> findRevision(const Mirror& mirror, const QString& ref);

/// The newest commit in the history of both. Empty if the mirror holds none.
QString commonAncestor(const Mirror& mirror, const QString& one, const QString& other);

/// Whether `ancestor` is `commit` or lies in its history.
bool isAncestor(const Mirror& mirror, const QString& ancestor, const QString& commit);

/// Whether it is in the history of any branch or tag, the remotes' too.
bool isOnABranch(const Mirror& mirror, const QString& commit);

/// Whether `later` has every file of `earlier`, unchanged, and others only if `allowed`.
bool onlyAddsFiles(const Mirror& mirror, const QString& earlier, const QString& later,
                   const std::function<bool(const QString&)>& allowed);

/// Where the project was cloned from, or else its own location.
QString originOf(const ProjectSource& source);

} // namespace shakedown

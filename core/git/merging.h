// Merges two revisions in the mirror, as a CI system does before it tests a pull request.
#pragma once

#include "git/mirror.h"

namespace shakedown {

/// `head` as it would be after merging into `into`: a commit whose parents are `into` and `head`,
/// and whose id depends on nothing else. It is `into`'s own commit if that already holds `head`.
/// Throws an Error whose evidence is the conflicting files, if any conflict.
Revision merged(const Mirror& mirror, const Revision& head, const Revision& into);

/// `head` as `commit`, which is the result of merging it into `into`. Keeps that commit for good.
Revision mergedAs(const Mirror& mirror, Revision head, const Revision& into, const QString& commit);

/// The commit whose files `revision` brought to its merge; content() if it was not merged.
QString contentBeforeMerge(const Mirror& mirror, const Revision& revision);

} // namespace shakedown

// Which entries a run includes.
#pragma once

#include "testing/entry.h"

#include <stop_token>
#include <vector>

namespace shakedown {

/// The entries among `names` that match `filter` or hold a case that does, with the fixtures that
/// they need. An empty `names` or `filter` admits all. Equal names are numbered apart. A name
/// that no entry has comes back as one that is `gone`, so that removing a test does not fix it.
std::vector<Entry> selectEntries(std::vector<Entry> entries, const QStringList& names,
                                 const QString& filter, const std::stop_token& stop);

} // namespace shakedown

// Which entries, and which of their cases, a run includes.
#pragma once

#include "model/entry.h"
#include "model/run_request.h"
#include "model/test_preset.h"
#include "testing/test_history.h"

#include <stop_token>
#include <vector>

namespace shakedown {

/// Marks as excluded those of CTest's entries that the preset's filter leaves out.
void applyPresetFilter(std::vector<Entry>& entries, const TestPreset& preset);

struct Selection {
    const RunRequest& request;
    QStringList exclusions; ///< Globs over entry and case names, or `label:` and a glob.
    const TestPreset& preset;
    const TestHistory& history;
    QString scratch; ///< A file in the run's folder.
    std::stop_token stop;
};

/// The entries that the request asks for, with the fixtures that they need. Equal names are
/// numbered apart. What is excluded, cannot be listed, or was asked for by name and is gone, stays
/// in the list with its verdict `decided`, so that it is counted.
std::vector<Entry> selectEntries(std::vector<Entry> entries, const Selection& selection);

} // namespace shakedown

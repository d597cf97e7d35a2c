// Puts entries in order, and in a quick run groups those that may share a process.
#pragma once

#include "model/entry.h"
#include "model/run_request.h"
#include "testing/test_history.h"

#include <vector>

namespace shakedown {

/// What one worker takes at a time: one entry, or several that differ only in their one case.
struct Batch {
    std::vector<const Entry*> entries;
    QStringList cases;          ///< One for each entry, if there are several.
    QStringList otherArguments; ///< Those that they have in common.
    double seconds = 0;         ///< As last time.
    bool failedLastTime = false;
    bool isBenchmark = false; ///< Nothing else runs meanwhile.

    [[nodiscard]] const Entry& first() const { return *entries.front(); }
};

struct SessionSettings {
    int jobs = 1;
    int gpuJobs = 1;
    bool exact = true;
    QString
        resourceFile; ///< CTest's resource specification. Without one, resource groups are ignored.
};

std::vector<Batch> planBatches(const std::vector<Entry>& entries, const SessionSettings& settings,
                               const Repetition& repetition, const TestHistory& history);

} // namespace shakedown

// A project's runs as a grid of commits by targets, and what each cell may claim.
#pragma once

#include "models/table_model.h"
#include "store/history.h"

namespace shakedown {

/// "✓ passed". Only a run of all tests that passed gets that word and its colour.
Cell verdictCell(const RunSummary& run);

/// "fix merged into main", "main (working copy), edited".
QString revisionText(const PastRun& run);

/// The files that were built: a commit, a merge's result, or a commit with uncommitted changes.
struct CommitRow {
    Row cells;                     ///< Commit, branch and subject, then one for each target.
    QStringList opens;             ///< For each cell, the id of the run behind it, or empty.
    std::vector<std::size_t> runs; ///< Positions in the list that it was made from.
};

struct CommitGrid {
    static constexpr int firstTarget = 3;

    QStringList targets;
    std::vector<CommitRow> rows; ///< Newest commit first.
};

/// `runs` come newest first.
CommitGrid commitGridOf(const std::vector<PastRun>& runs);

} // namespace shakedown

// A run or a round as one file, to carry between machines. docs/bundles.md has the format.
#pragma once

#include "model/round.h"
#include "model/stage.h"

#include <stop_token>

namespace shakedown::qa {

constexpr const char* bundleSuffix = "shakedown";

/// `id` is a run's or a round's. A round takes its cells' runs, their logs and its screenshots
/// along. Replaces `file` whole or not at all.
void exportBundle(const QString& id, const QString& file, const std::stop_token& stop);

/// By its suffix or its content. True also for one that is damaged, as far as it can be told from
/// another zip.
bool isBundle(const QString& file);

struct ImportOrder {
    QString file;
    QString project; ///< What a run or a new round is filed under. May be empty.
    /// The round to merge into. If empty, the latest of the same checklist and release; a new one
    /// if there is no round of that checklist at all.
    QString round;
    bool asNewRound = false; ///< Of another release too. It then merges with nothing.
    QString site;            ///< If set, its results are recorded as this site's.
};

struct Imported {
    QString round; ///< One of these two is set.
    QString run;
    qsizetype added = 0; ///< Results, waivers and sign-offs, or 1 for a run, that were new here.
};

/// Throws an Error that names the file, and changes nothing that is recorded: `bad-bundle` if it is
/// damaged or of a later format, `other-release` if its commit, version, package version, or a
/// check or entry of the same name differs.
Imported importBundle(const ImportOrder& order, const std::stop_token& stop);

} // namespace shakedown::qa

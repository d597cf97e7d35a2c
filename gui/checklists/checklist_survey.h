// What the Checklists page reads and imports off the window's thread.
#pragma once

#include "jobs/checklist/bundles.h"
#include "jobs/checklist/source.h"
#include "store/rounds.h"

namespace shakedown {

struct ChecklistSurvey {
    QList<qa::KnownChecklist> checklists;
    qa::KnownChecklist chosen;
    QList<qa::RoundSummary> rounds; ///< Its own.
    std::optional<qa::Source> source;
    Diagnosis problem; ///< Why there is no source, although it has a file.
};

/// Chooses `wanted` by its file or else by its name, and the first if there is no such one.
ChecklistSurvey surveyChecklists(qa::RoundRequest request, const qa::KnownChecklist& wanted,
                                 const std::stop_token& stop);

struct BundlesOutcome {
    qa::Imported imported;
    QString checklist;
    QStringList left; ///< From the one that was refused.
    Diagnosis refusal;
};

/// All go into `round` or, if that is empty, into the one that the first of them goes into.
BundlesOutcome importInTurn(const QStringList& files, const QString& project, const QString& round,
                            bool asNewRound, const std::stop_token& stop);

} // namespace shakedown

// Finds a checklist, and the release that it speaks of, as they are now. It runs nothing.
#pragma once

#include "model/round.h"

#include <stop_token>

namespace shakedown::qa {

struct Source {
    RoundRequest request; ///< With its project located.
    ChecklistHome home;
    Checklist checklist;
    Release release;
    QList<MatrixEntry> entries; ///< Of every channel. Empty if a generator must give them.
};

/// Throws an Error that names what cannot be read or resolved.
Source readSource(const RoundRequest& request, const std::stop_token& stop);

/// As a round of it would begin, with no id. Throws no Error for entries that none would take.
Round unstartedRound(const Source& source);

QStringList channelsOf(const QList<MatrixEntry>& entries);

/// From the remotes of the repository that the request means, if it has one.
void fetchProjectOf(const RoundRequest& request, const std::stop_token& stop);

/// The commit whose files a check's `ref` means in this release.
QString commitFor(const QString& ref, const Release& release);

/// Where the checklists are kept that are the user's own, and not in the repository.
QString ownChecklistsOf(const QString& project);

struct KnownChecklist {
    QString file; ///< As a request takes it. Empty for one that only came in bundles.
    QString name;
};

/// Those in the repository, the user's own, any other that has a round in this project, and the
/// file `also` if that exists.
QList<KnownChecklist> checklistsOf(const QString& project, const QString& also,
                                   const std::stop_token& stop);

} // namespace shakedown::qa

#include "checklists/checklist_survey.h"

#include "jobs/project.h"
#include "model/error.h"

namespace shakedown {

ChecklistSurvey surveyChecklists(qa::RoundRequest request, const qa::KnownChecklist& wanted,
                                 const std::stop_token& stop) {
    ChecklistSurvey found{.checklists = qa::checklistsOf(request.project, wanted.file, stop)};
    found.chosen = found.checklists.value(0);
    for (const qa::KnownChecklist& one : std::as_const(found.checklists)) {
        if (wanted.file.isEmpty() ? one.name == wanted.name : one.file == wanted.file) {
            found.chosen = one;
        }
    }
    for (const qa::RoundSummary& round : qa::Rounds(dataHome()).list()) {
        const bool ours =
            round.checklist == found.chosen.name ||
            (round.request.file == found.chosen.file && !round.request.file.isEmpty());
        if (ours && round.request.project == request.project) {
            found.rounds << round;
        }
    }
    request.file = found.chosen.file;
    try {
        if (!request.file.isEmpty()) {
            found.source = qa::readSource(request, stop);
        }
    } catch (const Error& error) {
        found.problem = error.diagnosis();
    }
    return found;
}

BundlesOutcome importInTurn(const QStringList& files, const QString& project, const QString& round,
                            bool asNewRound, const std::stop_token& stop) {
    BundlesOutcome all{.imported = {.round = round}, .left = files};
    try {
        for (; !all.left.isEmpty(); all.left.removeFirst()) {
            const QString into = all.imported.round;
            const qa::Imported one = qa::importBundle(
                {all.left.first(), project, into, asNewRound && into.isEmpty()}, stop);
            all.imported = {one.round.isEmpty() ? into : one.round, one.run,
                            all.imported.added + one.added};
        }
    } catch (const Error& error) {
        all.refusal = error.diagnosis();
    }
    if (!all.imported.round.isEmpty()) {
        all.checklist = qa::Rounds(dataHome()).load(all.imported.round).checklist.name;
    }
    return all;
}

} // namespace shakedown

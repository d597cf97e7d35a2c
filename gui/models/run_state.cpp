#include "models/run_state.h"

#include "jobs/project.h"
#include "store/store.h"

namespace shakedown {
namespace {

template <typename... Kinds>
bool isAnyOf(const Event& event) {
    return (std::holds_alternative<Kinds>(event) || ...);
}

} // namespace

void RunState::replace(Run run) {
    m_run = std::move(run);
    m_folder = m_run.id.isEmpty() ? QString() : runFolder(dataHome(), m_run.id);
    emit testsRenumbered();
    emit replaced();
    emit testsRearranged();
    announce(true, !isRunning());
}

void RunState::apply(const std::vector<Event>& batch) {
    std::vector<std::size_t> positions;
    bool rearranged = false;
    bool renumbered = false;
    bool details = false;
    for (const Event& event : batch) {
        m_run.apply(event);
        if (const auto* test = std::get_if<TestResult>(&event)) {
            positions.push_back(m_run.testIndex.value(test->id));
        } else if (isAnyOf<RunStarted>(event)) {
            m_folder = runFolder(dataHome(), m_run.id);
        }
        renumbered = renumbered || isAnyOf<CasesWithdrawn>(event);
        rearranged = rearranged ||
                     isAnyOf<CasesWithdrawn, TestChanges, ControlResult, Cause, TestFinding>(event);
        details =
            details || !isAnyOf<TestResult, StageProgressed, EntryStarted, EntryFinished>(event);
    }
    if (renumbered) {
        emit testsRenumbered();
    }
    if (rearranged) {
        emit testsRearranged();
    } else if (!positions.empty()) {
        emit testsChanged(positions);
    }
    announce(details, !isRunning());
}

void RunState::announce(bool detailsToo, bool nowFinished) {
    if (detailsToo) {
        emit detailsChanged();
    }
    emit changed();
    if (nowFinished) {
        emit finished();
    }
}

} // namespace shakedown

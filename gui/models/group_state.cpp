#include "models/group_state.h"

#include "jobs/project.h"
#include "store/store.h"

namespace shakedown {

GroupState::GroupState(const RunState& state, QObject* parent) : QObject(parent), m_state(state) {
    connect(&state, &RunState::detailsChanged, this, &GroupState::follow);
}

const Run* GroupState::runOf(qsizetype column) const {
    const auto found = std::ranges::find(m_runs, m_grid.columns.value(column).run, &Run::id);
    return found == m_runs.end() ? nullptr : &*found;
}

void GroupState::follow() {
    const Run& run = m_state.run();
    if (run.request.group != m_group) {
        m_loading.cancel();
        m_group = run.request.group;
        m_seen = {};
        m_runs.clear();
        m_grid = {};
        emit changed();
    }
    const auto known = std::ranges::find(m_runs, run.id, &Run::id);
    const std::pair now(run.id, run.verdict);
    if (m_group.isEmpty() || run.id.isEmpty() || std::exchange(m_seen, now) == now ||
        (known != m_runs.end() && known->verdict == run.verdict)) {
        return;
    }
    using Loaded = std::pair<std::vector<Run>, TargetGrid>;
    m_loading.start(
        [group = m_group](auto&&...) {
            std::vector<Run> runs = Store(dataHome()).group(group);
            TargetGrid grid = gridOf(runs);
            return Loaded(std::move(runs), std::move(grid));
        },
        [this](const Loaded& loaded) {
            std::tie(m_runs, m_grid) = loaded;
            emit changed();
            if (std::ranges::all_of(m_grid.columns, [](const GridColumn& column) {
                    return column.verdict.value_or(Verdict::Running) != Verdict::Running;
                })) {
                emit completed();
            }
        },
        [this](const Diagnosis& why) { emit failed(why); });
}

} // namespace shakedown

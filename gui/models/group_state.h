// The runs on other targets that were made together with the one that a view shows.
#pragma once

#include "model/target_grid.h"
#include "models/run_state.h"
#include "models/task.h"

namespace shakedown {

class GroupState : public QObject {
    Q_OBJECT

public:
    GroupState(const RunState& state, QObject* parent);

    [[nodiscard]] const QString& name() const { return m_group; }

    /// Has no columns unless the run is one of several.
    [[nodiscard]] const TargetGrid& grid() const { return m_grid; }

    /// Null if it has not started.
    [[nodiscard]] const Run* runOf(qsizetype column) const;

signals:
    void changed();
    /// Every target has its verdict, and that is news.
    void completed();
    void failed(const Diagnosis& why);

private:
    void follow();

    const RunState& m_state;
    QString m_group;
    std::pair<QString, Verdict> m_seen; ///< The shown run, as of the last reading.
    std::vector<Run> m_runs;
    TargetGrid m_grid;
    Task m_loading;
};

} // namespace shakedown

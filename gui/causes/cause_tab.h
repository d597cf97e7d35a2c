// The causes that belong to no test: why the build or a smoke command failed, and what failed only
// in another build of an experiment.
#pragma once

#include "causes/cause_actions.h"
#include "models/run_state.h"

#include <QWidget>

class QVBoxLayout;

namespace shakedown {

class CauseTab : public QWidget {
    Q_OBJECT

public:
    CauseTab(const RunState& state, CauseActions& actions);

    /// How many such the run has.
    static qsizetype countIn(const Run& run);

private:
    void refresh();

    const RunState& m_state;
    CauseActions& m_actions;
    QVBoxLayout* m_items;
};

} // namespace shakedown

// A run's coverage: the totals, each file, and its source with the uncovered lines marked.
#pragma once

#include "models/run_state.h"

#include <QWidget>

namespace shakedown {

class CoverageTab : public QWidget {
    Q_OBJECT

public:
    explicit CoverageTab(const RunState& state);

signals:
    void optionsWanted();
    /// To run again, with coverage.
    void coverageWanted();
};

} // namespace shakedown

// A run's accuracy checks: each model's verdict, its worst error and the histogram of its errors.
#pragma once

#include "models/run_state.h"

#include <QWidget>

namespace shakedown {

class AccuracyTab : public QWidget {
    Q_OBJECT

public:
    explicit AccuracyTab(const RunState& state);

signals:
    void optionsWanted();
};

} // namespace shakedown

// The ways to get something to measure from a project that has no benchmark switched on.
#pragma once

#include "models/run_state.h"
#include "recipe/recipe.h"

#include <QWidget>

namespace shakedown {

class BenchmarkOffers : public QWidget {
    Q_OBJECT

public:
    explicit BenchmarkOffers(const RunState& state);

signals:
    /// To be added to the project's settings, and then measured.
    void settingsChosen(const Recipe& addition);
    void optionsWanted();
};

} // namespace shakedown

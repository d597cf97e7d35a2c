// The doctor's answer: what a revision needs before it builds, and how far this machine has it.
#pragma once

#include "model/dependency.h"
#include "model/python_setup.h"

#include <algorithm>
#include <vector>

namespace shakedown {

struct DependencyOffer {
    QString name;
    ChoiceKind kind = ChoiceKind::System;
    QString origin;
    bool ready = false; ///< Nothing has to be fetched or built for it.
    Condition when;
};

struct DependencyState {
    QString name;
    QString chosen;
    QString chosenBy; ///< A variable that overrides the settings, if one does.
    QList<DependencyOffer> offers;
};

struct SetupReport {
    std::vector<RequirementCheck> requirements;
    std::vector<DependencyState> dependencies;
    QString python; ///< Describes the environment; empty if there is none.
    bool pythonReady = false;
    QStringList pythonFiles; ///< Those that an environment could be made from.
    PythonSetup pythonSetup; ///< The recipe's, or else one from those files.

    [[nodiscard]] qsizetype gaps() const {
        return std::ranges::count(requirements, Status::Failed, &RequirementCheck::status);
    }
};

} // namespace shakedown

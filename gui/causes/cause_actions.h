// What the user asks for in looking into a failure of the run in view. Buttons in several tabs
// say it here, and the page that starts jobs listens.
#pragma once

#include "model/bisection.h"
#include "model/cause.h"

#include <QObject>

namespace shakedown {

class CauseActions : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

signals:
    void fixWanted(const Fix& fix);
    /// No tests stands for those that failed or, if none did, for all.
    void triageWanted(const QList<TestId>& tests);
    /// The good end is still to be chosen.
    void bisectWanted(const BisectGoal& goal);
    void resumeWanted();
};

} // namespace shakedown

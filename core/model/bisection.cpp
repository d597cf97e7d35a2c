#include "model/bisection.h"

#include "model/text.h"

namespace shakedown {

QString symptomOf(const BisectGoal& goal) {
    if (goal.kind == BisectGoal::Kind::Build) {
        return tr("the build fails");
    }
    return (goal.kind == BisectGoal::Kind::Test ? tr("%1 fails") : tr("%1 is slower"))
        .arg(clipped(goal.name, 120));
}

} // namespace shakedown

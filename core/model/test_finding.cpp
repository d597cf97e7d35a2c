#include "model/test_finding.h"

#include "model/text.h"

#include <algorithm>

namespace shakedown {

QString titleOf(Origin origin) {
    constexpr std::array titles{"No experiment explains it",
                                "New on this branch",
                                "Already failing",
                                "Fails only in the merge",
                                "Flaky",
                                "Depends on the order",
                                "Fails only in parallel",
                                "Depends on the environment"};
    return tr(titles.at(static_cast<std::size_t>(origin)));
}

QString countOf(const Experiment& experiment) {
    if (experiment.tries == 0) {
        return experiment.remark;
    }
    return (experiment.failed > 0 ? tr("failed %1 of %2").arg(experiment.failed)
                                  : tr("passed %1 of %2").arg(experiment.tries))
        .arg(experiment.tries);
}

bool TestFinding::sawFailure() const {
    return std::ranges::any_of(experiments, [](const Experiment& one) { return one.failed > 0; });
}

} // namespace shakedown

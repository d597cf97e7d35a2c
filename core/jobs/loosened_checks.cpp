#include "jobs/loosened_checks.h"

#include "model/text.h"

#include <algorithm>

namespace shakedown {

std::optional<Diagnosis> loosenedChecks(const Recipe& base, const Recipe& head) {
    QStringList changes;
    for (const RecipeAccuracy& before : base.accuracy) {
        const auto now = std::ranges::find(head.accuracy, before.name, &RecipeAccuracy::name);
        if (now == head.accuracy.end()) {
            changes << tr("The accuracy check “%1” is gone.").arg(before.name);
        } else if (now->tolerance.absolute > before.tolerance.absolute ||
                   now->tolerance.relative > before.tolerance.relative) {
            changes << tr("The accuracy check “%1” has a wider tolerance.").arg(before.name);
        }
    }
    if (head.coverage.changedMinimum.value_or(0) < base.coverage.changedMinimum.value_or(0)) {
        changes << tr("Fewer changed lines have to be covered.");
    }
    if (changes.isEmpty()) {
        return std::nullopt;
    }
    return Diagnosis{.code = "checks-loosened",
                     .summary = tr("This revision checks less than its base does."),
                     .evidence = changes,
                     .remedy = tr("Make sure that the change to shakedown.json is meant.")};
}

} // namespace shakedown

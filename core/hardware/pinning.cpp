#include "hardware/pinning.h"

#include "hardware/api_rules.h"
#include "hardware/devices.h"
#include "model/environment.h"
#include "model/error.h"
#include "model/text.h"

#include <algorithm>
#include <functional>

namespace shakedown {
namespace {

bool isSameDevice(const Target& one, const Target& other) {
    return std::tie(one.device, one.driver, one.uuid, one.pci) ==
           std::tie(other.device, other.driver, other.uuid, other.pci);
}

} // namespace

Pin pinFor(const Target& target) {
    if (target.pin) {
        return *target.pin;
    }
    const ApiRules rules = rulesOf(target.api);
    return rules.pin != nullptr ? rules.pin(target, {}) : Pin{.index = target.index};
}

Pin pinOf(const Target& target, const std::vector<Target>& all, const Variables& environment,
          const std::stop_token& stop) {
    const ApiRules rules = rulesOf(target.api);
    if (rules.pin != nullptr) {
        return rules.pin(target, environment);
    }
    Pin best{.index = target.index, .others = static_cast<int>(all.size()) - 1};
    if (best.others == 0 || rules.pinsToTry == nullptr) {
        return best;
    }
    for (const Variables& more : rules.pinsToTry(target, all.size(), environment)) {
        Pin tried{overlaid(best.environment, more)};
        const std::vector<Target> seen =
            devicesOf(target.api, stop, overlaidEnvironment(environment, tried.environment))
                .targets;
        const auto found = std::ranges::find_if(seen, std::bind_front(isSameDevice, target));
        tried.index = static_cast<int>(found - seen.begin());
        tried.others = static_cast<int>(seen.size()) - 1;
        // Twins that nothing tells apart must not pass for a move to the front.
        const bool moved = tried.index < best.index && !(target.uuid + target.pci).isEmpty();
        if (found != seen.end() &&
            (tried.others < best.others || (tried.others == best.others && moved))) {
            best = tried;
        }
        if (best.others == 0) {
            break;
        }
    }
    return best;
}

Variables hidingAll(Api api, const Variables& environment, const QString& emptyFolder,
                    const std::stop_token& stop) {
    // One API may reach a device through another's driver.
    Variables hiding;
    for (const ApiRules& rules : allApiRules()) {
        if (rules.hiding != nullptr) {
            hiding.insert(rules.hiding(emptyFolder));
        }
    }
    const std::vector<Target> left =
        devicesOf(api, stop, overlaidEnvironment(environment, hiding)).targets;
    if (!left.empty()) {
        throw Error::blocked(
            {.code = "cannot-hide-devices",
             .summary = tr("%1 devices cannot be hidden here, so there can be no control run.")
                            .arg(titleOf(api)),
             .evidence = {tr("%1 stays visible").arg(titleOf(left.front()))},
             .remedy = tr("Run without it, or on a machine that has no such device.")});
    }
    return hiding;
}

} // namespace shakedown

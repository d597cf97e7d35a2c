#include "d3d12_wine.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace shakedown::probe {

DeviceInfo behindWine(const DeviceInfo& adapter, const std::vector<DeviceInfo>& vulkanDevices) {
    std::vector<DeviceInfo> candidates;
    std::ranges::copy_if(vulkanDevices, std::back_inserter(candidates), [&](const auto& device) {
        return device.vendorId == adapter.vendorId && device.deviceId == adapter.deviceId;
    });
    if (candidates.empty()) { // The ids are invented, and Wine does not say which device it took.
        candidates = vulkanDevices;
    }

    DeviceInfo real{.name = "Unidentified device", .software = true};
    if (candidates.size() == 1) {
        real = candidates.front();
    } else if (!candidates.empty()) {
        real.software = std::ranges::any_of(candidates, &DeviceInfo::software);
        real.name.clear();
        std::set<std::string> named;
        for (const DeviceInfo& candidate : candidates) {
            if (named.insert(candidate.name).second) {
                real.name += (real.name.empty() ? "" : " or ") + candidate.name;
            }
        }
    }
    real.driver = real.driver.empty() ? "Wine" : "Wine on " + real.driver;
    real.runtime = adapter.runtime;
    real.facts = adapter.facts;
    real.facts.emplace_back("Name given by Wine", adapter.name);
    return real;
}

} // namespace shakedown::probe

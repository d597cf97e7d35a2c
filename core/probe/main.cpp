// shakedown-probe is the only program that loads GPU drivers, so one that hangs or crashes takes
// nothing else with it. Its answer is the last line of JSON in its output; drivers may print too.
#include "nvidia_management.h"
#include "obstacles.h"
#include "smoke.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <iostream>

namespace {

using namespace shakedown::probe;
using nlohmann::json;

struct KnownApi {
    std::string_view name;
    std::unique_ptr<ComputeApi> (*load)();
};

constexpr std::array apis{KnownApi{"cpu", loadCpu},       KnownApi{"cuda", loadCuda},
                          KnownApi{"opencl", loadOpenCl}, KnownApi{"hip", loadHip},
                          KnownApi{"vulkan", loadVulkan}, KnownApi{"d3d12", loadD3d12}};

void print(const json& answer) {
    std::cout << '\n'
              << answer.dump(-1, ' ', false, json::error_handler_t::replace) << '\n'
              << std::flush;
}

json toJson(const DeviceInfo& device) {
    json facts = json::array();
    for (const auto& [name, value] : device.facts) {
        facts.push_back(json::array({name, value}));
    }
    return {{"name", device.name},
            {"driver", device.driver},
            {"uuid", device.uuid},
            {"software", device.software},
            {"architecture", device.architecture},
            {"memory", device.memory},
            {"runtime", device.runtime},
            {"pci", device.pci},
            {"luid", device.luid},
            {"vendor_id", device.vendorId},
            {"device_id", device.deviceId},
            {"facts", facts}};
}

json toJson(const Check& check) {
    json answer{{"name", check.name},
                {"passed", check.passed},
                {"detail", check.finding.detail},
                {"seconds", check.seconds}};
    if (!check.finding.unit.empty()) {
        answer["value"] = check.finding.value;
        answer["unit"] = check.finding.unit;
    }
    if (check.unfinished) {
        answer["unfinished"] = true;
    }
    return answer;
}

json list(const KnownApi& api) {
    Listing listing{.api = std::string(api.name)};
    try {
        listing.devices = api.load()->devices();
    } catch (const std::exception& failure) {
        const auto* unusable = dynamic_cast<const Unusable*>(&failure);
        listing.symptom = unusable != nullptr ? unusable->symptom : Symptom::DriverError;
        listing.failure = failure.what();
    }
    json answer{{"api", api.name}, {"devices", json::array()}};
    for (const DeviceInfo& device : listing.devices) {
        answer["devices"].push_back(toJson(device));
    }
    if (const std::optional<Obstacle> obstacle = findObstacle(listing)) {
        answer["error"] = obstacle->error;
        answer["cause"] = obstacle->cause;
        answer["remedy"] = obstacle->remedy;
    }
    return answer;
}

void printChecks(const std::vector<Check>& checks) {
    json answer = json::array();
    for (const Check& check : checks) {
        answer.push_back(toJson(check));
    }
    print(answer);
}

int usage() {
    std::cerr << "Usage: shakedown-probe list [API]\n"
                 "       shakedown-probe smoke API INDEX\n"
                 "       shakedown-probe touch API INDEX\n"
                 "       shakedown-probe state PCI-ADDRESS\n"
                 "APIs:";
    for (const KnownApi& api : apis) {
        std::cerr << ' ' << api.name;
    }
    std::cerr << '\n';
    return 2;
}

int dispatch(std::vector<std::string_view> words) {
    const std::size_t count = words.size();
    words.resize(3);
    if (count == 0 || (count == 1 && words[0] == "list")) {
        json all = json::array();
        std::ranges::transform(apis, std::back_inserter(all), list);
        print(all);
        return 0;
    }
    if (count == 2 && words[0] == "state") {
        const GpuState state = gpuState(std::string(words[1]));
        print({{"busy_percent", state.busyPercent ? json(*state.busyPercent) : json()},
               {"hot", state.hot},
               {"short_of_power", state.shortOfPower}});
        return 0;
    }
    const auto api = std::ranges::find(apis, words[1], &KnownApi::name);
    if (api != apis.end() && count == 2 && words[0] == "list") {
        print(list(*api));
        return 0;
    }
    std::size_t index = 0;
    const char* end = words[2].data() + words[2].size();
    const auto number = std::from_chars(words[2].data(), end, index);
    if (api == apis.end() || count != 3 || (words[0] != "smoke" && words[0] != "touch") ||
        number.ec != std::errc() || number.ptr != end) {
        return usage();
    }
    const Subject subject{.load = api->load, .index = index, .isHost = api->name == "cpu"};
    return runChecks(words[0] == "smoke" ? Suite::Smoke : Suite::Touch, subject, printChecks) ? 0
                                                                                              : 1;
}

} // namespace

int main(int argc, char** argv) {
    return dispatch({argv + 1, argv + argc});
}

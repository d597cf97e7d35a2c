// shakedown-probe is the only program that loads GPU drivers, so one that hangs or crashes takes
// nothing else with it. Its answer is JSON on the last line of output; drivers may print before it.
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

constexpr std::array apis{KnownApi{"cpu", loadCpu}, KnownApi{"cuda", loadCuda},
                          KnownApi{"opencl", loadOpenCl}};

void print(const json& answer) {
    std::cout << '\n' << answer.dump(-1, ' ', false, json::error_handler_t::replace) << '\n';
}

json list(const KnownApi& api) {
    json answer{{"api", api.name}, {"devices", json::array()}};
    try {
        for (const DeviceInfo& device : api.load()->devices()) {
            answer["devices"].push_back({{"name", device.name},
                                         {"driver", device.driver},
                                         {"uuid", device.uuid},
                                         {"software", device.software}});
        }
    } catch (const std::exception& failure) {
        answer["error"] = failure.what();
    }
    return answer;
}

int smoke(const KnownApi& api, std::size_t index) {
    std::vector<Check> checks;
    try {
        checks = runSmokeChecks(*api.load(), index);
    } catch (const std::exception& failure) {
        checks = {{.name = "Load the driver", .detail = failure.what()}};
    }
    json answer = json::array();
    for (const Check& check : checks) {
        answer.push_back({{"name", check.name},
                          {"passed", check.passed},
                          {"detail", check.detail},
                          {"seconds", check.seconds}});
    }
    print(answer);
    return checks.back().passed ? 0 : 1;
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
    const auto api = std::ranges::find(apis, words[1], &KnownApi::name);
    if (api != apis.end() && count == 2 && words[0] == "list") {
        print(list(*api));
        return 0;
    }
    std::size_t index = 0;
    if (api != apis.end() && count == 3 && words[0] == "smoke" &&
        std::from_chars(words[2].data(), words[2].data() + words[2].size(), index).ec ==
            std::errc()) {
        return smoke(*api, index);
    }
    std::cerr << "Usage: shakedown-probe list [cpu|cuda|opencl]\n"
                 "       shakedown-probe smoke cpu|cuda|opencl INDEX\n";
    return 2;
}

} // namespace

int main(int argc, char** argv) {
    return dispatch({argv + 1, argv + argc});
}

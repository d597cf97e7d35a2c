#include "smoke.h"

#include <stdexcept>

namespace shakedown::probe {
namespace {

struct Step {
    const char* name;
    std::function<Finding(Bench&)> work;
};

Finding openDevice(Bench& bench, const Subject& subject) {
    bench.api = subject.load();
    const std::vector<DeviceInfo> devices = bench.api->devices();
    if (subject.index >= devices.size()) {
        throw std::runtime_error("There is no device " + std::to_string(subject.index));
    }
    bench.api->open(subject.index);
    bench.device = devices[subject.index];
    return {bench.device.name + ", " + bench.device.driver};
}

std::vector<Step> stepsOf(Suite suite, const Subject& subject) {
    const Step open{"Open the device", [&](Bench& bench) {
                        return openDevice(bench, subject);
                    }};
    const Step kernel{"Run a kernel", runKernel};
    if (suite == Suite::Touch) {
        return {open, kernel};
    }
    return {open,
            {"Copy both ways", copyBothWays},
            kernel,
            {"Reduce", reduce},
            {"Multiply matrices", multiplyMatrices},
            {"Memory bandwidth", measureBandwidth},
            {"Launch latency", measureLatency}};
}

} // namespace

bool runChecks(Suite suite, const Subject& subject,
               const std::function<void(const std::vector<Check>&)>& report) {
    Bench bench{.isHost = subject.isHost};
    std::vector<Check> checks;
    for (const Step& step : stepsOf(suite, subject)) {
        checks.push_back({.name = step.name, .unfinished = true});
        report(checks);
        Check& check = checks.back();
        check.seconds = secondsOf([&] {
            try {
                check.finding = step.work(bench);
                check.passed = true;
            } catch (const std::exception& failure) {
                check.finding = {failure.what()};
            }
        });
        check.unfinished = false;
        if (!check.passed) {
            break;
        }
    }
    report(checks);
    return checks.back().passed;
}

} // namespace shakedown::probe

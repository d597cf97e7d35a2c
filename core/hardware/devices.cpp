#include "hardware/devices.h"

#include "formats/json.h"
#include "model/error.h"
#include "model/text.h"
#include "process/programs.h"

#include <QThreadPool>

namespace shakedown {
namespace {

constexpr double listingSeconds = 30;
constexpr double smokeSeconds = 120;

struct Answer {
    Json json;
    Captured probe;
};

Answer askProbe(const QStringList& arguments, const Variables& environment, double timeout,
                const std::stop_token& stop) {
    const Captured probe = capture({.program = companionProgram("shakedown-probe"),
                                    .arguments = arguments,
                                    .environment = environment},
                                   stop, timeout);
    const QByteArray output = probe.output.trimmed();
    return {parseJson(output.mid(output.lastIndexOf('\n') + 1)), probe};
}

QString driverFailure(const Captured& probe) {
    return tr("The driver did not answer: %1").arg(probe.evidence().join("; "));
}

ApiDevices devicesOf(Api api, const Variables& environment, const std::stop_token& stop) {
    const auto [answer, probe] = askProbe({"list", nameOf(api)}, environment, listingSeconds, stop);
    ApiDevices found{.api = api};
    for (const Json& device : member(answer, "devices")) {
        const int index = static_cast<int>(found.targets.size());
        found.targets.push_back(
            {.id = api == Api::Cpu ? "cpu" : QString("%1:%2").arg(nameOf(api)).arg(index),
             .api = api,
             .index = index,
             .device = textOf(device, "name").simplified(),
             .driver = textOf(device, "driver"),
             .uuid = textOf(device, "uuid"),
             .software = member(device, "software") == true});
    }
    if (!answer.is_object()) {
        found.whyNone = driverFailure(probe);
    } else if (found.targets.empty()) {
        found.whyNone =
            answer.contains("error") ? textOf(answer, "error") : tr("The driver lists no device");
    }
    return found;
}

Api apiNamedBy(const QString& idOrApi) {
    const QString name = idOrApi.section(':', 0, 0).toLower();
    if (const auto api = fromName<Api>(name.toStdString())) {
        return *api;
    }
    const QString remedy = tr("Choose cpu, cuda or opencl, or an id from `shakedown-cli targets`.");
    if (QStringList{"hip", "vulkan", "d3d12"}.contains(name)) {
        throw Error::blocked({.code = "gpu-unavailable",
                              .summary = tr("Shakedown cannot use %1 devices.").arg(name),
                              .remedy = remedy});
    }
    throw Error::input({.code = "unknown-target",
                        .summary = tr("There is no target “%1”.").arg(idOrApi),
                        .remedy = remedy});
}

} // namespace

std::vector<ApiDevices> listDevices(const std::stop_token& stop, const Variables& environment) {
    constexpr int count = namesOf(Api{}).size();
    std::vector<ApiDevices> all(count);
    QThreadPool pool;
    pool.setMaxThreadCount(count);
    for (int i = 0; i < count; ++i) {
        pool.start([&, &slot = all[i], api = static_cast<Api>(i)] {
            try {
                slot = devicesOf(api, environment, stop);
            } catch (const std::exception& failure) {
                slot = {.api = api, .whyNone = asError(failure).diagnosis().summary};
            }
        });
    }
    pool.waitForDone();
    throwIfCancelled(stop);
    return all;
}

const Target* pickTarget(const std::vector<Target>& targets, const QString& idOrApi) {
    const Target* best = nullptr;
    for (const Target& target : targets) {
        const bool named =
            idOrApi.toLower() == target.id || idOrApi.toLower() == nameOf(target.api);
        if (named && (best == nullptr || (best->software && !target.software))) {
            best = &target;
        }
    }
    return best;
}

Target findTarget(const QString& idOrApi, const std::stop_token& stop,
                  const Variables& environment) {
    const Api api = apiNamedBy(idOrApi);
    const ApiDevices found = devicesOf(api, environment, stop);
    if (const Target* target = pickTarget(found.targets, idOrApi)) {
        return *target;
    }
    QStringList evidence;
    for (const Target& target : found.targets) {
        evidence << tr("%1 is %2").arg(target.id, target.device);
    }
    const QString summary = found.targets.empty()
                                ? tr("This machine has no usable %1 device.").arg(titleOf(api))
                                : tr("This machine has no device %1.").arg(idOrApi);
    throw Error::blocked({.code = "gpu-unavailable",
                          .summary = summary,
                          .evidence = found.targets.empty() ? QStringList(found.whyNone) : evidence,
                          .remedy = tr("Install the device's driver, or choose other hardware.")});
}

std::vector<SmokeCheck> smokeTest(const Target& target, const std::stop_token& stop,
                                  const Variables& environment) {
    const auto [answer, probe] =
        askProbe({"smoke", nameOf(target.api), QString::number(target.index)}, environment,
                 smokeSeconds, stop);
    std::vector<SmokeCheck> checks;
    for (const Json& check : answer.is_array() ? answer : Json::array()) {
        checks.push_back(
            {.name = textOf(check, "name"),
             .status = member(check, "passed") == true ? Status::Passed : Status::Failed,
             .detail = textOf(check, "detail"),
             .seconds = check.value("seconds", 0.0)});
    }
    if (checks.empty() || (!probe.end.succeeded() && checks.back().status == Status::Passed)) {
        checks.push_back({.name = tr("The driver survives the checks"),
                          .detail = driverFailure(probe),
                          .seconds = probe.end.seconds});
    }
    return checks;
}

Variables environmentFor(const Target& target) {
    Variables environment{{"SHAKEDOWN_API", nameOf(target.api)},
                          {"SHAKEDOWN_DEVICE_INDEX", QString::number(visibleIndexOf(target))}};
    if (target.api == Api::Cuda) {
        // By UUID: an index would be read afresh, against any CUDA_VISIBLE_DEVICES already set.
        environment.insert("CUDA_VISIBLE_DEVICES", target.uuid);
    }
    return environment;
}

int visibleIndexOf(const Target& target) {
    return target.api == Api::Cuda ? 0 : target.index;
}

} // namespace shakedown

#include "hardware/devices.h"

#include "hardware/api_rules.h"
#include "hardware/pinning.h"
#include "hardware/probe.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"

#include <QThreadPool>

namespace shakedown {
namespace {

constexpr double smokeSeconds = 120;

Target targetFrom(const Json& device, Api api, int index) {
    Target target{.api = api,
                  .index = index,
                  .device = textOf(device, "name").simplified(),
                  .driver = textOf(device, "driver"),
                  .uuid = textOf(device, "uuid"),
                  .software = member(device, "software") == true,
                  .architecture = textOf(device, "architecture"),
                  .memory = device.value("memory", qint64(0)),
                  .runtime = textOf(device, "runtime"),
                  .pci = textOf(device, "pci"),
                  .luid = textOf(device, "luid"),
                  .vendorId = device.value("vendor_id", 0U),
                  .productId = device.value("device_id", 0U)};
    target.id = deviceIdOf(target);
    for (const Json& fact : member(device, "facts")) {
        target.facts.insert(fact.at(0).get<QString>(), fact.at(1).get<QString>());
    }
    return target;
}

Error absentDevice(const QString& idOrApi, const ApiDevices& found) {
    Diagnosis diagnosis{
        .code = "gpu-unavailable",
        .summary = found.targets.empty()
                       ? tr("This machine has no usable %1 device.").arg(titleOf(found.api))
                       : tr("This machine has no device %1.").arg(idOrApi),
        .evidence = {found.whyNone},
        .remedy = found.remedy.isEmpty()
                      ? tr("Install the device's driver, or choose other hardware.")
                      : found.remedy};
    for (const Target& target : found.targets) {
        diagnosis.evidence << tr("%1 is %2").arg(target.id, titleOf(target));
    }
    diagnosis.evidence.removeAll({});
    return Error::blocked(diagnosis);
}

} // namespace

QList<Api> apisHere() {
    QList<Api> apis;
    for (std::size_t at = 0; at < namesOf(Api{}).size(); ++at) {
        if (const auto api = static_cast<Api>(at); onWindows || !rulesOf(api).onlyOnWindows) {
            apis << api;
        }
    }
    return apis;
}

ApiDevices devicesOf(Api api, const std::stop_token& stop, const Variables& environment,
                     double timeout) {
    const ProbeAnswer answer =
        askProbe(probeCommand(environment).withArguments({"list", nameOf(api)}), timeout, stop);
    if (member(answer.json, "api") != nameOf(api)) {
        return {.api = api,
                .whyNone = answer.failure(),
                .cause = "driver-failed",
                .remedy = tr("Restart the machine, or reinstall the driver.")};
    }
    ApiDevices found{.api = api,
                     .whyNone = textOf(answer.json, "error"),
                     .cause = textOf(answer.json, "cause"),
                     .remedy = textOf(answer.json, "remedy")};
    for (const Json& device : member(answer.json, "devices")) {
        found.targets.push_back(targetFrom(device, api, static_cast<int>(found.targets.size())));
    }
    return found;
}

std::vector<ApiDevices> listDevices(const std::stop_token& stop, const Variables& environment) {
    const QList<Api> apis = apisHere();
    std::vector<ApiDevices> all(apis.size());
    QThreadPool pool;
    pool.setMaxThreadCount(static_cast<int>(apis.size()));
    for (const Api api : apis) {
        pool.start([&, &slot = all[apis.indexOf(api)], api] {
            try {
                slot = devicesOf(api, stop, environment);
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
    const std::optional<Api> api = apiIn(idOrApi);
    if (!api) {
        throw Error::input({.code = "unknown-target",
                            .summary = tr("There is no target “%1”.").arg(idOrApi),
                            .remedy = tr("Choose one of %1, or an id from `shakedown-cli targets`.")
                                          .arg(allNames<Api>().join(", "))});
    }
    const ApiDevices found = devicesOf(*api, stop, environment);
    const Target* picked = pickTarget(found.targets, idOrApi);
    if (picked == nullptr) {
        throw absentDevice(idOrApi, found);
    }
    Target target = *picked;
    target.pin = pinOf(target, found.targets, environment, stop);
    return target;
}

std::vector<SmokeCheck> smokeTest(const Target& target, const std::stop_token& stop,
                                  const Variables& environment) {
    const ProbeAnswer answer =
        askProbe(probeCommand(environment)
                     .withArguments({"smoke", nameOf(target.api), QString::number(target.index)}),
                 smokeSeconds, stop);
    std::vector<SmokeCheck> checks;
    for (const Json& check : answer.json.is_array() ? answer.json : Json::array()) {
        checks.push_back(
            {.name = textOf(check, "name"),
             .status = member(check, "passed") == true ? Status::Passed : Status::Failed,
             .detail = check.contains("unfinished") ? answer.failure() : textOf(check, "detail"),
             .seconds = member(check, "seconds").get<std::optional<double>>().value_or(0),
             .value = member(check, "value").get<std::optional<double>>(),
             .unit = textOf(check, "unit")});
    }
    if (checks.empty() ||
        (!answer.probe.end.succeeded() && checks.back().status == Status::Passed)) {
        checks.push_back({.name = tr("The driver survives the checks"),
                          .detail = answer.failure(),
                          .seconds = answer.probe.end.seconds});
    }
    return checks;
}

bool runsAKernel(const Target& target, const std::stop_token& stop, const Variables& environment,
                 const Launcher& launcher) {
    Command command = probeCommand(environment);
    command.arguments = {"touch", nameOf(target.api), QString::number(visibleIndexOf(target))};
    command.wrapper = launcher;
    return askProbe(command, smokeSeconds, stop).probe.end.succeeded();
}

Variables environmentFor(const Target& target) {
    return overlaid(pinFor(target).environment,
                    {{"SHAKEDOWN_API", nameOf(target.api)},
                     {"SHAKEDOWN_DEVICE_INDEX", QString::number(visibleIndexOf(target))}});
}

int visibleIndexOf(const Target& target) {
    return pinFor(target).index;
}

} // namespace shakedown

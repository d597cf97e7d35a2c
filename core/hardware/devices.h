// This machine's devices and their built-in checks, by way of shakedown-probe.
#pragma once

#include "model/command.h"
#include "model/smoke_check.h"
#include "model/target.h"

#include <stop_token>
#include <vector>

namespace shakedown {

constexpr double listingSeconds = 30;

struct ApiDevices {
    Api api = Api::Cpu;
    std::vector<Target> targets;
    QString whyNone; ///< Why there are no targets, or why a GPU is missing from them.
    QString cause;   ///< The same for scripts: `no-driver`, `no-permission`, `hidden`.
    QString remedy;
};

/// The APIs that this system can have.
QList<Api> apisHere();

/// Asks one API, in a process of its own. A driver that hangs or crashes gives a reason.
ApiDevices devicesOf(Api api, const std::stop_token& stop, const Variables& environment = {},
                     double timeout = listingSeconds);

/// Asks each API in a process of its own, all at once. `environment` applies to the drivers.
std::vector<ApiDevices> listDevices(const std::stop_token& stop, const Variables& environment = {});

/// The one with this id, or an API's first device, a real one if it has any. Null if none.
const Target* pickTarget(const std::vector<Target>& targets, const QString& idOrApi);

/// As pickTarget among this machine's devices, and pinned. Throws an Error that says why there is
/// none.
Target findTarget(const QString& idOrApi, const std::stop_token& stop,
                  const Variables& environment = {});

/// Never empty: a probe that crashes or hangs is a failed check.
std::vector<SmokeCheck> smokeTest(const Target& target, const std::stop_token& stop,
                                  const Variables& environment = {});

/// Whether one kernel runs on the device, from a probe started in `environment` through `launcher`.
bool runsAKernel(const Target& target, const std::stop_token& stop, const Variables& environment,
                 const Launcher& launcher);

/// The variables that point a project's programs at `target`.
Variables environmentFor(const Target& target);

/// The device's index as a program sees it under environmentFor().
int visibleIndexOf(const Target& target);

} // namespace shakedown

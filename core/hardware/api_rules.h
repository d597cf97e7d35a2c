// What differs between the APIs in keeping a program to a device, and in watching it. An API with
// no rules is listed everywhere, and its device is chosen by index alone. Private to this folder.
#pragma once

#include "model/target.h"

#include <span>
#include <vector>

namespace shakedown {

/// Each function is null if the API has no such thing.
struct ApiRules {
    Api api = Api::Cpu;
    bool onlyOnWindows = false;
    /// The variables that are sure to leave only this device.
    Pin (*pin)(const Target& target, const Variables& environment) = nullptr;
    /// Without those, the ones that might. The API has `devices` in all.
    std::vector<Variables> (*pinsToTry)(const Target& target, std::size_t devices,
                                        const Variables& environment) = nullptr;
    /// The variables that hide all its devices. None is empty, which Windows takes for unset.
    Variables (*hiding)(const QString& emptyFolder) = nullptr;
    /// The variables that make a program load `module`. It may write to `folder`.
    Variables (*hook)(const QString& module, const Variables& environment,
                      const QString& folder) = nullptr;
};

std::span<const ApiRules> allApiRules();
ApiRules rulesOf(Api api);

/// In hooks.cpp.
Variables cudaHook(const QString& module, const Variables& environment, const QString& folder);
Variables openClHook(const QString& module, const Variables& environment, const QString& folder);
Variables vulkanHook(const QString& module, const Variables& environment, const QString& folder);

} // namespace shakedown

// When a part of a recipe applies: on which system, for which GPU API and which build type.
#pragma once

#include "model/target.h"

namespace shakedown {

enum class Os { Linux, Windows, MacOs };

constexpr auto namesOf(Os /*tag*/) {
    return std::array{"linux", "windows", "macos"};
}

/// What a run is.
struct Circumstances {
    Os os = Os::Linux;
    QString architecture; ///< `x86_64` or `arm64`.
    Api api = Api::Cpu;
    QString buildType; ///< Empty for the project's default.
};

/// What it leaves empty does not matter.
struct Condition {
    std::optional<Os> os;
    QString architecture;
    std::optional<Api> api;
    QString buildType;

    [[nodiscard]] bool holdsIn(const Circumstances& now) const {
        return os.value_or(now.os) == now.os && api.value_or(now.api) == now.api &&
               (architecture.isEmpty() || architecture == now.architecture) &&
               (buildType.isEmpty() || buildType.compare(now.buildType, Qt::CaseInsensitive) == 0);
    }
    bool operator==(const Condition&) const = default;
};

} // namespace shakedown

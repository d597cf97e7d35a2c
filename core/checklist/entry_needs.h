// What an entry's fields ask of a machine, in the words of PyTorch's generator or of people.
#pragma once

#include "model/checklist.h"
#include "model/target.h"

namespace shakedown::qa {

/// Each is empty if any will do.
struct PlatformNeed {
    QString system;       ///< `linux`, `windows`, `macos`, or a name that is not known.
    QString product;      ///< A Linux distribution.
    QString release;      ///< `22.04`, `11`.
    QString architecture; ///< As QSysInfo names it.
};

PlatformNeed platformNeedOf(const MatrixEntry& entry);

struct DeviceNeed {
    QString kind;           ///< As it is written: `rocm`, `xpu`. Empty if the entry names none.
    std::optional<Api> api; ///< Empty for a GPU that Shakedown cannot look for.
    QString version;        ///< Of the runtime.
};

DeviceNeed deviceNeedOf(const MatrixEntry& entry);

} // namespace shakedown::qa

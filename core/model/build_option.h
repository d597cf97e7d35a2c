// One of a project's own CMake options, as the last configure left it.
#pragma once

#include <QString>

namespace shakedown {

struct BuildOption {
    QString name;
    QString value;
    QString help;
    bool isSwitch = false; ///< Its value is ON or OFF.
    bool forGpu = false;   ///< It looks like the switch for the target's API.
    QString failure;       ///< Why the project did not configure with that switch turned.
};

} // namespace shakedown

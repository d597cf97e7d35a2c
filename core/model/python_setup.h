// The Python environment that a project is built and tested in, and the wheel that it is tested as.
#pragma once

#include "model/names.h"

#include <QStringList>

namespace shakedown {

enum class PythonKind { Detect, Venv, Conda, None };

constexpr auto namesOf(PythonKind /*tag*/) {
    return std::array{"detect", "venv", "conda", "none"};
}

struct WheelSetup {
    QString files;        ///< A glob for what the build writes. Empty has pip build it.
    QStringList tests;    ///< Files and folders. Empty for `tests` or `test`.
    QStringList packages; ///< Installed beside it. Empty for pytest.

    bool operator==(const WheelSetup&) const = default;
};

/// Files are named relative to the repository's root.
struct PythonSetup {
    PythonKind kind = PythonKind::Detect;
    QString version;      ///< A VersionRange.
    QStringList packages; ///< For pip.
    QStringList requirementFiles;
    QString environmentFile;
    QStringList condaPackages;
    QStringList channels;
    QStringList scripts; ///< Run after activation, for the variables that they set.
    std::optional<WheelSetup> wheel;

    bool operator==(const PythonSetup&) const = default;
};

} // namespace shakedown

// Checklists to start from.
#pragma once

#include "model/checklist.h"

namespace shakedown::qa {

enum class Template { LibraryRelease, DriverQualification, PythonPackage };

constexpr auto namesOf(Template /*tag*/) {
    return std::array{"library-release", "driver-qualification", "python-package"};
}

QString titleOf(Template which);
QString purposeOf(Template which);

/// For the project of this name.
Checklist fromTemplate(Template which, const QString& project);

} // namespace shakedown::qa

// What a build is asked to be.
#pragma once

#include "model/command.h"

namespace shakedown {

struct BuildSettings {
    QString checkout; ///< The workspace's root.
    QString source;   ///< The project's top folder.
    QString folder;   ///< The build folder.
    QString buildType;
    QString preset;
    Variables defines;
    Variables environment;
    QStringList targets; ///< Built in place of `all`.
    int jobs = 1;
    QString compileCache; ///< A folder for ccache, unless the user's environment names one.

    int gpuJobs = 0; ///< Tests that may use the GPU at once; 0 on the CPU.
    QString python;

    QMap<QString, QString> trackedFiles; ///< Content ids by path.
    QString sourceGeneration;            ///< Changes whenever anything in the checkout does.

    Variables cmakeDefines; ///< For the target. They are under `defines`, and only CMake gets them.
    QStringList compileFlags; ///< For all C and C++, on top of the project's own.
    QStringList linkFlags;
    QString fetchCache; ///< A folder for what FetchContent downloads; empty for none.
};

/// What Shakedown chose by itself in order to get tests.
struct TestSetup {
    QString preset;
    Variables switches;

    bool operator==(const TestSetup&) const = default;
};

} // namespace shakedown

// Runs a program under an API's hook, with its files in a folder that has a space and an accent.
#pragma once

#include "model/command.h"

#include <QTemporaryDir>

namespace shakedown {

struct HookedRun {
    /// `user` is the environment that the hook's is laid over.
    explicit HookedRun(const QString& hookedApi, const Variables& user = {});

    /// Runs fixtures/gpu_user.cpp. Returns the trace without device names, as in "opened 0, work
    /// 0", after the exit code if that is not 0.
    QString use(const QString& steps, const QString& program = "gpu_user");

    QString api;
    QTemporaryDir folder;
    Variables environment;
    QStringList lines; ///< The whole trace.
    QString printed;
};

/// The environment of a user whose CUDA toolkit holds fixtures/cupti_stand_in.cpp.
Variables standInToolkit();

} // namespace shakedown

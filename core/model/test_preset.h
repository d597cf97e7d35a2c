// What a CMake test preset says about which tests run, and how.
#pragma once

#include "model/command.h"

#include <optional>

namespace shakedown {

struct TestPreset {
    /// Tests by their number, from 1.
    struct Numbers {
        int first = 0; ///< 0 if only `others` are meant.
        int last = 0;  ///< 0 for no end.
        int stride = 1;
        QList<int> others;
    };

    QString name; ///< Empty if the run uses none.
    QString configuration;
    bool inheritsEnvironment = true;
    Variables environment;
    QStringList unset;

    QString includeName; ///< These are expressions in CTest's dialect, or empty.
    QString includeLabel;
    QString excludeName;
    QString excludeLabel;
    QString excludeSetups; ///< By the name of the fixture.
    QString excludeCleanups;
    std::optional<Numbers> numbers;
    bool useUnion = false; ///< Of `numbers` and `includeName`.

    int jobs = 0;
    double timeout = 0;
    int repeatUntilFailure = 0;
    int retries = 0;
    QString resourceFile;
};

} // namespace shakedown

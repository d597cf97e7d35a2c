// What the user asked for: the input of a run.
#pragma once

#include "model/command.h"

#include <optional>

namespace shakedown {

constexpr int mostJobs = 1024;
constexpr int longestTimeout = 10'000'000;

struct RunRequest {
    QString project;             ///< A folder or a URL.
    QString ref;                 ///< Empty for the working copy.
    std::optional<QString> base; ///< The ref to compare with.
    bool mergeBase = false;      ///< Compare with where `ref` left `base`, not with its tip.
    QString target = "cpu";
    QString filter;      ///< A glob over entry and case names; empty for all.
    QStringList entries; ///< If not empty, only these entries run.
    QString rerunOf;     ///< The commit on which those entries ran before.
    int jobs = 0;        ///< 0 fits the machine.
    double timeout = 0;  ///< Seconds for an entry that declares none; 0 for the project's default.
    QString buildType;   ///< Empty leaves it to the recipe, then to the project.
    QString preset;
    QString toolchain;
    Variables defines;
    Variables environment;
    QString recipeFile;
    bool clean = false; ///< Start from an empty build folder.

    [[nodiscard]] bool isPartial() const { return !filter.isEmpty() || !entries.isEmpty(); }
};

} // namespace shakedown

// Makes a venv or a conda environment in the cache, and activates it.
#pragma once

#include "environment/cache.h"
#include "environment/python_plan.h"
#include "environment/tools.h"
#include "process/transcript.h"

namespace shakedown {

struct PythonEnvironment {
    CacheEntry entry;
    QString python;
    Variables variables; ///< Those that were given, after activation.
};

/// `maker` is the Python for a venv, or else conda, which need not exist once this is cached.
CacheKey cacheKeyOf(const PythonPlan& plan, const FoundTool& maker, const QString& checkout);

/// Throws an Error if it cannot be made, or a script of its fails.
PythonEnvironment providePython(const PythonPlan& plan, const FoundTool& maker,
                                const QString& checkout, const Variables& variables,
                                const Cache& cache, const Transcript& log);

/// `variables` as activation leaves them, but for scripts.
Variables withPythonEnvironment(Variables variables, const QString& folder, PythonKind kind);

/// The same, and after the hooks of conda's packages. Throws an Error if one fails.
Variables withActivated(const Variables& variables, const QString& folder, PythonKind kind,
                        const std::stop_token& stop);

QString pythonIn(const QString& folder, PythonKind kind);

/// Throws an Error with `summary` if it fails.
void runPythonStep(Command command, const QString& summary, const Transcript& log);

} // namespace shakedown

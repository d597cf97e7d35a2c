// The Python that an entry names, and where one might be found.
#pragma once

#include "jobs/checklist/site_environment.h"
#include "model/version_range.h"

namespace shakedown::qa {

struct PythonIdentity {
    QString version; ///< Empty if it did not answer.
    bool freeThreaded = false;

    [[nodiscard]] QString title() const;
};

PythonIdentity askPython(const Command& python, const std::stop_token& stop);

struct WantedPython {
    QString written; ///< `3.10`, `3.14t`, `>=3.9`. Empty for any.
    VersionRange range;
    bool freeThreaded = false;

    /// Throws an Error if its `python_version` is none.
    static WantedPython of(const MatrixEntry& entry);

    [[nodiscard]] bool admits(const PythonIdentity& python) const;
    [[nodiscard]] QString title() const;
    [[nodiscard]] QStringList condaPackages() const;
};

/// Those that could be it, the likeliest first.
QList<Command> pythonCandidates(const WantedPython& wanted, const SiteEnvironment& site,
                                const std::stop_token& stop);

} // namespace shakedown::qa

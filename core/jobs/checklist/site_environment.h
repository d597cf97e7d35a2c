// The venv, conda environment or container of an entry, and how a program is started in it.
#pragma once

#include "environment/launchers.h"
#include "jobs/checklist/entry_site.h"
#include "model/python_setup.h"

namespace shakedown::qa {

struct SiteEnvironment {
    PythonKind kind = PythonKind::None;
    QString scratch;
    QString prefix; ///< Empty with no kind.
    QString python; ///< Empty if it has none, as a conda environment need not.
    QString pythonTitle;
    QString shell; ///< For POSIX lines.
    QString image; ///< Of the container, if it is in one.
    QString aside; ///< Why it is not in the entry's container.
    Command base;  ///< With no program, and before activation.
    Variables activated;
    std::unique_ptr<LauncherSession> session;

    [[nodiscard]] bool isContainer() const { return !image.isEmpty(); }
    [[nodiscard]] QString shims() const { return scratch + "/shims"; }

    /// In the scratch folder, where Python finds nothing to import.
    [[nodiscard]] Command command(const QString& program, const QStringList& arguments) const;

    /// Again after an install, whose packages may have brought hooks.
    void activate(const std::stop_token& stop);
};

/// Throws an Error that says why this machine cannot provide it.
SiteEnvironment makeSiteEnvironment(const SiteOrder& order, const Transcript& log);

} // namespace shakedown::qa

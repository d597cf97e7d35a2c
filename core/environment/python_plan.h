// What a Python environment is to hold, from the recipe and the files that it names.
#pragma once

#include "environment/project_files.h"
#include "model/command.h"
#include "model/python_setup.h"

namespace shakedown {

struct PythonPlan {
    PythonSetup setup; ///< Its kind is Venv or Conda.
    QString content;   ///< All that decides what is installed.
    /// It installs from a folder, which has changed by the next run as likely as not.
    bool installsLocalFiles = false;

    /// "venv from requirements.txt".
    [[nodiscard]] QString title() const;
    /// Whether conda is asked for a package of this name.
    [[nodiscard]] bool mentions(const QString& package) const;
};

/// The usual files at the root: environment.yml first, then those for pip.
QStringList pythonFilesOf(const ProjectFiles& files);

/// `setup` with the usual files, if it names no packages and no files itself.
PythonSetup withUsualFiles(PythonSetup setup, const ProjectFiles& files);

/// Empty for no environment. `variables` are those of the settings. Throws an Error if a file that
/// it needs is absent.
std::optional<PythonPlan> planPython(const std::optional<PythonSetup>& setup,
                                     const ProjectFiles& files, const Variables& variables,
                                     bool needsPytest);

} // namespace shakedown

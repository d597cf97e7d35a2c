// Which of its choices each dependency takes in a run.
#pragma once

#include "environment/project_files.h"
#include "model/dependency.h"

namespace shakedown {

using Dependencies = QMap<QString, Dependency>;

struct ChosenDependency {
    QString name;
    Dependency dependency;
    QMap<QString, DependencyChoice> offers; ///< The variants that apply.
    QString chosen;                         ///< One of those.
    QString problem;                        ///< Why there is none, if so.
    QString chosenBy;                       ///< The variable, if one decided.

    [[nodiscard]] DependencyChoice choice() const { return offers.value(chosen); }
};

struct ChoiceLayers {
    Variables saved;       ///< The target's.
    Variables environment; ///< For SHAKEDOWN_USE_*, which beats those.
    Variables asked;       ///< The request's, which beat all.
};

/// Those that apply, each after the ones that it needs. A source build is offered once more, as
/// NAME-native, and an absolute path is a choice of that folder.
QList<ChosenDependency> chooseDependencies(const Dependencies& all, const ChoiceLayers& layers,
                                           const Circumstances& now);

/// Throws an Error unless each has a choice, and all of `asked` are among them.
void requireChoices(const QList<ChosenDependency>& chosen, const QStringList& asked);

/// `vcpkg` and `conan`, where a CMake project has a manifest that lists packages. Each is used if
/// its tool is installed, and `system` is the other choice.
Dependencies manifestDependencies(const ProjectFiles& files,
                                  const std::function<bool(const QString& tool)>& isInstalled);

/// The URL, repository or folder, without any password.
QString originOf(const DependencyChoice& choice);

} // namespace shakedown

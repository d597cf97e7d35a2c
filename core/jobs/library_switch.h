// Which copy of a dependency's shared libraries the built programs really load. That lets a run
// switch copies without building again, and stops one that would be recorded with the wrong copy.
#pragma once

#include "jobs/revision_settings.h"
#include "model/diagnosis.h"

namespace shakedown {

/// What a build folder was last built against.
class BuiltAgainst {
public:
    BuiltAgainst(const RevisionSettings& settings, const RunRequest& request);

    /// The earlier choice, if the programs that it gave would load the libraries of `use` in place
    /// of its own. Else `use`.
    DependencyUse toBuildAgainst(const ChosenDependency& dependency, const DependencyUse& use,
                                 const std::stop_token& stop);

    /// Records the answers given, and empties the folder if it was built against anything else.
    void save() const;

private:
    const RevisionSettings& m_settings;
    QString m_inputs; ///< With any others, the project is built again anyway.
    bool m_maySwitch = false;
    QMap<QString, QStringList> m_earlier; ///< Choice, root and its state, by dependency.
    QMap<QString, QStringList> m_now;
};

/// Throws an Error if a built program, run as `start` is, would load another copy of a library than
/// that of the dependency's choice. Returns a note for each choice that seems to go unused.
std::vector<Diagnosis> checkDependenciesInUse(const RevisionSettings& settings,
                                              const Command& start, const std::stop_token& stop);

} // namespace shakedown

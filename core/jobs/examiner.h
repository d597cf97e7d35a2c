// Finds the cause of one failure: the known signatures in its output, then what its program's
// files and this machine's devices add to them.
#pragma once

#include "diagnose/gpu_facts.h"
#include "diagnose/library_doctor.h"
#include "diagnose/log_scan.h"

namespace shakedown {

class RevisionBuild;

/// Where a failure happened. All of it is empty for a file that the user brought.
struct Surroundings {
    QString checkout;
    QString buildFolder;
    QStringList libraryRoots; ///< Where other copies of a library may be.
    Variables environment;
    std::optional<Target> target;
    QString cudaCompiler;  ///< Its version.
    bool isolated = false; ///< Its programs see other files than this machine's.
};

Surroundings surroundingsOf(const RevisionBuild& build);

class Examiner {
public:
    Examiner(const std::vector<Signature>& signatures, Surroundings surroundings,
             const std::stop_token& stop);

    [[nodiscard]] const Signatures& signatures() const { return m_signatures; }
    [[nodiscard]] QStringList roots() const;

    /// The likeliest cause of a failure of `command`, whose output gave these sightings. With
    /// `unheard`, nothing shows that the project's program got as far as running.
    std::optional<Cause> causeOf(const std::vector<Sighting>& sightings, const Command& command,
                                 bool unheard);

    /// Of a build, which may have run one of the programs that `output` names.
    std::optional<Cause> causeOfBuild(const std::vector<Sighting>& sightings, const QString& output,
                                      Command start);

    /// With what probing adds, and with its paths as the project has them.
    Cause completed(Cause cause, const Command& program = {});

private:
    std::optional<Cause> examined(const Command& program);
    Cause byName(const Sighting& sighting);
    const GpuSituation& situationOf(Api api);

    Signatures m_signatures;
    Surroundings m_around;
    std::stop_token m_stop;
    LibraryDoctor m_doctor;
    std::vector<std::pair<Command, std::optional<Cause>>> m_examined;
    QMap<Api, GpuSituation> m_situations;
    QHash<QString, Cause> m_confirmed; ///< GPU causes, by program and title.
};

} // namespace shakedown

// Checks requirements against this machine, and picks among copies of a tool that sit side by side.
#pragma once

#include "environment/installs.h"
#include "environment/toolchains.h"

namespace shakedown {

/// This machine, for a build for `target`. A cross build's dependencies are for another system.
Circumstances circumstancesOf(const Target& target, const QString& buildType);

struct Patient {
    Target target;
    Variables toolFolders; ///< The user's choices, by tool.
    QString workFolder;    ///< Where the build will take space.
    QString ownTools;      ///< Where Shakedown installs tools.
    /// Its copies share this, so that a tool is asked once however many doctors see it.
    std::shared_ptr<ToolVersions> versions = std::make_shared<ToolVersions>();
};

class Doctor {
public:
    /// Looking for fixes is slow, as it asks the installers and every copy of a tool.
    enum class Fixes { Omitted, Offered };

    Doctor(Patient patient, const std::stop_token& stop, Fixes fixes = Fixes::Omitted);

    /// `environment` with the user's folders, and with an installed copy in place of each needed
    /// tool that the PATH lacks or has in the wrong version. The user's own PATH is not touched.
    Variables withTools(Variables environment, const QList<Requirement>& needs);

    /// The id of a toolchain that meets `needs`, where the usual one does not. Else empty.
    QString toolchainFor(const QList<Requirement>& needs, const Variables& environment);

    /// The version of the Windows SDK to ask Visual Studio for. Empty for its latest.
    static QString windowsSdkFor(const QList<Requirement>& needs, const Variables& environment);

    /// Empty if it means nothing on this system.
    std::optional<RequirementCheck> check(const Requirement& need, const Variables& environment);

    /// The interpreter to make a venv with, which may be `python3.12` beside another `python3`.
    std::optional<FoundTool> pythonFor(const QString& range, const Variables& environment);
    RequirementCheck checkVenvMaker(const QString& range, const Variables& environment);

    [[nodiscard]] ToolSearch& search() { return m_search; }

private:
    /// Each is given a check with its name, need and origin, and completes it.
    void checkTool(RequirementCheck& check, const Requirement& need, const Variables& environment);
    void checkCompiler(RequirementCheck& check, const Requirement& need,
                       const Variables& environment);
    void checkSdk(RequirementCheck& check, const Requirement& need, const Variables& environment);
    void checkAgainstDriver(RequirementCheck& check, const Requirement& need,
                            const Variables& environment);
    void checkCudnn(RequirementCheck& check, const Requirement& need, const Variables& environment);
    void checkRust(RequirementCheck& check, const Requirement& need, const Variables& environment);
    void checkHeader(RequirementCheck& check, const Requirement& need,
                     const Variables& environment);
    void checkPythonPackage(RequirementCheck& check, const Requirement& need,
                            const Variables& environment);
    void checkRoom(RequirementCheck& check, const Requirement& need) const;
    void checkVisualStudio(RequirementCheck& check, const Requirement& need,
                           const Variables& environment);
    void checkWindowsSdk(RequirementCheck& check, const Requirement& need,
                         const Variables& environment);
    void checkMsys2(RequirementCheck& check, const Requirement& need, const Variables& environment);
    void checkSetting(RequirementCheck& check, const Requirement& need,
                      const Variables& environment);

    /// Sets the status by `version`. For a gap, adds the ways to install `usual` or the recipe's.
    void judge(RequirementCheck& check, const Requirement& need, const QString& version,
               WantedPackage usual, const Variables& environment);

    QList<Install> installsOf(const WantedPackage& wanted, const Variables& environment);

    Patient m_patient;
    Fixes m_fixes;
    ToolSearch m_search;
};

/// As a check names it: "CMake", "Python package numpy".
QString titleOf(const Requirement& need);

/// The C and C++ compilers that a build would take, with their versions.
QString compilerIdentity(const Variables& environment, const std::stop_token& stop);

/// The folder that holds this header, where a build would look. Empty if none does.
QString folderOfHeader(const QString& header, const Variables& environment);

/// `range` with Visual Studio's years as its own version numbers.
QString withoutYears(const QString& range);

} // namespace shakedown

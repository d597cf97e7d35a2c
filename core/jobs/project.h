// A project as Shakedown knows it: where it comes from, and what is kept for it outside its
// repository.
#pragma once

#include "building/build_settings.h"
#include "git/mirror.h"
#include "model/build_option.h"
#include "recipe/recipe.h"

namespace shakedown {

/// The folder of all Shakedown's data: SHAKEDOWN_HOME, or the platform's usual place.
QString dataHome();

/// Where all jobs of this data folder agree on who may work and who may measure.
QString turnsFolder();

/// Beside the workspace.
QString buildFolderOf(const QString& workspace, const QString& target, const QString& type);

/// The name of its folder under `projects`.
QString projectIdOf(const QString& location);

/// Where the project with this folder under `projects` may have workspaces and builds. The last
/// is in use.
QStringList workFoldersOf(const QString& projectFolder);

class Project {
public:
    /// Throws an Error if this is neither a repository's folder nor a URL. Writes nothing.
    explicit Project(const QString& folderOrUrl);

    [[nodiscard]] const ProjectSource& source() const { return m_source; }
    [[nodiscard]] Mirror mirror(std::stop_token stop = {}, ProgressSink progress = {}) const;

    [[nodiscard]] QString workspace(Side side) const;
    [[nodiscard]] QString buildFolder(Side side, const QString& target, const QString& type) const {
        return buildFolderOf(workspace(side), target, type);
    }
    /// For a second copy of the revision under test, whose numbers are the first one's reference.
    [[nodiscard]] QString referenceWorkspace() const { return m_workFolder + "/ref"; }
    /// Holds the workspace and home of a CI job.
    [[nodiscard]] QString ciFolder() const { return m_workFolder + "/ci"; }
    [[nodiscard]] QString workspaceLock() const { return m_folder + "/workspaces.lock"; }

    /// Where the user wants workspaces and builds, from the next run on. Empty for the data folder.
    [[nodiscard]] QString chosenWorkFolder() const;
    void chooseWorkFolder(const QString& folder) const;

    /// The user's own layer over the repository's shakedown.json.
    [[nodiscard]] Recipe settings() const;

    /// Throws, and changes nothing, if they would not read back.
    void saveSettings(const Recipe& settings) const;

    /// What the last search for tests found; with a `question`, only if it was that search. Each
    /// `subject`, such as a target other than the CPU, has a memory of its own.
    [[nodiscard]] std::optional<TestSetup> rememberedSetup(const QString& question = {},
                                                           const QString& subject = {}) const;
    void rememberSetup(const QString& question, const TestSetup& setup,
                       const QString& subject = {}) const;

    /// The project's own options, as last configured for this target.
    [[nodiscard]] std::vector<BuildOption> rememberedOptions(const QString& target) const;
    void rememberOptions(const QString& target, const std::vector<BuildOption>& options) const;

    /// The file of what earlier runs on this target showed of each entry.
    [[nodiscard]] QString testHistoryFile(const QString& target) const;

    /// Whether the user has agreed, in the window, to run this repository's code.
    [[nodiscard]] bool isTrusted() const;
    void trust() const;

private:
    [[nodiscard]] QString memoryFile(const QString& kind, const QString& subject) const;

    ProjectSource m_source;
    QString m_folder;
    QString m_workFolder;
};

} // namespace shakedown

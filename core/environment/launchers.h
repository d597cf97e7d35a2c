// Makes a target's launcher ready for one run, and proves that it can report a failure.
#pragma once

#include "model/target.h"
#include "process/lock.h"
#include "process/transcript.h"

#include <list>

namespace shakedown {

/// With its program found and Shakedown's own arguments added. A container gets `folders` at the
/// same paths, and the target's device. Throws an Error if it is not installed.
Launcher readyLauncher(Launcher launcher, const Target& target, const QStringList& folders,
                       const Variables& environment);

/// `environment` with `folders` first where programs under `launcher` look for libraries.
Variables withLibraryFolders(Variables environment, const QStringList& folders,
                             const Launcher& launcher);

/// What keeps Wine in a prefix under `folder`, away from the user's own, and from opening dialogs.
Variables wineEnvironment(const QString& folder);

/// What a launcher needs around one run. Wine's server and services last as long as this: started
/// by a test, they would end with it, under the feet of the others. Containers that a stopped test
/// left behind are removed with it.
class LauncherSession {
public:
    /// Waits for another run that uses the same Wine prefix. Throws an Error unless a program that
    /// fails still does so under the launcher.
    LauncherSession(Launcher launcher, Variables environment, const Transcript& log);
    ~LauncherSession();
    Q_DISABLE_COPY_MOVE(LauncherSession)

private:
    void provideWine(const Transcript& log);
    void startWine(const Transcript& log);

    Launcher m_launcher;
    Variables m_environment;
    std::optional<Lock> m_lock;
    std::list<Process> m_services;
};

} // namespace shakedown

// The commands that would install something here, and running them once the user has agreed.
#pragma once

#include "environment/tools.h"
#include "process/transcript.h"

namespace shakedown {

struct WantedPackage {
    QString tool; ///< If set, conda may put it in a folder of Shakedown's own, under this name.
    QMap<Installer, QString> names;
    QString version;    ///< The range that the first package must be in.
    bool named = false; ///< The recipe gives the names, so they are right even if not yet listed.
};

/// One for each installer that this machine has and that has such a package.
QList<Install> installsFor(const WantedPackage& wanted, ToolSearch& search,
                           const Variables& environment);

/// micromamba, mamba or conda. Empty if there is none.
QString findConda(ToolSearch& search, const Variables& environment);

/// What keeps conda from asking, and from listing Shakedown's environments among the user's.
Variables quietConda();

/// Each command on a line.
QString commandsText(const Install& install);

/// Throws an Error if a command fails. A system's installer is never stopped half way.
void runInstall(const Install& install, const Transcript& log);

} // namespace shakedown

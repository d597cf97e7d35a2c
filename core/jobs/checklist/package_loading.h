// Whether each binary of a package would find its libraries, once Python has loaded what the
// package and its dependencies bring.
#pragma once

#include "checklist/distributions.h"
#include "diagnose/loader.h"
#include "jobs/checklist/site_environment.h"

namespace shakedown::qa {

struct PackageLoad {
    QStringList binaries; ///< Those for this system.
    Distribution package;
    QList<Distribution> dependencies;
    QString interpreter; ///< Empty if there is none.
};

bool isNamedAsLibrary(const QString& name, ImageFormat format);
bool isPythonModule(const QString& name, const Image& image);

/// A sentence for each fault. The user's own library path does not count.
QStringList loadFaults(const PackageLoad& load, const SiteEnvironment& site, Loader& loader,
                       const Transcript& log);

/// The same by the container's `ldd`, as only that sees the image's libraries.
QStringList loadFaultsInContainer(const PackageLoad& load, const SiteEnvironment& site,
                                  const Transcript& log);

} // namespace shakedown::qa

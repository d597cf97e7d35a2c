// What CMake's file API says about a configured project.
#pragma once

#include "model/build_option.h"
#include "model/command.h"

#include <vector>

namespace shakedown {

struct BuildTarget {
    enum class Kind { Executable, Plugin, Library, Custom };

    QString id;
    QString name;
    Kind kind = Kind::Library;
    QStringList artifacts; ///< Absolute, as are all paths here.
    /// How a recipe may name its program: without `.exe`, or a multi-config generator's folder.
    QStringList aliases;
    QStringList sources;
    QStringList dependencies; ///< Ids of targets, direct or not.
    bool linksGoogleBenchmark = false;
    bool assertsOff = false; ///< Compiled with NDEBUG.
    bool customInAll = false;
    QStringList flagSets; ///< Each line of flags that its C or C++ is compiled with.
    QStringList linked;   ///< The libraries and folders that it links by their whole path.
};

struct Compiler {
    QString language;
    QString path;
    QString version; ///< "GNU 12.2.0".
};

struct CodeModel {
    QString cmakeVersion;
    QString generator;
    QString configuration; ///< The build type; empty if the project has none.
    std::vector<BuildTarget> targets;
    std::vector<Compiler> compilers;
    QString emulator;                  ///< The program that runs what is cross-compiled.
    QStringList inputs;                ///< The files that configuring read.
    QMap<QString, bool> options;       ///< The cache's on/off entries.
    std::vector<BuildOption> settable; ///< Those that the project offers its users, of any type.
    QStringList dependencyPaths;       ///< Files and folders that it links or has found.

    /// The program that has this alias, or else `path` itself.
    [[nodiscard]] QString programAt(const QString& path) const;
};

/// Asks the next configure in `buildFolder` to write the model.
void requestCodeModel(const QString& buildFolder);

/// Of a multi-config generator's configurations, takes `wanted`, or the first if that is empty.
/// Throws an Error if it has no such configuration.
CodeModel readCodeModel(const QString& buildFolder, const QString& wanted);

} // namespace shakedown

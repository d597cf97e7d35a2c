// What CMake's file API says about a configured project.
#pragma once

#include "model/command.h"

#include <vector>

namespace shakedown {

struct BuildTarget {
    enum class Kind { Executable, Plugin, Library, Custom };

    QString id;
    QString name;
    Kind kind = Kind::Library;
    QStringList artifacts; ///< Absolute, as are all paths here.
    QStringList sources;
    QStringList dependencies; ///< Ids of targets, direct or not.
    bool linksGoogleTest = false;
    bool linksGoogleBenchmark = false;
    bool assertsOff = false; ///< Compiled with NDEBUG.
    bool customInAll = false;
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
    QStringList inputs;          ///< The files that configuring read.
    QMap<QString, bool> options; ///< The cache's on/off entries.
};

/// Asks the next configure in `buildFolder` to write the model.
void requestCodeModel(const QString& buildFolder);

/// Of a multi-config generator's configurations, takes `wanted` or else the first.
CodeModel readCodeModel(const QString& buildFolder, const QString& wanted);

} // namespace shakedown

// A folder that something is installed in, with its bin, lib and include: how a build finds it, and
// what its files tell.
#pragma once

#include "model/command.h"

namespace shakedown {

/// `environment` with `folders` at the front of the list in the variable `name`.
Variables withLeading(Variables environment, const QString& name, const QStringList& folders);

/// With `root` first for programs, CMake and pkg-config. The library path depends on the launcher.
Variables withPrefix(Variables environment, const QString& root);

/// Whether it has anything that a build would look for there.
bool looksLikePrefix(const QString& root);

/// `snappy` for `libsnappy.so.1`, `libsnappy.a` and `snappy-1.dll`.
QString stemOfLibrary(const QString& fileName);

/// Those of its shared and static libraries.
QStringList libraryStemsIn(const QString& root);

/// Whether it has libraries, and none that could be linked into a program.
bool hasOnlySharedLibraries(const QString& root);

/// Those that hold libraries to load.
QStringList libraryFoldersIn(const QString& root);

/// Each shared library's path, by the name that a program asks for it by.
QMap<QString, QString> sharedLibrariesIn(const QString& root);

/// Whether a program built against one can run with the other's shared libraries: they have the
/// same names, and all other files that matter are the same.
bool areInterchangeable(const QString& root, const QString& other);

/// Changes when any of those other files does.
QString stateOfBuiltInFiles(const QString& root);

/// Whether it has x86-64 libraries, and none of them uses AVX.
bool lacksAvx(const QString& root);

} // namespace shakedown

// A library that a project builds against, the ways to get it, and the one that a run used.
#pragma once

#include "model/requirement.h"

namespace shakedown {

enum class ChoiceKind { Prebuilt, System, Folder, Source, Vcpkg, Conan };

constexpr auto namesOf(ChoiceKind /*tag*/) {
    return std::array{"prebuilt", "system", "folder", "source", "vcpkg", "conan"};
}

struct DependencyChoice {
    ChoiceKind kind = ChoiceKind::System;
    Condition when;
    QString url; ///< Of the prebuilt archive, or of the archive of its sources.
    QString sha256;
    QString file; ///< Where in the root the download goes, if it is no archive.
    QString path;
    QString git;
    QString ref;
    QString subfolder;        ///< Of the sources, or of the archive, that is the root.
    QList<QStringList> build; ///< Empty for CMake.
    Variables options;        ///< The defines of its own CMake build.
    bool native = false;
    bool submodules = true;
    Variables defines; ///< These two are for the project, with `${root}` filled in.
    Variables environment;
    QList<Requirement> requirements;

    bool operator==(const DependencyChoice&) const = default;
};

struct Dependency {
    QStringList use; ///< The first of these choices that applies.
    Condition when;
    QStringList after; ///< Others that its source build needs.
    Variables defines; ///< These two go with every choice that has a root.
    Variables environment;
    /// Of a choice's variants, the first whose condition holds counts.
    QMap<QString, QList<DependencyChoice>> choices;

    bool operator==(const Dependency&) const = default;
};

struct DependencyUse {
    QString name;
    QString choice;
    ChoiceKind kind = ChoiceKind::System;
    QString origin;       ///< Its URL or folder.
    QString identity;     ///< The SHA-256 or commit of what was fetched.
    QString root;         ///< Empty for the system's.
    QString builtAgainst; ///< Another choice, if only the library path was switched.
};

/// "prebuilt · https://example.org/llvm.7z · 3f9a01c2d4e5".
QString summaryOf(const DependencyUse& use);

/// `SHAKEDOWN_USE_LLVM`.
QString choiceVariableOf(const QString& dependency);

} // namespace shakedown

// A release checklist as it is written: a matrix of entries, and the checks that each must pass.
#pragma once

#include "model/accuracy.h"
#include "model/command.h"

#include <variant>

namespace shakedown::qa {

constexpr qsizetype mostEntries = 2000;
constexpr qsizetype mostChecks = 100;

/// One way to get and use a release: a system, a Python, a device, a package type.
struct MatrixEntry {
    QString name;     ///< Its `build_name`, or else its axes' values.
    Variables fields; ///< Always text, so that 3.10 is not 3.1.

    bool operator==(const MatrixEntry&) const = default;
};

/// Globs by field. An entry matches if all of them do, and a field that it lacks is empty.
using EntryPattern = Variables;

struct Axis {
    QString field;
    QStringList values;

    bool operator==(const Axis&) const = default;
};

/// The product of the axes, less `exclude`, with `include` as GitHub Actions joins it. A plain list
/// of entries is `include` alone.
struct WrittenMatrix {
    QList<Axis> axes;
    QList<Variables> include;
    QList<EntryPattern> exclude;

    bool operator==(const WrittenMatrix&) const = default;
};

struct MatrixFile {
    QString path; ///< From the checklist's folder.

    bool operator==(const MatrixFile&) const = default;
};

/// A command that prints the matrix.
struct MatrixGenerator {
    QStringList command;

    bool operator==(const MatrixGenerator&) const = default;
};

/// With none, the one entry is whichever machine runs the checklist.
using MatrixSource = std::variant<std::monostate, WrittenMatrix, MatrixFile, MatrixGenerator>;

/// What a check does. Its texts may hold `${python}`, `${source}`, `${version}` and
/// `${matrix.FIELD}`.
namespace step {

struct Install {
    QString line; ///< For a shell. Empty for the entry's `installation`.

    bool operator==(const Install&) const = default;
};

struct Program {
    QStringList command;
    bool mustUseGpu = false; ///< On a GPU entry it fails unless it is seen to submit work.

    bool operator==(const Program&) const = default;
};

/// Builds the repository for the entry's device, and tests it.
struct Tests {
    QString ref; ///< Empty for the round's own revision, here and below.
    QString filter;
    Variables defines;

    bool operator==(const Tests&) const = default;
};

struct Compare {
    QString base;
    QString ref;
    Variables defines;

    bool operator==(const Compare&) const = default;
};

/// The device's built-in checks.
struct Smoke {
    bool operator==(const Smoke&) const = default;
};

/// The numbers that `command` prints against the file `reference`. With no command, the accuracy
/// checks of the repository's recipe.
struct Accuracy {
    QString ref;
    QStringList command;
    QString reference;
    Tolerance tolerance;

    bool operator==(const Accuracy&) const = default;
};

struct Version {
    QString package;  ///< Empty for the checklist's, here and below.
    QString expected; ///< Empty for the checklist's version.

    bool operator==(const Version&) const = default;
};

/// The date in the installed version is at most `days` ago.
struct Age {
    QString package;
    int days = 1;

    bool operator==(const Age&) const = default;
};

/// The package's libraries all resolve, and its wheel tag fits this system.
struct Libraries {
    QString package;

    bool operator==(const Libraries&) const = default;
};

struct Manual {
    QString instructions;

    bool operator==(const Manual&) const = default;
};

} // namespace step

using Step = std::variant<step::Install, step::Program, step::Tests, step::Compare, step::Smoke,
                          step::Accuracy, step::Version, step::Age, step::Libraries, step::Manual>;

/// One for each alternative of Step, in order. Its name is the check's key in a file.
enum class CheckKind {
    Install,
    Program,
    Tests,
    Compare,
    Smoke,
    Accuracy,
    Version,
    Age,
    Libraries,
    Manual,
};

constexpr auto namesOf(CheckKind /*tag*/) {
    return std::array{"install",  "command", "run",   "compare",   "smoke",
                      "accuracy", "version", "fresh", "libraries", "manual"};
}

QString titleOf(CheckKind kind);

struct Check {
    QString name;
    Step step;
    bool optional = false;
    /// One result stands for all its entries. In a file that is the default of a manual step with
    /// no `only` or `except`. A check that needs an entry's installation is never so.
    bool once = false;
    QList<EntryPattern> only; ///< If any, an entry must match one.
    QList<EntryPattern> except;
    double timeout = 0; ///< Seconds for its command or each of its tests; 0 for the usual.

    [[nodiscard]] CheckKind kind() const { return static_cast<CheckKind>(step.index()); }
    [[nodiscard]] bool isManual() const { return kind() == CheckKind::Manual; }
    /// Whether it is a run of the repository, which has no use for the entry's environment.
    [[nodiscard]] bool buildsRepository() const;
    [[nodiscard]] bool appliesTo(const MatrixEntry& entry) const;

    bool operator==(const Check&) const = default;
};

enum class EnvironmentKind {
    Detect, ///< The entry's container if one can run, else conda for a conda package, else a venv.
    Venv,
    Conda,
};

constexpr auto namesOf(EnvironmentKind /*tag*/) {
    return std::array{"detect", "venv", "conda"};
}

struct Checklist {
    QString name;
    QString package; ///< The Python distribution or conda package that is released, if any.
    QString version; ///< That is being released, if it is known beforehand.
    MatrixSource matrix;
    EnvironmentKind environment = EnvironmentKind::Detect;
    QList<Check> checks; ///< Their names differ.

    bool operator==(const Checklist&) const = default;
};

bool matches(const EntryPattern& pattern, const MatrixEntry& entry);

} // namespace shakedown::qa

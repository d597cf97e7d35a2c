// One test as the project declares it: a command, and the rules that judge and schedule it.
#pragma once

#include "model/command.h"
#include "model/framework.h"
#include "model/test_result.h"

#include <functional>

namespace shakedown {

/// Slots of one resource of a type, such as two of one `gpus`.
struct ResourceNeed {
    QString type;
    int amount = 1;

    bool operator==(const ResourceNeed&) const = default;
};

using ResourceGroup = QList<ResourceNeed>;

struct EntryRules {
    static constexpr double noTimeout = -1;

    bool disabled = false;
    bool willFail = false;
    bool mayFailByCrashing = false; ///< With `willFail`: Meson accepts a crash, CTest does not.
    /// As Meson reads TAP: only standard output, and a directive that belies its result fails.
    bool strictTap = false;
    QStringList passPatterns; ///< In CTest's dialect, as are the next two.
    QStringList failPatterns;
    QStringList skipPatterns;
    int skipCode = -1;
    int hardFailCode = -1;       ///< Fails even an entry that is expected to fail.
    double timeout = 0;          ///< Seconds; 0 for the run's default.
    QStringList timeoutPatterns; ///< Once the output matches, `timeoutAfterMatch` applies.
    double timeoutAfterMatch = 0;
    QStringList requiredFiles;
    bool mayHaveNoCases = false; ///< The build system declares it whether or not it has any.

    QStringList after; ///< Names of entries that finish first, if they run at all.
    QStringList fixturesRequired;
    QStringList fixturesSetUp;
    QStringList fixturesCleanedUp;
    QStringList locks;
    bool serial = false;
    int processors = 1;
    double cost = 0; ///< The costlier start first.
    QList<ResourceGroup> resources;
    QString writesResourceFile;
    bool usesGpu = false;

    [[nodiscard]] bool isJudgedByOutput() const {
        return !passPatterns.isEmpty() || !failPatterns.isEmpty() || !skipPatterns.isEmpty();
    }

    bool operator==(const EntryRules&) const = default;
};

struct EntryVerdict {
    Status status = Status::Failed;
    Reason reason = Reason::None;
    QString why; ///< Empty for a pass.
};

/// Which of an entry's cases a run wants, if not all.
struct CaseChoice {
    QStringList only;     ///< Empty for all.
    QStringList excluded; ///< Shown as such.
    QStringList required; ///< Asked for by name, so that one which is gone fails.
    QStringList listed;   ///< All, if `only` is what exclusions left of them.
    bool partial = false; ///< The next full run will want more of them.
};

struct Entry {
    QString name;
    Command command; ///< Has no program if the build system could not find one.
    EntryRules rules;
    QStringList labels;
    Framework framework = Framework::Detect;
    bool recognised = false; ///< The framework is a guess from the program, not the project's word.
    QString report;          ///< The JUnit files that it writes.
    /// Asks CTest again, for a program that an earlier entry may have built by now.
    std::function<Command()> findCommandAgain;

    CaseChoice cases;
    std::optional<EntryVerdict> decided; ///< It is not run: excluded, gone, or not listable.
    QByteArray decidingOutput;
};

} // namespace shakedown

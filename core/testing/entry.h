// One test as the project declares it: a command, and the rules that judge and schedule it.
#pragma once

#include "model/command.h"

#include <functional>

namespace shakedown {

struct Entry {
    QString name;
    Command command; ///< Has no program if CTest could not find one.
    /// Asks CTest again, for a program that an earlier entry may have built by now.
    std::function<Command()> findCommandAgain;
    bool googleTest = false;
    QStringList onlyCases; ///< If a filter matched some of its cases but not the entry.

    bool gone = false; ///< Asked for by name, but the project no longer declares it.
    bool disabled = false;
    bool willFail = false;
    QStringList passPatterns; ///< In CTest's dialect, as are the next two.
    QStringList failPatterns;
    QStringList skipPatterns;
    int skipCode = -1;
    double timeout = 0;          ///< Seconds; 0 for the run's default.
    QStringList timeoutPatterns; ///< Once the output matches, `timeoutAfterMatch` applies.
    double timeoutAfterMatch = 0;
    QStringList requiredFiles;

    QStringList after; ///< Names of entries that finish first, if they run at all.
    QStringList fixturesRequired;
    QStringList fixturesSetUp;
    QStringList fixturesCleanedUp;
    QStringList locks;
    bool serial = false;
    int processors = 1;

    [[nodiscard]] bool isJudgedByOutput() const {
        return !(passPatterns + failPatterns + skipPatterns).isEmpty();
    }

    /// Where the entry's verdict is inverted or comes from its output, its cases do not show it.
    [[nodiscard]] bool opensIntoCases() const {
        return googleTest && !willFail && passPatterns.isEmpty();
    }
};

} // namespace shakedown

// Which targets a run needs: those of its tests even if `all` leaves them out, and for a filtered
// run no others.
#pragma once

#include "building/code_model.h"
#include "building/declared_tests.h"

#include <QSet>

#include <functional>

namespace shakedown {

struct BuildNeeds {
    QString filter;                    ///< Empty for every test.
    std::vector<QStringList> commands; ///< Others that will run: the recipe's.
    bool benchmarks = false;           ///< Also every benchmark program.
    /// Asked of tests whose program no target makes.
    std::function<bool(const DeclaredTest&)> opensIntoCases;
};

struct BuildPlan {
    bool everything = true; ///< Build `all`, as well as `targets`.
    QStringList targets;
    QSet<QString> entriesLeftOut; ///< Cannot match the filter, and may not have been built.
    QStringList programsLeftOut;  ///< Must not linger from an earlier build.
    QStringList assertingTests;   ///< Use assert(), which this build compiles out.
};

BuildPlan planBuild(const CodeModel& model, const std::vector<DeclaredTest>& tests,
                    const BuildNeeds& needs);

} // namespace shakedown

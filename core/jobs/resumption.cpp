#include "jobs/resumption.h"

#include "jobs/fact_names.h"
#include "model/text.h"

namespace shakedown {
namespace {

bool shapesResults(const Fact& fact) {
    static const QStringList names{definesFact,   presetFact,    targetFact,         toolchainFact,
                                   buildTypeFact, variablesFact, libraryFoldersFact, pythonFact};
    return names.contains(fact.name) || fact.name.endsWith(" compiler");
}

/// A fact that was recorded as empty must still be so, unlike one that the run never got to.
void requireSameFact(const Run& run, const Fact& now) {
    const auto before = std::ranges::find(run.facts, now.name, &Fact::name);
    if (shapesResults(now) && before != run.facts.end()) {
        requireSame(now.name, before->value, now.value);
    }
}

void requireSameDependency(const Run& run, const DependencyUse& now) {
    const auto before = std::ranges::find(run.dependencies, now.name, &DependencyUse::name);
    if (before != run.dependencies.end()) {
        requireSame(now.name, dotted({before->origin, before->identity}),
                    dotted({now.origin, now.identity}));
    }
}

} // namespace

RunRequest requestToRebuild(const Run& run) {
    RunRequest request = run.request;
    request.clean = false;
    request.timeBuild = false;
    for (const DependencyUse& use : run.dependencies) {
        request.uses.insert(use.name, use.choice); // The saved choice may be another by now.
    }
    return request;
}

void requireSame(const QString& what, const QString& before, const QString& now) {
    if (before != now) {
        throw Error::blocked(
            {.code = "setup-changed",
             .summary = tr("“%1” has changed since this run, so new results would not belong with "
                           "its own.")
                            .arg(what),
             .evidence = {tr("Then: %1").arg(before), tr("Now: %1").arg(now)},
             .remedy = tr("Run it again.")});
    }
}

void requireSameHardware(const Target& before, const Target& now) {
    requireSame(tr("Hardware"), titleOf(before), titleOf(now));
    requireSame(tr("Driver"), before.driver, now.driver);
}

void configureAgain(RunBuilds& builds, const Run& run, const Mirror& mirror,
                    const EventSink& report, const Transcript& log) {
    builds.checkOut(Side::Head, run.head.value(), mirror, log);
    builds.chooseTarget(log.stop());
    requireSameHardware(run.target.value_or(builds.target()), builds.target());
    const EventSink checking = [&run, report](const Event& event) {
        if (const auto* fact = std::get_if<Fact>(&event)) {
            requireSameFact(run, *fact);
        } else if (const auto* use = std::get_if<DependencyUse>(&event)) {
            requireSameDependency(run, *use);
        }
        report(event);
    };
    builds.prepareHead(checking, log);
    builds.configureHead(log);
}

} // namespace shakedown

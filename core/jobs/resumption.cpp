#include "jobs/resumption.h"

#include "model/text.h"

namespace shakedown {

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
    builds.prepareHead(
        [&run, report](const Event& event) {
            if (const auto* fact = std::get_if<Fact>(&event)) {
                const auto before = std::ranges::find(run.facts, fact->name, &Fact::name);
                const bool shapesResults =
                    QStringList{"Defines",     "Preset",      "Target",           "Toolchain",
                                buildTypeFact, variablesFact, libraryFoldersFact, pythonFact}
                        .contains(fact->name) ||
                    fact->name.endsWith(" compiler");
                if (shapesResults && before != run.facts.end()) {
                    requireSame(fact->name, before->value, fact->value);
                }
            }
            if (const auto* use = std::get_if<DependencyUse>(&event)) {
                const auto before =
                    std::ranges::find(run.dependencies, use->name, &DependencyUse::name);
                if (before != run.dependencies.end()) {
                    requireSame(use->name, dotted({before->origin, before->identity}),
                                dotted({use->origin, use->identity}));
                }
            }
            report(event);
        },
        log);
    builds.configureHead(log);
}

} // namespace shakedown

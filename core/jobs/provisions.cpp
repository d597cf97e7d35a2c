#include "jobs/provisions.h"

#include "building/fetch_content.h"
#include "environment/python_environment.h"
#include "jobs/dependency_setup.h"
#include "model/text.h"
#include "process/files.h"

namespace shakedown {
namespace {

QString gapText(const RequirementCheck& check) {
    return check.name + ": " + check.detail() +
           (check.origin.isEmpty() ? QString() : tr(" (from %1)").arg(check.origin));
}

void reportChecks(const std::vector<RequirementCheck>& checks, const EventSink& report,
                  const Transcript& log) {
    QStringList gaps;
    const RequirementCheck* first = nullptr;
    for (const RequirementCheck& check : checks) {
        log.write(nameOf(check.status) + (" " + gapText(check)));
        report(check);
        if (check.blocks) {
            gaps << gapText(check);
            first = first == nullptr ? &check : first;
        }
    }
    if (first != nullptr) {
        const QString summary = first->found.isEmpty()
                                    ? tr("%1 is needed, and was not found.")
                                    : tr("%1 on this machine is not what the project needs.");
        throw Error::blocked(
            {.code = first->folderKey.isEmpty() || first->folderKey.contains(".h")
                         ? "missing-requirement"
                         : "missing-tool",
             .summary =
                 gaps.size() == 1
                     ? summary.arg(first->name)
                     : tr("This machine lacks %1 things that the project needs.").arg(gaps.size()),
             .evidence = gaps,
             .remedy = tr("Open Set up to see how to get what is missing. In a terminal, run "
                          "shakedown-cli doctor.")});
    }
}

void noteGaps(const std::vector<RequirementCheck>& checks, const EventSink& report) {
    for (const RequirementCheck& check : checks) {
        if (check.status == Status::Failed) {
            report(Note{StageName::Prepare,
                        {.code = "requirement-unmet",
                         .summary = gapText(check) + ".",
                         .remedy = tr("The run goes on. If the build fails, see Set up.")}});
        }
    }
}

void activatePython(RevisionSettings& settings, Doctor& doctor, const Cache& cache,
                    const EventSink& report, const Transcript& log) {
    const PythonPlan& plan = *settings.needs.python;
    BuildSettings& build = settings.build;
    const PythonEnvironment made =
        providePython(plan, pythonMakerOf(plan, doctor, build.environment), build.checkout,
                      build.environment, cache, log);
    settings.leases.push_back(made.entry);
    build.environment = made.variables;
    build.python = made.python;
    log.write(tr("Python environment: %1").arg(made.entry.folder));
    report(Fact{pythonFact,
                tr("%1 (digest %2)").arg(plan.title(), digestOf(plan.content.toUtf8()).left(8))});
    if (made.entry.wasChanged) {
        report(
            Note{StageName::Prepare,
                 {.code = "environment-changed",
                  .summary = tr("An earlier build or test wrote to the Python environment, so it "
                                "was made anew.")}});
    }
}

} // namespace

RevisionSettings provided(RevisionSettings settings, const RunRequest& request,
                          const EventSink& report, const Transcript& log) {
    requireChoices(settings.needs.dependencies, {});
    Doctor doctor(settings.needs.patient, log.stop());
    std::vector<RequirementCheck> checks = checksBeforehand(settings, doctor);
    reportChecks(checks, report, log);
    const Cache cache(dataHome(), log.stop(),
                      [&report](const Progress& now) { report(StageProgressed{now}); });
    BuildSettings& build = settings.build;
    if (settings.needs.python) {
        activatePython(settings, doctor, cache, report, log);
    }
    const DependencyRoots roots = setUpDependencies(settings, request, cache, report, log);
    if (settings.needs.python || !settings.needs.dependencies.isEmpty()) {
        log.write(tr("Again, with what was provided:"));
        checks = checksIn(build.environment, settings.needs.requirements, doctor);
        reportChecks(checks, report, log);
    }
    noteGaps(checks, report);
    if (const std::optional<PythonSetup>& python = settings.recipe.python;
        python && python->wheel) {
        WheelSetup wheel = *python->wheel;
        wheel.files = expanded(wheel.files, {{"source", build.checkout}, {"build", build.folder}});
        settings.wheel.emplace(wheel, build.folder + "-wheel");
    }
    if (settings.system == BuildSystem::CMake && usesFetchContent(build)) {
        settings.leases.push_back(
            cache.open({CacheKind::Fetched, "all", tr("What FetchContent has downloaded")}));
        build.fetchCache = settings.leases.back().folder;
    }
    fillPlaceholders(settings, roots.building, roots.running);
    return settings;
}

} // namespace shakedown

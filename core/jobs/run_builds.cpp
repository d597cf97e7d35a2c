#include "jobs/run_builds.h"

#include "jobs/provisions.h"
#include "jobs/stopwatch.h"
#include "jobs/target_setup.h"
#include "model/text.h"

namespace shakedown {

RunBuilds::RunBuilds(const Project& project, RunRequest request, const std::stop_token& stop,
                     const ProgressSink& progress)
    : m_project(project), m_request(std::move(request)), m_progress(progress),
      m_lock(project.workspaceLock(), stop, [&progress] {
          progress({.activity = tr("Waiting for another run of this project")});
      }) {
    shareMachine(stop);
}

void RunBuilds::shareMachine(const std::stop_token& stop) {
    if (m_working) {
        return;
    }
    m_measuring.reset();
    m_working.emplace(turnsFolder(), stop, [this] {
        m_progress({.activity = tr("Waiting while another run measures speed")});
    });
}

void RunBuilds::takeMachine(const std::stop_token& stop) {
    m_working.reset();
    m_measuring.emplace(turnsFolder(), stop, [this] {
        m_progress({.activity = tr("Waiting for Shakedown's other runs, which would disturb it")});
    });
}

void RunBuilds::checkOut(Side side, const Revision& revision, const Mirror& mirror,
                         const Transcript& log) {
    const QString folder = m_project.workspace(side);
    log.write(tr("Checking out %1 (%2) in %3").arg(revision.name, revision.commit, folder));
    m_commits[side] = revision.content();
    m_checkouts[side] = shakedown::checkOut(mirror, revision.content(), folder);
}

void RunBuilds::chooseTarget(const std::stop_token& stop) {
    m_recipe = layeredRecipe(m_project, Side::Head, m_request);
    m_target = targetFor(m_recipe, m_request, stop);
}

void RunBuilds::prepareHead(const EventSink& report, const Transcript& log) {
    RevisionSettings settings =
        revisionSettings(m_checkouts[Side::Head], m_recipe, m_request, m_target, log.stop());
    requireChoices(settings.needs.dependencies, m_request.uses.keys() + m_request.baseUses.keys());
    m_head = std::make_unique<RevisionBuild>(provided(std::move(settings), m_request, report, log),
                                             m_request, report);
    startLauncher(*m_head, log);
}

Status RunBuilds::configureHead(const Transcript& log) {
    return configureForTarget(m_project, *m_head, m_gpuSwitches, log);
}

Status RunBuilds::buildHead(const Transcript& log) {
    const Status status = timedBuild(Side::Head, *m_head, log);
    m_headBuilt = QDateTime::currentDateTime();
    return status;
}

RunRequest RunBuilds::baseRequest() const {
    RunRequest request = m_request;
    request.target = request.baseTarget.isEmpty() ? request.target : request.baseTarget;
    request.uses.insert(request.baseUses);
    return request;
}

void RunBuilds::buildBase(const EventSink& report, const Transcript& log) {
    m_base = buildAside(Side::Base, baseRequest(), Flavour::Plain, report, log);
}

std::unique_ptr<RevisionBuild> RunBuilds::buildAside(Side side, const RunRequest& request,
                                                     Flavour flavour, const EventSink& report,
                                                     const Transcript& log) {
    auto build = configured(m_checkouts[side], recipeOf(side), request, flavour, report, log);
    if (side == Side::Base && !m_base) {
        timedBuild(side, *build, log);
    } else {
        build->build(log);
    }
    return build;
}

std::unique_ptr<RevisionBuild>
RunBuilds::buildReference(const QString& target, const EventSink& report, const Transcript& log) {
    RunRequest request = m_request;
    request.target = target;
    request.timeBuild = false;
    const Checkout checkout = shakedown::checkOut(
        m_project.mirror(log.stop()), m_commits[Side::Head], m_project.referenceWorkspace());
    auto build = configured(checkout, m_recipe, request, Flavour::Plain, report, log);
    build->build(log);
    return build;
}

std::unique_ptr<RevisionBuild> RunBuilds::configured(const Checkout& checkout, const Recipe& recipe,
                                                     const RunRequest& request, Flavour flavour,
                                                     const EventSink& report,
                                                     const Transcript& log) {
    const bool sameTarget = request.target == m_request.target;
    const Target target = sameTarget ? m_target : targetFor(recipe, request, log.stop());
    auto build = std::make_unique<RevisionBuild>(
        provided(revisionSettings(checkout, recipe, request, target, log.stop(), flavour), request,
                 report, log),
        request, report);
    startLauncher(*build, log);
    if (sameTarget) {
        build->switchGpuOn(m_gpuSwitches, log);
        build->configure(m_head->testSetup(), log);
    } else {
        Variables gpuSwitches;
        configureForTarget(m_project, *build, gpuSwitches, log);
    }
    return build;
}

/// Both sides are built alike, also where the base's recipe has no such target.
Recipe RunBuilds::recipeOf(Side side) const {
    if (side == Side::Head) {
        return m_recipe;
    }
    Recipe recipe = layeredRecipe(m_project, Side::Base, m_request);
    for (const auto& [name, settings] : m_recipe.targets.asKeyValueRange()) {
        if (!recipe.targets.contains(name) && !apiIn(name)) {
            recipe.targets.insert(name, settings);
        }
        recipe.targets[name].choice = settings.choice;
    }
    for (const auto& [name, choice] : m_request.baseUses.asKeyValueRange()) {
        if (m_recipe.dependencies.contains(name) &&
            !recipe.dependencies.value(name).choices.contains(choice)) {
            recipe.dependencies.insert(name, m_recipe.dependencies[name]);
        }
    }
    // The base is asked the head's questions, so that its answers can be the reference.
    recipe.accuracy = m_recipe.accuracy;
    recipe.coverage = m_recipe.coverage;
    recipe.timedTests = m_recipe.timedTests;
    return recipe;
}

Status RunBuilds::timedBuild(Side side, RevisionBuild& build, const Transcript& log) {
    const Stopwatch clock;
    const Status status = build.build(log);
    m_seconds[side] = clock.seconds();
    return status;
}

/// Once for each kind: a second session would wait for the first one's Wine prefix.
void RunBuilds::startLauncher(const RevisionBuild& build, const Transcript& log) {
    if (!m_launcherKinds.contains(build.launcher().kind)) {
        m_working.reset(); // The run that has the launcher may be waiting to measure.
        m_launchers.emplace_back(build.launcher(), build.settings().environment, log);
        shareMachine(log.stop());
        m_launcherKinds << build.launcher().kind;
    }
}

} // namespace shakedown

// Configuring and building. What can then be run is in revision_programs.cpp.
#include "jobs/revision_build.h"

#include "building/switches.h"
#include "building/test_search.h"
#include "building/tool_output.h"
#include "model/environment.h"
#include "model/text.h"
#include "process/files.h"
#include "testing/ctest_listing.h"

#include <QFile>
#include <QRegularExpression>

namespace shakedown {
namespace {

Diagnosis noCMakeProject(const BuildSettings& settings) {
    QStringList others =
        settings.trackedFiles.keys().filter(QRegularExpression("/CMakeLists\\.txt$"));
    std::ranges::stable_sort(others, {}, [](const QString& path) { return path.count('/'); });
    return {.code = "no-build-system",
            .summary =
                tr("This revision has no %1.")
                    .arg(relativeIfInside(settings.checkout, settings.source + "/CMakeLists.txt")),
            .evidence =
                others.isEmpty() ? others : QStringList(tr("It has %1").arg(others.first())),
            .remedy = tr("In Options or shakedown.json, set the folder of its CMake project, or "
                         "name the commands that build and test it.")};
}

} // namespace

RevisionBuild::RevisionBuild(RevisionSettings settings, RunRequest request, EventSink report)
    : m_settings(std::move(settings)), m_request(std::move(request)), m_report(std::move(report)) {
    const Recipe& recipe = m_settings.recipe;
    const BuildSettings& build = m_settings.build;
    if (!m_settings.toolchain.isEmpty()) {
        m_report(Fact{"Toolchain", m_settings.toolchain});
    }
    const bool hasCommand = !recipe.buildCommand.isEmpty();
    const bool hasProject = !hasCommand && QFile::exists(build.source + "/CMakeLists.txt");
    if (!hasProject && !hasCommand &&
        (!recipe.source.isEmpty() || (recipe.tests.empty() && recipe.benchmarks.empty()))) {
        throw Error::blocked(noCMakeProject(build));
    }
    if (m_request.clean || !hasProject) {
        removePath(build.folder);
        makeFolder(build.folder);
    }
    if (hasProject) {
        m_project.emplace(build, m_report);
    }
}

std::optional<TestSetup> RevisionBuild::configure(const std::optional<TestSetup>& known,
                                                  const Transcript& log) {
    if (!m_project) {
        return std::nullopt;
    }
    // A recipe that names its tests has said all there is to say.
    const TestSearch search = m_settings.recipe.tests.empty()
                                  ? configureWithTests(*m_project, known, log)
                                  : TestSearch{m_project->configure({}, log)};
    m_configured = search.configured;
    for (const BuildMessage& message : m_configured.messages) {
        m_report(message);
    }
    if (m_configured.failure) {
        throw Error::blocked(*m_configured.failure);
    }
    describeConfigure(*m_project, search.tried, log.stop());
    if (!m_configured.mayHaveTests()) {
        return std::nullopt;
    }
    return TestSetup{settings().preset.isEmpty() ? m_configured.setup.preset : QString(),
                     m_configured.setup.switches};
}

void RevisionBuild::describeConfigure(const CMakeProject& project, const QStringList& tried,
                                      const std::stop_token& stop) const {
    const auto note = [this](const Diagnosis& diagnosis) {
        m_report(Note{StageName::Configure, diagnosis});
    };
    const TestSetup& setup = m_configured.setup;
    for (const Fact& fact : project.tools(m_configured, stop)) {
        m_report(fact);
    }
    m_report(Fact{"Preset", setup.preset.isEmpty() ? tr("none") : setup.preset});
    m_report(Fact{"Defines", switchesText(overlaid(setup.switches, settings().defines))});
    m_report(
        Fact{"Build folder", settings().folder + (m_configured.reused ? tr(" (reused)") : "")});
    m_report(Fact{"Build jobs", QString::number(settings().jobs)});
    if (!setup.preset.isEmpty() && settings().preset.isEmpty()) {
        note({.code = "preset-chosen",
              .summary =
                  tr("Configured with the preset “%1”, which gives tests.").arg(setup.preset)});
    }
    if (!setup.switches.isEmpty()) {
        note({.code = "tests-switched-on",
              .summary = tr("The tests are off by default, so Shakedown set %1.")
                             .arg(switchesText(setup.switches))});
    }
    if (const QString type = settings().buildType;
        !type.isEmpty() && !isOptimised(type) && type.toLower() != "debug") {
        note({.code = "unusual-build-type",
              .summary = tr("“%1” is not one of CMake's build types.").arg(type),
              .remedy = tr("Unless the project defines it, use Debug, Release, RelWithDebInfo or "
                           "MinSizeRel.")});
    }
    if (hasPostTestCommands(settings().folder)) {
        note({.code = "post-test-ignored",
              .summary = tr("The project's CTEST_CUSTOM_POST_TEST does not run after the tests."),
              .remedy = tr("If it checks anything, declare it as a test with FIXTURES_CLEANUP.")});
    }
    if (!m_configured.mayHaveTests() && !tried.isEmpty()) {
        note(
            {.code = "no-test-switch",
             .summary = tr("Nothing that Shakedown tried gave any tests."),
             .evidence = tried,
             .remedy = tr("The tests may need a package that is missing: see the configure log.")});
    }
}

void RevisionBuild::buildByCommand(const Transcript& log) const {
    Command command = commandFrom(m_settings.recipe.buildCommand);
    command.environment = overlaidEnvironment(readableOutput(), command.environment);
    if (const ToolRun run = runTool(command, settings(), log, m_report); !run.succeeded) {
        throw Error::blocked(explainFailedBuild(run));
    }
}

void RevisionBuild::build(const Transcript& log) {
    const Recipe& recipe = m_settings.recipe;
    if (!recipe.buildCommand.isEmpty()) {
        buildByCommand(log);
    }
    if (!m_project) {
        return;
    }
    // A rerun names its entries, which only the whole build is sure to hold.
    BuildNeeds needs{.filter = m_request.entries.isEmpty() ? m_request.filter : QString(),
                     .benchmarks = m_request.base.has_value()};
    for (const auto* commands : {&recipe.tests, &recipe.smoke}) {
        for (const RecipeCommand& command : *commands) {
            needs.commands.push_back(command.command);
        }
    }
    for (const RecipeBenchmark& benchmark : recipe.benchmarks) {
        if (needs.benchmarks) {
            needs.commands.push_back(benchmark.command);
        }
    }
    m_plan = m_project->build(m_configured, needs, log);
    if (!m_plan.everything) {
        m_report(Fact{"Targets built for the filter", m_plan.targets.join(", ")});
    }
    if (!m_plan.assertingTests.isEmpty()) {
        m_report(Note{StageName::Build,
                      {.code = "asserts-off",
                       .summary = tr("Some tests call assert(), which this build compiles out."),
                       .evidence = m_plan.assertingTests.mid(0, 10),
                       .remedy = tr("Those checks cannot fail here. Run a Debug build as well.")}});
    }
}

} // namespace shakedown

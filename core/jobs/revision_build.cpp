// Configuring and building. What can then be run is in revision_programs.cpp.
#include "jobs/revision_build.h"

#include "building/switches.h"
#include "building/target_build.h"
#include "building/test_presets.h"
#include "building/test_search.h"
#include "jobs/fact_names.h"
#include "jobs/library_switch.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"
#include "testing/ctest_listing.h"
#include "testing/recogniser.h"

#include <QFile>
#include <QRegularExpression>

namespace shakedown {
namespace {

Diagnosis noBuildSystem(const BuildSettings& settings) {
    static const QRegularExpression buildFile(
        R"(/(?:CMakeLists\.txt|meson\.build|Cargo\.toml|Makefile)$)");
    QStringList others = settings.trackedFiles.keys().filter(buildFile);
    std::ranges::stable_sort(others, {}, [](const QString& path) { return path.count('/'); });
    return {.code = "no-build-system",
            .summary =
                tr("This revision has no %1, and no project for Meson, Cargo, Bazel, pytest or "
                   "Make there.")
                    .arg(relativeIfInside(settings.checkout, settings.source + "/CMakeLists.txt")),
            .evidence =
                others.isEmpty() ? others : QStringList(tr("It has %1").arg(others.first())),
            .remedy = tr("In Options or shakedown.json, set the project's folder, or "
                         "name the commands that build and test it.")};
}

/// A pass must never stand for a kind of build that did not happen.
void requireSupport(BuildSystem system, const RevisionSettings& settings) {
    using enum BuildSystem;
    const auto refuse = [](const QString& summary, const QString& remedy) {
        throw Error::blocked({.code = "unsupported-target", .summary = summary, .remedy = remedy});
    };
    if (!settings.build.compileFlags.isEmpty() && system != CMake && system != Meson) {
        refuse(tr("Shakedown sets sanitizers and CPU levels only for CMake and Meson projects."),
               tr("Make a target without them, and give it this project's own defines or "
                  "variables."));
    }
    if (settings.crossCompiles && system != CMake && system != Command) {
        refuse(tr("Shakedown builds for Windows only with CMake, or with a build command."),
               tr("Name a build command in Options. It finds the compilers in CC and CXX."));
    }
    if (onWindows && settings.launcher.isolates() && system != Command) {
        refuse(tr("This would build for Windows, and %1 runs Linux programs.")
                   .arg(titleOf(settings.launcher.kind)),
               tr("Name the commands that build and test it in Options. They run in there."));
    }
}

/// Names and a digest: a value may be a password, and facts are published in reports.
QString fingerprintOf(const Variables& variables) {
    if (variables.isEmpty()) {
        return {};
    }
    const QString digest = digestOf(switchesText(variables).toUtf8());
    return QString("%1 (digest %2)").arg(variables.keys().join(", "), digest.left(8));
}

} // namespace

RevisionBuild::RevisionBuild(RevisionSettings settings, RunRequest request, EventSink report)
    : m_settings(std::move(settings)), m_request(std::move(request)), m_report(std::move(report)) {
    const Recipe& recipe = m_settings.recipe;
    BuildSettings& build = m_settings.build;
    if (!m_settings.toolchain.isEmpty()) {
        m_report(Fact{toolchainFact, m_settings.toolchain});
    }
    const BuildSystem system = m_settings.system;
    if (system == BuildSystem::Detect) {
        throw Error::blocked(noBuildSystem(build));
    }
    m_report(Fact{buildSystemFact, nameOf(system)});
    m_report(Fact{variablesFact, fingerprintOf(m_settings.variables)});
    m_report(Fact{libraryFoldersFact, libraryFolders().join(QDir::listSeparator())});
    requireSupport(system, m_settings);
    if (const QString summary = summaryOf(m_settings.choice); !summary.isEmpty()) {
        m_report(Fact{targetFact, summary});
    }
    if (m_request.clean || m_request.timeBuild) {
        removePath(build.folder);
    }
    if (system == BuildSystem::Make && !m_settings.toolchain.isEmpty() && !onWindows) {
        // A Makefile's own CC wins over the environment's, but not over an argument.
        build.defines = overlaid(
            {{"CC", build.environment["CC"]}, {"CXX", build.environment["CXX"]}}, build.defines);
    }
    if (system != BuildSystem::CMake) {
        Command command =
            recipe.buildCommand.isEmpty() ? Command() : plainCommandFrom(recipe.buildCommand);
        command.wrapper = launcher().isolates() ? launcher() : Launcher();
        m_driver = makeDriver(system, build, command, m_report);
        return;
    }
    if (build.preset.isEmpty() && !m_settings.testPreset.isEmpty()) {
        build.preset = configurePresetFor(m_settings.testPreset, build.source);
    }
    m_project.emplace(build, m_report);
}

GpuSwitches RevisionBuild::switchGpuOn(const std::optional<Variables>& known,
                                       const Transcript& log) {
    if (!m_project) {
        return {};
    }
    GpuSwitches found =
        known ? GpuSwitches{*known} : findGpuSwitches(settings(), target().api, log);
    const QString api = titleOf(target().api);
    if (!found.chosen.isEmpty()) {
        m_settings.build.cmakeDefines.insert(found.chosen);
        m_project.emplace(settings(), m_report);
        m_report(
            Note{StageName::Configure,
                 {.code = "gpu-switched-on",
                  .summary = tr("The project's %1 code is off by default, so Shakedown set %2.")
                                 .arg(api, switchesText(found.chosen))}});
    } else if (!found.refused.isEmpty()) {
        m_report(
            Note{StageName::Configure,
                 {.code = "gpu-switch-refused",
                  .summary = tr("The project does not configure with %1, so its %2 code stays off.")
                                 .arg(found.refused.keys().join(", "), api),
                  .evidence = found.refused.values(),
                  .remedy = tr("Install the SDK that it asks for, and run again.")}});
    }
    return found;
}

Status RevisionBuild::configure(const std::optional<TestSetup>& known, const Transcript& log) {
    if (!m_project) {
        const qint64 begin = QFileInfo(log.path()).size();
        const Status status = m_driver->configure(log);
        m_configured.output = tailOf(log.path(), begin, 1 << 20);
        return status;
    }
    // A recipe that names its tests has said all there is to say.
    TestSearch search = m_settings.recipe.tests.empty() ? configureWithTests(*m_project, known, log)
                                                        : TestSearch{m_project->configure({}, log)};
    m_configured = std::move(search.configured);
    for (const BuildMessage& message : m_configured.messages) {
        m_report(message);
    }
    if (m_configured.failure) {
        throw Error::blocked(*m_configured.failure);
    }
    if (!onWindows && !m_settings.toolchain.isEmpty()) {
        requireCompilers(settings(), model().compilers);
    }
    useTestPreset(*m_project, log.stop());
    describeConfigure(*m_project, search.tried, log.stop());
    return Status::Passed;
}

void RevisionBuild::useTestPreset(const CMakeProject& project, const std::stop_token& stop) {
    m_testPreset = chooseTestPreset(m_settings.testPreset, m_configured, settings().source, stop);
    if (m_testPreset.name.isEmpty()) {
        return;
    }
    m_report(Fact{"Test preset", m_testPreset.name});
    if (settings().buildType.isEmpty() && !m_testPreset.configuration.isEmpty()) {
        project.useConfiguration(m_configured, m_testPreset.configuration, stop);
    }
}

std::optional<TestSetup> RevisionBuild::testSetup() const {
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
    m_report(Fact{presetFact, setup.preset.isEmpty() ? tr("none") : setup.preset});
    m_report(
        Fact{definesFact, switchesText(overlaid(overlaid(settings().cmakeDefines, setup.switches),
                                                settings().defines))});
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
    if (const std::optional<Diagnosis> overridden = checkFlags(settings(), model().targets)) {
        note(*overridden);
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

Status RevisionBuild::build(const Transcript& log) {
    const Status status = m_project ? buildWithCMake(log) : m_driver->build(log);
    for (const Diagnosis& doubt :
         checkDependenciesInUse(m_settings, commandFrom({"build"}), log.stop())) {
        m_report(Note{StageName::Build, doubt});
    }
    if (!m_settings.wheel) {
        return status;
    }
    m_report(StageProgressed{{.activity = tr("Installing the wheel in a clean environment")}});
    m_report(Fact{"Wheel",
                  m_settings.wheel->install(
                      {settings().python, {}, settings().source, settings().environment}, log)});
    return Status::Passed;
}

Status RevisionBuild::buildWithCMake(const Transcript& log) {
    const Recipe& recipe = m_settings.recipe;
    // A rerun names its entries, which only the whole build is sure to hold.
    BuildNeeds needs{.filter = m_request.entries.isEmpty() ? m_request.filter : QString(),
                     .benchmarks = m_request.measures()};
    Recogniser recogniser(model().emulator);
    needs.opensIntoCases = [&recogniser](const DeclaredTest& test) {
        Entry entry{.command = {test.program, test.mentions}};
        recogniser.recognise(entry);
        return entry.framework != Framework::ExitCode;
    };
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
    for (const RecipeAccuracy& check : recipe.accuracy) {
        needs.commands.push_back(check.command);
    }
    if (m_request.coverage && !recipe.coverage.command.isEmpty()) {
        needs.commands.push_back(recipe.coverage.command);
    }
    // A preset may choose tests by their number among all, and any test may be a timed one.
    needs.filter = m_testPreset.numbers || (needs.benchmarks && !recipe.timedTests.isEmpty())
                       ? QString()
                       : needs.filter;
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
    return Status::Passed;
}

} // namespace shakedown

// The tests and smoke commands of a built revision.
#include "diagnose/wrapped_program.h"
#include "environment/launchers.h"
#include "jobs/build_contents.h"
#include "jobs/revision_build.h"
#include "model/environment.h"
#include "model/glob.h"
#include "model/text.h"
#include "process/machine.h"
#include "process/programs.h"
#include "testing/ctest_listing.h"
#include "testing/frameworks.h"
#include "testing/recogniser.h"
#include "testing/selection.h"

#include <QDir>

namespace shakedown {
namespace {

/// An unlabelled test counts as a GPU test until it has been seen to leave the device alone.
bool usesGpu(const Entry& entry, const TestHistory& history) {
    const auto has = [&entry](const QString& label) {
        return entry.labels.contains(label, Qt::CaseInsensitive);
    };
    return has("gpu") ||
           !(has("cpu") || has("host") || has("no-gpu") || history.value(entry.name).leftGpuAlone);
}

bool runsAWindowsProgram(const Entry& entry, const BuildSettings& settings) {
    static const QRegularExpression program(R"(\.exe\b)",
                                            QRegularExpression::CaseInsensitiveOption);
    return (entry.command.arguments.join(' ') + ' ' + entry.command.program).contains(program) ||
           programBehind(entry.command, {settings.folder}).command.program.contains(program);
}

/// CTest allows one such test.
void restoreResourceWriter(std::vector<Entry>& entries, const std::vector<DeclaredTest>& tests) {
    const auto writer = std::ranges::find_if(
        tests, [](const DeclaredTest& test) { return !test.writesResourceFile.isEmpty(); });
    if (writer == tests.end()) {
        return;
    }
    for (Entry& entry : entries) {
        if (entry.name == writer->name) {
            entry.rules.writesResourceFile = writer->writesResourceFile;
        }
    }
}

} // namespace

Variables RevisionBuild::runEnvironment() const {
    return overlaidEnvironment(m_configured.presetEnvironment, settings().environment);
}

QMap<QString, QString> RevisionBuild::originals() const {
    if (!m_settings.wheel) {
        return {};
    }
    return {{m_settings.wheel->testsFolder(), settings().source}};
}

Command RevisionBuild::asRun(Command command) const {
    command.wrapper = launcher();
    command.environment =
        withLibraryFolders(overlaidEnvironment(command.environment, m_settings.switchedVariables),
                           m_settings.switchedFolders, launcher());
    if (m_settings.wheel && command.program == m_settings.wheel->python()) {
        return m_settings.wheel->inCleanEnvironment(command);
    }
    return command;
}

Command RevisionBuild::commandFrom(const QStringList& words) const {
    // The build's own `pytest` or `python` would find the sources, and not the wheel.
    if (m_settings.wheel && QStringList{"python", "python3", "pytest"}.contains(words.first())) {
        const QStringList start{m_settings.wheel->python(), "-m", "pytest"};
        return asRun(
            plainCommandFrom(start.mid(0, words.first() == "pytest" ? 3 : 1) + words.mid(1)));
    }
    return asRun(plainCommandFrom(words));
}

Command RevisionBuild::plainCommandFrom(const QStringList& words) const {
    Command command{
        .directory = settings().checkout, .environment = runEnvironment(), .wrapper = launcher()};
    QStringList call = words;
    applyEnvWords(call, command);
    QString program = QDir::fromNativeSeparators(call.first());
    if (program.contains('/')) {
        program = model().programAt(QDir::cleanPath(QDir(command.directory).filePath(program)));
        // With its suffix, since the file is read to recognise its framework.
        const QString file = findProgram(program, command.environment);
        program = file.isEmpty() ? program : file;
    }
    command.program = program;
    command.arguments = call.mid(1);
    return command;
}

std::vector<Entry> RevisionBuild::entriesFrom(const std::vector<RecipeCommand>& commands) const {
    std::vector<Entry> entries;
    entries.reserve(commands.size());
    for (const RecipeCommand& one : commands) {
        entries.push_back({.name = one.name,
                           .command = commandFrom(one.command),
                           .rules = {.timeout = one.timeout},
                           .labels = one.labels,
                           .framework = one.framework,
                           .report = one.report});
    }
    recogniseFrameworks(entries);
    return entries;
}

/// Some projects build a test program and leave it to the user to run.
std::vector<Entry> RevisionBuild::undeclaredEntries(const Command& start) const {
    std::vector<Entry> entries;
    QStringList names;
    Recogniser recogniser;
    for (const BuildTarget& target : model().targets) {
        if (target.kind != BuildTarget::Kind::Executable ||
            !target.name.contains("test", Qt::CaseInsensitive)) {
            continue;
        }
        Entry entry{target.name, start};
        entry.command.program = target.artifacts.value(0);
        entry.command.directory = QFileInfo(entry.command.program).path();
        recogniser.recognise(entry);
        if (entry.framework != Framework::ExitCode) {
            entries.push_back(entry);
            names << entry.name;
        }
    }
    if (!names.isEmpty()) {
        m_report(Note{StageName::Tests,
                      {.code = "undeclared-tests",
                       .summary = tr("The project declares no tests to CTest, so Shakedown ran the "
                                     "test programs that it builds."),
                       .evidence = names}});
    }
    return entries;
}

std::vector<Entry> RevisionBuild::ctestEntries(const std::stop_token& stop) const {
    Command start{.directory = settings().folder, .unset = m_testPreset.unset};
    start.environment = overlaidEnvironment(
        m_testPreset.inheritsEnvironment ? m_configured.presetEnvironment : Variables(),
        m_testPreset.environment);
    start.environment.removeIf(
        [&start](Variables::iterator it) { return start.unset.contains(it.key()); });
    start.environment = overlaidEnvironment(start.environment, settings().environment);
    std::vector<Entry> entries =
        listCTestEntries(m_configured.cmake, model().configuration, start, stop);
    if (entries.empty() && m_settings.recipe.tests.empty()) {
        return undeclaredEntries(start);
    }
    if (launcher().kind == LauncherKind::Wine) {
        findWindowsPrograms(entries, settings().folder, model().configuration);
    }
    restoreResourceWriter(entries, m_configured.tests);
    applyPresetFilter(entries, m_testPreset);
    std::erase_if(
        entries, [this](const Entry& entry) { return m_plan.entriesLeftOut.contains(entry.name); });
    return entries;
}

void RevisionBuild::noteUnlistable(const std::vector<Entry>& entries) const {
    const QRegularExpression filter =
        globRegex(m_request.filter.isEmpty() ? "*" : m_request.filter);
    QStringList names;
    for (const Entry& entry : entries) {
        if (runsOnlyWhole(entry.framework) && !entry.name.contains(filter)) {
            names << entry.name;
        }
    }
    if (!names.isEmpty()) {
        m_report(Note{
            StageName::Tests,
            {.code = "cases-not-searched",
             .summary = tr(
                 "The filter was not matched against TAP or JUnit cases, which cannot be listed."),
             .evidence = names.mid(0, 10),
             .remedy = tr("To run one of these, filter by its own name.")}});
    }
}

void RevisionBuild::putOnTarget(std::vector<Entry>& entries, const TestHistory& history) const {
    for (Entry& entry : entries) {
        entry.rules.usesGpu = settings().gpuJobs > 0 && usesGpu(entry, history);
    }
    if (launcher().kind == LauncherKind::Wine && !entries.empty() &&
        std::ranges::none_of(entries, [this](const Entry& entry) {
            return runsAWindowsProgram(entry, settings());
        })) {
        throw Error::blocked({.code = "unsupported-target",
                              .summary = tr("No test is a Windows program, so none would run under "
                                            "Wine."),
                              .remedy = tr("Give the target the toolchain mingw-cross.")});
    }
}

std::vector<Entry> RevisionBuild::allEntries(const TestHistory& history,
                                             const Transcript& log) const {
    const std::optional<WheelTrial>& wheel = m_settings.wheel;
    std::vector<Entry> entries;
    if (!wheel || m_settings.system != BuildSystem::Python) {
        entries = m_project ? ctestEntries(log.stop()) : m_driver->tests(log);
    }
    recogniseFrameworks(entries, model().emulator);
    for (Entry& entry : entries) {
        entry.command = asRun(entry.command);
        if (entry.findCommandAgain) {
            entry.findCommandAgain = [this, find = entry.findCommandAgain] {
                return asRun(find());
            };
        }
    }
    std::ranges::move(entriesFrom(m_settings.recipe.tests), std::back_inserter(entries));
    // A wheel that no test imports would pass on the strength of the others.
    if (wheel && std::ranges::none_of(entries, [&wheel](const Entry& one) {
            return one.command.program == wheel->python();
        })) {
        entries.push_back({.name = "pytest",
                           .command = commandFrom(QStringList("pytest") + wheel->pytestArguments()),
                           .framework = Framework::Pytest});
    }
    putOnTarget(entries, history);
    return entries;
}

std::vector<Entry> RevisionBuild::tests(const TestHistory& history, const Transcript& log) const {
    std::vector<Entry> entries = allEntries(history, log);
    noteUnlistable(entries);
    entries = select(std::move(entries), m_request, history, log);
    recordContents(*this, entries, runEnvironment(), m_request.defines, log);
    return entries;
}

std::vector<Entry> RevisionBuild::select(std::vector<Entry> entries, const RunRequest& request,
                                         const TestHistory& history, const Transcript& log) const {
    return selectEntries(std::move(entries), {request, m_settings.exclusions, m_testPreset, history,
                                              log.path() + ".list", log.stop()});
}

SessionSettings RevisionBuild::sessionSettings() const {
    const int jobs = m_request.jobs > 0 ? m_request.jobs : m_testPreset.jobs;
    const QString& resources = m_testPreset.resourceFile;
    return {.jobs = jobs > 0 ? jobs : machineCapacity().cores,
            .gpuJobs = m_request.gpuJobs,
            .exact = m_request.exact,
            .resourceFile = resources.isEmpty() ? declaredResourceFile(settings().folder)
                                                : QDir(settings().folder).filePath(resources)};
}

Repetition RevisionBuild::repetition() const {
    Repetition repetition = m_request.repetition;
    if (repetition.times == 1 && repetition.retries == 0) {
        repetition.times = std::max(m_testPreset.repeatUntilFailure, 1);
        repetition.untilFailure = true;
        repetition.retries = m_testPreset.retries;
    }
    return repetition;
}

std::vector<Entry> RevisionBuild::smokeCommands() const {
    return entriesFrom(m_settings.recipe.smoke);
}

double RevisionBuild::defaultTimeout() const {
    constexpr double usual = 1500; // As in a project that includes CMake's CTest module.
    if (m_request.timeout > 0) {
        return m_request.timeout;
    }
    const double projects =
        m_testPreset.timeout > 0 ? m_testPreset.timeout : projectTimeout(settings().folder);
    return projects > 0 ? projects : usual;
}

} // namespace shakedown

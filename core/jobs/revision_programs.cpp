// The tests, smoke commands and benchmarks of a built revision.
#include "jobs/revision_build.h"
#include "model/environment.h"
#include "process/programs.h"
#include "testing/ctest_listing.h"
#include "testing/google_test.h"
#include "testing/selection.h"

#include <QDir>

namespace shakedown {
namespace {

/// Left over in the user's shell, these would hide cases or benchmarks from every program.
void ignoreInheritedFilters(Command& command) {
    for (const char* name :
         {"GTEST_FILTER", "GTEST_SHARD_INDEX", "GTEST_TOTAL_SHARDS", "BENCHMARK_FILTER"}) {
        if (qEnvironmentVariableIsSet(name) && !command.environment.contains(name)) {
            command.unset << name;
        }
    }
}

} // namespace

Variables RevisionBuild::runEnvironment() const {
    return overlaidEnvironment(m_configured.presetEnvironment, settings().environment);
}

Command RevisionBuild::commandFrom(const QStringList& words) const {
    QString program = QDir::fromNativeSeparators(words.first());
    if (program.contains('/')) {
        program = model().programAt(QDir::cleanPath(QDir(settings().checkout).filePath(program)));
        // With its suffix, since the file is read to recognise its framework.
        const QString file = findProgram(program, runEnvironment());
        program = file.isEmpty() ? program : file;
    }
    return {.program = program,
            .arguments = words.mid(1),
            .directory = settings().checkout,
            .environment = runEnvironment()};
}

std::vector<Entry> RevisionBuild::entriesFrom(const std::vector<RecipeCommand>& commands) const {
    std::vector<Entry> entries;
    entries.reserve(commands.size());
    for (const RecipeCommand& one : commands) {
        entries.push_back(
            {.name = one.name, .command = commandFrom(one.command), .timeout = one.timeout});
    }
    recogniseGoogleTest(entries);
    for (std::size_t i = 0; i < commands.size(); ++i) {
        if (commands[i].framework != Framework::Detect) {
            entries[i].googleTest = commands[i].framework == Framework::GoogleTest;
        }
    }
    return entries;
}

std::vector<Entry> RevisionBuild::tests(const std::stop_token& stop) const {
    std::vector<Entry> entries;
    if (m_project) {
        entries =
            listCTestEntries(m_configured.cmake, model().configuration, runEnvironment(), stop);
        std::erase_if(entries, [this](const Entry& entry) {
            return m_plan.entriesLeftOut.contains(entry.name);
        });
        recogniseGoogleTest(entries);
    }
    std::ranges::move(entriesFrom(m_settings.recipe.tests), std::back_inserter(entries));
    for (Entry& entry : entries) {
        ignoreInheritedFilters(entry.command);
    }
    return selectEntries(std::move(entries), m_request.entries, m_request.filter, stop);
}

std::vector<Entry> RevisionBuild::smokeCommands() const {
    return entriesFrom(m_settings.recipe.smoke);
}

std::vector<BenchmarkProgram> RevisionBuild::benchmarks() const {
    std::vector<BenchmarkProgram> programs;
    QStringList named;
    for (const RecipeBenchmark& one : m_settings.recipe.benchmarks) {
        const Command command = commandFrom(one.command);
        named << command.program << command.arguments;
        programs.push_back({one.name.isEmpty() ? QFileInfo(command.program).fileName() : one.name,
                            command, one.pattern, one.unit, one.better, one.threshold});
    }
    for (const BuildTarget& target : model().targets) {
        const QString program = target.artifacts.value(0);
        if (target.linksGoogleBenchmark && !named.contains(program) &&
            isGoogleBenchmarkProgram(program)) {
            programs.push_back({.name = target.name, .command = commandFrom({program})});
        }
    }
    for (BenchmarkProgram& program : programs) {
        ignoreInheritedFilters(program.command);
    }
    return programs;
}

double RevisionBuild::defaultTimeout() const {
    constexpr double usual = 1500; // As in a project that includes CMake's CTest module.
    if (m_request.timeout > 0) {
        return m_request.timeout;
    }
    const double projects = projectTimeout(settings().folder);
    return projects > 0 ? projects : usual;
}

} // namespace shakedown

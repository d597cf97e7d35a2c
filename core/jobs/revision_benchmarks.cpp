// The benchmark programs of a built revision.
#include "jobs/revision_build.h"

#include <QFileInfo>

namespace shakedown {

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
    return programs;
}

} // namespace shakedown

// The benchmark programs of a built revision: the recipe's, and those that are found by themselves.
#include "building/benchmark_targets.h"
#include "jobs/revision_build.h"
#include "model/glob.h"

#include <QDir>
#include <QFileInfo>
#include <QSet>

#include <algorithm>
#include <memory>

namespace shakedown {
namespace {

bool isExcluded(const Entry& entry, const QStringList& exclusions) {
    return std::ranges::any_of(exclusions, [&entry](const QString& glob) {
        return glob.startsWith("label:")
                   ? entry.labels.indexOf(globRegex(glob.mid(6).trimmed())) >= 0
                   : entry.name.contains(globRegex(glob));
    });
}

/// How the project runs this program as a test, if all of it may run with nothing else set up.
std::optional<Command> plainTestCommand(const QString& program, std::vector<Entry> tests,
                                        const QStringList& exclusions) {
    std::erase_if(tests, [&program](const Entry& test) { return test.command.program != program; });
    const auto isSpecial = [&exclusions](const Entry& test) {
        const EntryRules& rules = test.rules;
        return rules.disabled || rules.willFail || rules.isJudgedByOutput() ||
               !rules.fixturesRequired.isEmpty() || !rules.after.isEmpty() ||
               !rules.resources.isEmpty() || isExcluded(test, exclusions);
    };
    if (tests.empty() || std::ranges::any_of(tests, isSpecial)) {
        return std::nullopt;
    }
    Command command = tests.front().command;
    if (tests.size() > 1) {
        command.arguments.clear(); // They choose one case each.
    }
    return command;
}

/// Cases with a benchmark's tag and, if `untaggedToo`, the visible ones in files with benchmarks.
QStringList catch2Choice(const QStringList& sources, bool untaggedToo) {
    QStringList tags{"[!benchmark]", "[benchmark]"};
    for (const QString& source : untaggedToo ? sources : QStringList()) {
        tags << "[#" + QFileInfo(source).completeBaseName() + "]~[.]";
    }
    return {tags.join(','), "--filenames-as-tags"};
}

/// A test program's other cases run too, so it must be meant for measuring, or be known to run as a
/// plain test.
bool makeSafe(BenchmarkProgram& program, const QStringList& sources,
              const std::optional<Command>& asTest) {
    static const QRegularExpression meant("bench|perf(?!ect)",
                                          QRegularExpression::CaseInsensitiveOption);
    const Launcher wrapper = program.command.wrapper;
    program.command.directory = QFileInfo(program.command.program).path();
    program.command = asTest.value_or(program.command);
    program.command.wrapper = wrapper;
    const bool whole = asTest || program.name.contains(meant);
    if (program.format == BenchmarkFormat::Catch2) {
        program.command.arguments = catch2Choice(sources, whole);
        return true;
    }
    return whole;
}

BenchmarkProgram programFrom(const RecipeBenchmark& one, const Command& command,
                             const BuildSettings& build) {
    const QString output = QDir(build.checkout).filePath(QDir::fromNativeSeparators(one.output));
    return {.name = one.name.isEmpty() ? QFileInfo(command.program).fileName() : one.name,
            .command = command,
            .pattern = one.pattern,
            .unit = one.unit,
            .better = one.better,
            .threshold = one.threshold,
            .format = one.format,
            .output = one.output.isEmpty() ? QString() : QDir::cleanPath(output),
            .keys = one.keys,
            .values = one.values,
            .ownFolders = {build.checkout, build.folder}};
}

} // namespace

std::vector<BenchmarkProgram> RevisionBuild::benchmarks() const {
    using enum BenchmarkFormat;
    std::vector<BenchmarkProgram> programs;
    QStringList named;
    for (const RecipeBenchmark& one : m_settings.recipe.benchmarks) {
        const shakedown::Command command = commandFrom(one.command);
        // One number of a program's does not stand for the benchmarks that it holds.
        if (one.pattern.isEmpty() && one.format != Command) {
            named << command.program << command.arguments;
        }
        programs.push_back(programFrom(one, command, settings()));
    }
    std::optional<std::vector<Entry>> tests;
    for (const BuildTarget& built : model().targets) {
        const QString path = built.artifacts.value(0);
        const std::optional<BenchmarkTarget> held = benchmarksIn(built);
        if (!held || named.contains(path) || !isProgramOf(held->format, path) ||
            (held->format == NvBench && target().api != Api::Cuda)) {
            continue;
        }
        BenchmarkProgram program{.name = built.name,
                                 .command = commandFrom({path}),
                                 .format = held->format,
                                 .found = held->format != GoogleBenchmark};
        if (held->format == Catch2 || held->format == QtTest) {
            if (!tests) {
                tests = m_configured.tests.empty() ? std::vector<Entry>() : ctestEntries({});
                for (Entry& test : *tests) {
                    test.command = asRun(test.command);
                }
            }
            if (!makeSafe(program, held->sources,
                          plainTestCommand(path, *tests, m_settings.exclusions))) {
                continue;
            }
        }
        programs.push_back(program);
    }
    const auto warned = std::make_shared<QSet<QString>>();
    for (BenchmarkProgram& program : programs) {
        program.warn = [warned, report = m_report](const Diagnosis& warning) {
            if (!warned->contains(warning.code)) {
                warned->insert(warning.code);
                report(Note{StageName::Benchmarks, warning});
            }
        };
    }
    return programs;
}

} // namespace shakedown

#include "jobs/build_contents.h"

#include "building/benchmark_switches.h"
#include "formats/json.h"
#include "jobs/revision_build.h"
#include "model/environment.h"
#include "model/text.h"
#include "process/files.h"
#include "testing/frameworks.h"
#include "testing/frameworks/adapter.h"

#include <QDir>
#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

constexpr const char* suffix = ".contents";
constexpr const char* chdirOption = "--chdir=";
constexpr const char* unsetOption = "--unset=";

/// A recipe's command has no fixtures or resources, and must exit with 0.
bool isBound(const Entry& entry) {
    const EntryRules& rules = entry.rules;
    return rules.willFail || !rules.after.isEmpty() || !rules.fixturesRequired.isEmpty() ||
           !rules.fixturesSetUp.isEmpty() || !rules.fixturesCleanedUp.isEmpty() ||
           !rules.resources.isEmpty() || !entry.cases.only.isEmpty();
}

Variables programsOf(const CodeModel& model) {
    Variables programs;
    for (const BuildTarget& target : model.targets) {
        const QString file = target.artifacts.value(0);
        if (target.kind == BuildTarget::Kind::Executable && QFile::exists(file)) {
            programs.insert(file, target.aliases.last());
        }
    }
    return programs;
}

/// The build folder's name starts with the workspace's, so only whole names are replaced.
QString withPlaceholder(const QString& text, const QString& path, const QString& placeholder) {
    if (!text.contains(path) && !text.contains(QDir::toNativeSeparators(path))) {
        return text;
    }
    const QRegularExpression whole(
        QString(R"((?:%1|%2)(?![\w.-]))")
            .arg(QRegularExpression::escape(path),
                 QRegularExpression::escape(QDir::toNativeSeparators(path))));
    return QString(text).replace(whole, placeholder);
}

} // namespace

QStringList BuildContents::recipeWordsOf(const Command& command) const {
    QStringList settings;
    for (const QString& name : command.unset) {
        settings << unsetOption + name;
    }
    for (const auto& [name, value] : command.environment.asKeyValueRange()) {
        if (!environment.contains(name) || environment.value(name) != value) {
            settings << name + "=" + value;
        }
    }
    QStringList words;
    if (const QString folder = QDir::cleanPath(command.directory);
        folder != source || !settings.isEmpty()) {
        words << "env" << chdirOption + folder << settings;
    }
    // The target puts Wine before a Windows program again.
    words << (command.wrapper.kind == LauncherKind::Wine ? QStringList() : command.launcher)
          << (command.program == python ? "${python}"
                                        : programs.value(command.program, command.program))
          << command.arguments;
    for (QString& word : words) {
        word = withPlaceholder(withPlaceholder(word, build, "${build}"), source, "${source}");
    }
    return words;
}

void recordContents(const RevisionBuild& build, const std::vector<Entry>& entries,
                    const Variables& environment, const Variables& fixed, const Transcript& log) {
    Json contents{{"source", build.settings().checkout},
                  {"build", build.settings().folder},
                  {"python", build.settings().python},
                  {"environment", environment},
                  {"launcher", build.launcher().kind != LauncherKind::None},
                  {"programs", programsOf(build.model())},
                  {"timed", build.recipe().timedTests}};
    for (const Entry& entry : build.smokeCommands()) {
        if (printsAsDeclared(entry.framework)) {
            const Command& command = entry.command;
            contents["smoke"][entry.name.toStdString()] =
                command.launcher + QStringList(command.program) + command.arguments;
        }
    }
    for (const Entry& entry : entries) {
        if (isBound(entry)) {
            contents["bound"].push_back(entry.name);
        } else if (!entry.rules.passPatterns.isEmpty()) {
            contents["unproven"].push_back(entry.name);
        }
    }
    for (const RecipeBenchmark& benchmark : build.recipe().benchmarks) {
        contents["benchmarks"].push_back(benchmark.name);
    }
    for (const BuildOption& option : benchmarkSwitchesIn(build.model(), build.settings())) {
        if (!fixed.contains(option.name)) {
            contents["switches"].push_back(
                {{"name", option.name}, {"value", option.value}, {"help", option.help}});
        }
    }
    writeFile(log.path() + suffix, jsonText(contents));
}

std::optional<BuildContents> contentsOf(const Run& run, const QString& folder) {
    const auto stage = std::ranges::find(run.stages, StageName::Tests, &Stage::name);
    const QString path = stage == run.stages.end() ? QString() : folder + "/" + stage->log + suffix;
    const Json stored = QFile::exists(path) ? parseJson(readFile(path)) : Json();
    if (!stored.is_object()) {
        return std::nullopt;
    }
    BuildContents contents{.source = textOf(stored, "source"),
                           .build = textOf(stored, "build"),
                           .python = textOf(stored, "python"),
                           .environment = stored.value("environment", Variables()),
                           .hasLauncher = stored.value("launcher", false),
                           .programs = stored.value("programs", Variables()),
                           .smoke = stored.value("smoke", QMap<QString, QStringList>()),
                           .bound = stored.value("bound", QStringList()),
                           .unproven = stored.value("unproven", QStringList()),
                           .benchmarks = stored.value("benchmarks", QStringList()),
                           .timedTests = stored.value("timed", QStringList())};
    for (const Json& option : member(stored, "switches")) {
        contents.switches.push_back(
            {textOf(option, "name"), textOf(option, "value"), textOf(option, "help"), true});
    }
    return contents;
}

void applyEnvWords(QStringList& words, Command& command) {
    static const QRegularExpression setting(R"(^(?:--unset=|[^-=/][^=/]*=))");
    if (words.size() < 3 || words[0] != "env" || !words[1].startsWith(chdirOption)) {
        return;
    }
    qsizetype program = 2;
    while (program < words.size() - 1 && words[program].contains(setting)) {
        ++program;
    }
    if (words[program].startsWith('-')) {
        return; // Another option, which only the real env knows.
    }
    command.directory = QDir(command.directory).filePath(words[1].section('=', 1));
    for (const QString& word : words.mid(2, program - 2)) {
        const bool unsets = word.startsWith(unsetOption);
        const QString name = unsets ? word.section('=', 1) : word.section('=', 0, 0);
        command.environment.remove(spellingIn(command.environment, name));
        if (unsets) {
            command.unset << name;
        } else {
            command.environment.insert(name, word.section('=', 1));
        }
    }
    words.remove(0, program);
}

bool printsAsDeclared(Framework framework) {
    const Adapter* adapter = adapterOf(framework);
    return adapter == nullptr || !(adapter->traits.changesOutput || adapter->traits.reportsToFile);
}

} // namespace shakedown

// Travis CI's .travis.yml.
#include "ci/providers.h"
#include "ci/systems/machines.h"
#include "ci/systems/shell_lines.h"

#include <algorithm>

namespace shakedown::ci_systems::travis {
namespace {

constexpr const char* axisKeys = "os arch dist osx_image compiler python rust go jdk node_js env";
constexpr const char* knownKeys =
    "os arch dist osx_image compiler python env language name stage stages matrix jobs git addons "
    "before_install install before_script script after_success after_failure after_script "
    "sudo group version if branches notifications allow_failure";

/// An entry of `env` as a line of assignments. An encrypted one has no text, nor even a name.
QString assignmentsOf(const Yaml& entry) {
    QStringList words;
    for (const Yaml& item : flattened(entry)) {
        if (item.isScalar()) {
            words << item.text().trimmed();
        }
        for (const auto& [name, value] : item.members()) {
            if (name != "secure" && !value.isMap() && !value.isList()) {
                const bool bare = value.text().contains(' ') && !value.text().contains('"') &&
                                  !value.text().contains('\'');
                words << name + "=" + (bare ? '"' + value.text() + '"' : value.text());
            }
        }
    }
    return words.join(' ');
}

bool hasSections(const Yaml& env) {
    return env.has("global") || env.has("jobs") || env.has("matrix");
}

Yaml envEntries(const Yaml& env) {
    return hasSections(env) ? env[env.has("jobs") ? "jobs" : "matrix"] : env;
}

QString settingOf(const Yaml& job, const QString& key) {
    if (key == "env") {
        return assignmentsOf(envEntries(job[key]));
    }
    return firstOf({textsOf(job[key]).value(0), key == "os" ? "linux" : ""});
}

/// What a shell makes of one word. Empty if it takes a shell to tell.
std::optional<QString> valueOf(const QString& word, const Variables& known, const Yaml& place) {
    static const QRegularExpression part(R"(\\.|\$\w+|\$\{\w+\}|["'`$~(;&|<>])");
    QString quote;
    bool certain = true;
    const QString value = replacedWithin(word, part, place, [&](const auto& match) -> QString {
        const QString text = match.captured();
        if (text == quote || (quote.isEmpty() && (text == "'" || text == "\""))) {
            quote = quote.isEmpty() ? text : QString();
            return {};
        }
        if (quote == "'" || (text.size() == 1 && quote == "\"" && text != "`" && text != "$")) {
            return text;
        }
        if (text.startsWith('\\')) {
            return quote.isEmpty() || QString("$`\"\\").contains(text[1]) ? text.mid(1) : text;
        }
        const QString name = QString(text).remove('$').remove('{').remove('}');
        certain = certain && known.contains(name);
        return known.value(name);
    });
    return certain && quote.isEmpty() ? std::optional(value) : std::nullopt;
}

/// Adds to `variables`, and returns the commands for those that only a shell can work out.
QStringList assign(Variables& variables, const QString& assignments, const QString& home,
                   const Yaml& place) {
    static const QRegularExpression assignment(
        R"re((\w++)=((?:"(?:[^"\\]|\\.)*+"|'[^']*+'|`[^`]*+`|\$\([^)]*+\)+|\\.|[^\s"'])*+))re");
    Variables known = variables;
    known["HOME"] = home;
    QStringList commands;
    for (const QRegularExpressionMatch& match : assignment.globalMatch(assignments)) {
        const QString name = match.captured(1);
        const auto value = valueOf(match.captured(2), known, place);
        if (value && name != "PATH" &&
            commands.filter(QRegularExpression("\\b" + name + "\\b")).isEmpty()) {
            variables[name] = known[name] = *value;
        } else {
            commands << "export " + match.captured();
            // Whatever refers to it from now on has to wait for the shell as well.
            known.remove(name);
        }
    }
    return commands;
}

QString languageOf(const Yaml& job) {
    const QString language = firstOf({settingOf(job, "language").toLower(), "ruby"});
    if (QStringList{"bash", "generic", "minimal", "sh", "shell"}.contains(language)) {
        return "shell";
    }
    return language == "c++" ? "cpp" : language;
}

Variables predefined(const Yaml& job, const CiTrigger& trigger, const JobFolders& folders) {
    const bool request = trigger.pullRequest > 0;
    return {{"CI", "true"},
            {"CONTINUOUS_INTEGRATION", "true"},
            {"TRAVIS", "true"},
            {"TRAVIS_BRANCH", request ? trigger.baseBranch : trigger.branch},
            {"TRAVIS_BUILD_DIR", folders.workspace},
            {"TRAVIS_BUILD_NUMBER", "1"},
            {"TRAVIS_BUILD_STAGE_NAME", settingOf(job, "stage")},
            {"TRAVIS_COMMIT", trigger.commit},
            {"TRAVIS_CPU_ARCH", firstOf({settingOf(job, "arch"), "amd64"})},
            {"TRAVIS_DIST", settingOf(job, "dist")},
            {"TRAVIS_EVENT_TYPE", request                       ? "pull_request"
                                  : trigger.event == "schedule" ? "cron"
                                                                : "push"},
            {"TRAVIS_HOME", folders.home},
            {"TRAVIS_JOB_NAME", settingOf(job, "name")},
            {"TRAVIS_LANGUAGE", languageOf(job)},
            {"TRAVIS_OS_NAME", settingOf(job, "os")},
            {"TRAVIS_PULL_REQUEST", request ? QString::number(trigger.pullRequest) : "false"},
            {"TRAVIS_PULL_REQUEST_BRANCH", request ? trigger.branch : QString()},
            {"TRAVIS_PULL_REQUEST_SHA", trigger.headCommit},
            {"TRAVIS_PYTHON_VERSION", settingOf(job, "python")},
            {"TRAVIS_REPO_SLUG", trigger.repository},
            {"TRAVIS_SECURE_ENV_VARS", "false"},
            {"TRAVIS_TAG", ""}};
}

/// For C++, `compiler` only chooses the family: `clang-9` gives `clang++`. `env` wins over it.
void addCompilers(Variables& variables, const Yaml& job) {
    const QString compiler = firstOf({settingOf(job, "compiler"), "gcc"});
    const bool clang = compiler.startsWith("clang");
    Variables tools;
    if (languageOf(job) == "cpp") {
        tools = {{"CC", clang ? "clang" : "gcc"}, {"CXX", clang ? "clang++" : "g++"}};
    } else if (languageOf(job) == "c") {
        tools = {{"CC", compiler}};
    }
    for (const auto& [name, tool] : tools.asKeyValueRange()) {
        variables[name] = firstOf({variables.value(name), tool});
        variables["TRAVIS_COMPILER"] = compiler;
    }
}

/// Without Travis's own shell functions, which would hide from the planner what a line runs.
QString plainCommand(QString line) {
    static const QRegularExpression wrapper(R"(\btravis_(retry|wait( +\d+)?) +)");
    static const QRegularExpression marker(R"(\btravis_(fold|time_start|time_finish)\b(?!:))");
    return line.remove(wrapper).replace(marker, ":").replace("travis_terminate", "exit");
}

void addPhase(std::vector<ShellLine>& lines, const Yaml& job, const QString& phase, When when) {
    for (const Yaml& item : commandsOf(job[phase])) {
        if (const QString text = item.text().trimmed(); text != "skip" && text != "ignore") {
            lines.push_back({item, phase, plainCommand(item.text()), LineShell::Bash, when,
                             phase.startsWith("after_")});
        }
    }
}

void addPackages(StepList& list, const Yaml& packages, const QString& command) {
    if (const QStringList names = textsOf(packages); !names.isEmpty()) {
        list.steps.push_back(scriptStep(packages, tr("Install packages"),
                                        command + " " + names.join(' '),
                                        commandLineOf(LineShell::Bash)));
    }
}

StepList stepsOf(const Yaml& job, const Yaml& global, const CiSource& source,
                 const JobFolders& folders) {
    StepList list{.start = {.defined = predefined(job, source.trigger, folders)}};
    const Yaml own = job["env"];
    const QStringList late = assign(
        list.start.defined,
        QStringList{assignmentsOf(global), assignmentsOf(own["global"]), settingOf(job, "env")}
            .join(' '),
        folders.home, job);
    addCompilers(list.start.defined, job);
    for (const Yaml& entry : flattened(listAt(job, {global, envEntries(own)}))) {
        for (const auto& [name, value] : entry.members()) {
            if (value.has("secure")) {
                list.start.secrets << name;
            }
        }
    }
    list.steps.push_back(checkoutStep(
        job, {{"submodules", saysNo(job["git"]["submodules"]) ? "false" : "recursive"}}));
    const Yaml addons = job["addons"];
    if (settingOf(job, "os") == "linux") {
        addPackages(list, addons["apt"].isMap() ? addons["apt"]["packages"] : addons["apt"],
                    "sudo apt-get install -y");
    } else if (settingOf(job, "os") == "osx") {
        addPackages(list, addons["homebrew"]["packages"], "brew install");
    }
    const QString language = languageOf(job);
    if (language == "python") {
        list.steps.push_back(actionStep(job, "actions/setup-python",
                                        {{"python-version", settingOf(job, "python")}}));
    }
    std::vector<ShellLine> lines;
    if (!late.isEmpty()) {
        lines.push_back({own.isNull() ? global : own, "env", late.join('\n')});
    }
    for (const char* phase : {"before_install", "install", "before_script"}) {
        addPhase(lines, job, phase, When::Success);
    }
    addPhase(lines, job, "script", When::Unstopped);
    const bool defaultScript = job["script"].isNull() && language != "shell";
    if (defaultScript && (language == "c" || language == "cpp")) {
        lines.push_back(
            {job, "script", "./configure && make && make test", LineShell::Bash, When::Unstopped});
    } else if (defaultScript) {
        list.steps.push_back(actionStep(job, tr("the default script for %1").arg(language)));
    }
    addPhase(lines, job, "after_success", When::Success);
    addPhase(lines, job, "after_failure", When::UnstoppedFailure);
    addPhase(lines, job, "after_script", When::Unstopped);
    addShellSteps(list, lines, source);
    return list;
}

QStringList leftOutOf(const Yaml& job, const Yaml& global) {
    QStringList names = otherKeys(job, knownKeys) +
                        otherKeys(job["git"], "submodules depth quiet", "git.") +
                        otherKeys(job["addons"], "apt homebrew", "addons.") +
                        otherKeys(job["addons"]["apt"], "packages update", "addons.apt.") +
                        otherKeys(job["addons"]["homebrew"], "packages update", "addons.homebrew.");
    if (!QStringList{"c", "cpp", "python", "shell"}.contains(languageOf(job))) {
        names << "language: " + languageOf(job);
    }
    for (const Yaml& entry : flattened(listAt(job, {global, envEntries(job["env"])}))) {
        if (entry.has("secure")) {
            names << "env: secure";
        }
    }
    return names;
}

void addEntry(CiDefinitions& found, const CiSource& source, const Yaml& job, const Yaml& global) {
    CiJob listed{.provider = CiProvider::Travis,
                 .file = job.file(),
                 .workflow = settingOf(job, "stage"),
                 .system = systemNamed(settingOf(job, "os")),
                 .runner = firstOf({settingOf(job, "os") == "linux" ? settingOf(job, "dist") : "",
                                    settingOf(job, "os")}),
                 .architecture = architectureNamed(settingOf(job, "arch")),
                 .notUnderstood = leftOutOf(job, global)};
    QStringList parts;
    for (const QString& key : QString(axisKeys).split(' ')) {
        const QString value = settingOf(job, key);
        const bool applies = key == "dist"        ? listed.system == CiSystem::Linux
                             : key == "osx_image" ? listed.system == CiSystem::MacOs
                                                  : true;
        if (!value.isEmpty() && applies) {
            listed.matrix[key] = value;
            parts << value;
        }
    }
    listed.name = firstOf({settingOf(job, "name"), parts.join(' ').simplified()});
    listed.key = firstOf({settingOf(job, "name"), listed.workflow, "test"});
    listed.id = listed.file + "/" + listed.name;
    addJob(found, listed, job,
           [=](const JobFolders& at) { return stepsOf(job, global, source, at); });
}

void readJobs(const CiSource& source, const Yaml& root, CiDefinitions& found) {
    const Yaml matrix = root[root.has("jobs") ? "jobs" : "matrix"];
    const std::vector<Yaml> included = (matrix.isList() ? matrix : matrix["include"]).items();
    std::vector<Axis> axes;
    for (const QString& key : QString(axisKeys).split(' ')) {
        axes.push_back({key, (key == "env" ? envEntries(root[key]) : root[key]).items()});
    }
    std::vector<Yaml> entries = combinations(axes, root);
    const Yaml first = entries.front();
    if (entries.size() == 1 && !included.empty()) {
        entries.clear();
    }
    const Yaml shared = without(root, {"env"});
    std::erase_if(entries, [&](const Yaml& entry) {
        return std::ranges::any_of(matrix["exclude"].items(), [&](const Yaml& rule) {
            return rule.isMap() && std::ranges::all_of(rule.members(), [&](const auto& member) {
                       return settingOf(merged(shared, entry), member.key) ==
                              settingOf(rule, member.key);
                   });
        });
    });
    limitEntries(std::ssize(entries) + std::ssize(included), matrix);
    // A stage lasts until another is named.
    Members stage;
    for (const Yaml& entry : included) {
        if (entry.has("stage")) {
            put(stage, "stage", entry["stage"]);
        }
        entries.push_back(merged(merged(first, mapAt(entry, stage)), entry));
    }
    for (const Yaml& entry : entries) {
        attempt(found,
                [&] { addEntry(found, source, merged(shared, entry), root["env"]["global"]); });
    }
}

} // namespace
} // namespace shakedown::ci_systems::travis

void shakedown::readTravis(const CiSource& source, CiDefinitions& found) {
    ci_systems::attempt(found, [&] {
        if (const Yaml root =
                ci_systems::firstDefinition(source, {".travis.yml"}, RepeatedKeys::LastWins);
            root.isMap()) {
            ci_systems::travis::readJobs(source, root, found);
        }
    });
}

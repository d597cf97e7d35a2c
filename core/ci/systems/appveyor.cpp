// AppVeyor's appveyor.yml.
#include "ci/providers.h"
#include "ci/systems/machines.h"
#include "ci/systems/shell_lines.h"

#include <algorithm>

namespace shakedown::ci_systems::appveyor {
namespace {

constexpr const char* knownKeys =
    "image os platform configuration environment matrix for init install before_build build "
    "build_script after_build before_test test test_script after_test on_success on_failure "
    "on_finish version branches skip_tags skip_non_tags skip_branch_with_pr skip_commits "
    "only_commits pull_requests max_jobs notifications clone_depth shallow_clone";

struct Entry {
    Yaml settings;    ///< With one value for each axis.
    Yaml environment; ///< In the order in which it is set.
};

/// As on Windows, case does not matter.
Yaml variableIn(const Yaml& environment, const QString& name) {
    Yaml found;
    for (const auto& [key, value] : environment.members()) {
        if (key.compare(name, Qt::CaseInsensitive) == 0) {
            found = value;
        }
    }
    return found;
}

QString settingOf(const Entry& entry, const QString& key) {
    if (key == "image" || key == "os") {
        return firstOf({variableIn(entry.environment, "APPVEYOR_BUILD_WORKER_IMAGE").text(),
                        entry.settings["image"].text(), "Visual Studio 2015"});
    }
    const bool axis = key == "platform" || key == "configuration";
    return firstOf({variableIn(entry.environment, key).text(),
                    axis ? textsOf(entry.settings[key]).value(0) : QString()});
}

bool matchesAny(const Entry& entry, const Yaml& rules) {
    return std::ranges::any_of(rules.items(), [&](const Yaml& rule) {
        return rule.isMap() && std::ranges::all_of(rule.members(), [&](const auto& member) {
                   return settingOf(entry, member.key)
                              .compare(member.value.text(), Qt::CaseInsensitive) == 0;
               });
    });
}

bool namesBranch(const Yaml& names, const QString& branch) {
    return std::ranges::any_of(textsOf(names), [&](const QString& name) {
        if (name.size() <= 2 || !name.startsWith('/') || !name.endsWith('/')) {
            return name == branch;
        }
        const QRegularExpression pattern(name.mid(1).chopped(1));
        if (!pattern.isValid()) {
            throw names.error(tr("The pattern %1 cannot be read: %2")
                                  .arg(clipped(name, 120), pattern.errorString()));
        }
        return branch.contains(pattern);
    });
}

QString branchOf(const CiTrigger& trigger) {
    return trigger.pullRequest > 0 ? trigger.baseBranch : trigger.branch;
}

/// One that lists the branch, else one that does not leave it out, else one for all branches.
Yaml forBranch(const Yaml& choices, const QString& branch) {
    Yaml best;
    int bestRank = 0;
    for (const Yaml& choice : choices.items()) {
        const Yaml branches = choice["branches"];
        const int rank = branches.has("only")     ? 3 * namesBranch(branches["only"], branch)
                         : branches.has("except") ? 2 * !namesBranch(branches["except"], branch)
                                                  : 1;
        const bool forJobs = choice["matrix"].has("only") || choice["matrix"].has("except");
        if (rank > bestRank && !forJobs) {
            best = choice;
            bestRank = rank;
        }
    }
    return best;
}

Yaml commonVariables(const Yaml& environment) {
    return merged(environment["global"], without(environment, {"global", "matrix"}));
}

/// Variables are merged, and all else is replaced.
Yaml specialised(const Yaml& settings, const Yaml& special) {
    const Yaml environment = deeplyMerged(settings["environment"], special["environment"]);
    return merged(merged(settings, special), mapAt(settings, {{"environment", environment}}));
}

CiSystem systemOf(const Entry& entry) {
    const CiSystem named = systemNamed(settingOf(entry, "image"));
    return named == CiSystem::Unknown ? CiSystem::Windows : named;
}

Variables predefined(const Entry& entry, const CiTrigger& trigger, const JobFolders& folders) {
    const CiSystem system = systemOf(entry);
    const QString yes = system == CiSystem::Windows ? "True" : "true";
    const QString version = firstOf({entry.settings["version"].text(), "1.0.{build}"});
    Variables variables{
        {"APPVEYOR", yes},
        {"APPVEYOR_BUILD_FOLDER", nativePath(system, folders.workspace)},
        {"APPVEYOR_BUILD_NUMBER", "1"},
        {"APPVEYOR_BUILD_VERSION",
         QString(version).replace("{build}", "1").replace("{branch}", branchOf(trigger))},
        {"APPVEYOR_BUILD_WORKER_IMAGE", settingOf(entry, "image")},
        {"APPVEYOR_PROJECT_NAME", trigger.repository.section('/', -1)},
        {"APPVEYOR_REPO_BRANCH", branchOf(trigger)},
        {"APPVEYOR_REPO_COMMIT", firstOf({trigger.headCommit, trigger.commit})},
        {"APPVEYOR_REPO_NAME", trigger.repository},
        {"APPVEYOR_REPO_TAG", "false"},
        {"CI", yes},
        {"CI_LINUX", system == CiSystem::Linux ? "true" : "false"},
        {"CI_WINDOWS", system == CiSystem::Windows ? "true" : "false"}};
    if (trigger.pullRequest > 0) {
        variables["APPVEYOR_PULL_REQUEST_NUMBER"] = QString::number(trigger.pullRequest);
    }
    for (const QString& axis : QStringList{"configuration", "platform"}) {
        if (const QString value = settingOf(entry, axis); !value.isEmpty()) {
            variables[axis.toUpper()] = value;
        }
    }
    return variables;
}

/// Adds to `state`, and returns the commands for those that depend on the machine's own.
std::vector<ShellLine> assign(JobState& state, const Entry& entry) {
    static const QRegularExpression reference(R"(%(\w[\w()]*)%|\$\((\w+)\))");
    const bool windows = systemOf(entry) == CiSystem::Windows;
    const auto spelling = [&](const QString& name) {
        const QStringList names = state.defined.keys();
        const auto found = std::ranges::find_if(names, [&](const QString& other) {
            return other.compare(name, windows ? Qt::CaseInsensitive : Qt::CaseSensitive) == 0;
        });
        return found == names.end() ? name : *found;
    };
    std::vector<ShellLine> late;
    for (const auto& [name, written] : entry.environment.members()) {
        if (written.has("secure")) {
            state.secrets << name;
            continue;
        }
        bool certain = name.toUpper() != "PATH";
        const QString value =
            replacedWithin(written.text(), reference, written, [&](const auto& use) {
                const QString other = spelling(use.captured(use.lastCapturedIndex()));
                certain = certain && state.defined.contains(other);
                return state.defined.value(other, windows ? "%" + other + "%" : "${" + other + "}");
            });
        if (certain) {
            state.defined[spelling(name)] = value;
        } else {
            late.push_back(
                {written, "environment",
                 QString(windows ? R"(set "%1=%2")" : R"(export %1="%2")").arg(name, value),
                 windows ? LineShell::Cmd : LineShell::Bash});
        }
    }
    return late;
}

void addPhase(std::vector<ShellLine>& lines, const Entry& entry, const QString& phase,
              When when = When::Success) {
    static const QRegularExpression retry(R"(\bappveyor-retry +)");
    static const QRegularExpression lineEnd(R"((?<!\^)\n)");
    const bool windows = systemOf(entry) == CiSystem::Windows;
    for (const Yaml& item : flattened(entry.settings[phase])) {
        const QString prefix = item.members().empty() ? QString() : item.members().front().key;
        if (!QStringList{"", "cmd", "sh", "ps", "pwsh"}.contains(prefix) ||
            item.members().size() > 1) {
            throw item.error(tr("A command that holds \": \" needs quotes."));
        }
        const QString text = textOrMember(item, prefix).remove(retry);
        if (text.trimmed().isEmpty() || (item.isScalar() && saysNo(item) && text != "false")) {
            continue;
        }
        if (prefix == "ps" || prefix == "pwsh") {
            if (windows ||
                !saysYes(variableIn(entry.environment, "APPVEYOR_YML_DISABLE_PS_LINUX"))) {
                const bool old = windows && prefix == "ps";
                lines.push_back(
                    {item, phase, text, old ? LineShell::PowerShell : LineShell::Pwsh, when});
            }
        } else if (!windows && prefix != "cmd") {
            lines.push_back({item, phase, text, LineShell::Bash, when});
        } else if (windows && prefix != "sh") {
            // Each line is checked, and none is lost after one that calls a batch file.
            for (const QString& line : text.split(lineEnd)) {
                if (!line.trimmed().isEmpty()) {
                    lines.push_back({item, phase, line, LineShell::Cmd, when});
                }
            }
        }
    }
}

/// MSBuild takes the configuration and the platform from the environment.
ShellLine msBuildLine(const Entry& entry) {
    static const QRegularExpression reference(R"(\$\((\w+)\))");
    const Yaml build = entry.settings["build"];
    QStringList words{"msbuild"};
    if (build.has("project")) {
        words << '"' + build["project"].text().replace(reference, "%\\1%") + '"';
    }
    if (saysYes(build["parallel"])) {
        words << "/m";
    }
    words << "/verbosity:" + firstOf({build["verbosity"].text(), "minimal"});
    return {build.isNull() ? entry.settings : build, "build", words.join(' '), LineShell::Cmd};
}

bool isOff(const Yaml& settings, const QString& phase) {
    const Yaml script = settings[phase + "_script"];
    return saysNo(script) || (script.isNull() && saysNo(settings[phase]));
}

bool usesMsBuild(const Yaml& settings) {
    return settings["build_script"].isNull() && !isOff(settings, "build");
}

StepList stepsOf(const Entry& entry, const CiSource& source, const JobFolders& folders) {
    static const QRegularExpression service(
        R"(\bappveyor(?= +[A-Za-z])|\b[A-Za-z]+-Appveyor[A-Za-z]+|\bStart-FileDownload)");
    StepList list{.start = {.defined = predefined(entry, source.trigger, folders)},
                  .steps = {checkoutStep(entry.settings)}};
    std::vector<ShellLine> lines = assign(list.start, entry);
    addPhase(lines, entry, "init");
    addPhase(lines, entry, "install");
    for (const QString& phase : QStringList{"build", "test"}) {
        if (isOff(entry.settings, phase)) {
            continue;
        }
        addPhase(lines, entry, "before_" + phase);
        addPhase(lines, entry, phase + "_script");
        if (phase == "build" && usesMsBuild(entry.settings) && isForWindows(systemOf(entry))) {
            lines.push_back(msBuildLine(entry));
        }
        addPhase(lines, entry, "after_" + phase);
    }
    addPhase(lines, entry, "on_success");
    addPhase(lines, entry, "on_failure", When::Failure);
    addPhase(lines, entry, "on_finish", When::Always);
    addShellSteps(list, lines, source);
    for (ListedStep& listed : list.steps) {
        if (listed.step.shell == commandLineOf(LineShell::PowerShell) ||
            listed.step.shell == commandLineOf(LineShell::Pwsh)) {
            listed.step.script.prepend("$ErrorActionPreference = 'Continue'\n");
        }
        for (const QRegularExpressionMatch& match : service.globalMatch(listed.step.script)) {
            listed.step.unknowns << match.captured();
        }
    }
    return list;
}

QStringList leftOutOf(const Entry& entry) {
    const Yaml& settings = entry.settings;
    QStringList names =
        otherKeys(saysNo(settings["deploy"]) ? without(settings, {"deploy"}) : settings,
                  knownKeys) +
        otherKeys(settings["test"], "", "test.");
    for (const QString& hook :
         QStringList{"before_build", "after_build", "before_test", "after_test"}) {
        if (const QString phase = hook.section('_', 1);
            settings.has(hook) && isOff(settings, phase)) {
            names << tr("%1, as %2 is off").arg(hook, phase);
        }
    }
    if (usesMsBuild(settings)) {
        names += otherKeys(settings["build"], "project parallel verbosity", "build.");
        if (!settings["build"].has("project") || !isForWindows(systemOf(entry))) {
            names << tr("build: the search for a solution");
        }
    }
    return names;
}

/// A name has only the axes that vary.
void describe(CiJob& job, const Yaml& combination, const std::vector<Axis>& axes) {
    QStringList parts;
    for (const auto& [axis, values] : axes) {
        const Yaml value = combination[axis];
        QStringList pairs;
        for (const auto& [name, variable] : value.members()) {
            if (!variable.isMap()) {
                job.matrix[name] = variable.text();
                pairs << name + "=" + variable.text();
            }
        }
        if (value.isScalar()) {
            job.matrix[axis] = value.text();
            pairs << value.text();
        }
        if (values.size() > 1) {
            parts << axis.left(1).toUpper() + axis.mid(1) + ": " + pairs.join(", ");
        }
    }
    job.key = "build";
    job.name = firstOf({combination["environment"]["job_name"].text(), parts.join("; "), job.key});
    job.id = job.file + "/" + job.name;
}

void readJobs(const CiSource& source, Yaml root, CiDefinitions& found) {
    const QString branch = branchOf(source.trigger);
    if (root.isList() && !root.items().empty()) {
        const Yaml chosen = forBranch(root, branch);
        root = chosen.isMap() ? chosen : root.items().front();
    }
    root = specialised(root, forBranch(root["for"], branch));
    const std::vector<Axis> axes{{"image", root[root.has("image") ? "image" : "os"].items()},
                                 {"environment", root["environment"]["matrix"].items()},
                                 {"configuration", root["configuration"].items()},
                                 {"platform", root["platform"].items()}};
    for (const Yaml& combination : combinations(axes, root)) {
        Entry entry{merged(root, without(combination, {"environment"})),
                    merged(commonVariables(root["environment"]), combination["environment"])};
        if (matchesAny(entry, root["matrix"]["exclude"])) {
            continue;
        }
        for (const Yaml& special : root["for"].items()) {
            const Yaml rules = special["matrix"];
            if (rules.has("only") ? matchesAny(entry, rules["only"])
                                  : rules.has("except") && !matchesAny(entry, rules["except"])) {
                entry = {merged(entry.settings,
                                without(special, {"image", "configuration", "platform"})),
                         merged(entry.environment, commonVariables(special["environment"]))};
                break;
            }
        }
        CiJob job{.provider = CiProvider::AppVeyor,
                  .file = root.file(),
                  .system = systemOf(entry),
                  .runner = settingOf(entry, "image"),
                  .notUnderstood = leftOutOf(entry)};
        describe(job, combination, axes);
        attempt(found, [&] {
            addJob(found, job, root,
                   [=](const JobFolders& at) { return stepsOf(entry, source, at); });
        });
    }
}

} // namespace
} // namespace shakedown::ci_systems::appveyor

void shakedown::readAppVeyor(const CiSource& source, CiDefinitions& found) {
    ci_systems::attempt(found, [&] {
        const Yaml root = ci_systems::firstDefinition(source, {"appveyor.yml", ".appveyor.yml"});
        if (!root.isNull()) {
            ci_systems::appveyor::readJobs(source, root, found);
        }
    });
}

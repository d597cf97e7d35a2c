// CircleCI's .circleci/config.yml.
#include "ci/providers.h"
#include "ci/systems/circleci_parameters.h"
#include "ci/systems/machines.h"
#include "ci/systems/shell_lines.h"

#include <algorithm>

namespace shakedown::ci_systems::circleci {
namespace {

/// A step that is no command, condition or list of steps.
struct PlainStep {
    QString type;
    Yaml settings;
    StepCondition condition = StepCondition::Holds;
    QString conditionText;
};

/// A job as one entry of a workflow has it.
struct Use {
    QString name;
    Yaml job; ///< With its executor's settings.
    CiSystem system = CiSystem::Unknown;
    std::vector<PlainStep> steps;
};

/// `name`, or `name: settings`.
Yaml::Member invocationOf(const Yaml& item) {
    if (item.members().empty()) {
        return {item.text(), mapAt(item, {})};
    }
    // Settings that are indented too little stand beside a name that has no value.
    const Yaml::Member& first = item.members().front();
    return {first.key, first.value.isNull() ? without(item, {first.key}) : first.value};
}

/// It is a map, or a list of maps or of `NAME=value`.
Variables environmentOf(const Yaml& environment) {
    Variables variables;
    for (const Yaml& item : environment.items()) {
        variables.insert(variablesOf(item));
        if (item.text().contains('=')) {
            variables[item.text().section('=', 0, 0)] = item.text().section('=', 1);
        }
    }
    return variables;
}

Yaml primaryImageOf(const Yaml& job) {
    return job["docker"].items().empty() ? Yaml() : job["docker"].items().front();
}

QString workingFolderOf(const Yaml& job) {
    static const QRegularExpression slashes("/+$");
    return firstOf({job["working_directory"].text().remove(slashes), "~/project"});
}

/// The job's working folder is the workspace.
QString folderOf(const QString& written, const Yaml& job, const JobFolders& folders) {
    const QString base = workingFolderOf(job);
    if (written == base || written.startsWith(base + "/")) {
        return written.mid(base.size() + 1);
    }
    return written == "~" || written.startsWith("~/") ? folders.home + written.mid(1) : written;
}

ListedStep runStep(const Yaml& run, const Use& use, const JobFolders& folders) {
    QString script = textOrMember(run, "command");
    if (script.trimmed().isEmpty()) {
        throw run.error(tr("The step has no command."));
    }
    const QString name = firstOf({run["name"].text(), headlineOf(script)});
    const QStringList tags = tagsIn(script);
    script.replace("\\<<", "<<");
    if (const QString base = workingFolderOf(use.job); base.startsWith("~/")) {
        const QRegularExpression whole("(?<![\"'])" + QRegularExpression::escape(base) +
                                       R"((?![\w.-]))");
        script.replace(whole, R"("$CIRCLE_WORKING_DIRECTORY")");
    }
    QString shell = firstOf({run["shell"].text(), use.job["shell"].text()});
    if (shell.isEmpty() ? isForWindows(use.system) : shell.startsWith("powershell")) {
        shell = commandLineOf(LineShell::PowerShell);
        script += "\n" + exitAsLastProgram();
    } else if (shell.startsWith("cmd")) {
        shell = commandLineOf(LineShell::Cmd);
    } else {
        static const QRegularExpression folder("^(/usr)?/bin/(env +)?");
        shell =
            shell.isEmpty() ? commandLineOf(LineShell::StrictBash) : shell.remove(folder) + " {0}";
    }
    ListedStep listed = scriptStep(run, name, script, shell);
    listed.step.directory = folderOf(run["working_directory"].text(), use.job, folders);
    listed.step.environment = environmentOf(run["environment"]);
    listed.step.unknowns = tags + tagsIn(listed.step.environment.values().join(' '));
    static const QRegularExpression agent(R"((?<![\w./-])circleci(-agent)? +(step|task|tests)\b)");
    if (script.contains(agent)) {
        listed.step.unknowns << "circleci";
    }
    if (saysYes(run["background"])) {
        listed.step.problem = tr("It runs in the background, beside the later steps.");
    }
    return listed;
}

StepList stepsOf(const Use& use, const CiTrigger& trigger, const JobFolders& folders) {
    Variables variables{{"CI", "true"},
                        {"CIRCLECI", "true"},
                        {"CIRCLE_BRANCH", trigger.branch},
                        {"CIRCLE_BUILD_NUM", "1"},
                        {"CIRCLE_JOB", use.name},
                        {"CIRCLE_NODE_INDEX", "0"},
                        {"CIRCLE_NODE_TOTAL", "1"},
                        {"CIRCLE_PROJECT_REPONAME", trigger.repository.section('/', -1)},
                        {"CIRCLE_PROJECT_USERNAME", trigger.repository.section('/', 0, -2)},
                        {"CIRCLE_SHA1", trigger.commit},
                        {"CIRCLE_WORKING_DIRECTORY", folders.workspace}};
    variables.insert(environmentOf(primaryImageOf(use.job)["environment"]));
    variables.insert(environmentOf(use.job["environment"]));
    // Wherever the job keeps that file, here it must not outlast the job or be one of the user's.
    variables["BASH_ENV"] = folders.temporary + "/bash_env";
    StepList list{.start = {.defined = variables}};
    for (const auto& [type, settings, condition, conditionText] : use.steps) {
        ListedStep listed = actionStep(settings, type, variablesOf(settings));
        if (type == "run" || type == "deploy") {
            listed = runStep(settings, use, folders);
        } else if (type == "checkout") {
            const QString path = folderOf(settings["path"].text(), use.job, folders);
            listed =
                checkoutStep(settings, path.isEmpty() ? Variables() : Variables{{"path", path}});
            listed.step.name = "Checkout code";
        }
        const QString when = settings["when"].text();
        listed.when = when == "always"    ? When::Always
                      : when == "on_fail" ? When::Failure
                                          : When::Success;
        listed.step.condition = condition;
        listed.step.conditionText = dotted({conditionText, when});
        list.steps.push_back(listed);
    }
    return list;
}

class Config {
public:
    Config(const CiSource& source, const Yaml& root) : m_trigger(source.trigger), m_root(root) {
        m_pipeline = bound(root["parameters"], {}, "pipeline.parameters.");
        const Variables known{{"git.branch", m_trigger.branch},
                              {"git.revision", m_trigger.commit},
                              {"git.tag", ""},
                              {"number", "1"}};
        for (const auto& [name, value] : known.asKeyValueRange()) {
            m_pipeline["pipeline." + name] = scalarAt(root, value);
        }
    }

    void addJobs(CiDefinitions& found) {
        bool listed = false;
        for (const Yaml::Member& workflow : m_root["workflows"].members()) {
            for (const Yaml& item : workflow.value["jobs"].items()) {
                listed = true;
                attempt(found, [&] { addEntries(found, workflow.key, invocationOf(item)); });
            }
        }
        if (listed) {
            return;
        }
        for (const Yaml::Member& job : m_root["jobs"].members()) {
            attempt(found, [&] { addEntries(found, {}, {job.key, mapAt(job.value, {})}); });
        }
    }

private:
    /// A job, command or executor with its parameters filled in.
    Yaml applied(const Yaml& definition, const Yaml& arguments) {
        Parameters parameters = m_pipeline;
        parameters.insert(bound(interpolated(definition["parameters"], m_pipeline, m_allowance),
                                arguments, "parameters."));
        return interpolated(without(definition, {"parameters"}), parameters, m_allowance);
    }

    void addSteps(std::vector<PlainStep>& all, const Yaml& steps, const PlainStep& outer,
                  int depth) {
        for (const Yaml& item : flattened(steps)) {
            m_allowance.spend(item, depth);
            const auto [type, settings] = invocationOf(item);
            if (type == "when" || type == "unless") {
                const std::optional<bool> truth = truthOf(settings["condition"]);
                PlainStep inner = outer;
                inner.conditionText =
                    dotted({outer.conditionText, type + " " + settings["condition"].text()})
                        .trimmed();
                if (truth == (type == "unless")) {
                    inner.condition = StepCondition::Fails;
                } else if (!truth && outer.condition == StepCondition::Holds) {
                    inner.condition = StepCondition::Undecided;
                }
                addSteps(all, settings["steps"], inner, depth + 1);
            } else if (type == "steps") {
                addSteps(all, settings, outer, depth + 1);
            } else if (m_root["commands"].has(type)) {
                addSteps(all, applied(m_root["commands"][type], settings)["steps"], outer,
                         depth + 1);
            } else {
                limitSteps(std::ssize(all) + 1, item);
                all.push_back({type, settings, outer.condition, outer.conditionText});
            }
        }
    }

    /// An orb's executor stays under `executor`.
    Yaml withExecutor(const Yaml& job) {
        const Yaml definition = m_root["executors"][textOrMember(job["executor"], "name")];
        if (!definition.isMap()) {
            return job;
        }
        const Yaml executor = applied(definition, job["executor"]);
        const Yaml environment =
            listAt(job, flattened(listAt(job, {executor["environment"], job["environment"]})));
        return merged(merged(executor, without(job, {"executor"})),
                      mapAt(job, {{"environment", environment}}));
    }

    static void describeMachine(CiJob& listed, const Yaml& job) {
        const QString orb = textOrMember(job["executor"], "name");
        const QString image = primaryImageOf(job)["image"].text();
        listed.runner = firstOf({image, job["machine"]["image"].text(), orb,
                                 job.has("macos") ? "xcode " + job["macos"]["xcode"].text() : ""});
        const QString size =
            firstOf({job["resource_class"].text(), job["machine"]["resource_class"].text()});
        listed.system = image.isEmpty() ? systemNamed(listed.runner + " " + size) : CiSystem::Linux;
        if (listed.system == CiSystem::Unknown && job.has("machine")) {
            listed.system = CiSystem::Linux;
        }
        listed.architecture = architectureNamed(size);
        if (!image.isEmpty()) {
            listed.container = {.image = image};
        }
        QStringList& names = listed.notUnderstood;
        names += otherKeys(job, "steps docker machine macos executor environment shell description "
                                "working_directory resource_class circleci_ip_ranges");
        names += otherKeys(primaryImageOf(job), "image environment name", "docker.");
        if (!orb.isEmpty()) {
            names << "executor: " + orb;
        }
        for (const Yaml& container : job["docker"].items()) {
            if (container["image"].text() != image) {
                names << "docker: " + container["image"].text();
            }
        }
        if (!workingFolderOf(job).startsWith("~/")) {
            names << "working_directory: " + workingFolderOf(job);
        }
        const Variables environment = environmentOf(job["environment"]);
        if (environment.contains("BASH_ENV")) {
            names << "BASH_ENV: " + environment["BASH_ENV"];
        }
        names += tagsIn(environment.values().join(' '));
    }

    void addEntry(CiDefinitions& found, CiJob listed, const Yaml& arguments) {
        const Yaml definition = m_root["jobs"][listed.key];
        if (!definition.isMap() && !listed.key.contains('/')) {
            throw arguments.error(tr("There is no job \"%1\".").arg(listed.key));
        }
        Use use{.name = listed.name, .job = withExecutor(applied(definition, arguments))};
        describeMachine(listed, use.job);
        use.system = listed.system;
        addSteps(use.steps, arguments["pre-steps"], {}, 0);
        if (definition.isMap()) {
            addSteps(use.steps, use.job["steps"], {}, 0);
        } else {
            use.steps.push_back({listed.key, arguments});
            listed.notUnderstood << "orb: " + listed.key.section('/', 0, 0);
        }
        addSteps(use.steps, arguments["post-steps"], {}, 0);
        for (const PlainStep& step : use.steps) {
            if (step.type.contains('/')) {
                listed.notUnderstood << "orb: " + step.type.section('/', 0, 0);
            } else if (step.type == "run") {
                listed.notUnderstood += otherKeys(step.settings,
                                                  "command name shell environment when "
                                                  "working_directory background no_output_timeout",
                                                  "run.");
            }
        }
        for (const QString& context : textsOf(arguments["context"])) {
            listed.notUnderstood << "context: " + context;
        }
        listed.id = listed.file + "/" + (listed.workflow.isEmpty() ? "" : listed.workflow + "/") +
                    listed.name;
        addJob(found, listed, arguments, [use, trigger = m_trigger](const JobFolders& folders) {
            return stepsOf(use, trigger, folders);
        });
    }

    void addEntries(CiDefinitions& found, const QString& workflow, const Yaml::Member& use) {
        const QStringList idle{"approval", "no-op"};
        if (idle.contains(use.value["type"].text()) ||
            idle.contains(m_root["jobs"][use.key]["type"].text())) {
            return;
        }
        const Yaml matrix = interpolated(use.value["matrix"], m_pipeline, m_allowance);
        std::vector<Axis> axes;
        for (const auto& [name, values] : matrix["parameters"].members()) {
            axes.push_back({name, values.items()});
        }
        for (const Yaml& combination : combinations(axes, matrix)) {
            const Variables values = variablesOf(combination);
            if (std::ranges::any_of(matrix["exclude"].items(), [&](const Yaml& rule) {
                    return variablesOf(rule) == values;
                })) {
                continue;
            }
            Parameters parameters = m_pipeline;
            for (const auto& [name, value] : combination.members()) {
                parameters["matrix." + name] = value;
            }
            const Yaml arguments =
                interpolated(merged(combination, use.value), parameters, m_allowance);
            // The values are in the order of their parameters' names.
            const QString name = (QStringList(use.key) + values.values()).join('-');
            addEntry(found,
                     {.name = firstOf({arguments["name"].text(), name}),
                      .key = use.key,
                      .provider = CiProvider::CircleCi,
                      .file = m_root.file(),
                      .workflow = workflow,
                      .matrix = values},
                     arguments);
        }
    }

    CiTrigger m_trigger;
    Yaml m_root;
    Parameters m_pipeline;
    Allowance m_allowance;
};

} // namespace
} // namespace shakedown::ci_systems::circleci

void shakedown::readCircleCi(const CiSource& source, CiDefinitions& found) {
    ci_systems::attempt(found, [&] {
        const Yaml root = ci_systems::firstDefinition(source, {".circleci/config.yml"});
        ci_systems::circleci::Config(source, root).addJobs(found);
    });
}

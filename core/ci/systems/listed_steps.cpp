#include "ci/systems/listed_steps.h"

#include <algorithm>

namespace shakedown::ci_systems {
namespace {

bool isDue(When when, const JobState& state) {
    switch (when) {
    case When::Success:
        return !state.failed;
    case When::Failure:
        return state.failed;
    case When::Unstopped:
        return !state.stopped;
    case When::UnstoppedFailure:
        return state.failed && !state.stopped;
    case When::Always:
        break;
    }
    return true;
}

/// Gives the variable's value, if there was one.
std::optional<QString> takePath(Variables& environment) {
    std::optional<QString> value;
    for (const char* name : {"PATH", "Path"}) {
        if (environment.contains(name)) {
            value = environment.take(name);
        }
    }
    return value;
}

void noteSecrets(CiStep& step, const QStringList& declared) {
    static const QRegularExpression reference(R"((?:\$\{?(?:env:)?|%)(\w+))",
                                              QRegularExpression::CaseInsensitiveOption);
    for (const QRegularExpressionMatch& match : reference.globalMatch(step.script)) {
        const QString name = match.captured(1);
        if (declared.contains(name, Qt::CaseInsensitive) ||
            (soundsSecret(name) && !step.environment.contains(name) &&
             !step.script.contains(name + "="))) {
            step.secrets << name;
        }
    }
    step.secrets.removeDuplicates();
}

class ListedSteps final : public StepSequence {
public:
    explicit ListedSteps(StepList list)
        : m_state(std::move(list.start)), m_steps(std::move(list.steps)) {}

    std::optional<CiStep> next() override {
        if (m_next == m_steps.size()) {
            return std::nullopt;
        }
        const ListedStep& listed = m_steps[m_next++];
        if (listed.newShell) {
            m_state.left.clear();
            m_state.directory.clear();
        }
        m_current = listed.step;
        if (!isDue(listed.when, m_state)) {
            m_current.condition = StepCondition::Fails;
        }
        if (m_current.sharesShell) {
            m_current.directory = m_state.directory;
        }
        m_current.environment =
            overlaid(overlaid(m_state.defined, m_state.left), listed.step.environment);
        try {
            if (listed.complete) {
                listed.complete(m_current, m_state);
            }
        } catch (const Error& error) {
            m_current.problem = error.diagnosis().summary;
        }
        takePath(m_current.environment);
        noteSecrets(m_current, m_state.secrets);
        m_current.unknowns.removeDuplicates();
        return m_current;
    }

    void finished(const StepOutcome& outcome) override {
        const ListedStep& listed = m_steps.at(m_next - 1);
        m_state.left.insert(outcome.environment);
        for (const auto& [name, value] : outcome.outputs.asKeyValueRange()) {
            m_state.left[listed.id.isEmpty() ? name : listed.id + "." + name] = value;
        }
        if (m_current.sharesShell && !outcome.directory.isEmpty()) {
            m_state.directory = outcome.directory;
        }
        if (outcome.end == StepEnd::Assumed) {
            m_state.assumed << m_current.script;
        }
        if (outcome.end == StepEnd::Failed && !m_current.mayFail) {
            m_state.failed = true;
            m_state.stopped = m_state.stopped || listed.when == When::Success;
        }
    }

private:
    JobState m_state;
    std::vector<ListedStep> m_steps;
    size_t m_next = 0;
    CiStep m_current;
};

} // namespace

ListedStep actionStep(const Yaml& place, const QString& action, const Variables& inputs) {
    return {.step = {.name = action,
                     .file = place.file(),
                     .line = place.line(),
                     .action = action,
                     .inputs = inputs}};
}

ListedStep checkoutStep(const Yaml& place, const Variables& inputs) {
    ListedStep checkout = actionStep(place, "actions/checkout", inputs);
    checkout.step.name = tr("Checkout");
    return checkout;
}

ListedStep scriptStep(const Yaml& place, const QString& name, const QString& script,
                      const QString& shell) {
    return {.step = {.name = name,
                     .file = place.file(),
                     .line = place.line(),
                     .script = script,
                     .shell = shell}};
}

QString headlineOf(const QString& script) {
    for (const QString& line : script.split('\n')) {
        if (const QString text = line.trimmed(); !text.isEmpty() && !text.startsWith('#')) {
            return clipped(text, 80);
        }
    }
    return clipped(script.simplified(), 80);
}

bool soundsSecret(const QString& name) {
    static const QRegularExpression secret(
        R"((TOKEN|PASSWORD|PASSPHRASE|SECRET|(API|ACCESS|PRIVATE|DEPLOY|SSH)_?KEY)$|^encrypted_)",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(secret);
}

void limitSteps(qsizetype steps, const Yaml& place) {
    if (steps > mostSteps) {
        throw place.error(tr("The job has more than %1 steps.").arg(mostSteps));
    }
}

void addJob(CiDefinitions& found, CiJob job, const Yaml& place,
            const std::function<StepList(const JobFolders&)>& list) {
    if (std::ssize(found.jobs) >= mostJobs) {
        throw place.error(tr("There are more than %1 jobs.").arg(mostJobs));
    }
    const auto checked = [list, place](const JobFolders& folders) {
        StepList all = list(folders);
        limitSteps(std::ssize(all.steps), place);
        return all;
    };
    // A trial, so that what is wrong with the job shows when it is listed.
    StepList trial = checked({});
    bool setsPath = takePath(trial.start.defined).has_value();
    for (ListedStep& listed : trial.steps) {
        setsPath = takePath(listed.step.environment) || setsPath;
    }
    if (setsPath) {
        job.notUnderstood << tr("PATH as a variable");
    }
    if (job.system == CiSystem::Unknown) {
        job.notUnderstood << tr("which system it runs on");
    }
    job.notUnderstood.removeDuplicates();

    QSet<QString> taken;
    for (const CiJob& other : found.jobs) {
        if (other.id.startsWith(job.id)) {
            taken << other.id;
        }
    }
    const QString id = job.id;
    for (int use = 2; taken.contains(job.id); ++use) {
        job.id = id + QString(" (%1)").arg(use);
    }
    job.begin = [checked, place](const JobFolders& folders) -> std::unique_ptr<StepSequence> {
        try {
            return std::make_unique<ListedSteps>(checked(folders));
        } catch (const Error& error) {
            ListedStep broken = scriptStep(place, tr("Read the job"), {}, {});
            broken.step.problem = error.diagnosis().summary;
            return std::make_unique<ListedSteps>(StepList{.steps = {broken}});
        }
    };
    found.jobs.push_back(std::move(job));
}

void attempt(CiDefinitions& found, const std::function<void()>& read) {
    try {
        read();
    } catch (const Error& error) {
        // The entries of a matrix share their faults.
        if (found.problems.isEmpty() ||
            found.problems.last().summary != error.diagnosis().summary) {
            found.problems << error.diagnosis();
        }
    }
}

} // namespace shakedown::ci_systems

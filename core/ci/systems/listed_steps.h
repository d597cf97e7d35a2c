// A job whose steps can all be listed before it starts: the StepSequence of this folder's readers.
#pragma once

#include "ci/systems/values.h"

namespace shakedown::ci_systems {

constexpr int mostSteps = 1000;
constexpr int mostJobs = 4096;

enum class When {
    Success,
    Failure,
    Always,
    Unstopped,        ///< No step of the first kind has failed.
    UnstoppedFailure, ///< The same, but another step has.
};

/// What the definition and the steps so far have given a pass through a job.
struct JobState {
    Variables defined;
    QStringList secrets;
    Variables left;
    QString directory;
    bool failed = false;
    bool stopped = false;
    QStringList assumed; ///< The scripts of steps that are taken to pass, and have not run.
};

struct ListedStep {
    /// Its `environment` is its own part. A condition that fails here fails whatever happens.
    CiStep step;
    When when = When::Success;
    bool newShell = false; ///< It gets nothing that earlier steps left.
    QString id;            ///< Its outputs are left as `id.name`.
    /// Works out what depends on earlier steps. It may throw an Error.
    std::function<void(CiStep&, const JobState&)> complete;
};

struct StepList {
    JobState start;
    std::vector<ListedStep> steps;
};

ListedStep actionStep(const Yaml& place, const QString& action, const Variables& inputs = {});
ListedStep checkoutStep(const Yaml& place, const Variables& inputs = {});
ListedStep scriptStep(const Yaml& place, const QString& name, const QString& script,
                      const QString& shell);
/// A script's first line, to name its step by.
QString headlineOf(const QString& script);
/// Whether a variable that nothing defines is probably a secret in the project's settings.
bool soundsSecret(const QString& name);

/// Throws if `steps` is more than mostSteps.
void limitSteps(qsizetype steps, const Yaml& place);

/// Makes the job's id unique, and has it begin with what `list` gives, which may throw an Error.
void addJob(CiDefinitions& found, CiJob job, const Yaml& place,
            const std::function<StepList(const JobFolders&)>& list);
/// Runs `read`, and keeps an Error of it as a problem.
void attempt(CiDefinitions& found, const std::function<void()>& read);

} // namespace shakedown::ci_systems

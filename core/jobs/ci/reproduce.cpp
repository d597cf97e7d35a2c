#include "jobs/ci/reproduce.h"

#include "jobs/ci/contrasts.h"
#include "jobs/ci/seen_tests.h"
#include "jobs/ci/survey.h"
#include "jobs/run_job.h"
#include "jobs/target_setup.h"
#include "jobs/triage.h"
#include "model/text.h"
#include "model/unique_names.h"
#include "recipe/recipe_file.h"

namespace shakedown {
namespace {

/// More than this make too long a filter, so all tests run.
constexpr qsizetype mostNamedTests = 200;

std::optional<JobChoice> savedJobOf(const RunRequest& request, const Project& project,
                                    const std::stop_token& stop) {
    const auto jobIn = [&request](const Recipe& recipe) {
        return recipe.targets.value(request.target.toLower()).choice.ciJob;
    };
    if (apiIn(request.target) || builtInTargets().targets.contains(request.target)) {
        return std::nullopt;
    }
    try {
        if (const std::optional<JobChoice> own = jobIn(project.settings())) {
            return own;
        }
        project.mirror(stop).update();
        return jobIn(sharedRecipe(project, request, stop));
    } catch (const Error&) {
        return std::nullopt; // The run comes upon it too, and reports it in its place.
    }
}

/// A case runs with its whole entry, as it did in CI.
QStringList namesToRun(const Run& evidence) {
    QStringList names;
    for (const TestResult& test : evidence.tests) {
        if (test.status == Status::Failed && test.standsFor > 0) {
            return {};
        }
        if (test.status == Status::Failed) {
            names << UniqueNames::withoutNumber(test.id.name) << entryWithin(test.id);
        }
    }
    names.removeAll({});
    names.removeDuplicates();
    return names.size() > mostNamedTests ? QStringList() : names;
}

/// For its tests or, if it names none that failed, for the step that did.
QList<FailureAnswer> answersTo(const Question& question, const Run& run,
                               const std::optional<Diagnosis>& error) {
    const Run& evidence = question.evidence;
    if (std::ranges::any_of(evidence.tests, [](const TestResult& test) {
            return test.status == Status::Failed && test.standsFor == 0;
        })) {
        return testAnswers(question, run);
    }
    const bool failed = evidence.verdict == Verdict::Failed ||
                        (evidence.error && evidence.error->code != "cut-short");
    return failed ? QList{stepAnswer(question, run, error)} : QList<FailureAnswer>();
}

/// The tests of a run that stand for those that failed in CI.
QList<TestId> counterpartsIn(const Reproduction& reproduction) {
    QList<TestId> tests;
    for (const FailureAnswer& answer : reproduction.answers) {
        if (answer.local && answer.recurrence != Recurrence::NotRun) {
            tests << *answer.local;
        }
    }
    return tests;
}

} // namespace

RunRequest completedForCi(RunRequest request, const Project& project, const std::stop_token& stop) {
    if (const std::optional<JobChoice> saved =
            request.ci ? std::nullopt : savedJobOf(request, project, stop)) {
        if (request.measures() || request.variesBase() || request.isPartial() || request.coverage) {
            throw Error::input(
                {.code = "unsupported-target",
                 .summary = tr("The target %1 is a CI job, which can only be run as a whole.")
                                .arg(request.target),
                 .remedy = tr("Run it with no base, filter, benchmarks or coverage.")});
        }
        request.ci = {.job = *saved};
    }
    if (!request.ci) {
        return request;
    }
    if (!request.ci->job.id.isEmpty()) {
        return {.project = request.project,
                .ref = request.ref,
                .target = request.target,
                .environment = request.environment,
                .exact = true,
                .budget = request.budget,
                .targets = request.targets,
                .group = request.group,
                .mergeInto = request.mergeInto,
                .ci = request.ci};
    }
    const Run evidence = evidenceOf(request);
    request.exact = true;
    if (request.entries.isEmpty() && !request.ci->findCause) {
        request.ci->tests = namesToRun(evidence);
        const int times = evidence.totals.failed > 0 ? request.ci->tries : 1;
        request.repetition = {.times = times, .untilFailure = times > 1};
    }
    if (const int seed = googleTestSeedOf(evidence); seed > 0) {
        request.repetition.shuffle = true;
        request.repetition.seed = seed;
    }
    return request;
}

void answerEvidence(Job& job, const Question& question, const std::optional<Diagnosis>& error) {
    const Run& run = job.run();
    const CiReport& report = *question.evidence.imported;
    Reproduction reproduction{report.source, report.job, answersTo(question, run, error)};
    if (!reproduction.answers.isEmpty() && run.head) {
        reproduction.contrasts = contrastsOf(question, run, job.stop());
        job.report(reproduction);
    }
}

RunRequest requestToFindCause(const Run& run) {
    const RunRequest& before = run.request;
    return {.project = before.project,
            .ref = before.ref,
            .target = run.isOfCiJob() ? "cpu" : before.target,
            .environment = before.environment,
            .mergeInto = before.mergeInto,
            .ci = CiRequest{.evidence = before.ci.value().evidence, .findCause = true}};
}

Run findCiCause(const RunRequest& request, const EventSink& watcher, const std::stop_token& stop) {
    std::optional<RunFinished> first;
    const EventSink withoutEnd = [&](const Event& event) {
        if (const auto* end = std::get_if<RunFinished>(&event)) {
            first = *end;
        } else {
            watcher(event);
        }
    };
    const Run run = runJob(request, withoutEnd, stop);
    const QList<TestId> tests = counterpartsIn(run.reproduction.value_or(Reproduction()));
    if (canTriage(run) && !tests.isEmpty() && !stop.stop_requested()) {
        try {
            return triage({.run = run.id, .tests = tests}, watcher, stop).run;
        } catch (const std::exception& failure) {
            watcher(Note{StageName::Triage, asError(failure).diagnosis()});
        }
    }
    watcher(first.value());
    return run;
}

} // namespace shakedown

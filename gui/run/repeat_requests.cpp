#include "run/repeat_requests.h"

#include "jobs/resumption.h"
#include "jobs/revisions.h"

namespace shakedown {
namespace {

/// A run that measures picks a build type of its own, which one that does not would lose.
QString buildTypeAgain(const Run& run) {
    const QString used = run.fact(buildTypeFact);
    return run.request.measures() && !used.isEmpty() ? used : run.request.buildType;
}

} // namespace

RunRequest wholeRunAgain(const Run& run) {
    RunRequest request = withoutPins(run.request);
    request.clean = false;
    request.timeBuild = false;
    request.targets.clear();
    request.group.clear();
    return request;
}

RunRequest testsAgain(const Run& run) {
    RunRequest request = withoutPins(run.request);
    request.rerunOf = run.head.value_or(Revision()).commit;
    request.clean = false;
    request.exact = true;
    request.ci.reset();
    request.control = false;
    request.targets.clear();
    request.buildType = buildTypeAgain(run);
    request.base.reset();
    request.baseTarget.clear();
    request.baseUses.clear();
    request.benchmarks = false;
    request.timeBuild = false;
    request.coverage = false;
    if (std::exchange(request.lastStatus, std::nullopt)) {
        request.entries = run.entries.keys(); // This run has changed their last status.
    }
    return request;
}

RunRequest failedTestsAgain(const Run& run) {
    RunRequest request = testsAgain(run);
    request.entries = run.failedEntries();
    request.label.clear(); // A fixture need not have it.
    return request;
}

RunRequest oneTestAgain(const Run& run, const TestId& test) {
    RunRequest request = testsAgain(run);
    request.entries = {test.entry};
    request.cases = test.name == test.entry ? QStringList() : QStringList(test.name);
    request.filter.clear();
    request.label.clear();
    return request;
}

RunRequest bisectRequestFor(const Run& run, const BisectGoal& goal) {
    const RunRequest& own = run.request;
    const Revision head = run.head.value_or(Revision());
    return {.project = own.project,
            .ref = head.snapshot.isEmpty() || head.merge ? head.commit : QString(),
            .target = own.target,
            .filter = own.filter,
            .jobs = own.jobs,
            .timeout = own.timeout,
            .buildType = buildTypeAgain(run),
            .preset = own.preset,
            .toolchain = own.toolchain,
            .defines = own.defines,
            .environment = own.environment,
            .recipeFile = own.recipeFile,
            .exclusions = own.exclusions,
            .testPreset = own.testPreset,
            .exact = true,
            .repetition = {.shuffle = own.repetition.shuffle, .seed = own.repetition.seed},
            .gpuJobs = own.gpuJobs,
            .measureBudget = own.measureBudget,
            .bisect = goal,
            .uses = requestToRebuild(run).uses};
}

RunRequest requestToSetUp(const Run& run) {
    RunRequest request = run.request;
    request.clean = false;
    if (request.base == request.ref && request.baseTarget.isEmpty()) {
        request.base.reset(); // It compared two choices of a dependency.
    }
    return request;
}

RunRequest withLimitsOf(const RunRequest& options, RunRequest request) {
    request.jobs = options.jobs;
    request.timeout = options.timeout;
    request.recipeFile = options.recipeFile;
    request.gpuJobs = options.gpuJobs;
    request.budget = options.budget;
    // A failure that depends on the order needs the same one again.
    const int seed = request.repetition.seed;
    request.repetition = options.repetition;
    request.repetition.seed =
        options.repetition.shuffle && options.repetition.seed == 0 ? seed : options.repetition.seed;
    return request;
}

} // namespace shakedown

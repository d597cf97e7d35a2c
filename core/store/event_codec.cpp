// The names here are the stored format. A field may be added, and reads as its default from older
// runs; renaming or removing one needs a migration in database.cpp.
#include "store/event_codec.h"

#include "model/text.h"
#include "store/stored_fields.h"

namespace shakedown {

STORED_FIELDS(LogSpan, file, begin, end)
STORED_FIELDS(Launcher, kind, image, arguments, program)
STORED_FIELDS(Command, program, arguments, directory, environment, unset, launcher, wrapper)
STORED_FIELDS(Diagnosis, code, summary, evidence, remedy, defines)
STORED_FIELDS(Merge, into, intoCommit, head)
STORED_FIELDS(Revision, kind, ref, name, commit, snapshot, subject, time, merge, fromFork)
STORED_FIELDS(Repetition, times, untilFailure, retries, shuffle, seed)
STORED_FIELDS(BisectGoal, kind, name, entry, good)
STORED_FIELDS(StepChoice, name, action, script)
STORED_FIELDS(JobChoice, id, steps)
STORED_FIELDS(CiRequest, job, evidence, tries, resumes, from, tests, findCause)
STORED_FIELDS(RunRequest, project, ref, base, mergeBase, target, filter, entries, jobs, timeout,
              buildType, preset, toolchain, defines, environment, recipeFile, clean, cases, label,
              lastStatus, exclusions, testPreset, exact, repetition, gpuJobs, budget, control,
              targets, group, mergeInto, baseTarget, benchmarks, measureBudget, timeBuild, coverage,
              bisect, uses, baseUses, acceptedSha256, ci, checklistEntry, machine)
STORED_FIELDS(Progress, done, total, activity)
STORED_FIELDS(TestId, entry, name)
STORED_FIELDS(Failure, message, file, line, expected, actual)
STORED_FIELDS(Attempt, status, reason, seconds, output)
STORED_FIELDS(Pin, environment, index, others)
STORED_FIELDS(Change, estimate, low, high)
STORED_FIELDS(WorstError, where, value, reference, absolute, relative)
STORED_FIELDS(ErrorBin, label, within, outside)
STORED_FIELDS(LineCount, covered, total)
STORED_FIELDS(FileCoverage, path, covered, uncovered, changed, base)

STORED_FIELDS(RunStarted, id, time, request)
STORED_FIELDS(RevisionResolved, side, revision, workspace)
STORED_FIELDS(Target, id, api, index, device, driver, uuid, software, architecture, memory, runtime,
              pci, luid, vendorId, productId, facts, pin)
STORED_FIELDS(Fact, name, value)
STORED_FIELDS(StageStarted, stage, log)
STORED_FIELDS(StageProgressed, progress)
STORED_FIELDS(StageFinished, status, seconds)
STORED_FIELDS(Fix, title, libraryFolders, defines, environment, jobs, buildType, target, uses,
              acceptedSha256)
STORED_FIELDS(Note, stage, diagnosis, fixes)
STORED_FIELDS(BuildMessage, severity, file, line, text, output)
STORED_FIELDS(SmokeCheck, name, status, detail, seconds, output, value, unit)
STORED_FIELDS(EntryStarted, entry, command, framework, labels, log)
STORED_FIELDS(TestResult, id, status, reason, seconds, failure, caveat, output, attempts, gpu,
              gpuOfProgram, standsFor)
STORED_FIELDS(CasesWithdrawn, entry)
STORED_FIELDS(EntryFinished, entry, status, shared)
STORED_FIELDS(TestChanges, newlyFailing, fixed, stillFailing)
STORED_FIELDS(Benchmark, name, unit, better, threshold, verdict, base, head, change, baseSamples,
              headSamples, detail, output, evidence, advisory)
STORED_FIELDS(RunFinished, verdict, seconds, error, errorKind)
STORED_FIELDS(ControlResult, passAnyway, needDevice)
STORED_FIELDS(BaseTarget, target)
STORED_FIELDS(RunResumed, time)
STORED_FIELDS(MachineNoise, typical, pairs)
STORED_FIELDS(BuildMetric, name, unit, base, head, detail)
STORED_FIELDS(AccuracyResult, name, status, fault, detail, referenceKind, reference, tolerance,
              shape, referenceShape, values, outside, notANumber, worst, histogram, output)
STORED_FIELDS(Coverage, source, files, base, changedSince, unmeasured, changedMinimum)
STORED_FIELDS(LibraryLine, depth, name, state, detail, delayed)
STORED_FIELDS(Frame, function, file, line, module, own)
STORED_FIELDS(Stack, title, frames)
STORED_FIELDS(Cause, title, diagnosis, tests, advice, fixes, libraries, searched, folderHelps,
              stacks)
STORED_FIELDS(Experiment, title, failed, tries, remark, output)
STORED_FIELDS(TestFinding, test, origin, detail, experiments, polluters, goodCommit)
STORED_FIELDS(BisectStep, revision, mark, detail, output)
STORED_FIELDS(Bisection, steps, test, company, tries, flaky, testIsNew, slowdown, left, suspects,
              patch)
STORED_FIELDS(RequirementCheck, name, status, blocks, needed, found, place, origin, instructions)
STORED_FIELDS(DependencyUse, name, choice, kind, origin, identity, root, builtAgainst)
STORED_FIELDS(ShuffleSeed, framework, entry, seed)
STORED_FIELDS(CiReport, provider, source, repository, workflow, job, event, branch, pullRequest,
              commit, mergeHead, mergeInto, failedStep, failedScript, lastWords, facts, environment,
              seeds, failed, cutShort)
STORED_FIELDS(StepOutcome, end, environment, outputs, path, directory)
STORED_FIELDS(StepRecord, index, name, action, why, started, end, mayFail, missed, carried, tries,
              seconds, command, script, output, lastWords, outcome)
STORED_FIELDS(FailureAnswer, name, isStep, recurrence, tries, local, sameMessage, ciMessage,
              message, why)
STORED_FIELDS(Contrast, name, ci, here, differs, decisive)
STORED_FIELDS(Reproduction, source, job, answers, contrasts)

namespace {

/// One for each alternative of Event, in order.
constexpr std::array kinds{"run-started",     "revision",       "target",         "fact",
                           "stage-started",   "progress",       "stage-finished", "note",
                           "build-message",   "smoke-check",    "entry-started",  "test",
                           "cases-withdrawn", "entry-finished", "test-changes",   "benchmark",
                           "run-finished",    "control",        "base-target",    "run-resumed",
                           "noise",           "build-metric",   "accuracy",       "coverage",
                           "cause",           "finding",        "bisection",      "requirement",
                           "dependency",      "ci-report",      "step",           "reproduction"};
static_assert(kinds.size() == std::variant_size_v<Event>);

} // namespace

StoredEvent encode(const Event& event) {
    Json body = bodyOf(event);
    if (std::holds_alternative<TestResult>(event)) { // Of which a run may have very many.
        static const Json defaults = TestResult();
        for (const auto& [key, value] : defaults.items()) {
            if (key != "status" && body[key] == value) {
                body.erase(key);
            }
        }
    }
    return {kinds.at(event.index()), jsonText(body)};
}

Event decode(const StoredEvent& stored) {
    try {
        return variantFrom<Event>(kinds, stored.kind, parseJson(stored.body.toUtf8()));
    } catch (const std::exception& failure) {
        throw Error::blocked({.code = "store-failed",
                              .summary = tr("This run's record cannot be read."),
                              .evidence = {failure.what()},
                              .remedy = tr("If a newer Shakedown wrote it, open it with that.")});
    }
}

} // namespace shakedown

#include "jobs/checklist/repository_checks.h"

#include "checklist/matrix.h"
#include "git/lookups.h"
#include "jobs/checklist/source.h"
#include "jobs/project.h"
#include "model/gpu_verdict.h"
#include "model/text.h"
#include "model/verdict.h"

#include <QRegularExpression>

namespace shakedown::qa {
namespace {

/// The three kinds of check in one form.
struct Asked {
    QString ref;
    QString base;
    QString filter;
    Variables defines;
};

Asked askedBy(const Check& check) {
    if (const auto* tests = std::get_if<step::Tests>(&check.step)) {
        return {.ref = tests->ref, .filter = tests->filter, .defines = tests->defines};
    }
    if (const auto* compare = std::get_if<step::Compare>(&check.step)) {
        return {.ref = compare->ref, .base = compare->base, .defines = compare->defines};
    }
    return {.ref = std::get<step::Accuracy>(check.step).ref};
}

/// By its name for as long as that means the same commit, since History goes by names.
QString pinnedRef(const QString& ref, const Round& round, const Mirror& mirror) {
    const QString commit = commitFor(ref, round.release);
    const QString name = ref.isEmpty() ? round.request.ref : round.release.refs.key(commit);
    if (name.isEmpty()) {
        return mirror.resolve({}).content() == commit ? QString() : commit;
    }
    const std::optional<Revision> named = findRevision(mirror, name);
    return named && named->commit == commit && !mirror.source().remote ? name : commit;
}

QString withFields(const QString& text, const Round& round, const MatrixEntry& entry,
                   const Check& check) {
    static const QRegularExpression placeholder(R"(\$\{(?:version|matrix\.([^}]*))\})");
    return substituted(text, placeholder, [&](const QRegularExpressionMatch& found) {
        const QString field = found.captured(1);
        if (!found.hasCaptured(1)) {
            return round.release.version;
        }
        if (!entry.fields.contains(field)) {
            throw Error::input({.code = "bad-checklist",
                                .summary = tr("“%1” uses the field %2, which %3 lacks.")
                                               .arg(check.name, field, entry.name)});
        }
        return entry.fields.value(field);
    });
}

CellResult withStatus(CellStatus status, const QString& detail, Obstacle obstacle = {}) {
    return {.status = status, .obstacle = obstacle, .detail = detail};
}

QString sentenceOf(const Run& run) {
    const Headline headline = headlineOf(run);
    const QString sentence = headline.sentence + (headline.sentence.endsWith('.') ? " " : ". ");
    return (sentence + headline.detail).trimmed();
}

/// What goes wrong before the release's own code is built says nothing about it.
CellResult ofError(const Run& run, bool onGpu) {
    const StageName stage = run.stages.empty() ? StageName::Checkout : run.stages.back().name;
    const bool lostGpu = onGpu && stage == StageName::Prepare && !run.target;
    const bool untested = stage <= StageName::Prepare || stage == StageName::Base;
    return withStatus(untested && !lostGpu ? CellStatus::Blocked : CellStatus::Failed,
                      sentenceOf(run));
}

CellResult ofComparison(const Run& run) {
    const auto count = [&run](const std::function<bool(const Benchmark&)>& is) {
        return std::ranges::count_if(
            run.benchmarks, [&is](const Benchmark& one) { return !one.advisory && is(one); });
    };
    const auto undecided = count([](const Benchmark& one) {
        return one.verdict == BenchmarkVerdict::Inconclusive ||
               one.verdict == BenchmarkVerdict::Slower;
    });
    if (undecided > 0) {
        return withStatus(
            CellStatus::Blocked,
            counted(undecided, "1 benchmark is inconclusive.", "%1 benchmarks are inconclusive.") +
                " " + tr("Run it again on a quieter machine."),
            Obstacle::Inconclusive);
    }
    if (count([](const Benchmark& one) { return one.change.has_value(); }) == 0) {
        return withStatus(CellStatus::Blocked,
                          tr("No benchmark ran on both sides, so no speed was compared."),
                          Obstacle::Inconclusive);
    }
    return withStatus(CellStatus::Passed, sentenceOf(run));
}

CellResult ofAccuracy(const Run& run) {
    const auto open = std::ranges::find_if(
        run.accuracy, [](const AccuracyResult& one) { return one.status == Status::Failed; });
    if (open != run.accuracy.end()) {
        return withStatus(CellStatus::Failed, open->name + ": " + open->detail);
    }
    const int passed = run.accuracyResultsThatAre(Status::Passed);
    if (passed == 0 || passed < std::ssize(run.accuracy)) {
        return withStatus(CellStatus::Blocked, run.accuracy.empty()
                                                   ? tr("The project has no accuracy check.")
                                                   : tr("An accuracy check was skipped."));
    }
    return withStatus(CellStatus::Passed,
                      counted(passed, "1 accuracy check passes.", "%1 accuracy checks pass."));
}

CellResult judged(const Check& check, const Run& run, const Release& release, bool onGpu) {
    const Asked asked = askedBy(check);
    if ((run.head && run.head->content() != commitFor(asked.ref, release)) ||
        (run.base && run.base->content() != commitFor(asked.base, release))) {
        return withStatus(CellStatus::Blocked, tr("The revision moved as the run began."));
    }
    if (run.verdict != Verdict::Passed && run.verdict != Verdict::Failed) {
        return ofError(run, onGpu);
    }
    if (onGpu && (!run.target || run.target->software || run.target->api == Api::Cpu)) {
        return withStatus(CellStatus::Failed, tr("It found no GPU."));
    }
    if (check.kind() == CheckKind::Accuracy) {
        // A run whose tests fail is not asked whether it used the GPU.
        const std::optional<Diagnosis> unused = onGpu ? unexercisedGpu(run) : std::nullopt;
        return unused ? withStatus(CellStatus::Failed, unused->summary) : ofAccuracy(run);
    }
    if (run.verdict == Verdict::Failed) {
        return withStatus(CellStatus::Failed, sentenceOf(run));
    }
    return check.kind() == CheckKind::Compare ? ofComparison(run)
                                              : withStatus(CellStatus::Passed, sentenceOf(run));
}

} // namespace

RunRequest requestFor(const Check& check, const Round& round, const MatrixEntry& entry,
                      const Target& device, const std::stop_token& stop) {
    const Asked asked = askedBy(check);
    const Mirror mirror = Project(round.request.project).mirror(stop);
    mirror.update();
    RunRequest request{.project = round.request.project,
                       .ref = pinnedRef(asked.ref, round, mirror),
                       .target = deviceIdOf(device),
                       .filter = withFields(asked.filter, round, entry, check),
                       .timeout = check.timeout,
                       .environment = matrixVariables(entry),
                       .exact = true,
                       .control = device.api != Api::Cpu};
    for (const auto& [name, value] : asked.defines.asKeyValueRange()) {
        request.defines.insert(name, withFields(value, round, entry, check));
    }
    if (check.kind() == CheckKind::Compare) {
        request.base = pinnedRef(asked.base, round, mirror);
    }
    return request;
}

CellResult resultOf(const Check& check, const Run& run, const Release& release, bool onGpu) {
    CellResult result = judged(check, run, release, onGpu);
    result.run = run.id;
    return result;
}

} // namespace shakedown::qa

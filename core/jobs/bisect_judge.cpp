#include "jobs/bisect_judge.h"

#include "formats/glob.h"
#include "jobs/benchmark_stage.h"
#include "jobs/trials.h"
#include "model/text.h"

#include <cmath>

namespace shakedown {
namespace {

/// The user may name an entry or a case, or give a glob. Of several, the first that fails is meant.
TestId testMeantBy(const BisectGoal& goal, Trials& trials) {
    if (const TestId named{goal.entry.isEmpty() ? goal.name : goal.entry, goal.name};
        trials.has(named)) {
        return named;
    }
    QList<TestId> entries =
        goal.entry.isEmpty() ? trials.entriesFor({.filter = goal.name}) : QList<TestId>();
    if (entries.isEmpty() && goal.entry.isEmpty()) {
        entries = trials.entriesFor({}); // Some programs cannot list their cases.
    }
    const QRegularExpression glob = globRegex(goal.name);
    std::optional<TestId> meant;
    for (const TestResult& result : trials.run({.tests = entries}).tests) {
        if (result.id.name.contains(glob) || result.id.entry.contains(glob)) {
            if (result.status == Status::Failed) {
                return result.id;
            }
            meant = meant.value_or(result.id);
        }
    }
    if (!meant) {
        throw Error::input({.code = "unknown-test",
                            .summary = tr("The bad revision has no test “%1”.").arg(goal.name),
                            .remedy = tr("Give its name as a run shows it.")});
    }
    return *meant;
}

TrialSetup setupFor(const Bisection& state, const Trials& trials, const RunRequest& request) {
    const int seed = request.repetition.shuffle ? request.repetition.seed : 0;
    switch (state.company) {
    case Company::Alone:
        return {.tests = {state.test}};
    case Company::Program:
        return {.tests = {wholeEntry(state.test.entry)}, .seed = seed};
    case Company::Suite:
        break;
    }
    return {.tests = trials.entriesFor(request),
            .jobs = trials.build().sessionSettings().jobs,
            .seed = seed};
}

/// Enough that a bad commit passes them all less than one time in a hundred, if it fails somewhat
/// less often than the bad end was seen to.
int passesNeeded(const Experiment& atBadEnd) {
    constexpr int most = 200;
    if (atBadEnd.alwaysFails()) {
        return std::min(atBadEnd.tries, 3);
    }
    const double rate = 0.7 * atBadEnd.failed / atBadEnd.tries;
    return std::min(static_cast<int>(std::ceil(std::log(0.01) / std::log1p(-rate))), most);
}

BisectStep stepFrom(const Experiment& experiment) {
    const CommitMark mark = experiment.failed > 0 ? CommitMark::Bad : CommitMark::Good;
    return {.mark = experiment.tries == 0 ? CommitMark::Skipped : mark,
            .detail = countOf(experiment),
            .output = experiment.output};
}

} // namespace

BisectStep BisectJudge::badEnd(const Transcript& log) {
    if (m_goal.kind != BisectGoal::Kind::Test) {
        const bool build = m_goal.kind == BisectGoal::Kind::Build;
        return {.mark = build ? CommitMark::Good : CommitMark::Bad,
                .detail = build ? tr("it builds") : tr("the others are measured against it")};
    }
    Trials trials(m_builds.head(), log);
    m_state.test = testMeantBy(m_goal, trials);
    const int asked = m_builds.request().repetition.times;
    Experiment experiment;
    for (const Company company : {Company::Alone, Company::Program, Company::Suite}) {
        if (company == Company::Program && m_state.test.name == m_state.test.entry) {
            continue;
        }
        m_state.company = company;
        m_progress({.activity = tr("Checking that %1").arg(symptomOf(m_goal))});
        TrialSetup setup = setupFor(m_state, trials, m_builds.request());
        setup.fresh = company != Company::Alone;
        experiment = trials.repeat(nameOf(company), m_state.test, setup,
                                   asked > 1 ? Tries{asked, asked}
                                             : Tries{company == Company::Alone ? 30 : 10, 2});
        if (experiment.failed > 0) {
            m_state.tries = std::max(passesNeeded(experiment), asked);
            break;
        }
    }
    BisectStep step = stepFrom(experiment);
    step.detail += m_state.company == Company::Alone ? QString() : tr(", among other tests");
    return step;
}

BisectStep BisectJudge::testAt(const RevisionBuild& build, const Transcript& log) {
    Trials trials(build, log);
    if (!trials.has(m_state.test)) {
        m_state.testIsNew = m_state.testIsNew || m_state.steps.size() == 1;
        return {.mark = m_state.testIsNew ? CommitMark::Good : CommitMark::Skipped,
                .detail = tr("it has no such test")};
    }
    m_progress({.activity = tr("Running %1").arg(m_state.test.name)});
    TrialSetup setup = setupFor(m_state, trials, m_builds.request());
    // As at the bad end, unless it always fails there: then a second try must not trip over the
    // first.
    setup.fresh = m_state.company != Company::Alone || m_state.tries <= 3;
    return stepFrom(trials.repeat(nameOf(m_state.company), m_state.test, setup,
                                  {m_state.tries, m_state.tries, Status::Failed}));
}

/// A commit is good if it is nearer to the good end than to the bad one, as a ratio.
BisectStep BisectJudge::benchmarkAt(const RevisionBuild& build, const Transcript& log) {
    constexpr int mostMeasurements = 3;
    const double halfway = std::sqrt(1 + m_state.slowdown) - 1;
    BisectStep step;
    for (int count = 0; count < mostMeasurements && step.mark == CommitMark::Skipped; ++count) {
        const std::optional<Benchmark> result =
            compareBenchmark(m_builds, build, m_goal.name, std::abs(halfway), m_progress, log);
        if (!result || !result->change) {
            return {.detail = result ? summaryOf(*result) : tr("it has no such benchmark")};
        }
        const Change& change = *result->change;
        const bool nearGood = (change.estimate - halfway) * halfway > 0;
        if (change.low > halfway || change.high < halfway) {
            step.mark = nearGood ? CommitMark::Good : CommitMark::Bad;
        }
        step.detail =
            tr("the bad end is %1 against it (%2 to %3)")
                .arg(changeText(change.estimate), changeText(change.low), changeText(change.high));
    }
    step.detail += step.mark == CommitMark::Skipped ? tr(", too near halfway to tell") : QString();
    return step;
}

BisectStep BisectJudge::goodEnd(const RevisionBuild& build, const Transcript& log) {
    if (m_goal.kind != BisectGoal::Kind::Benchmark) {
        return between(build, log);
    }
    const std::optional<Benchmark> result =
        compareBenchmark(m_builds, build, m_goal.name, {}, m_progress, log);
    if (!result) {
        throw Error::input(
            {.code = "unknown-benchmark",
             .summary = tr("Neither revision has a benchmark “%1”.").arg(m_goal.name),
             .remedy = tr("Give its name as a comparison shows it.")});
    }
    const bool slower = result->verdict == BenchmarkVerdict::Slower;
    m_state.slowdown = slower ? result->change.value().estimate : 0;
    return {.mark = slower ? CommitMark::Good : CommitMark::Bad,
            .detail = tr("the bad end is %1").arg(summaryOf(*result))};
}

BisectStep BisectJudge::between(const RevisionBuild& build, const Transcript& log) {
    if (m_goal.kind == BisectGoal::Kind::Build) {
        return {.mark = CommitMark::Good, .detail = tr("it builds")};
    }
    return m_goal.kind == BisectGoal::Kind::Test ? testAt(build, log) : benchmarkAt(build, log);
}

} // namespace shakedown

#include "jobs/bisect_judge.h"

#include "jobs/benchmark_stage.h"
#include "model/glob.h"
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
    QStringList broken; // Programs that failed before they could name a case.
    for (const TestResult& result : trials.run({.tests = entries}).tests) {
        if (result.id.name.contains(glob) || result.id.entry.contains(glob)) {
            if (result.status == Status::Failed) {
                return result.id;
            }
            meant = meant.value_or(result.id);
        } else if (result.status == Status::Failed && result.id.name == result.id.entry) {
            broken << result.id.entry + ": " + clipped(result.failure.message.simplified(), 200);
        }
    }
    if (!meant) {
        throw Error::input({.code = "unknown-test",
                            .summary = tr("The bad revision has no test “%1”.").arg(goal.name),
                            .evidence = broken.mid(0, 3),
                            .remedy = tr("Give its name as a run shows it.")});
    }
    return *meant;
}

/// Empty where it would only repeat an earlier company.
std::optional<TrialSetup> setupFor(Company company, const TestId& test, const Trials& trials,
                                   const RunRequest& request) {
    const int seed = request.repetition.shuffle ? request.repetition.seed : 0;
    TrialSetup setup{.tests = {test}, .fresh = company != Company::InARow};
    if (company == Company::Alone || company == Company::InARow) {
        return setup;
    }
    setup = company == Company::Parallel ? TrialSetup{.tests = trials.entriesFor(request),
                                                      .jobs = trials.build().sessionSettings().jobs}
                                         : trials.companyOf(test, company == Company::Suite);
    setup.seed = seed;
    const bool isNew = company == Company::Parallel ? setup.jobs > 1 : setup.tests != QList{test};
    return isNew ? std::optional(setup) : std::nullopt;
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
    m_state.test = testMeantBy(m_goal, badTrials(log));
    BisectStep step;
    for (const Company company :
         {Company::Alone, Company::Program, Company::Suite, Company::Parallel, Company::InARow}) {
        const BisectStep there = badEndIn(company, log);
        if (there.mark == CommitMark::Bad || company == Company::Alone) {
            step = there;
        }
        if (step.mark == CommitMark::Bad) {
            break;
        }
    }
    return step;
}

Trials& BisectJudge::badTrials(const Transcript& log) {
    return m_badTrials ? *m_badTrials : m_badTrials.emplace(m_builds.head(), log);
}

BisectStep BisectJudge::badEndIn(Company company, const Transcript& log) {
    const std::optional<TrialSetup> setup =
        setupFor(company, m_state.test, badTrials(log), m_builds.request());
    if (!setup) {
        return {};
    }
    m_progress({.activity = tr("Checking that %1").arg(symptomOf(m_goal))});
    const int asked = m_builds.request().repetition.times;
    const Experiment experiment = badTrials(log).repeat(
        nameOf(company), m_state.test, *setup,
        asked > 1 ? Tries{asked, asked} : Tries{setup->tests.size() == 1 ? 30 : 10, 2});
    BisectStep step = stepFrom(experiment);
    if (step.mark == CommitMark::Bad) {
        m_state.company = company;
        m_state.tries = std::max(passesNeeded(experiment), asked);
        m_state.flaky = !experiment.alwaysFails();
        step.detail += setup->tests == QList{m_state.test} ? QString() : tr(", among other tests");
    }
    return step;
}

BisectStep BisectJudge::testAt(Trials& trials, Company company) {
    if (!trials.has(m_state.test)) {
        m_state.testIsNew = m_state.testIsNew || m_state.steps.size() == 1;
        return {.mark = m_state.testIsNew ? CommitMark::Good : CommitMark::Skipped,
                .detail = tr("it has no such test")};
    }
    m_progress({.activity = tr("Running %1").arg(m_state.test.name)});
    const TrialSetup setup = setupFor(company, m_state.test, trials, m_builds.request())
                                 .value_or(TrialSetup{{m_state.test}});
    return stepFrom(trials.repeat(nameOf(company), m_state.test, setup,
                                  {m_state.tries, m_state.tries, Status::Failed}));
}

/// A test that leans on another fails alone everywhere, so more company may tell the ends apart.
BisectStep BisectJudge::testAtGoodEnd(const RevisionBuild& build, const Transcript& log) {
    Trials trials(build, log);
    BisectStep step = testAt(trials, m_state.company);
    for (const Company company : {Company::Program, Company::Suite}) {
        if (step.mark == CommitMark::Bad && company > m_state.company) {
            const BisectStep together = testAt(trials, company);
            if (together.mark == CommitMark::Good &&
                badEndIn(company, log).mark == CommitMark::Bad) {
                step = together;
            }
        }
    }
    return step;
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
        return m_goal.kind == BisectGoal::Kind::Test ? testAtGoodEnd(build, log)
                                                     : between(build, log);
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
    if (m_goal.kind == BisectGoal::Kind::Benchmark) {
        return benchmarkAt(build, log);
    }
    Trials trials(build, log);
    return testAt(trials, m_state.company);
}

} // namespace shakedown

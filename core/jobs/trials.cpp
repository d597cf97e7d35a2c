#include "jobs/trials.h"

#include "jobs/stages.h"
#include "model/environment.h"
#include "model/text.h"
#include "model/unique_names.h"
#include "perf/comparison.h"
#include "process/files.h"
#include "testing/frameworks.h"

#include <QUuid>

namespace shakedown {
namespace {

QStringList foldersThatTestsWriteTo(const RevisionBuild& build, const QTemporaryDir& temporary) {
    if (!temporary.isValid()) {
        throwFileError(QDir::tempPath(), temporary.errorString());
    }
    return {temporary.path(), build.settings().checkout, build.settings().folder};
}

bool pinsAny(const Command& command, const Variables& variables) {
    const QStringList own = command.environment.keys();
    return std::ranges::any_of(own, [&variables](const QString& name) {
        return variables.contains(name.startsWith("LC_") ? "LC_ALL" : name);
    });
}

LogSpan outputOfTry(const Run& run, const TestId& test) {
    const TestResult* result = run.test(test);
    return result != nullptr && !result->output.file.isEmpty()
               ? result->output
               : LogSpan{run.entries.value(test.entry).log};
}

} // namespace

std::optional<Status> outcomeOf(const Run& run, const TestId& test) {
    const TestResult* own = run.test(test);
    const TestResult* whole = run.test(wholeEntry(test.entry));
    std::optional<Status> status;
    if (test.name == test.entry) {
        const bool ranNothing = whole != nullptr && whole->reason == Reason::NoCases;
        status = ranNothing ? std::nullopt : run.entries.value(test.entry).status;
    } else if (own != nullptr) {
        status = own->status;
    } else if (whole != nullptr && whole->status == Status::Failed) {
        status = Status::Failed; // Its program failed before it could report the case.
    }
    return status == Status::Skipped ? std::nullopt : status;
}

Trials::Trials(const RevisionBuild& build, const Transcript& log)
    : m_build(build), m_log(log), m_entries(build.allEntries({}, log)),
      m_state(foldersThatTestsWriteTo(build, m_temporary)) {
    UniqueNames names;
    for (const Entry& entry : m_entries) {
        m_names << names.take(entry.name);
    }
}

QList<TestId> Trials::entriesFor(const RunRequest& request) const {
    QList<TestId> tests;
    for (const Entry& entry : m_build.select(m_entries, request, {}, m_log)) {
        if (!entry.decided && !entry.rules.disabled) {
            tests << wholeEntry(entry.name);
        }
    }
    return tests;
}

bool Trials::has(const TestId& test) const {
    if (!m_names.contains(test.entry) || test.name == test.entry) {
        return m_names.contains(test.entry);
    }
    const std::vector<Entry> chosen = entriesOf({.tests = {wholeEntry(test.entry)}});
    const Entry& entry = *std::ranges::find(chosen, test.entry, &Entry::name);
    const QStringList cases = listCases(entry, m_log.path() + ".list", m_log.stop()).cases;
    return cases.isEmpty() || cases.contains(test.name) ||
           cases.contains(UniqueNames::withoutNumber(excludableName(entry.framework, test)));
}

TrialSetup Trials::companyOf(const TestId& test, bool wholeSuite) const {
    QSet<QString> awaited{test.entry};
    for (qsizetype before = 0; before != awaited.size();) {
        before = awaited.size();
        for (const Entry& entry : m_entries) {
            if (awaited.contains(entry.name)) {
                awaited.unite({entry.rules.after.begin(), entry.rules.after.end()});
            }
        }
    }
    QList<TestId> tests = entriesFor({});
    const qsizetype earlier = wholeSuite ? tests.indexOf(wholeEntry(test.entry)) : 0;
    tests.removeAll(wholeEntry(test.entry));
    TrialSetup setup;
    for (qsizetype at = 0; at < tests.size(); ++at) {
        if (at < earlier || awaited.contains(tests[at].entry)) {
            setup.tests << tests[at];
        }
    }
    setup.tests << wholeEntry(test.entry);
    return setup;
}

std::vector<Entry> Trials::entriesOf(const TrialSetup& setup) const {
    RunRequest request;
    QHash<QString, qsizetype> places;
    QHash<QString, QStringList> cases;
    for (const TestId& test : setup.tests) {
        if (m_names.contains(test.entry) && !places.contains(test.entry)) {
            places.insert(test.entry, places.size());
            request.entries << test.entry;
        }
        cases[test.entry] << test.name;
    }
    if (request.entries.isEmpty()) {
        return {};
    }
    std::vector<Entry> entries = m_build.select(m_entries, request, {}, m_log);
    // Fixtures that were not asked for find their place by their own rules.
    std::ranges::stable_sort(
        entries, {}, [&places](const Entry& entry) { return places.value(entry.name, -1); });
    for (Entry& entry : entries) {
        const QStringList wanted = cases.value(entry.name);
        if (!wanted.isEmpty() && !wanted.contains(entry.name) &&
            wanted.size() != m_caseCounts.value(entry.name) && !runsOnlyWhole(entry.framework) &&
            !runsOneCase(entry.framework, entry.command)) {
            entry.cases = {.only = wanted};
        }
        Variables environment = setup.overrides || !pinsAny(entry.command, setup.environment)
                                    ? setup.environment
                                    : Variables();
        for (const QString name : {"TMPDIR", "TMP", "TEMP"}) {
            if (m_build.launcher().kind == LauncherKind::None &&
                !entry.command.environment.contains(name)) {
                environment.insert(name, QDir::toNativeSeparators(m_temporary.path()));
            }
        }
        entry.command.environment = overlaidEnvironment(entry.command.environment, environment);
        entry.command = setup.seed == 0 ? entry.command : shuffledCommand(entry, setup.seed);
        entry.rules.cost = 0;
    }
    return entries;
}

Run Trials::run(const TrialSetup& setup) {
    if (setup.fresh) {
        m_state.restore();
    }
    const std::vector<Entry> entries = entriesOf(setup);
    const QString name = "try-" + QUuid::createUuid().toString(QUuid::Id128).left(10) + ".log";
    SideRun seen([](const Event& /*progress*/) {});
    TestHistory history;
    runExactly(entries, m_build, history, seen.sink(),
               Transcript(m_log.folder(), name, m_log.stop()), setup.jobs);
    QHash<QString, qsizetype> counts;
    for (const TestResult& result : seen.run().tests) {
        ++counts[result.id.entry];
    }
    for (const Entry& entry : entries) {
        if (entry.cases.only.isEmpty()) {
            m_caseCounts.insert(entry.name, counts.value(entry.name));
        }
    }
    return seen.run();
}

const Run& Trials::sharedRun(const TrialSetup& setup, int number) {
    auto known = std::ranges::find(m_shared, setup, &decltype(m_shared)::value_type::first);
    std::list<Run>& runs =
        (known == m_shared.end() ? m_shared.emplace_back(setup, std::list<Run>()) : *known).second;
    while (std::ssize(runs) <= number) {
        const double start = steadySeconds();
        runs.push_back(run(setup));
        runs.back().seconds = steadySeconds() - start;
    }
    return *std::next(runs.begin(), number);
}

Experiment Trials::repeat(const QString& title, const TestId& test, const TrialSetup& setup,
                          const Tries& tries, QList<Status>* history) {
    Experiment experiment{.title = title, .remark = tr("it is skipped there")};
    double seconds = 0;
    if (!setup.fresh) {
        m_state.restore();
    }
    const bool suite = setup.tests.size() > 1 && setup.fresh;
    for (int number = 0;
         number < tries.most && (number < tries.fewest || seconds < secondsForAnExperiment);
         ++number) {
        const double start = steadySeconds();
        const Run seen = suite ? sharedRun(setup, number) : run(setup);
        seconds += suite ? seen.seconds : steadySeconds() - start;
        const std::optional<Status> status = outcomeOf(seen, test);
        if (!status) {
            break;
        }
        experiment.output = experiment.failed == 0 ? outputOfTry(seen, test) : experiment.output;
        ++experiment.tries;
        experiment.failed += status == Status::Failed ? 1 : 0;
        if (history != nullptr) {
            *history << *status;
        }
        if (status == tries.until) {
            break;
        }
    }
    m_log.write(QString("%1: %2: %3").arg(test.name, title, countOf(experiment)));
    return experiment;
}

} // namespace shakedown

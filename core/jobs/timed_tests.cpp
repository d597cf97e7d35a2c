#include "jobs/timed_tests.h"

#include "model/glob.h"
#include "model/run.h"
#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"
#include "testing/frameworks.h"
#include "testing/test_session.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <algorithm>
#include <map>

namespace shakedown {
namespace {

/// An entry, or one of its cases.
struct TimedCase {
    const Entry* entry = nullptr;
    QString oneCase;

    bool operator==(const TimedCase&) const = default;
};

class Matcher {
public:
    Matcher(const std::vector<Entry>& entries, const Transcript& log)
        : m_entries(entries), m_log(log) {}

    std::vector<TimedCase> matching(const QString& glob) {
        const QRegularExpression pattern = globRegex(glob);
        std::vector<TimedCase> found;
        for (const Entry& entry : m_entries) {
            if (entry.name.contains(pattern)) {
                found.push_back({&entry});
            }
        }
        if (!found.empty()) {
            return found;
        }
        for (const Entry& entry : m_entries) {
            for (const QString& name : casesOf(entry).filter(pattern)) {
                found.push_back({&entry, name});
            }
        }
        return found;
    }

private:
    const QStringList& casesOf(const Entry& entry) {
        const auto [known, isNew] = m_cases.try_emplace(&entry);
        if (isNew && !entry.decided && !entry.rules.disabled) {
            known->second = listCases(entry, m_log.path() + ".list", m_log.stop()).cases;
        }
        return known->second;
    }

    const std::vector<Entry>& m_entries;
    const Transcript& m_log;
    std::map<const Entry*, QStringList> m_cases;
};

/// Copies the end of what the entries printed to the stage's log, as their own files do not stay.
LogSpan keepOutput(const Run& seen, const QString& folder, const Transcript& log) {
    constexpr qint64 mostBytes = 16 << 10;
    const qint64 begin = QFileInfo(log.path()).size();
    for (const EntryRecord& entry : seen.entries) {
        log.write("$ " + shellLine(entry.command));
        if (const QString path = folder + "/" + entry.log; QFileInfo(path).isFile()) {
            log.write(tailOf(path, 0, mostBytes));
        }
    }
    return {log.name(), begin, QFileInfo(log.path()).size()};
}

/// Only the time of a test that passed by checking something counts: failing early is not faster.
Sample judged(const Run& seen, const QString& name, double seconds) {
    const auto failure = std::ranges::find(seen.tests, Status::Failed, &TestResult::status);
    if (failure != seen.tests.end()) {
        const QString why = failure->failure.message.section('\n', 0, 0);
        return {.problem = tr("%1 failed: %2")
                               .arg(failure->id.name,
                                    why.isEmpty() ? titleOf(failure->reason) : clipped(why, 300))};
    }
    QString skip = tr("None of its cases ran");
    for (const TestResult& test : seen.tests) {
        if (test.id.entry == name && test.status == Status::Passed &&
            test.reason != Reason::NoCases) {
            return {.value = seconds * 1e9};
        }
        if (test.id.entry == name && test.status == Status::Skipped) {
            skip = dotted({tr("It was skipped"), test.failure.message.section('\n', 0, 0)});
        }
    }
    return {.problem = skip, .skipped = true};
}

/// `entries` are the test called `name` and its fixtures, whose time is left out.
Sample sampleOf(const std::vector<Entry>& entries, const QString& name, const RevisionBuild& build,
                const Transcript& log) {
    // Below the run's folder, which is what a container can see.
    const QTemporaryDir folder(log.folder() + "/timed-XXXXXX");
    if (!folder.isValid()) {
        throwFileError(log.folder(), folder.errorString());
    }
    Run seen;
    double seconds = 0;
    const TestContext context{.logFolder = folder.path(),
                              .checkout = build.settings().checkout,
                              .defaultTimeout = build.defaultTimeout(),
                              .stop = log.stop(),
                              .report = [&seen](const Event& event) { seen.apply(event); },
                              .onProcessEnd =
                                  [&](const QString& entry, const ProcessEnd& end) {
                                      seconds += entry == name ? end.ownSeconds : 0;
                                  }};
    TestHistory none;
    runEntries(entries, {.jobs = 1, .resourceFile = build.sessionSettings().resourceFile}, context,
               Transcript(folder.path(), "entries.log", log.stop()), none);
    Sample sample = judged(seen, name, seconds);
    sample.output = keepOutput(seen, folder.path(), log);
    return sample;
}

std::vector<Entry> withFixtures(const TimedCase& test, const std::vector<Entry>& all,
                                const RevisionBuild& build, const Transcript& log) {
    Entry own = *test.entry;
    if (own.cases.excluded.contains(test.oneCase)) {
        own.decided = {Status::Skipped, Reason::Excluded, tr("It is on the list of exclusions")};
    }
    // Asking for it by name would lift its exclusion.
    if (own.decided) {
        return {own};
    }
    std::vector<Entry> entries;
    std::ranges::copy_if(all, std::back_inserter(entries), [&test](const Entry& entry) {
        return &entry == test.entry || !entry.rules.fixturesSetUp.isEmpty() ||
               !entry.rules.fixturesCleanedUp.isEmpty();
    });
    for (Entry& entry : entries) {
        entry.command.sameCore = true;
    }
    return build.select(
        std::move(entries),
        {.entries = {own.name},
         .cases = test.oneCase.isEmpty() ? QStringList() : QStringList(test.oneCase)},
        {}, log);
}

Measurable tooMany() {
    const Sample refusal{
        .problem = tr("timed_tests matches more than %1 tests. Name fewer").arg(mostTimedTests)};
    return {.name = "timed_tests", .sample = [refusal] {
                return Sample(refusal);
            }};
}

} // namespace

std::vector<Measurable> timedTestsOf(const RevisionBuild& build, const Transcript& log) {
    if (build.recipe().timedTests.isEmpty()) {
        return {};
    }
    const std::vector<Entry> entries = build.select(build.allEntries({}, log), {}, {}, log);
    Matcher matcher(entries, log);
    std::vector<TimedCase> tests;
    QStringList unmatched;
    for (const QString& glob : build.recipe().timedTests) {
        const std::vector<TimedCase> found = matcher.matching(glob);
        if (found.empty()) {
            unmatched << glob;
        }
        for (const TimedCase& test : found) {
            if (std::ranges::find(tests, test) == tests.end()) {
                tests.push_back(test);
            }
            if (std::ssize(tests) > mostTimedTests) {
                return {tooMany()};
            }
        }
    }
    if (!unmatched.isEmpty()) {
        build.note(
            {StageName::Benchmarks,
             {.code = "timed-tests-unmatched",
              .summary = tr("Some names of tests to time match no test of this revision."),
              .evidence = unmatched,
              .remedy = tr("Correct them in Options, or in timed_tests of shakedown.json.")}});
    }
    std::vector<Measurable> measurables;
    for (const TimedCase& test : tests) {
        const QString name = test.entry->name;
        measurables.push_back(
            {.program = test.oneCase.isEmpty() ? "test" : name,
             .name = test.oneCase.isEmpty() ? name : test.oneCase,
             .unit = "ns",
             .sample = [chosen = withFixtures(test, entries, build, log), name, &build, log] {
                 return sampleOf(chosen, name, build, log);
             }});
    }
    return measurables;
}

} // namespace shakedown

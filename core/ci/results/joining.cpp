#include "ci/results/joining.h"

#include "model/text.h"

#include <QSet>

namespace shakedown::results {
namespace {

bool isWholeEntry(const SeenTest& test) {
    return test.result.id.entry == test.result.id.name;
}

/// A framework's own file says more than a console does. CTest's says no more than its console.
void refine(SeenTest& known, SeenTest told) {
    TestResult& result = known.result;
    const bool disagree = known.failed() != told.failed();
    const bool better =
        told.failed() && (disagree || result.failure.message.isEmpty() ||
                          (result.failure.line == 0 && told.result.failure.line > 0));
    if (better) {
        const bool endedBadly = result.reason == Reason::Crash || result.reason == Reason::Timeout;
        result.reason = endedBadly ? result.reason : told.result.reason;
        result.status = Status::Failed;
        result.failure = told.result.failure;
    }
    if (known.printed.isEmpty() || (better && !told.printed.isEmpty())) {
        known.printed = told.printed;
    }
    result.id.entry = result.id.entry.isEmpty() ? told.result.id.entry : result.id.entry;
    result.seconds = result.seconds > 0 ? result.seconds : told.result.seconds;
    result.attempts = result.attempts.isEmpty() ? told.result.attempts : result.attempts;
    result.caveat = result.caveat.isEmpty() ? told.result.caveat : result.caveat;
    if (disagree) {
        result.caveat = tr("The files disagree: in one of them it did not fail.");
    }
    if (known.framework == Framework::ExitCode && told.framework != Framework::JUnit) {
        known.framework = told.framework;
    }
}

void takePlace(SeenTest& test, const SeenTest& of) {
    test.step = of.step;
    test.folder = of.folder;
    test.pass = of.pass;
}

class Joining {
public:
    explicit Joining(std::vector<SeenTest>& tests) : m_tests(tests) {
        for (std::size_t at = 0; at < tests.size(); ++at) {
            note(at);
        }
    }

    void add(ResultFile& file) {
        const std::size_t known = m_tests.size();
        for (SeenTest& test : file.tests) {
            const bool ofCTest = !test.result.id.entry.isEmpty();
            QSet<std::size_t>& taken = m_taken[{file.format, ofCTest}];
            if (const std::optional<std::size_t> same = sameAs(test, known, taken)) {
                taken.insert(*same);
                refine(m_tests[*same], std::move(test));
            } else if (const std::optional<std::size_t> holder = file.format == ResultFormat::JUnit
                                                                     ? caseOfSection(test, known)
                                                                     : std::nullopt) {
                if (test.failed()) {
                    refine(m_tests[*holder], std::move(test));
                }
            } else if (!isToldByCases(test)) {
                taken.insert(append(std::move(test)));
            }
        }
    }

    /// Drops the entries and counts that named cases now stand for.
    void finish() {
        std::size_t kept = 0;
        for (std::size_t at = 0; at < m_tests.size(); ++at) {
            if (!m_replaced.contains(at) && kept++ != at) {
                m_tests[kept - 1] = std::move(m_tests[at]);
            }
        }
        m_tests.resize(kept);
    }

private:
    void note(std::size_t at) {
        const SeenTest& test = m_tests[at];
        m_byName[test.result.id.name] << at;
        if (test.standsFor > 0) {
            m_unnamed << at;
        }
        if (!isWholeEntry(test) && !test.result.id.entry.isEmpty()) {
            m_casesFailed[test.result.id.entry] |= test.failed();
        }
    }

    /// Of several runs of a test, the last that ended the same way: each overwrites the file.
    [[nodiscard]] std::optional<std::size_t> sameAs(const SeenTest& test, std::size_t known,
                                                    const QSet<std::size_t>& taken) const {
        const TestId& id = test.result.id;
        std::optional<std::size_t> found;
        for (const std::size_t at : m_byName.value(id.name)) {
            const QString& entry = m_tests[at].result.id.entry;
            const bool fits = at < known && !taken.contains(at) &&
                              (entry == id.entry || entry.isEmpty() || id.entry.isEmpty());
            if (fits && (!found || m_tests[at].failed() == test.failed() ||
                         m_tests[*found].failed() != test.failed())) {
                found = at;
            }
        }
        return found;
    }

    /// In JUnit, Catch2 and doctest write "case/section" as if it were a case.
    [[nodiscard]] std::optional<std::size_t> caseOfSection(SeenTest test, std::size_t known) const {
        QString& name = test.result.id.name;
        const bool sections =
            test.framework == Framework::Catch2 || test.framework == Framework::Doctest;
        while (sections && name.contains('/')) {
            name.truncate(name.lastIndexOf('/'));
            if (const std::optional<std::size_t> found = sameAs(test, known, {})) {
                return found;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] bool isToldByCases(const SeenTest& test) const {
        const QString& entry = test.result.id.entry;
        return isWholeEntry(test) && m_casesFailed.contains(entry) &&
               (m_casesFailed.value(entry) || !test.failed());
    }

    std::size_t append(SeenTest test) {
        for (const std::size_t at : m_byName.value(test.result.id.name)) {
            if (m_tests[at].result.id == test.result.id) {
                test.pass = std::max(test.pass, m_tests[at].pass + 1);
            }
        }
        if (const std::optional<std::size_t> entry = failedEntryOf(test)) {
            takePlace(test, m_tests[*entry]);
            if (test.failed()) {
                m_replaced.insert(*entry);
            }
        } else if (const std::optional<std::size_t> unnamed = unnamedLike(test)) {
            SeenTest& rest = m_tests[*unnamed];
            takePlace(test, rest);
            const QString before = QString::number(rest.standsFor--);
            rest.result.id.name.replace(before, QString::number(rest.standsFor));
            if (rest.standsFor == 0) {
                m_replaced.insert(*unnamed);
            }
        }
        m_tests.push_back(std::move(test));
        note(m_tests.size() - 1);
        return m_tests.size() - 1;
    }

    [[nodiscard]] std::optional<std::size_t> unnamedLike(const SeenTest& test) const {
        const auto found = std::ranges::find_if(m_unnamed, [&](std::size_t at) {
            const SeenTest& rest = m_tests[at];
            return rest.standsFor > 0 && rest.result.status == test.result.status &&
                   (rest.framework == test.framework || test.framework == Framework::JUnit);
        });
        return found == m_unnamed.end() ? std::nullopt : std::optional(*found);
    }

    [[nodiscard]] std::optional<std::size_t> failedEntryOf(const SeenTest& test) const {
        std::optional<std::size_t> found;
        for (const std::size_t at : m_byName.value(test.result.id.entry)) {
            if (!isWholeEntry(test) && isWholeEntry(m_tests[at]) && m_tests[at].failed()) {
                found = at;
            }
        }
        return found;
    }

    std::vector<SeenTest>& m_tests;
    QHash<QString, QList<std::size_t>> m_byName;
    QHash<QString, bool> m_casesFailed; ///< By entry, for those that have cases.
    /// The tests that each kind of file has told of: by its format, and whether CTest wrote it.
    QMap<std::pair<ResultFormat, bool>, QSet<std::size_t>> m_taken;
    QList<std::size_t> m_unnamed; ///< What a log only counted.
    QSet<std::size_t> m_replaced;
};

} // namespace

void joinResults(CiEvidence& job, std::vector<ResultFile> files) {
    Joining joining(job.tests);
    for (ResultFile& file : files) {
        joining.add(file);
        job.report.facts = overlaid(file.facts, job.report.facts);
        job.report.cutShort = job.report.cutShort || !file.unfinished.isEmpty();
        for (const ShuffleSeed& seed : std::as_const(file.seeds)) {
            if (std::ranges::find(job.report.seeds, seed.seed, &ShuffleSeed::seed) ==
                job.report.seeds.end()) {
                job.report.seeds << seed;
            }
        }
    }
    joining.finish();
}

} // namespace shakedown::results

#include "jobs/failure_groups.h"

#include "model/text.h"
#include "testing/schedule.h"

namespace shakedown {

void FailureGroups::add(const TestResult& test, const std::optional<Cause>& cause) {
    m_entries << test.id.entry;
    if (!cause) {
        m_unknown.push_back(test);
        return;
    }
    // One group in the list, but each program has a tree of its own.
    const QString key = QStringList{cause->title, cause->diagnosis.summary, cause->diagnosis.remedy,
                                    cause->libraries.value(0).name}
                            .join('\n');
    if (!m_positions.contains(key)) {
        m_positions.insert(key, m_known.size());
        m_known.push_back(*cause);
    }
    m_known[m_positions[key]].tests << test.id;
    m_ofEntry.insert(test.id.entry, m_positions[key]);
}

std::vector<Cause> FailureGroups::causes() const {
    constexpr qsizetype fewestAtALine = 3;
    QHash<QString, QString> setUpBy; // By the message that its dependants get.
    for (const QString& entry : m_entries) {
        setUpBy.insert(failedFixtureText(entry), entry);
    }
    QHash<QString, QString> blockers;
    for (const TestResult& test : m_unknown) {
        if (const QString setUp = setUpBy.value(test.failure.message); !setUp.isEmpty()) {
            blockers.insert(test.id.entry, setUp);
        }
    }
    const QSet<QString> blocking(blockers.begin(), blockers.end());

    std::vector<Cause> causes = m_known;
    QMap<QString, QList<TestId>> byFixture;
    QMap<QString, QList<TestId>> byLine;
    for (const TestResult& test : m_unknown) {
        QString root = test.id.entry;
        while (blockers.contains(root)) {
            root = blockers[root];
        }
        if (root != test.id.entry && m_ofEntry.contains(root)) {
            causes[m_ofEntry[root]].tests << test.id;
        } else if (blocking.contains(root)) {
            byFixture[root] << test.id;
        } else if (test.failure.line > 0 && test.reason == Reason::Assertion &&
                   !test.failure.file.endsWith(".cmake")) {
            byLine[test.failure.file + ":" + QString::number(test.failure.line)] << test.id;
        }
    }
    for (const auto& [entry, tests] : byFixture.asKeyValueRange()) {
        causes.push_back(
            {.title = tr("The fixture's set-up %1 failed").arg(entry), .tests = tests});
    }
    for (const auto& [place, tests] : byLine.asKeyValueRange()) {
        if (tests.size() >= fewestAtALine) {
            causes.push_back({.title = tr("Wrong result at %1").arg(place), .tests = tests});
        }
    }
    return causes;
}

} // namespace shakedown

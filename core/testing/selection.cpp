#include "testing/selection.h"

#include "formats/ctest_regex.h"
#include "model/glob.h"
#include "model/text.h"
#include "model/unique_names.h"
#include "testing/frameworks.h"
#include "testing/frameworks/adapter.h"

#include <QSet>

#include <algorithm>

namespace shakedown {
namespace {

/// Matches nothing if the pattern is empty.
class Pattern {
public:
    static Pattern ofCTest(const QString& pattern) {
        return Pattern(pattern.isEmpty() ? std::nullopt : std::optional(ctestRegex(pattern)));
    }

    static Pattern ofGlobs(QStringList globs) {
        globs.removeAll(QString());
        for (QString& glob : globs) {
            glob = globRegex(glob).pattern();
        }
        return Pattern(globs.isEmpty() ? std::nullopt
                                       : std::optional(QRegularExpression(globs.join('|'))));
    }

    [[nodiscard]] bool isEmpty() const { return !m_regex; }
    [[nodiscard]] bool matches(const QString& text) const {
        return m_regex && text.contains(*m_regex);
    }
    [[nodiscard]] bool matchesAny(const QStringList& texts) const {
        return std::ranges::any_of(texts, [this](const QString& text) { return matches(text); });
    }

private:
    explicit Pattern(std::optional<QRegularExpression> regex) : m_regex(std::move(regex)) {}

    std::optional<QRegularExpression> m_regex;
};

bool isExcluded(const Entry& entry) {
    return entry.decided && entry.decided->reason == Reason::Excluded;
}

bool includes(const TestPreset::Numbers& numbers, int number) {
    return numbers.others.contains(number) ||
           (numbers.first > 0 && number >= numbers.first &&
            (numbers.last == 0 || number <= numbers.last) &&
            (number - numbers.first) % std::max(numbers.stride, 1) == 0);
}

class Chooser {
public:
    explicit Chooser(const Selection& selection)
        : m_selection(selection), m_request(selection.request),
          m_named(m_request.entries.begin(), m_request.entries.end()),
          m_filter(Pattern::ofGlobs(QStringList(m_request.filter) +
                                    m_request.ci.value_or(CiRequest()).tests)),
          m_label(Pattern::ofGlobs({m_request.label})),
          m_excludedNames(
              Pattern::ofGlobs(selection.exclusions.filter(QRegularExpression("^(?!label:)")))),
          m_excludedLabels(
              Pattern::ofGlobs(selection.exclusions.filter(QRegularExpression("^label:"))
                                   .replaceInStrings(QRegularExpression("^label: *"), {}))) {}

    bool choose(Entry& entry) const {
        const auto past = m_selection.history.constFind(entry.name);
        if ((!m_named.isEmpty() && !m_named.contains(entry.name)) ||
            (!m_label.isEmpty() && !m_label.matchesAny(entry.labels)) ||
            (m_request.lastStatus &&
             (past == m_selection.history.cend() || past->status != m_request.lastStatus))) {
            return false;
        }
        if (!m_request.cases.isEmpty()) {
            narrowToNamedCases(entry);
            return true;
        }
        // Asking for an entry by name lifts its exclusion.
        if (m_named.isEmpty() &&
            (m_excludedNames.matches(entry.name) || m_excludedLabels.matchesAny(entry.labels))) {
            entry.decided = {Status::Skipped, Reason::Excluded,
                             tr("It is on the list of exclusions")};
        } else if (!m_named.isEmpty() && isExcluded(entry)) {
            entry.decided.reset();
        }
        const bool matches = m_filter.isEmpty() || m_filter.matches(entry.name);
        if (entry.decided || entry.rules.disabled || (matches && m_excludedNames.isEmpty())) {
            return matches;
        }
        return narrowByListing(entry, matches);
    }

private:
    void narrowToNamedCases(Entry& entry) const {
        if (const Adapter* adapter = adapterOpening(entry)) {
            entry.cases.required = m_request.cases;
            if (adapter->traits.choosesCases && !adapter->oneCase(entry.command.arguments)) {
                entry.cases.only = m_request.cases;
                entry.cases.partial = true;
            }
        }
    }

    bool narrowByListing(Entry& entry, bool matchesWhole) const {
        const CaseListing listing = listCases(entry, m_selection.scratch, m_selection.stop);
        if (!listing.failure.isEmpty() && !matchesWhole) {
            entry.decided = {
                Status::Failed, Reason::NotStarted,
                tr("Its cases could not be listed, so the filter cannot be applied. %1")
                    .arg(listing.failure)};
            entry.decidingOutput = listing.output;
            return true;
        }
        CaseChoice choice{.listed = matchesWhole ? listing.cases : QStringList(),
                          .partial = !matchesWhole};
        for (const QString& name : listing.cases) {
            if (matchesWhole || m_filter.matches(name)) {
                const bool lifted = name == entry.name && !m_named.isEmpty();
                (m_excludedNames.matches(name) && !lifted ? choice.excluded : choice.only) << name;
            }
        }
        if (choice.only.isEmpty() && !choice.excluded.isEmpty()) {
            entry.decided = {Status::Skipped, Reason::Excluded,
                             tr("Its cases are on the list of exclusions")};
        } else if (choice.only.size() < listing.cases.size()) {
            entry.cases = choice;
        }
        return matchesWhole || !choice.only.isEmpty() || !choice.excluded.isEmpty();
    }

    const Selection& m_selection;
    const RunRequest& m_request;
    QSet<QString> m_named;
    Pattern m_filter;
    Pattern m_label;
    Pattern m_excludedNames;
    Pattern m_excludedLabels;
};

/// As in CTest, a fixture that a chosen test needs runs even if its own entry was left out.
void addFixtures(std::vector<Entry>& entries, std::vector<bool>& chosen, const TestPreset& preset) {
    const Pattern unwantedSetups = Pattern::ofCTest(preset.excludeSetups);
    const Pattern unwantedCleanups = Pattern::ofCTest(preset.excludeCleanups);
    QSet<QString> required;
    const auto anyRequired = [&required](const QStringList& fixtures, const Pattern& unwanted) {
        return std::ranges::any_of(fixtures, [&](const QString& name) {
            return required.contains(name) && !unwanted.matches(name);
        });
    };
    for (qsizetype before = -1; before != required.size();) {
        before = required.size();
        for (std::size_t i = 0; i < entries.size(); ++i) {
            Entry& entry = entries[i];
            if (anyRequired(entry.rules.fixturesSetUp, unwantedSetups) ||
                anyRequired(entry.rules.fixturesCleanedUp, unwantedCleanups)) {
                chosen[i] = true;
                entry.cases = {};
                entry.decided = isExcluded(entry) ? std::nullopt : entry.decided;
            }
            if (chosen[i] && !isExcluded(entry) && !entry.rules.disabled) {
                for (const QString& fixture : std::as_const(entry.rules.fixturesRequired)) {
                    required << fixture;
                }
            }
        }
    }
}

} // namespace

void applyPresetFilter(std::vector<Entry>& entries, const TestPreset& preset) {
    const Pattern name = Pattern::ofCTest(preset.includeName);
    const Pattern label = Pattern::ofCTest(preset.includeLabel);
    const Pattern otherName = Pattern::ofCTest(preset.excludeName);
    const Pattern otherLabel = Pattern::ofCTest(preset.excludeLabel);
    int number = 0;
    for (Entry& entry : entries) {
        const bool matches = (name.isEmpty() || name.matches(entry.name)) &&
                             (label.isEmpty() || label.matchesAny(entry.labels)) &&
                             !otherName.matches(entry.name) && !otherLabel.matchesAny(entry.labels);
        number += matches || preset.useUnion ? 1 : 0;
        const bool numbered = !preset.numbers || includes(*preset.numbers, number);
        if (preset.useUnion ? !matches && !numbered : !matches || !numbered) {
            entry.decided = {Status::Skipped, Reason::Excluded,
                             tr("The test preset “%1” leaves it out").arg(preset.name)};
        }
    }
}

std::vector<Entry> selectEntries(std::vector<Entry> entries, const Selection& selection) {
    const Chooser chooser(selection);
    UniqueNames names; // CMake allows the same name in two folders.
    QSet<QString> gone(selection.request.entries.begin(), selection.request.entries.end());
    std::vector<bool> chosen;
    chosen.reserve(entries.size());
    for (Entry& entry : entries) {
        entry.name = names.take(entry.name);
        gone.remove(entry.name);
        chosen.push_back(chooser.choose(entry));
    }
    addFixtures(entries, chosen, selection.preset);
    const Entry* const first = entries.data();
    std::erase_if(entries, [&](const Entry& entry) { return !chosen[&entry - first]; });
    for (const QString& name : gone) {
        entries.push_back(
            {.name = name,
             .decided = EntryVerdict{
                 Status::Failed, Reason::NotStarted,
                 tr("This revision no longer has it. Run all tests to see what it has")}});
    }
    return entries;
}

} // namespace shakedown

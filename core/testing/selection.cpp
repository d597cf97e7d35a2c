#include "testing/selection.h"

#include "formats/glob.h"
#include "testing/google_test.h"

#include <QSet>

#include <algorithm>

namespace shakedown {
namespace {

/// CMake allows the same name in two folders.
void numberEqualNames(std::vector<Entry>& entries) {
    QHash<QString, int> uses;
    for (Entry& entry : entries) {
        if (const int use = ++uses[entry.name]; use > 1) {
            entry.name += QString(" (%1)").arg(use);
        }
    }
}

bool narrowToFilter(Entry& entry, const QRegularExpression& glob, const std::stop_token& stop) {
    if (glob.match(entry.name).hasMatch()) {
        return true;
    }
    if (!entry.opensIntoCases() || entry.disabled) {
        return false;
    }
    const std::optional<QStringList> cases = listCases(entry, stop);
    if (!cases) {
        return true; // It may hold the wanted case, and running it will show what is wrong.
    }
    const QStringList matching = cases->filter(glob);
    if (matching.size() < cases->size()) {
        entry.onlyCases = matching;
    }
    return !matching.isEmpty();
}

void addFixtures(std::vector<Entry>& entries, std::vector<bool>& chosen) {
    QSet<QString> required;
    const auto isRequired = [&required](const QString& name) {
        return required.contains(name);
    };
    for (qsizetype before = -1; before != required.size();) {
        before = required.size();
        for (std::size_t i = 0; i < entries.size(); ++i) {
            Entry& entry = entries[i];
            if (std::ranges::any_of(entry.fixturesSetUp + entry.fixturesCleanedUp, isRequired)) {
                chosen[i] = true;
                entry.onlyCases.clear();
            }
            if (chosen[i]) {
                required.unite({entry.fixturesRequired.begin(), entry.fixturesRequired.end()});
            }
        }
    }
}

} // namespace

std::vector<Entry> selectEntries(std::vector<Entry> entries, const QStringList& names,
                                 const QString& filter, const std::stop_token& stop) {
    numberEqualNames(entries);
    const QSet<QString> named(names.begin(), names.end());
    QSet<QString> gone = named;
    const QRegularExpression glob = globRegex(filter);
    std::vector<bool> chosen;
    chosen.reserve(entries.size());
    for (Entry& entry : entries) {
        gone.remove(entry.name);
        chosen.push_back((named.isEmpty() || named.contains(entry.name)) &&
                         (filter.isEmpty() || narrowToFilter(entry, glob, stop)));
    }
    addFixtures(entries, chosen);
    std::vector<Entry> selected;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (chosen[i]) {
            selected.push_back(std::move(entries[i]));
        }
    }
    for (const QString& name : gone) {
        selected.push_back({.name = name, .gone = true});
    }
    return selected;
}

} // namespace shakedown

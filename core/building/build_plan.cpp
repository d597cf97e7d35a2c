#include "building/build_plan.h"

#include "building/benchmark_targets.h"
#include "model/glob.h"
#include "process/files.h"

#include <QDir>

#include <algorithm>

namespace shakedown {
namespace {

using Targets = QSet<const BuildTarget*>;

/// Finds targets by what a test's command says.
class TargetIndex {
public:
    explicit TargetIndex(const CodeModel& model) {
        for (const BuildTarget& target : model.targets) {
            for (const QString& artifact : target.artifacts + target.aliases) {
                m_byPath.insert(artifact, &target);
                if (target.kind == BuildTarget::Kind::Executable) {
                    m_byName.insert(QFileInfo(artifact).fileName(), &target);
                    m_byName.insert(target.name, &target);
                }
            }
        }
    }

    /// The old add_test takes a bare name, and an undiscovered program is `<target>_NOT_BUILT`.
    [[nodiscard]] const BuildTarget* ofProgram(const QString& program) const {
        static const QRegularExpression placeholder("_NOT_BUILT(?:-\\w+)?$");
        if (QDir::isAbsolutePath(program)) {
            return m_byPath.value(QDir::cleanPath(program));
        }
        return m_byName.value(QFileInfo(program).fileName().remove(placeholder));
    }

    /// Also finds the path in `-DPROGRAM=/path` and in a CMake list.
    [[nodiscard]] Targets mentionedIn(const QStringList& words) const {
        Targets found;
        for (const QString& word : words) {
            for (const QString& item : word.split(';')) {
                found << m_byPath.value(QDir::cleanPath(item))
                      << m_byPath.value(QDir::cleanPath(item.section('=', 1)));
            }
        }
        found.remove(nullptr);
        return found;
    }

    /// Its program or, if that is no target, those that it may launch.
    [[nodiscard]] Targets runBy(const DeclaredTest& test) const {
        if (const BuildTarget* target = ofProgram(test.program)) {
            return {target};
        }
        Targets launched = mentionedIn(test.mentions);
        launched.removeIf([](const BuildTarget* target) {
            return target->kind != BuildTarget::Kind::Executable;
        });
        return launched;
    }

private:
    QHash<QString, const BuildTarget*> m_byPath;
    QHash<QString, const BuildTarget*> m_byName;
};

bool sourcesContain(const BuildTarget& target, const QByteArray& text) {
    return std::ranges::any_of(
        target.sources, [&text](const QString& source) { return fileContainsAny(source, {text}); });
}

/// The programs that may hold a case matching `filter`. Frameworks and case names are known only
/// once a program is built, but the names are made of words from its sources.
Targets programsToSearch(const std::vector<DeclaredTest>& tests, const TargetIndex& index,
                         const QString& filter, bool anyEntryMatches) {
    Targets withCases;
    for (const DeclaredTest& test : tests) {
        withCases += index.runBy(test);
    }
    const QByteArray word = QRegularExpression("[A-Za-z]\\w*").match(filter).captured().toUtf8();
    Targets likely = withCases;
    likely.removeIf([&word](const BuildTarget* target) { return !sourcesContain(*target, word); });
    return likely.isEmpty() && !anyEntryMatches ? withCases : likely;
}

/// A program that no target makes, and that opens into cases or has yet to appear.
bool mayHoldUnknownCases(const DeclaredTest& test, const TargetIndex& index,
                         const BuildNeeds& needs) {
    return index.ofProgram(test.program) == nullptr &&
           ((QDir::isAbsolutePath(test.program) && !QFile::exists(test.program)) ||
            needs.opensIntoCases(test));
}

std::vector<bool> testsNeeded(const std::vector<DeclaredTest>& tests, const TargetIndex& index,
                              const BuildNeeds& needs) {
    const QString& filter = needs.filter;
    std::vector<bool> needed(tests.size(), filter.isEmpty());
    if (filter.isEmpty()) {
        return needed;
    }
    // A discovered name exists only in a folder that was built before, so it may not decide.
    const QRegularExpression glob = globRegex(filter);
    const auto matches = [&](const DeclaredTest& test) {
        const bool traceable = index.ofProgram(test.program) != nullptr;
        return !(test.discovered && traceable) && glob.match(test.name).hasMatch();
    };
    const Targets searched =
        programsToSearch(tests, index, filter, std::ranges::any_of(tests, matches));
    std::vector<bool> wanted;
    wanted.reserve(tests.size());
    for (const DeclaredTest& test : tests) {
        wanted.push_back(matches(test) || searched.intersects(index.runBy(test)) ||
                         mayHoldUnknownCases(test, index, needs));
    }
    QSet<QString> fixtures;
    for (bool grew = true; std::exchange(grew, false);) {
        for (std::size_t i = 0; i < tests.size(); ++i) {
            const DeclaredTest& test = tests[i];
            const bool provides =
                std::ranges::any_of(test.fixturesProvided,
                                    [&](const QString& name) { return fixtures.contains(name); });
            // The fixtures of discovered cases are not known yet, so they may need any.
            const bool mayProvide = !test.fixturesProvided.isEmpty() && !searched.isEmpty();
            if (!needed[i] && (provides || mayProvide || wanted[i])) {
                needed[i] = grew = true;
                fixtures.unite({test.fixturesRequired.begin(), test.fixturesRequired.end()});
            }
        }
    }
    return needed;
}

QStringList programsOutside(const CodeModel& model, const Targets& wanted) {
    QSet<QString> built;
    for (const BuildTarget* target : wanted) {
        built << target->id;
        built.unite({target->dependencies.begin(), target->dependencies.end()});
    }
    QStringList programs;
    for (const BuildTarget& target : model.targets) {
        if (target.kind == BuildTarget::Kind::Executable && !built.contains(target.id)) {
            programs += target.artifacts;
        }
    }
    return programs;
}

QStringList sortedNames(const Targets& targets) {
    QStringList names;
    for (const BuildTarget* target : targets) {
        names << target->name;
    }
    names.sort();
    return names;
}

} // namespace

BuildPlan planBuild(const CodeModel& model, const std::vector<DeclaredTest>& tests,
                    const BuildNeeds& needs) {
    const TargetIndex index(model);
    BuildPlan plan{.everything =
                       needs.filter.isEmpty() || (tests.empty() && needs.commands.empty())};
    Targets wanted;
    const auto need = [&](const QString& program, const QStringList& mentions) {
        // What a script or a system program needs of the build cannot be known.
        plan.everything = plan.everything || index.ofProgram(program) == nullptr;
        wanted << index.ofProgram(program);
        wanted += index.mentionedIn(mentions);
    };
    const std::vector<bool> needed = testsNeeded(tests, index, needs);
    for (std::size_t i = 0; i < tests.size(); ++i) {
        if (needed[i]) {
            need(tests[i].program, tests[i].mentions);
        } else {
            plan.entriesLeftOut << tests[i].name;
        }
    }
    wanted.remove(nullptr);
    Targets asserting = wanted;
    asserting.removeIf([](const BuildTarget* target) {
        return !target->assertsOff || sourcesContain(*target, "undef NDEBUG") ||
               !(sourcesContain(*target, " assert(") || sourcesContain(*target, "\tassert("));
    });
    plan.assertingTests = sortedNames(asserting);

    for (const QStringList& command : needs.commands) {
        need(command.first(), command.mid(1));
    }
    wanted.remove(nullptr);
    const bool anyWanted = !wanted.isEmpty();
    for (const BuildTarget& target : model.targets) {
        // Tests load plugins, and read files that custom targets make, without depending on them.
        const bool unseen = target.kind == BuildTarget::Kind::Plugin || target.customInAll;
        if ((unseen && anyWanted && !plan.everything) ||
            (needs.benchmarks && benchmarksIn(target))) {
            wanted << &target;
        }
    }
    plan.targets = sortedNames(wanted);
    if (!plan.everything) {
        plan.programsLeftOut = programsOutside(model, wanted);
    }
    return plan;
}

} // namespace shakedown

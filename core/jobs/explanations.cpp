#include "jobs/explanations.h"

#include "building/fetch_content.h"
#include "building/switches.h"
#include "diagnose/debuggers.h"
#include "diagnose/wrapped_program.h"
#include "jobs/dependency_setup.h"
#include "jobs/examiner.h"
#include "jobs/failure_groups.h"
#include "model/text.h"
#include "process/line_reader.h"
#include "testing/frameworks.h"

#include <QElapsedTimer>

namespace shakedown {
namespace {

constexpr qint64 mostOutputBytes = 256 << 10;

std::vector<Sighting> sightingsIn(const Examiner& examiner, const QString& text) {
    LogScan scan(examiner.signatures(), true);
    scan.read(text);
    return scan.finish();
}

QString outputIn(const Transcript& log, const LogSpan& span) {
    const QString path = log.folder() + "/" + span.file;
    return QFileInfo(path).isFile() ? tailOf(path, span.begin, mostOutputBytes, span.end)
                                    : QString();
}

/// Other ways to get a package that was not found, or not downloaded. Its name leads the title.
QList<Fix> packageFixes(const Cause& cause, const RevisionBuild& build) {
    const QString package = cause.title.section(' ', 0, 0);
    if (cause.diagnosis.code == "missing-package") {
        return fixesForMissingPackage(build.needs().dependencies, package);
    }
    QList<Fix> fixes;
    if (cause.diagnosis.code == "download-failed") {
        for (const Variables& defines : systemCopySwitches(build.settings().folder, package)) {
            fixes << Fix{.title = tr("Use the system's copy: %1").arg(switchesText(defines)),
                         .defines = defines};
        }
    }
    return fixes;
}

class TestExplanations {
public:
    TestExplanations(const RevisionBuild& build, const Run& run, const Transcript& log)
        : m_build(build), m_run(run), m_log(log),
          m_examiner(allSignatures(build.recipe()), surroundingsOf(build), log.stop()) {}

    std::optional<Cause> causeOf(const TestResult& test) {
        const EntryRecord entry = m_run.entries.value(test.id.entry);
        if (test.output.file.isEmpty()) {
            return std::nullopt;
        }
        const bool died = test.reason == Reason::Crash || test.reason == Reason::Incomplete;
        std::vector<Sighting> sightings =
            sightingsIn(m_examiner, outputIn(m_log, test.output) + '\n' + test.failure.message);
        // A framework's report lacks what a dying program wrote to the console.
        if (died && sightings.empty() && test.output.file != entry.log) {
            sightings = sightingsIn(m_examiner, outputIn(m_log, {entry.log}));
        }
        const bool unheard = test.id.name == test.id.entry && test.reason != Reason::Timeout &&
                             test.reason != Reason::Flaky &&
                             (test.failure.line == 0 || test.failure.file.endsWith(".cmake"));
        std::optional<Cause> cause = m_examiner.causeOf(sightings, entry.command, unheard);
        return cause || test.reason != Reason::Crash ? cause : backtraced(test, entry);
    }

    /// From the start of a few programs' output, where libraries say such things as they load.
    std::vector<Cause> advice() {
        constexpr qsizetype mostPrograms = 30;
        LogScan scan(m_examiner.signatures(), true);
        QSet<QString> programs;
        for (const EntryRecord& entry : m_run.entries) {
            if (!entry.log.isEmpty() && !programs.contains(entry.command.program) &&
                programs.size() < mostPrograms) {
                programs << entry.command.program;
                scan.read(outputIn(m_log, {entry.log, 0, 16 << 10}));
            }
        }
        std::vector<Cause> found;
        for (const Sighting& sighting : scan.finish()) {
            if (sighting.cause.advice) {
                Cause& cause = found.emplace_back(sighting.cause);
                if (cause.diagnosis.code == "cpu-features-unused") {
                    cause.fixes += nativeBuildFixes(m_build.needs().dependencies);
                }
            }
        }
        return found;
    }

private:
    /// Not for a test whose fixture is gone by now, or that this machine's debugger cannot reach.
    std::optional<Cause> backtraced(const TestResult& test, const EntryRecord& entry) {
        constexpr int mostBacktraces = 5;
        constexpr double slowestTest = 60;
        if (m_backtraces == mostBacktraces || test.seconds > slowestTest ||
            !entry.command.launcher.isEmpty() || entry.command.wrapper.kind != LauncherKind::None ||
            needsFixture(test.id.entry)) {
            return std::nullopt;
        }
        const Command program = programBehind(commandForTest(entry.framework, entry.command,
                                                             test.id, m_log.path() + ".flags"),
                                              m_examiner.roots())
                                    .command;
        if (!looksLikeImage(program.program)) {
            return std::nullopt;
        }
        const Transcript log(m_log.folder(), QString("backtrace-%1.log").arg(++m_backtraces),
                             m_log.stop());
        const std::optional<Stack> stack =
            backtraceOf(program, slowestTest + 3 * test.seconds, log);
        if (!stack || stack->frames.isEmpty()) {
            return std::nullopt;
        }
        Cause cause = m_examiner.completed({.title = tr("Crashed"), .stacks = {*stack}}, program);
        if (!tellingFrame(cause.stacks)->own &&
            m_build.model().configuration.compare("Debug", Qt::CaseInsensitive) != 0 &&
            !m_build.model().targets.empty()) {
            cause.fixes << Fix{.title = tr("Rerun as a Debug build, for line numbers"),
                               .buildType = "Debug"};
        }
        return cause;
    }

    bool needsFixture(const QString& entry) {
        if (!m_withFixtures) {
            m_withFixtures.emplace();
            for (const Entry& one : m_build.allEntries({}, m_log)) {
                if (!one.rules.fixturesRequired.isEmpty()) {
                    *m_withFixtures << one.name;
                }
            }
        }
        return m_withFixtures->contains(entry);
    }

    const RevisionBuild& m_build;
    const Run& m_run;
    const Transcript& m_log;
    Examiner m_examiner;
    int m_backtraces = 0;
    std::optional<QSet<QString>> m_withFixtures;
};

} // namespace

void explainTests(const RevisionBuild& build, const Run& run, const EventSink& report,
                  const Transcript& log) {
    TestExplanations explanations(build, run, log);
    FailureGroups groups;
    if (run.totals.failed > 0) {
        report(StageProgressed{{.activity = tr("Looking for the causes")}});
    }
    for (const TestResult& test : run.tests) {
        throwIfCancelled(log.stop());
        if (test.status != Status::Failed) {
            continue;
        }
        groups.add(test, explanations.causeOf(test));
    }
    const std::vector<Cause> advice = explanations.advice();
    std::ranges::for_each(groups.causes(), report);
    std::ranges::for_each(advice, report);
}

void explainSmokeChecks(const RevisionBuild& build, const Run& run, const EventSink& report,
                        const Transcript& log) {
    Examiner examiner(allSignatures(build.recipe()), surroundingsOf(build), log.stop());
    for (const Entry& entry : build.smokeCommands()) {
        const auto check = std::ranges::find(run.smoke, entry.name, &SmokeCheck::name);
        if (check == run.smoke.end() || check->status != Status::Failed) {
            continue;
        }
        const QString output = outputIn(log, check->output) + '\n' + check->detail;
        if (const std::optional<Cause> cause =
                examiner.causeOf(sightingsIn(examiner, output), entry.command, true)) {
            report(*cause);
        }
    }
}

Error explained(const Error& error, const RevisionBuild* build, const EventSink& report,
                const Transcript& log) {
    if (!QStringList{"build-failed", "configure-failed", "test-listing-failed"}.contains(
            error.diagnosis().code)) {
        return error;
    }
    Examiner examiner(allSignatures(build != nullptr ? build->recipe() : Recipe()),
                      build != nullptr ? surroundingsOf(*build) : Surroundings(), log.stop());
    // Earlier commands of the stage succeeded, or were attempts that another replaced.
    QString output = tailOf(log.path(), 0, 16 * mostOutputBytes);
    output = output.mid(output.lastIndexOf("\n$ ") + 1).section('\n', 1);
    if (error.diagnosis().code == "test-listing-failed") {
        output = error.diagnosis().evidence.join('\n');
    }
    // A build tool goes on with its other jobs, and a generator's chatter is not the failure.
    const qsizetype failed = output.startsWith("FAILED: ") ? 0 : output.indexOf("\nFAILED: ");
    output = output.mid(std::max<qsizetype>(failed, 0));
    std::optional<Cause> cause =
        examiner.causeOfBuild(sightingsIn(examiner, output), output.right(mostOutputBytes),
                              build != nullptr ? build->commandFrom({"build"}) : Command());
    if (!cause) {
        return error;
    }
    if (cause->libraries.isEmpty()) {
        (cause->diagnosis.evidence += error.diagnosis().evidence).removeDuplicates();
    }
    if (build != nullptr) {
        cause->fixes += packageFixes(*cause, *build);
    }
    report(*cause);
    return {error.kind(), cause->diagnosis};
}

} // namespace shakedown

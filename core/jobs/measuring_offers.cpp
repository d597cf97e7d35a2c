#include "jobs/measuring_offers.h"

#include "jobs/fact_names.h"
#include "jobs/project.h"
#include "jobs/target_setup.h"
#include "model/glob.h"
#include "model/text.h"
#include "process/line_reader.h"
#include "process/lock.h"
#include "testing/benchmark_entries.h"
#include "testing/frameworks.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>
#include <QTemporaryDir>

#include <algorithm>

namespace shakedown {
namespace {

using Kind = NumberSource::Kind;

BuildSystem systemOf(const Run& run) {
    return fromName<BuildSystem>(run.fact(buildSystemFact).toStdString())
        .value_or(BuildSystem::Detect);
}

bool showsADigit(const QString& folder, const LogSpan& span) {
    static const QRegularExpression digit("\\d");
    return QFileInfo(folder + "/" + span.file).isFile() && outputAt(folder, span).contains(digit);
}

Command inCheckout(const QStringList& words, const BuildContents& contents) {
    return {words.first(), words.mid(1), contents.source, contents.environment};
}

/// A log that entries share holds each one's own output as a part.
QHash<QString, LogSpan> outputsOf(const Run& run) {
    QHash<QString, int> users;
    for (const EntryRecord& entry : run.entries) {
        ++users[entry.log];
    }
    QHash<QString, LogSpan> outputs;
    for (const TestResult& test : run.tests) {
        const QString log = run.entries.value(test.id.entry).log;
        outputs.insert(test.id.entry, users[log] > 1 ? test.output : LogSpan{log});
    }
    return outputs;
}

std::vector<NumberSource> sourcesOf(const Run& run, const QString& folder,
                                    const BuildContents& contents, bool mayRun) {
    std::vector<NumberSource> sources;
    for (const SmokeCheck& check : run.smoke) {
        if (check.status == Status::Passed && contents.smoke.contains(check.name) &&
            showsADigit(folder, check.output)) {
            sources.push_back({check.name, Kind::Smoke,
                               inCheckout(contents.smoke[check.name], contents), check.output});
        }
    }
    const QSet<QString> bound(contents.bound.begin(), contents.bound.end());
    const QHash<QString, LogSpan> outputs = outputsOf(run);
    // Their commands build as well, in the one build type of that run.
    const bool builds = systemOf(run) == BuildSystem::Cargo || systemOf(run) == BuildSystem::Bazel;
    for (const auto& [name, entry] : run.entries.asKeyValueRange()) {
        const bool stored = printsAsDeclared(entry.framework) && !contents.unproven.contains(name);
        if (!builds && entry.status == Status::Passed && !bound.contains(name) &&
            (stored ? showsADigit(folder, outputs[name]) : mayRun)) {
            sources.push_back(
                {name, Kind::Test, entry.command, stored ? outputs[name] : LogSpan()});
        }
    }
    for (const auto& [file, alias] : contents.programs.asKeyValueRange()) {
        if (mayRun && QFile::exists(file)) {
            sources.push_back(
                {QFileInfo(alias).fileName(), Kind::Program, inCheckout({file}, contents)});
        }
    }
    std::ranges::stable_partition(sources, soundsLikeBenchmark, &NumberSource::name);
    return sources;
}

/// Each entry that passed, and each of its cases that can be run alone.
std::vector<TimingCandidate> candidatesOf(const Run& run, const QStringList& timed) {
    QMap<QString, TimingCandidate> byName;
    QHash<QString, int> casesOfEntry;
    for (const TestResult& test : run.tests) {
        ++casesOfEntry[test.id.entry];
    }
    for (const TestResult& test : run.tests) {
        const EntryRecord entry = run.entries.value(test.id.entry);
        if (test.status != Status::Passed || test.reason == Reason::NoCases) {
            continue;
        }
        QSet<QString> names;
        if (entry.status == Status::Passed) {
            names << test.id.entry;
        }
        const QString own = excludableName(entry.framework, test.id);
        if (casesOfEntry[test.id.entry] > 1 && own != test.id.entry) {
            names << own;
        }
        for (const QString& name : std::as_const(names)) {
            byName[name].name = name;
            byName[name].seconds += test.seconds;
            ++byName[name].cases;
        }
    }
    std::vector<TimingCandidate> candidates(byName.cbegin(), byName.cend());
    for (const QString& glob : timed) {
        const QRegularExpression pattern = globRegex(glob);
        for (TimingCandidate& one : candidates) {
            one.alreadyTimed = one.alreadyTimed || one.name.contains(pattern);
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), &TimingCandidate::seconds);
    return candidates;
}

} // namespace

MeasuringOffers offersFor(const Run& run, const QString& folder) {
    if (run.request.project.isEmpty()) {
        return {};
    }
    const Project project(run.request.project);
    const Recipe own = project.settings();
    MeasuringOffers offers{.trusted = project.isTrusted()};
    if (const std::optional<BuildContents> contents = contentsOf(run, folder)) {
        offers.contents = *contents;
        offers.sources =
            sourcesOf(run, folder, *contents, offers.trusted && !contents->hasLauncher);
    }
    offers.tests = candidatesOf(run, offers.contents.timedTests + own.timedTests);
    offers.usedNames = offers.contents.benchmarks;
    std::ranges::transform(own.benchmarks, std::back_inserter(offers.usedNames),
                           &RecipeBenchmark::name);
    std::ranges::transform(run.benchmarks, std::back_inserter(offers.usedNames), &Benchmark::name);
    // These two are only guessed as long as a recipe names no commands.
    if (const BuildSystem system = systemOf(run);
        system == BuildSystem::Python || system == BuildSystem::Make) {
        offers.system = system;
    }
    return offers;
}

QString outputAt(const QString& folder, const LogSpan& span) {
    constexpr qint64 mostBytes = 64 << 10;
    static const QRegularExpression lineEnd("\r+(?=\n|$)");
    const QString path = folder + "/" + span.file;
    const qint64 end = span.end == LogSpan::toEnd ? QFileInfo(path).size() : span.end;
    const QString text = tailOf(path, span.begin, mostBytes, end).remove(lineEnd);
    return end - span.begin > mostBytes ? text.section('\n', 1) : text;
}

QString runOnce(const QString& project, const Command& command, const std::stop_token& stop) {
    const Lock lock(Project(project).workspaceLock(), stop);
    const QTemporaryDir scratch;
    const Transcript log(scratch.path(), "once.log", stop);
    const Transcript::Ran ran = log.run(command, {}, secondsToRunOnce);
    if (!ran.end.succeeded()) {
        const QStringList lines = log.evidence(ran);
        throw Error::blocked(
            {.code = "program-failed",
             .summary = tr("It cannot be measured like this: %1").arg(describe(ran.end)),
             .evidence = lines.mid(0, lines.size() - 1),
             .remedy = tr("Give it arguments with which it succeeds within %1 seconds.")
                           .arg(secondsToRunOnce)});
    }
    return outputAt(scratch.path(), ran.output);
}

void checkAddition(RunRequest request, const Recipe& addition, const std::stop_token& stop) {
    request.benchmarks = true;
    request.clean = false;
    request.timeBuild = false;
    checkByConfiguring(request, overlaid(Project(request.project).settings(), addition), stop);
}

} // namespace shakedown

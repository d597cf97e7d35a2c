#include "jobs/line_measurement.h"

#include "formats/coverage_paths.h"
#include "jobs/stages.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>

#include <algorithm>
#include <iterator>
#include <utility>

namespace shakedown {
namespace {

/// Throws an Error if the report is unreadable, or of other code.
FileHits readPlaced(const QString& path, const BuildSettings& settings) {
    const QString name = relativeIfInside(settings.checkout, path);
    const CoverageReport report = readCoverageReport(path, name);
    SourceTree tree{settings.checkout, settings.trackedFiles.keys(), {}};
    // A tool that runs in a part of the repository tends to write its report below that part.
    for (QString folder = QFileInfo(path).path(); folder.startsWith(settings.checkout + "/");
         folder = QFileInfo(folder).path()) {
        tree.startingFolders << folder;
    }
    tree.startingFolders << settings.checkout << settings.source << settings.folder;
    tree.startingFolders.removeDuplicates();
    const FileHits placed = placeInRepository(report, tree);
    if (std::ranges::all_of(placed, &LineHits::isEmpty)) {
        throw Error::input(
            {.code = "bad-coverage-report",
             .summary = tr("The coverage report %1 has no line of this repository.").arg(name),
             .evidence = report.files.keys().mid(0, 3),
             .remedy =
                 tr("Check that the tests run this revision's code, not an installed copy.")});
    }
    return placed;
}

/// The same tests as in the run itself, once each, and nothing for benchmarks.
RunRequest countingRequest(RunRequest request, const RevisionBuild& plain, const Run& run) {
    request.buildType = plain.settings().buildType;
    request.base.reset();
    request.benchmarks = false;
    request.timeBuild = false;
    request.repetition = {};
    // What a partial build leaves out would otherwise be counted as an earlier revision had it.
    request.clean = request.clean || request.isPartial();
    if (std::exchange(request.lastStatus, std::nullopt)) {
        request.entries = run.entries.keys(); // This run has changed their last status.
    }
    return request;
}

Diagnosis failedWhenCounting(const QList<TestId>& tests) {
    Diagnosis note{.code = "coverage-tests-failed",
                   .summary = counted(tests.size(), "1 test fails only in the coverage build.",
                                      "%1 tests fail only in the coverage build."),
                   .remedy = tr("Lines after a failure, and all of a crash, count as uncovered.")};
    std::ranges::transform(tests.mid(0, 5), std::back_inserter(note.evidence), &TestId::name);
    return note;
}

LineMeasurement byInstrumenting(RunBuilds& builds, Side side, const RevisionBuild& plain,
                                const Run& run, const EventSink& progress, const Transcript& log) {
    const CoverageTools tools = findCoverageTools(plain.settings(), plain.model(), log.stop());
    const RunRequest request =
        countingRequest(side == Side::Head ? builds.request() : builds.baseRequest(), plain, run);
    SideRun counting(progress);
    const std::unique_ptr<RevisionBuild> build =
        builds.buildAside(side, request, tools.flavour, counting.sink(), log);
    resetCounters(build->settings());
    TestHistory history = readTestHistory(builds.project().testHistoryFile(plain.target().id));
    // The tests' own logs are named after this one, and the two sides' must not meet.
    const Transcript testLog(log.folder(), QString("coverage-%1.log").arg(nameOf(side)),
                             log.stop());
    runTests(*build, history, counting.sink(), testLog);
    const Totals& totals = counting.run().totals;
    log.write(tr("Tests of the coverage build: %1 passed, %2 failed.")
                  .arg(totals.passed)
                  .arg(totals.failed));

    progress(StageProgressed{{.activity = tr("Reading the counts with %1").arg(tools.title)}});
    const WrittenReport report = writeCoverageReport(tools, build->settings(), log);
    LineMeasurement measurement{tools.title, readPlaced(report.path, build->settings())};
    if (!report.leftOut.isEmpty()) {
        measurement.notes.push_back(
            {.code = "coverage-incomplete",
             .summary =
                 tr("%1 could not use some counts, so their files are left out.").arg(tools.title),
             .evidence = {clipped(report.leftOut.join(", "), 200)},
             .remedy = tr("The log of Coverage says why.")});
    }
    if (const QList<TestId> failed = compareTests(run, counting.run()).newlyFailing;
        !failed.isEmpty()) {
        measurement.notes.push_back(failedWhenCounting(failed));
    }
    return measurement;
}

/// Those that match `pattern` and that this run wrote. Throws an Error if there is none.
QStringList freshReports(const QString& pattern, const BuildSettings& settings,
                         const QDateTime& runStart, const QDateTime& commandStart) {
    const QFileInfo wanted(
        QDir::cleanPath(QDir(settings.checkout).filePath(QString(pattern).replace('\\', '/'))));
    const QFileInfoList found =
        wanted.isFile()
            ? QFileInfoList{wanted}
            : wanted.dir().entryInfoList({wanted.fileName()}, QDir::Files | QDir::Hidden);
    QStringList fresh;
    for (const QFileInfo& file : found) {
        // Checking out writes a committed report, and any other folder is the other side's too.
        const QString path = file.filePath();
        const QString inside = relativeIfInside(settings.checkout, path);
        const bool testsWroteIt = inside != path ? !settings.trackedFiles.contains(inside)
                                                 : path.startsWith(settings.folder + "/");
        if (file.lastModified() >= (testsWroteIt ? runStart : commandStart)) {
            fresh << path;
        }
    }
    if (fresh.isEmpty()) {
        throw Error::blocked(
            {.code = "no-coverage",
             .summary =
                 (found.isEmpty()
                      ? tr("The coverage report %1 was not written.")
                      : tr("The coverage report %1 is not from this run, so it was not read."))
                     .arg(relativeIfInside(settings.checkout, wanted.filePath())),
             .remedy = tr("In Options, under Coverage, name the command that writes it, and the "
                          "path that it writes to.")});
    }
    return fresh;
}

void runOwnCommand(const RevisionBuild& plain, const Run& run, LineMeasurement& measurement,
                   const Transcript& log) {
    const Transcript::Ran ran =
        log.run(plain.commandFrom(plain.recipe().coverage.command), {}, plain.defaultTimeout());
    if (ran.end.succeeded()) {
        return;
    }
    const Diagnosis failure{.code = "coverage-failed",
                            .summary =
                                tr("The coverage command failed: %1.").arg(describe(ran.end)),
                            .evidence = log.evidence(ran),
                            .remedy = tr("Its report may lack lines. See the log of Coverage.")};
    // A command that runs the tests fails with them, and the run is not green anyway.
    if (run.totals.failed > 0 && ran.end.how == ProcessEnd::How::Exited) {
        measurement.notes.push_back(failure);
    } else {
        measurement.problems.push_back(Error::blocked(failure));
    }
}

LineMeasurement byRecipe(const RevisionBuild& plain, const Run& run, const Transcript& log) {
    const BuildSettings& settings = plain.settings();
    LineMeasurement measurement;
    const QDateTime commandStart = QDateTime::currentDateTime();
    if (!plain.recipe().coverage.command.isEmpty()) {
        runOwnCommand(plain, run, measurement, log);
    }
    const auto attempt = [&measurement](const auto& step) {
        try {
            step();
        } catch (const Error& problem) {
            measurement.problems.push_back(problem);
        }
    };
    QStringList paths;
    for (const QString& pattern : plain.recipe().coverage.reports) {
        attempt([&] { paths << freshReports(pattern, settings, run.started, commandStart); });
    }
    paths.removeDuplicates();
    QStringList names;
    for (const QString& path : std::as_const(paths)) {
        throwIfCancelled(log.stop());
        attempt([&] {
            const FileHits files = readPlaced(path, settings);
            for (const auto& [file, lines] : files.asKeyValueRange()) {
                addHits(measurement.files[file], lines);
            }
            names << QFileInfo(path).fileName();
        });
    }
    if (names.isEmpty()) {
        throw Error(measurement.problems.front());
    }
    measurement.source = clipped(names.join(", "), 200);
    return measurement;
}

} // namespace

LineMeasurement measureLines(RunBuilds& builds, Side side, const Run& run,
                             const EventSink& progress, const Transcript& log) {
    const RevisionBuild& plain = side == Side::Head ? builds.head() : *builds.base();
    log.write(tr("Measuring the coverage of the %1.").arg(nameOf(side)));
    return plain.recipe().coverage.reports.isEmpty()
               ? byInstrumenting(builds, side, plain, run, progress, log)
               : byRecipe(plain, run, log);
}

} // namespace shakedown

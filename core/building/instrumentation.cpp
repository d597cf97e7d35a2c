#include "building/instrumentation.h"

#include "building/build_folder.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace shakedown {
namespace {

/// In the build folder, so that a launcher's container can write there, and a later run clears it.
QString scratchOf(const BuildSettings& settings) {
    return settings.folder + "/shakedown-coverage";
}

QStringList filesIn(const QString& folder, const QStringList& patterns) {
    QStringList paths;
    QDirIterator files(folder, patterns, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
    while (files.hasNext()) {
        paths << files.next();
    }
    paths.sort();
    return paths;
}

[[noreturn]] void throwToolFailed(const Command& command, const QStringList& evidence) {
    throw Error::blocked(
        {.code = "coverage-failed",
         .summary = tr("%1 could not read the counts.").arg(QFileInfo(command.program).fileName()),
         .evidence = evidence,
         .remedy = tr("Check that its version suits the compiler's, or name the project's own "
                      "coverage command in Options.")});
}

void runOrThrow(const Command& command, const Transcript& log, const LineSink& onLine = {}) {
    if (const Transcript::Ran ran = log.run(command, onLine); !ran.end.succeeded()) {
        throwToolFailed(command, log.evidence(ran));
    }
}

WrittenReport reportByGcovr(const CoverageTools& tools, const BuildSettings& settings,
                            const Transcript& log) {
    WrittenReport report{scratchOf(settings) + "/gcovr.xml", {}};
    // A project's gcovr.cfg names its own folders, outputs and thresholds.
    const QString noConfig = scratchOf(settings) + "/gcovr.cfg";
    writeFile(noConfig, {});
    const Command gcovr{tools.reporter, {}, settings.folder, settings.environment};
    QStringList arguments{"--config=" + noConfig,
                          "--root=" + settings.checkout,
                          "--object-directory=" + settings.folder,
                          "--gcov-executable=\"" + tools.reader + "\"",
                          "-j" + QString::number(settings.jobs),
                          "--xml=" + report.path,
                          settings.folder};
    // From version 6 on it would stop at a function that #if puts on two different lines, and at
    // generated code whose source is gone.
    if (capture(gcovr.withArguments({"--help"}), log.stop()).output.contains("--merge-mode-func")) {
        arguments << "--merge-mode-functions=merge-use-line-min"
                  << "--gcov-ignore-errors=no_working_dir_found";
    }
    runOrThrow(gcovr.withArguments(arguments), log, [&report](const LogLine& line) {
        static const QRegularExpression skipped(R"(GCOV produced .* processing .*[/\\](.+):$)");
        if (const QRegularExpressionMatch match = skipped.match(line.text); match.hasMatch()) {
            report.leftOut << match.captured(1);
        }
    });
    return report;
}

/// An argument that stands for `arguments`, of which there may be more than a command line holds.
QString responseFile(const QString& path, QStringList arguments) {
    writeFile(path,
              ('"' + arguments.replaceInStrings("\"", "\\\"").join("\"\n\"") + "\"\n").toUtf8());
    return "@" + path;
}

QString reportByLlvm(const CoverageTools& tools, const BuildSettings& settings,
                     const QStringList& counters, const Transcript& log) {
    const QString scratch = scratchOf(settings);
    const QString merged = scratch + "/merged.profdata";
    runOrThrow({tools.reader,
                {"merge", "-sparse", "-o", merged, responseFile(scratch + "/counters", counters)},
                settings.folder,
                settings.environment},
               log);
    // Objects rather than programs, so that code which nothing links counts as uncovered.
    QStringList objects;
    for (const QString& path : filesIn(settings.folder, {"*.o", "*.obj"})) {
        if (fileContainsAny(path, {"__llvm_covmap", ".lcovmap"})) {
            objects << (objects.isEmpty() ? path : "-object=" + path);
        }
    }
    const QString report = scratch + "/llvm-cov.info";
    const Command command{tools.reporter,
                          {"export", "-format=lcov", "-skip-functions", "-instr-profile=" + merged,
                           responseFile(scratch + "/objects", objects)},
                          settings.folder,
                          settings.environment};
    log.write("$ " + shellLine(command));
    const qint64 begin = QFileInfo(log.path()).size();
    const ProcessEnd end = Process(command, {report, log.path()}).wait(log.stop());
    if (!end.succeeded()) {
        throwToolFailed(command, log.evidence({end, {log.name(), begin}}));
    }
    return report;
}

} // namespace

void instrument(BuildSettings& settings, Flavour flavour) {
    if (flavour == Flavour::Plain) {
        return;
    }
    const QString counting = flavour == Flavour::Gcov ? "--coverage" : "-fprofile-instr-generate";
    // Optimising merges lines, and threads that race for a counter can bring it to nothing.
    settings.compileFlags << counting << "-O0" << "-fprofile-update=atomic";
    settings.linkFlags << counting;
    if (flavour == Flavour::LlvmProfile) {
        settings.compileFlags << "-fcoverage-mapping";
        settings.environment.insert("LLVM_PROFILE_FILE", scratchOf(settings) + "/%4m.profraw");
    }
}

void resetCounters(const BuildSettings& settings) {
    removePath(scratchOf(settings));
    for (const QString& path : filesIn(settings.folder, {"*.gcda", "*.profraw", "*.gcno"})) {
        // The programs with which a build system tries the compiler have left no source.
        const QString inside = path.mid(settings.folder.size());
        if (!path.endsWith(".gcno") || inside.contains("/CompilerId") ||
            inside.contains("/CMakeTmp/") || inside.startsWith("/meson-private/")) {
            removePath(path);
        }
    }
    recordContent(settings.folder);
}

WrittenReport writeCoverageReport(const CoverageTools& tools, const BuildSettings& settings,
                                  const Transcript& log) {
    const bool gcov = tools.flavour == Flavour::Gcov;
    const QStringList counters = filesIn(settings.folder, {gcov ? "*.gcda" : "*.profraw"});
    if (counters.isEmpty()) {
        throw Error::blocked(
            {.code = "no-coverage",
             .summary = tr("No test ran the project's compiled code to its end, so no line was "
                           "counted."),
             .remedy = tr("A program that crashes or is killed counts nothing. If the tests are of "
                          "other code, name the project's own coverage command in Options.")});
    }
    return gcov ? reportByGcovr(tools, settings, log)
                : WrittenReport{reportByLlvm(tools, settings, counters, log), {}};
}

} // namespace shakedown

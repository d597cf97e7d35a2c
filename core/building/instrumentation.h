// Builds that count the lines which run, and the tools that turn those counts into a report.
#pragma once

#include "building/build_settings.h"
#include "building/code_model.h"
#include "process/transcript.h"

namespace shakedown {

/// Whether a build counts, and if so in GCC's way or in Clang's. One that does has its own folder.
enum class Flavour { Plain, Gcov, LlvmProfile };

/// Adds what `flavour` asks of the compilers and the tests' environment.
void instrument(BuildSettings& settings, Flavour flavour);

struct CoverageTools {
    Flavour flavour = Flavour::Plain;
    QString title;    ///< "gcovr 5.2".
    QString reader;   ///< gcov or llvm-profdata, of the compiler's own version.
    QString reporter; ///< gcovr or llvm-cov.
};

/// For the compiler of a configured plain build, whose `model` is empty unless CMake made it.
/// Throws an Error that says what to install or set.
CoverageTools findCoverageTools(const BuildSettings& plain, const CodeModel& model,
                                const std::stop_token& stop);

/// Forgets what ran so far: in earlier runs, and as part of the build.
void resetCounters(const BuildSettings& settings);

struct WrittenReport {
    QString path;
    QStringList leftOut; ///< The files of counts that the tool could not use.
};

/// Reports on what ran since. Throws an Error if nothing did.
WrittenReport writeCoverageReport(const CoverageTools& tools, const BuildSettings& settings,
                                  const Transcript& log);

} // namespace shakedown

// Finding programs, and running the short ones whose output is an answer rather than a log.
#pragma once

#include "model/log_line.h"
#include "process/process.h"

namespace shakedown {

/// One of Shakedown's own programs, which are installed side by side.
QString companionProgram(const QString& name);

/// The file of a program that is given by its absolute path, or by name on the PATH of
/// `environment`. Empty if there is none. On Windows the suffix may be left out.
QString findProgram(const QString& name, const Variables& environment = {});

/// The Python on that PATH, or just its name if there is none.
QString pythonProgram(const Variables& environment);

/// The ctest of the same installation as this cmake.
QString ctestBeside(const QString& cmake);

/// On Windows, `environment` with the usual folders of CMake and Git last on its PATH where those
/// programs are not on it: their installers need not put them there.
Variables withInstalledTools(Variables environment);

struct Captured {
    ProcessEnd end;
    QByteArray output;
    QString errors;

    /// How it ended and the last lines it wrote to standard error.
    [[nodiscard]] QStringList evidence() const;
};

/// `onErrorLine` gets the latest line of standard error, about 20 times a second.
Captured capture(const Command& command, const std::stop_token& stop, double timeout = 0,
                 const LineSink& onErrorLine = {});

} // namespace shakedown

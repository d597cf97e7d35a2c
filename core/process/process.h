// A child process and everything it starts. Its output goes straight to files, and the whole tree
// ends with this object, or with Shakedown if that dies first.
#pragma once

#include "model/command.h"

#include <functional>
#include <memory>
#include <stop_token>

class QProcess;

namespace shakedown {

struct ProcessEnd {
    enum class How { Exited, Crashed, TimedOut, NotStarted };

    How how = How::NotStarted;
    int code = 0;   ///< The exit code or the signal.
    QString detail; ///< The signal's name, or why it did not start.
    double seconds = 0;

    [[nodiscard]] bool succeeded() const { return how == How::Exited && code == 0; }
};

/// "Exit code 3", "Segmentation fault (signal 11)".
QString describe(const ProcessEnd& end);

/// Use a Process on one thread only.
class Process {
public:
    /// Appends standard output to `outputFile`, and standard error to `errorFile` or else to the
    /// same file. Standard input is empty.
    Process(const Command& command, const QString& outputFile, const QString& errorFile = {});
    ~Process();
    Q_DISABLE_COPY_MOVE(Process)

    /// Waits for the program itself; what it left running lives until destruction. `tick` is called
    /// about 20 times a second. A `timeout` of 0 is none. Throws Cancelled.
    ProcessEnd wait(const std::stop_token& stop, double timeout = 0,
                    const std::function<void()>& tick = {});

private:
    void endTree();

    std::unique_ptr<QProcess> m_supervisor;
};

} // namespace shakedown

// A child process and everything it starts. Its output goes to files, and the whole tree
// ends with this object, or with Shakedown if that dies first.
#pragma once

#include "model/command.h"

#include <QDeadlineTimer>

#include <functional>
#include <memory>
#include <stop_token>

class QProcess;

namespace shakedown {

struct ProcessEnd {
    enum class How { Exited, Crashed, TimedOut, NotStarted };

    How how = How::NotStarted;
    int code = 0;   ///< The exit code or the signal.
    QString detail; ///< The name of the signal or status, or why it did not start.
    double seconds = 0;
    double ownSeconds = 0; ///< Without the time it took Shakedown to start it and hear of its end.
    qint64 peakBytes = 0;  ///< The most memory that it, or one of its children, held; 0 if unknown.
    bool atLogLimit = false; ///< With How::TimedOut: it was stopped for its output, not its time.

    [[nodiscard]] bool succeeded() const { return how == How::Exited && code == 0; }
};

/// "Exit code 3", "Segmentation fault (signal 11)".
QString describe(const ProcessEnd& end);

/// Where a program's output is appended.
struct ProcessOutput {
    QString file;
    QString errorFile; ///< Empty sends standard error to `file` too.
    /// The program has not ended while something that it started can still write to `file`.
    bool waitUntilClosed = false;
};

/// Use a Process on one thread only.
class Process {
public:
    /// Standard input is empty.
    Process(const Command& command, const ProcessOutput& output);
    ~Process();
    Q_DISABLE_COPY_MOVE(Process)

    /// Waits for the program itself; what it left running lives until destruction. `tick` is called
    /// about 20 times a second. A `timeout` of 0 is none. Throws Cancelled.
    ProcessEnd wait(const std::stop_token& stop, double timeout = 0,
                    const std::function<void()>& tick = {});

    /// Replaces the time limit of the wait under way, counting from now.
    void restartTimeout(double timeout);

private:
    void endTree();

    std::unique_ptr<QProcess> m_supervisor;
    QString m_refusal; ///< Why no supervisor was started.
    QDeadlineTimer m_deadline;
};

} // namespace shakedown

// Follows what the hook of a GPU API writes while one test program runs. Each line is `opened`,
// `work` or `blind`, then the size of the program's report at that moment, then the device's name.
// A test runner adds `overlap` if it runs several cases at once.
#pragma once

#include "model/command.h"
#include "model/test_result.h"
#include "process/line_reader.h"

namespace shakedown {

/// How a session's tests are watched on a GPU target.
struct GpuWatch {
    QString device;
    /// What loads the hook into a program with this environment. Null if there is no hook.
    std::function<Variables(const Variables&)> hook;
};

class GpuTrace {
public:
    /// Makes `command` write to `path`. `report` is the file that its cases are read from, and is
    /// empty if that file's size does not tell which case is running.
    GpuTrace(const GpuWatch& watch, Command& command, const QString& path, const QString& report);
    Q_DISABLE_COPY_MOVE(GpuTrace)
    ~GpuTrace() = default;

    /// Gives a case what was seen since the last one, and before the report had reached `end`.
    /// Where cases cannot be told apart, it gets its program's, marked as such.
    void describeCase(TestResult& result, qint64 end);

    /// Gives a result all that the program has been seen to do.
    void describeProgram(TestResult& result);

private:
    struct Sighting {
        qint64 position = 0;
        GpuUse use = GpuUse::NotObserved;
        QString otherDevice; ///< That got work in place of the target's.

        void add(const Sighting& other);
    };

    void catchUp();
    void take(const LogLine& line);
    void describe(TestResult& result, const Sighting& seen) const;

    QString m_device;
    std::optional<LineReader> m_reader; ///< Empty if there is no hook.
    std::vector<Sighting> m_unclaimed;
    Sighting m_all;
    bool m_blind = false;
    bool m_byCase;
};

} // namespace shakedown

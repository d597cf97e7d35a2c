// Starts a test program, and follows its framework's report for as long as it runs.
#pragma once

#include "formats/case_reader.h"
#include "model/entry.h"
#include "model/event.h"
#include "process/process.h"
#include "testing/gpu_trace.h"

#include <QFile>

namespace shakedown {

class Adapter;

struct TestContext {
    QString logFolder;
    QString logPrefix;
    QString checkout; ///< Source paths below it are reported relative to it.
    double defaultTimeout = 0;
    std::stop_token stop;
    EventSink report;
    Repetition repetition;
    std::optional<GpuWatch> gpu;
    /// Hears of each process that an entry's verdict comes from, unless it is a shared one.
    std::function<void(const QString& entry, const ProcessEnd& end)> onProcessEnd;
    QMap<QString, QString> originals; ///< For a folder of copies, the one that they come from.
};

struct Execution {
    ProcessEnd end;
    ReportState state = ReportState::Absent;
    std::optional<TestResult> unfinished;
    QString complaint;
    bool addedArguments = false; ///< In order to get the report.
};

/// How many names from the start of `cases` fit on one command line. At least one.
qsizetype namesThatFit(const Adapter& adapter, const QStringList& cases);

/// Seconds; 0 for none.
double timeLimitOf(const Entry& entry, const TestContext& context);

class TestProgram {
public:
    using OnCase = std::function<void(TestResult)>;

    enum class Limit { WholeProcess, EachCase };

    /// `stem` tells its files from those of the run's other programs.
    TestProgram(const Entry& entry, const TestContext& context, const QString& stem);

    /// Without an adapter, runs `command` exactly as it is. Cases come without an entry's name.
    Execution run(const Command& command, const Adapter* adapter = nullptr,
                  const OnCase& onCase = {}, Limit limit = Limit::WholeProcess);

    /// Adds what the latest process did with the GPU to a result that stands for all of it.
    void addGpuUse(TestResult& result);

    /// What the program left running ends when this is destroyed: a fixture's server, say.
    std::unique_ptr<Process> takeProcess() { return std::move(m_process); }

    [[nodiscard]] const QString& logName() const { return m_logName; }
    [[nodiscard]] QString logPath() const { return m_context.logFolder + "/" + m_logName; }
    [[nodiscard]] QString scratchPath() const { return logPath() + ".flags"; }

    /// The end of that output.
    [[nodiscard]] QString textOf(const LogSpan& span) const;

    /// A source file as a test names it, relative to the checkout if it lies inside.
    [[nodiscard]] QString locate(const QString& file) const;

private:
    /// Starts TIMEOUT_AFTER_MATCH's clock at the first line that matches.
    std::function<void(const LogLine&)> timeoutRestarter();
    TestResult placed(CaseReport report);
    void seeThrough(const Launcher& wrapper, ProcessEnd& end) const;
    void conclude(Execution& execution, const CaseReader& cases);
    void watchGpu(Command& command, const Adapter* adapter, const QString& report);
    void addGpuUseOfCase(TestResult& result);

    const Entry& m_entry;
    const TestContext& m_context;
    QString m_logName;
    QFile m_captured; ///< Output that a framework hands over in its report.
    int m_reports = 0;
    std::optional<GpuTrace> m_gpu;
    qint64 m_reportRead = 0;
    std::unique_ptr<Process> m_process;
};

} // namespace shakedown

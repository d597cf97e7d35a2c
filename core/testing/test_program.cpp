#include "testing/test_program.h"

#include "formats/ctest_regex.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"
#include "process/log_limit.h"
#include "testing/entry_verdict.h"
#include "testing/frameworks/adapter.h"

#include <QDir>

namespace shakedown {
namespace {

/// A framework writes `reportPath` itself, where the supervisor cannot hold it to the limit.
ProcessEnd follow(Process& process, const std::stop_token& stop, double timeout,
                  const QList<std::optional<LineReader>*>& readers, const QString& reportPath) {
    bool flooded = false;
    const ProcessEnd end = process.wait(stop, timeout, [&, limit = logLimit()] {
        for (std::optional<LineReader>* reader : readers) {
            if (*reader) {
                (*reader)->readNewLines();
            }
        }
        flooded = flooded || QFileInfo(reportPath).size() > limit;
        if (flooded) {
            process.restartTimeout(0.001);
        }
    });
    return flooded ? stoppedAtLogLimit(end.seconds) : end;
}

/// Gigabytes of short lines would take minutes, and only their start tells which case it was.
void readRest(LineReader& reader, const ProcessEnd& end) {
    if (!hitLogLimit(end)) {
        reader.finish();
        return;
    }
    constexpr int mostSlices = 50; // Each takes a tenth of a second at most.
    for (int slice = 0; slice < mostSlices; ++slice) {
        reader.readNewLines();
    }
}

} // namespace

qsizetype namesThatFit(const Adapter& adapter, const QStringList& cases) {
    constexpr qsizetype forEachName = 20; // An option, quotes and escapes.
    qsizetype count = 0;
    for (qsizetype bytes = 0; count < cases.size(); ++count) {
        bytes += cases[count].size() + forEachName;
        if (bytes > adapter.traits.mostNameBytes && count > 0) {
            break;
        }
    }
    return count;
}

double timeLimitOf(const Entry& entry, const TestContext& context) {
    const double own = entry.rules.timeout;
    return own == 0 ? context.defaultTimeout : std::max(own, 0.0);
}

TestProgram::TestProgram(const Entry& entry, const TestContext& context, const QString& stem)
    : m_entry(entry), m_context(context), m_logName(context.logPrefix + stem + ".log") {}

Execution TestProgram::run(const Command& command, const Adapter* adapter, const OnCase& onCase,
                           Limit limit) {
    Command actual = command;
    Execution execution;
    std::unique_ptr<CaseReader> cases;
    std::optional<LineReader> report;
    std::optional<LineReader> console;
    const QString reportPath = logPath() + QString(".%1.report").arg(++m_reports);
    const QString followed =
        adapter != nullptr && adapter->traits.reportsToFile ? reportPath : logPath();
    if (adapter != nullptr) {
        actual = adapter->reporting(command, reportPath);
        if (m_context.repetition.shuffle) {
            actual = adapter->shuffled(actual, m_context.repetition.seed);
        }
        cases = adapter->reader(m_entry, command, [&](CaseReport one) {
            if (limit == Limit::EachCase) {
                m_process->restartTimeout(timeLimitOf(m_entry, m_context));
            }
            // A framework takes the signal that stops it for a crash.
            if (execution.end.how == ProcessEnd::How::TimedOut &&
                one.result.reason == Reason::Crash) {
                one.result.reason = reasonOfStop(execution.end);
                one.result.failure.message = describe(execution.end);
            }
            addGpuUseOfCase(one.result);
            onCase(placed(std::move(one)));
        });
        report.emplace(followed, [&](const LogLine& line) {
            m_reportRead = line.end;
            cases->read(line);
        });
    }
    if (!m_entry.rules.timeoutPatterns.isEmpty()) {
        console.emplace(logPath(), timeoutRestarter());
    }
    const QString errors = m_entry.rules.strictTap ? logPath() + ".errors" : QString();
    watchGpu(actual, adapter, followed);
    m_process = std::make_unique<Process>(
        actual, ProcessOutput{.file = logPath(),
                              .errorFile = errors,
                              .waitUntilClosed = m_entry.rules.isJudgedByOutput()});
    execution.addedArguments = actual.arguments != command.arguments;
    execution.end = follow(*m_process, m_context.stop, timeLimitOf(m_entry, m_context),
                           {&report, &console}, reportPath);
    seeThrough(actual.wrapper, execution.end);
    if (report) {
        readRest(*report, execution.end);
        cases->finish();
        conclude(execution, *cases);
    }
    if (!errors.isEmpty()) {
        appendToFile(logPath(), textOf({m_logName + ".errors"}).toUtf8());
    }
    return execution;
}

/// These launchers give an exit code for a crash, which a test that is declared to fail would pass
/// by.
void TestProgram::seeThrough(const Launcher& wrapper, ProcessEnd& end) const {
    constexpr int firstOfTheEngine = 125;
    constexpr int beforeSignals = 128;
    constexpr int lastSignal = 31;
    if (end.how != ProcessEnd::How::Exited || end.succeeded()) {
        return;
    }
    if (wrapper.isContainer() && end.code >= firstOfTheEngine && end.code < beforeSignals) {
        end.how = ProcessEnd::How::NotStarted;
        end.detail = tr("%1 ended with code %2").arg(titleOf(wrapper.kind)).arg(end.code);
    } else if (wrapper.isolates() && end.code > beforeSignals &&
               end.code <= beforeSignals + lastSignal) {
        end.how = ProcessEnd::How::Crashed;
        end.code -= beforeSignals;
        end.detail = tr("Ended by signal %1").arg(end.code);
    } else if (wrapper.kind == LauncherKind::Wine) {
        static const QRegularExpression fault(R"(wine: (Unhandled .*?)(?: \(thread|, starting))");
        if (const auto match = fault.match(textOf({m_logName})); match.hasMatch()) {
            end.how = ProcessEnd::How::Crashed;
            end.detail = match.captured(1);
        }
    }
}

void TestProgram::conclude(Execution& execution, const CaseReader& cases) {
    execution.state = cases.state();
    execution.complaint = cases.complaint();
    if (const std::optional<TestResult> unfinished = cases.unfinishedCase()) {
        execution.unfinished = placed({*unfinished});
        execution.unfinished->output.end = QFileInfo(logPath()).size();
        m_reportRead = std::numeric_limits<qint64>::max();
        addGpuUseOfCase(*execution.unfinished);
    }
}

void TestProgram::watchGpu(Command& command, const Adapter* adapter, const QString& report) {
    if (!m_context.gpu) {
        return;
    }
    const Adapter::Traits traits = adapter != nullptr ? adapter->traits : Adapter::Traits();
    // On Windows a hook cannot tell how much of the console's output is still in its pipe.
    const bool byCase = traits.flushesEachCase && (traits.reportsToFile || !onWindows);
    if (byCase && !traits.reportsToFile) {
        command.environment.insert("SHAKEDOWN_GPU_CLOCK_IS_OUTPUT", "1");
    }
    m_gpu.emplace(traits.sandboxes ? GpuWatch() : *m_context.gpu, command,
                  logPath() + QString(".%1.gpu").arg(m_reports), byCase ? report : QString());
}

void TestProgram::addGpuUseOfCase(TestResult& result) {
    if (m_gpu) {
        m_gpu->describeCase(result, m_reportRead);
    }
}

void TestProgram::addGpuUse(TestResult& result) {
    if (m_gpu) {
        m_gpu->describeProgram(result);
    }
}

std::function<void(const LogLine&)> TestProgram::timeoutRestarter() {
    return [this, patterns = m_entry.rules.timeoutPatterns](const LogLine& line) mutable {
        if (firstCTestMatch(patterns, line.text.toUtf8())) {
            m_process->restartTimeout(m_entry.rules.timeoutAfterMatch);
            patterns.clear();
        }
    };
}

TestResult TestProgram::placed(CaseReport report) {
    TestResult& result = report.result;
    result.failure.file = locate(result.failure.file);
    result.output.file = m_logName;
    if (!report.printed.trimmed().isEmpty()) {
        result.output.file += ".cases";
        if (!m_captured.isOpen()) {
            m_captured.setFileName(logPath() + ".cases");
        }
        const QByteArray bytes = report.printed.trimmed().toUtf8() + '\n';
        if ((!m_captured.isOpen() && !m_captured.open(QIODevice::Append)) ||
            m_captured.write(bytes) < 0 || !m_captured.flush()) {
            throwFileError(m_captured.fileName(), m_captured.errorString());
        }
        result.output.end = m_captured.pos();
        result.output.begin = result.output.end - bytes.size();
    }
    return std::move(result);
}

QString TestProgram::textOf(const LogSpan& span) const {
    constexpr qint64 mostBytes = 256 << 10;
    return tailOf(m_context.logFolder + "/" + span.file, span.begin, mostBytes, span.end);
}

QString TestProgram::locate(const QString& file) const {
    // Meson and Cargo compile relative paths, from the build folder and the workspace's top.
    for (const QString& folder : {m_entry.command.directory, m_context.checkout}) {
        if (!file.isEmpty() && QDir(folder).exists(file)) {
            QString path = QDir::cleanPath(QDir(folder).filePath(file));
            for (const auto& [copies, original] : m_context.originals.asKeyValueRange()) {
                path = QDir(original).filePath(relativeIfInside(copies, path));
            }
            return relativeIfInside(m_context.checkout, path);
        }
    }
    return QDir::fromNativeSeparators(file);
}

} // namespace shakedown

// Runs each child under shakedown-supervisor; supervisor/request.h describes the protocol.
#include "process/process.h"

#include "model/environment.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/launch.h"
#include "process/log_limit.h"
#include "process/programs.h"

#include <QDir>
#include <QElapsedTimer>
#include <QProcess>

namespace shakedown {
namespace {

constexpr int tickMilliseconds = 50;

QByteArray requestFor(const ProgramCall& launch, const Command& command,
                      const ProcessOutput& output) {
    const QStringList environment = launch.environment.toStringList();
    QStringList fields{output.file, output.errorFile, QDir::toNativeSeparators(command.directory),
                       output.waitUntilClosed ? "all" : "", command.sameCore ? "same" : ""};
    fields << QString::number(logLimit());
    fields << QString::number(launch.words.size()) << launch.words;
    fields << QString::number(environment.size()) << environment;
    QByteArray request;
    for (const QString& field : fields) {
        request += field.section(QChar::Null, 0, 0).toUtf8() + '\0';
    }
    return request;
}

ProcessEnd parseReport(const QByteArray& line) {
    const QList<QByteArray> words = line.trimmed().split(' ');
    const int number = words.value(1).toInt();
    if (words.first() == "exit" || words.first() == "signal") {
        ProcessEnd end = endOf(number, words.first() == "signal");
        end.ownSeconds = words.value(2).toDouble() / 1e9;
        end.peakBytes = words.value(3).toLongLong();
        return end;
    }
    if (words.first() == "flood") {
        return stoppedAtLogLimit(0);
    }
    if (words.first() == "log") {
        throwFileError(tr("a log file"), qt_error_string(number));
    }
    const QString what = words.first() == "directory" ? tr("Its working folder: %1") : "%1";
    return {.how = ProcessEnd::How::NotStarted, .detail = what.arg(qt_error_string(number))};
}

} // namespace

QProcessEnvironment environmentOf(const Command& command) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    // Set when Shakedown is started from a git hook; they would aim a build's git at the user's
    // repository.
    const QStringList gitLocation{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
                                  "GIT_OBJECT_DIRECTORY"};
    // Left over in the user's shell, these would hide cases or failures, even from a build's
    // discovery.
    const QStringList hiding{"GTEST_FILTER",
                             "GTEST_SHARD_INDEX",
                             "GTEST_TOTAL_SHARDS",
                             "GTEST_BRIEF",
                             "GTEST_FAIL_FAST",
                             "TESTBRIDGE_TEST_ONLY",
                             "BOOST_TEST_RUN_FILTERS",
                             "BOOST_TEST_RESULT_CODE",
                             "PYTEST_ADDOPTS",
                             "BENCHMARK_FILTER",
                             "MAKEFLAGS",
                             "GNUMAKEFLAGS"};
    const QStringList tokens = command.signsIn ? QStringList() : gitHubTokenVariables();
    for (const QString& name : gitLocation + hiding + tokens + command.unset) {
        environment.remove(name);
    }
    for (const auto& [name, value] : command.environment.asKeyValueRange()) {
        environment.insert(name, value);
    }
    return environment;
}

QString describe(const ProcessEnd& end) {
    switch (end.how) {
    case ProcessEnd::How::Exited:
        return end.detail.isEmpty() ? tr("Exit code %1").arg(end.code) : end.detail;
    case ProcessEnd::How::Crashed:
        return end.detail;
    case ProcessEnd::How::TimedOut:
        return hitLogLimit(end)
                   ? end.detail
                   : tr("Stopped at its time limit, after %1").arg(durationText(end.seconds));
    case ProcessEnd::How::NotStarted:
        break;
    }
    return tr("Could not start: %1").arg(end.detail);
}

Process::Process(const Command& command, const ProcessOutput& output)
    : m_supervisor(std::make_unique<QProcess>()) {
    const Command flat = command.flattened();
    const ProgramCall launch = launchOf(flat, environmentOf(flat));
    m_refusal = launch.refusal;
    if (!m_refusal.isEmpty()) {
        // As the supervisor would have left them.
        for (const QString& path : {output.file, output.errorFile}) {
            if (!path.isEmpty()) {
                appendToFile(path, {});
            }
        }
        return;
    }
    const QByteArray request = requestFor(launch, command, output);
    prepareSupervisor(*m_supervisor);
    m_supervisor->start(companionProgram("shakedown-supervisor"), {});
    if (!m_supervisor->waitForStarted(-1)) {
        throwFileError(m_supervisor->program(), m_supervisor->errorString());
    }
    m_supervisor->write(request);
}

Process::~Process() {
    endTree();
}

ProcessEnd Process::wait(const std::stop_token& stop, double timeout,
                         const std::function<void()>& tick) {
    if (!m_refusal.isEmpty()) {
        return {.how = ProcessEnd::How::NotStarted, .detail = m_refusal};
    }
    QElapsedTimer clock;
    clock.start();
    restartTimeout(timeout);
    const auto elapsed = [&clock] {
        return static_cast<double>(clock.nsecsElapsed()) / 1e9;
    };
    while (!m_supervisor->canReadLine()) {
        throwIfCancelled(stop);
        if (m_supervisor->state() == QProcess::NotRunning) {
            return {.how = ProcessEnd::How::Crashed,
                    .code = m_supervisor->exitCode(),
                    .detail = tr("Its supervisor was killed"),
                    .seconds = elapsed()};
        }
        if (m_deadline.hasExpired()) {
            const double seconds = elapsed();
            endTree();
            return {.how = ProcessEnd::How::TimedOut, .seconds = seconds};
        }
        if (tick) {
            tick();
        }
        m_supervisor->waitForReadyRead(tickMilliseconds);
    }
    ProcessEnd end = parseReport(m_supervisor->readLine());
    end.seconds = elapsed();
    if (hitLogLimit(end)) {
        endTree();
    }
    return end;
}

void Process::restartTimeout(double timeout) {
    constexpr double longest = 1e9; // Seconds. Far more would overflow, and be over at once.
    m_deadline.setRemainingTime(timeout > 0 ? qRound64(std::min(timeout, longest) * 1000) : -1);
}

void Process::endTree() {
    m_supervisor->closeWriteChannel();
    m_supervisor->waitForFinished(-1);
}

} // namespace shakedown

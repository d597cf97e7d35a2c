#include "jobs/job.h"

#include "jobs/project.h"
#include "model/text.h"
#include "model/verdict.h"
#include "reports/text_report.h"
#include "store/store.h"

#include <QCoreApplication>
#include <QSysInfo>
#include <QUuid>

namespace shakedown {
namespace {

/// Its defines and commands are another machine's word, and its results would pass for that one's.
void requireMadeHere(const RunRequest& request) {
    if (!request.machine.isEmpty()) {
        throw Error::input(
            {.code = "imported-run",
             .summary = tr("That run came from %1, and cannot go on here.").arg(request.machine),
             .remedy = tr("Choose its branch and hardware, and press Run.")});
    }
}

RunStarted startOf(const RunRequest& request) {
    requireMadeHere(request);
    const QDateTime now = QDateTime::currentDateTime();
    const QString unique = QUuid::createUuid().toString(QUuid::Id128).left(6);
    return {now.toString("yyyyMMdd-HHmmss-") + unique, now, request};
}

} // namespace

QString thisSystemTitle() {
    return QSysInfo::prettyProductName() + ", " + QSysInfo::currentCpuArchitecture();
}

RunFinished finishedBy(const Error& error) {
    return {.verdict = Verdict::Error, .error = error.diagnosis(), .errorKind = error.kind()};
}

Run unsavedRun(const RunRequest& request, const Error& error, const EventSink& watcher) {
    Run unsaved{.request = request};
    const RunFinished end = finishedBy(error);
    unsaved.apply(end);
    watcher(end);
    return unsaved;
}

Job::Job(const RunRequest& request, EventSink watcher, std::stop_token stop)
    : m_start(startOf(request)), m_recorder(dataHome(), m_start), m_watcher(std::move(watcher)),
      m_stop(std::move(stop)) {
    m_run.apply(m_start);
    m_watcher(m_start);
}

Job::Job(const QString& id, EventSink watcher, std::stop_token stop)
    : m_start{id}, m_recorder(dataHome(), id, stop), m_watcher(std::move(watcher)),
      m_stop(std::move(stop)), m_run(Store(dataHome()).load(id)) {
    requireMadeHere(m_run.request);
}

void Job::report(const Event& event) {
    const std::scoped_lock lock(m_mutex);
    m_run.apply(event);
    m_recorder.record(event);
    m_watcher(event);
}

EventSink Job::sink() {
    return [this](const Event& event) {
        report(event);
    };
}

ProgressSink Job::progress() {
    return [this](const Progress& now) {
        report(StageProgressed{now});
    };
}

void Job::reportSoftware() {
    report(Fact{"Shakedown", QCoreApplication::applicationVersion()});
    report(Fact{machine_fact::system, thisSystemTitle()});
}

void Job::stage(StageName name, const std::function<Status(const Transcript&)>& work) {
    throwIfCancelled(m_stop);
    const Transcript log(runFolder(dataHome(), m_start.id), QString(nameOf(name)) + ".log", m_stop);
    const Stopwatch clock;
    report(StageStarted{name, log.name()});
    try {
        const Status status = work(log);
        report(StageFinished{status, clock.seconds()});
    } catch (const Cancelled&) {
        report(StageFinished{Status::Skipped, clock.seconds()});
        throw;
    } catch (const std::exception& failure) {
        report(StageFinished{Status::Failed, clock.seconds()});
        log.write(diagnosisText(asError(failure).diagnosis()));
        throw;
    }
}

Run Job::finish(RunFinished end) {
    end.seconds = m_run.seconds + m_clock.seconds();
    m_run.apply(end);
    try {
        m_recorder.finish(end, headlineOf(m_run).sentence);
    } catch (const std::exception& failure) {
        end = finishedBy(asError(failure));
        m_run.apply(end);
    }
    m_watcher(end);
    return std::move(m_run);
}

} // namespace shakedown

// One job under way. It puts events in order and hands them to the store and to whoever watches.
#pragma once

#include "jobs/stopwatch.h"
#include "model/run.h"
#include "process/transcript.h"
#include "store/recorder.h"

namespace shakedown {

class Job {
public:
    /// Throws if the run cannot be stored.
    Job(const RunRequest& request, EventSink watcher, std::stop_token stop);

    /// Goes on with the stored run `id`, once nobody else does.
    Job(const QString& id, EventSink watcher, std::stop_token stop);

    void report(const Event& event);
    [[nodiscard]] EventSink sink();
    [[nodiscard]] ProgressSink progress();

    /// Reports Shakedown's version and this machine's system.
    void reportSoftware();

    /// Runs `work` as a stage with its own log. An Error fails the stage and passes on.
    void stage(StageName name, const std::function<Status(const Transcript&)>& work);

    /// Records the verdict, which turns into an error if the run could not be stored.
    Run finish(RunFinished end);

    /// Do not call while other threads report.
    [[nodiscard]] const Run& run() const { return m_run; }
    [[nodiscard]] const RunRequest& request() const { return m_run.request; }
    [[nodiscard]] const std::stop_token& stop() const { return m_stop; }

private:
    RunStarted m_start;
    Recorder m_recorder;
    EventSink m_watcher;
    std::stop_token m_stop;
    Stopwatch m_clock;
    std::mutex m_mutex;
    Run m_run;
};

/// "Debian GNU/Linux 12 (bookworm), x86_64".
QString thisSystemTitle();

RunFinished finishedBy(const Error& error);

/// For a request that has no project to be filed under, or no store to be filed in.
Run unsavedRun(const RunRequest& request, const Error& error, const EventSink& watcher);

} // namespace shakedown

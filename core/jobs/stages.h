// The stages that run what was built. Jobs compose them.
#pragma once

#include "jobs/revision_build.h"
#include "model/run.h"
#include "store/store.h"
#include "testing/gpu_trace.h"

#include <mutex>

namespace shakedown {

/// Collects results that are not the run's own. Only their progress is passed on.
class SideRun {
public:
    explicit SideRun(EventSink progress) : m_progress(std::move(progress)) {}

    [[nodiscard]] EventSink sink();
    [[nodiscard]] const Run& run() const { return m_run; }

private:
    EventSink m_progress;
    std::mutex m_mutex;
    Run m_run;
};

/// Runs the device's built-in checks, and keeps them for later ones to be compared with.
/// `environment` includes the target's pin.
std::vector<SmokeCheck> checkDevice(const Target& target, const Variables& environment,
                                    const QString& run, const std::stop_token& stop);

/// The device's built-in checks, whose failure is an Error, then the recipe's commands.
Status runSmoke(const RevisionBuild& build, const Target& target, const EventSink& report,
                const Transcript& log);

/// Adds to `history` what it sees.
void runTests(const RevisionBuild& build, TestHistory& history, const EventSink& report,
              const Transcript& log, const std::optional<GpuWatch>& gpu = {});

/// Runs these entries once each, in processes of their own. `jobs` of 0 are the run's.
void runExactly(const std::vector<Entry>& entries, const RevisionBuild& build, TestHistory& history,
                const EventSink& report, const Transcript& log, int jobs = 0);

TestChanges compareTests(const Run& base, const Run& head);

} // namespace shakedown

#include "jobs/watch.h"

#include "git/merging.h"
#include "jobs/budget.h"
#include "jobs/project.h"
#include "jobs/stopwatch.h"
#include "model/text.h"

namespace shakedown {

void requireWatchable(const RunRequest& request) {
    if (!request.ref.isEmpty() || Project(request.project).source().remote) {
        throw Error::input({.code = "usage",
                            .summary = tr("Only the working copy of a folder can be watched."),
                            .remedy = tr("Choose the working copy, not a branch or a URL.")});
    }
}

void waitForChange(const RunRequest& request, const std::optional<Revision>& tested,
                   const std::stop_token& stop) {
    constexpr double shortestPause = 0.4;
    constexpr double pausePerLook = 10; // So that looking at a large tree takes a tenth of a core.
    const Mirror mirror = Project(request.project).mirror(stop);
    double pause = shortestPause;
    const auto look = [&] {
        const Stopwatch clock;
        mirror.update();
        QString content = mirror.resolve({}).content();
        pause = std::max(shortestPause, pausePerLook * clock.seconds());
        return content;
    };
    const QString before =
        tested && !tested->commit.isEmpty() ? contentBeforeMerge(mirror, *tested) : look();
    while (sleepFor(pause, stop) && look() == before) {
    }
    sleepFor(shortestPause, stop); // An editor may be saving several files.
    throwIfCancelled(stop);
}

} // namespace shakedown

// What a command says on standard error while it works. Events come one at a time.
#include "cli/commands.h"
#include "model/text.h"

#include <QSet>

#include <iostream>

namespace shakedown::cli {

void tell(const QString& line) {
    std::cerr << line.toStdString() << '\n';
}

/// A line for each wait, and for each tenth of a download.
void showActivity(const Progress& now) {
    static QString shown;
    const QString step =
        now.activity + QString::number(now.total > 0 ? now.done * 10 / now.total : now.done >> 28);
    if (now.activity.startsWith(tr("Waiting"))) {
        tell("  " + now.activity);
    } else if (now.inBytes && std::exchange(shown, step) != step) {
        tell("  " + progressText(now));
    }
}

void showProgress(const Event& event) {
    // A framework may report a failure again, once it has the message.
    static QSet<TestId> failed;
    if (const auto* started = std::get_if<StageStarted>(&event)) {
        failed.clear();
        tell(titleOf(started->stage) + "...");
    } else if (const auto* finished = std::get_if<StageFinished>(&event)) {
        tell(QString("  %1, %2").arg(nameOf(finished->status), durationText(finished->seconds)));
    } else if (const auto* now = std::get_if<StageProgressed>(&event)) {
        showActivity(now->progress);
    } else if (const auto* test = std::get_if<TestResult>(&event)) {
        if (test->status == Status::Failed && test->attempts.size() < 2 &&
            !failed.contains(test->id)) {
            failed << test->id;
            tell("  fails: " + test->id.name);
        }
    }
}

} // namespace shakedown::cli

// One line of the history: enough of a run to choose it from a list.
#pragma once

#include "model/event.h"

namespace shakedown {

struct RunSummary {
    QString id;
    QDateTime started;
    QString project;
    QString revision; ///< Its name.
    QString commit;
    QString subject;
    QString base;
    QString target; ///< Its id.
    QString hardware;
    Verdict verdict = Verdict::Running;
    bool partial = false; ///< A filter or a rerun chose its tests.
    QString sentence;     ///< Empty if the run never finished.
    double seconds = 0;
    bool grouped = false; ///< One of several targets that were run together.
    bool pinned = false;  ///< The baseline of its project and target.
};

} // namespace shakedown

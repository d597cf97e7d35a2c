// The run that a view shows, live or saved, and signals for the parts of it that change.
#pragma once

#include "model/run.h"

#include <QObject>

namespace shakedown {

class RunState : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    [[nodiscard]] const Run& run() const { return m_run; }
    [[nodiscard]] const QString& folder() const { return m_folder; }
    [[nodiscard]] bool isRunning() const { return m_run.verdict == Verdict::Running; }

    /// Shows another run: a saved one, or an empty one that events will fill.
    void replace(Run run);
    void apply(const std::vector<Event>& batch);

signals:
    void replaced();
    /// Positions in `run().tests` that are new or have a new result.
    void testsChanged(const std::vector<std::size_t>& positions);
    /// Positions mean something else now.
    void testsRenumbered();
    /// Every test may belong elsewhere.
    void testsRearranged();
    /// Anything but tests and progress.
    void detailsChanged();
    /// Anything at all.
    void changed();
    void finished();

private:
    void announce(bool detailsToo, bool nowFinished);

    Run m_run;
    QString m_folder;
};

} // namespace shakedown

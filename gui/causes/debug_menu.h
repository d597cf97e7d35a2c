// The ways to debug one test: in a debugger, an IDE or a terminal, or from a copied command.
#pragma once

#include "jobs/debugging.h"
#include "models/run_state.h"
#include "models/task.h"

#include <QMenu>

namespace shakedown {

class DebugMenu : public QMenu {
    Q_OBJECT

public:
    DebugMenu(const RunState& state, QWidget* parent);

    void setTest(const TestId& test) { m_test = test; }

signals:
    void done(const Diagnosis& what);
    void failed(const Diagnosis& why);

private:
    [[nodiscard]] DebugSubject subject() const;
    void add(const QString& title, const char* name, const std::function<void()>& action);
    void attempt(const std::function<QString(const std::stop_token&)>& work);
    void askWhereToExport(Ide ide);
    void copy(Shell shell);

    const RunState& m_state;
    TestId m_test;
    Task m_working;
};

} // namespace shakedown

// The Run page: does this branch work on this hardware?
#pragma once

#include "models/live_run.h"
#include "results/run_view.h"
#include "run/run_bar.h"
#include "widgets/empty_view.h"

#include <QPointer>

namespace shakedown {

class RunPage : public QWidget {
    Q_OBJECT

public:
    RunPage(Project project, const std::vector<Revision>& revisions, const RunRequest& choices);

    /// Runs what the bar shows.
    void runChosen();

    /// Asks first if the project is not trusted yet.
    void start(const RunRequest& request);

    [[nodiscard]] bool isRunning() const { return m_live.isRunning(); }
    [[nodiscard]] RunView& view() { return *m_view; }

    /// Lets a view's buttons start runs and open this page's forms.
    void serve(const RunView& view);

signals:
    /// Something on this page needs to be seen.
    void attentionWanted();

private:
    void askForTrust(const RunRequest& request);
    void openOptions();
    void keepDefines(const Variables& defines, const RunRequest& request);
    void keepExclusion(const QString& name, const QString& target);
    void waitForSave();
    void smokeTestNow();
    void tell(Tone tone, const Diagnosis& diagnosis);

    /// Runs `action`, and shows the Error that it throws, if it does.
    void attempt(const std::function<void()>& action);

    Project m_project;
    RunBar* m_bar;
    Notice* m_notice = new Notice(Tone::Bad);
    RunView* m_view = new RunView;
    EmptyView* m_content = new EmptyView(m_view);
    QPointer<QWidget> m_options;
    LiveRun m_live{m_view->state()};
    Task m_smoking;
    Task m_watching;
};

} // namespace shakedown

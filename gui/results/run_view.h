// One run, live or saved: its stages, its verdict, Shakedown's notes, and the tabs.
#pragma once

#include "causes/cause_actions.h"
#include "models/group_state.h"
#include "options/options_page.h"
#include "recipe/recipe.h"

#include <QTabWidget>

namespace shakedown {

class FindingsTab;
class Notice;
class TargetStrip;
class TestsTab;
class VerdictBanner;

class RunView : public QWidget {
    Q_OBJECT

public:
    enum Tab {
        Tests,
        Performance,
        Accuracy,
        Coverage,
        Smoke,
        Build,
        Log,
        Environment,
        Targets,
        Causes,
        Bisect,
        Steps,
        Answers
    };

    RunView();

    [[nodiscard]] RunState& state() { return *m_state; }
    [[nodiscard]] const Run& run() const { return m_state->run(); }
    [[nodiscard]] const CauseActions& causeActions() const { return *m_causes; }

signals:
    void runWanted(const RunRequest& request);
    void exclusionWanted(const QString& name, const QString& target);
    void savedRunChosen(const QString& id);
    /// On the Reproduce CI page.
    void planWanted(const RunRequest& request);
    void resumeWanted(const RunRequest& request);
    void baseWanted();
    void setupWanted(const RunRequest& request);
    void optionsWanted(OptionsPage page);
    /// To be added to the project's settings before `request` is run.
    void settingsWanted(const Recipe& addition, const RunRequest& request);
    /// Of the run that this view shows.
    void moreMeasuresWanted(const Run& run, const QStringList& benchmarks);
    void targetWanted(const QString& name);
    void fixWanted(const Fix& fix, const RunRequest& request);

private:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void addTabs();
    void addMeasureTabs();
    void addCiTabs();
    void connectActions();
    void connectGroup(const TargetStrip& strip);
    void openTarget(qsizetype column, const std::optional<TestId>& test);
    /// The whole run again, with its base, for what it will show in the `awaited` tab.
    [[nodiscard]] RunRequest sameRequest(Tab awaited);
    /// Without a stage, the one that failed.
    void showLog(std::optional<StageName> stage);
    void showCounts();
    void showTabsThatApply();
    void showMostTellingTab();

    RunState* m_state;
    GroupState* m_group;
    CauseActions* m_causes = new CauseActions(this);
    VerdictBanner* m_banner;
    Notice* m_problem;
    QTabWidget* m_tabs = new QTabWidget;
    TestsTab* m_tests;
    FindingsTab* m_logs;
    std::optional<Tab> m_awaited;
    bool m_userChoseTab = false;
    bool m_watchedLive = false;
};

} // namespace shakedown

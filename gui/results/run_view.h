// One run, live or saved: its stages, its verdict, Shakedown's notes, and the tabs.
#pragma once

#include "models/group_state.h"

#include <QTabWidget>

class QLabel;
class QVBoxLayout;

namespace shakedown {

class FindingsTab;
class Notice;
class TargetStrip;
class TestsTab;
class VerdictBanner;

class RunView : public QWidget {
    Q_OBJECT

public:
    enum Tab { Tests, Performance, Smoke, Build, Log, Environment, Targets };

    RunView();

    [[nodiscard]] RunState& state() { return *m_state; }

signals:
    void runWanted(const RunRequest& request);
    /// To be kept in the project's settings before the run is repeated.
    void definesWanted(const Variables& defines, const RunRequest& request);
    void exclusionWanted(const QString& name, const QString& target);
    void savedRunChosen(const QString& id);
    void baseWanted();
    void optionsWanted();
    void targetWanted(const QString& name);

private:
    void changeEvent(QEvent* event) override;
    void addTabs();
    void connectActions();
    void connectGroup(const TargetStrip& strip);
    void openTarget(qsizetype column, const std::optional<TestId>& test);
    [[nodiscard]] RunRequest requestAgain() const;
    void rerunFailed();
    void rerunTest(const TestId& test);
    /// Without a stage, the one that failed.
    void showLog(std::optional<StageName> stage);
    void showNotes();
    void showCounts();
    void showMostTellingTab();

    RunState* m_state;
    GroupState* m_group;
    VerdictBanner* m_banner;
    Notice* m_problem;
    QVBoxLayout* m_notes;
    QTabWidget* m_tabs = new QTabWidget;
    TestsTab* m_tests;
    FindingsTab* m_logs;
    bool m_userChoseTab = false;
    bool m_watchedLive = false;
};

} // namespace shakedown

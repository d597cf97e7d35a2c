// One run, live or saved: its stages, its verdict, Shakedown's notes, and the tabs.
#pragma once

#include "models/run_state.h"

#include <QTabWidget>

class QLabel;
class QVBoxLayout;

namespace shakedown {

class FindingsTab;
class Notice;
class TestsTab;
class VerdictBanner;

class RunView : public QWidget {
    Q_OBJECT

public:
    enum Tab { Tests, Performance, Smoke, Build, Log, Environment };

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

private:
    void changeEvent(QEvent* event) override;
    void addTabs();
    void connectActions();
    [[nodiscard]] RunRequest requestAgain() const;
    void rerunFailed();
    void rerunTest(const TestId& test);
    void showLog(int stage);
    void showNotes();
    void showCounts();
    void showMostTellingTab();

    RunState* m_state;
    VerdictBanner* m_banner;
    Notice* m_problem;
    QVBoxLayout* m_notes;
    QTabWidget* m_tabs = new QTabWidget;
    TestsTab* m_tests;
    FindingsTab* m_logs;
    bool m_userChoseTab = false;
};

} // namespace shakedown

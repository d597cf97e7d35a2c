// The History page: what a project's saved runs say together, and any one or two of them.
#pragma once

#include "models/task.h"
#include "results/run_view.h"
#include "widgets/notice.h"

#include <QStackedWidget>

namespace shakedown {

class RunsTab;
class SavedRunPage;
class TestStatisticsTab;
class TrendsTab;

class HistoryPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit HistoryPage(QString project);

    void reload();
    void showList();
    void openRun(const QString& id);
    /// Until the list is shown again, the way back from a run is then checklistWanted().
    void setOpenedFromChecklist(bool fromChecklist);
    [[nodiscard]] RunView& view();

signals:
    void firstRunWanted();
    void checklistWanted();
    void runChosen(const QString& id);
    void bundlesChosen(const QStringList& files);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void connectParts();
    void indexEarlierRuns();
    void importFiles(const QStringList& files);
    void showProblem(const Diagnosis& problem);

    QString m_project;
    QLabel* m_activity = newLabel({}, "", Tone::Muted);
    Notice* m_problem = new Notice(Tone::Bad);
    QTabWidget* m_tabs = new QTabWidget;
    RunsTab* m_runs;
    TrendsTab* m_trends;
    TestStatisticsTab* m_tests;
    SavedRunPage* m_saved;
    Task m_listing;
    Task m_indexing;
    Task m_importing;
};

} // namespace shakedown

// An open project: the sidebar, and the pages that it leads to.
#pragma once

#include "ci/ci_page.h"
#include "history/history_page.h"
#include "machine/machine_page.h"
#include "run/run_page.h"
#include "setup/setup_page.h"

#include <QButtonGroup>

namespace shakedown {

class ChecklistsPage;

class ProjectView : public QWidget {
    Q_OBJECT

public:
    ProjectView(const Project& project, const std::vector<Revision>& revisions,
                const RunRequest& choices, DeviceList& devices);

    [[nodiscard]] RunPage& runPage() { return *m_run; }
    [[nodiscard]] HistoryPage& historyPage() { return *m_history; }

    /// Whether closing it would stop a run or a checklist's cells.
    [[nodiscard]] bool isRunning() const;

signals:
    /// A recent project's location, or empty for the Welcome page.
    void otherProjectWanted(const QString& location);

private:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void connectCi();
    void connectChecklists();
    void importBundles(const QStringList& files);
    QWidget* sidebar(const ProjectSource& source);
    void showPage(QWidget* page);
    void showRun(const QString& id);

    RunPage* m_run;
    HistoryPage* m_history;
    CiPage* m_ci;
    ChecklistsPage* m_checklists;
    MachinePage* m_machine;
    SetupPage* m_setup;
    QStackedWidget* m_pages = new QStackedWidget;
    QButtonGroup m_pageButtons;
};

} // namespace shakedown

// The History page: a project's saved runs, and any one of them as it looked.
#pragma once

#include "model/run_summary.h"
#include "models/task.h"
#include "results/run_view.h"
#include "widgets/empty_view.h"
#include "widgets/notice.h"
#include "widgets/table_view.h"

#include <QLineEdit>

namespace shakedown {

class HistoryPage : public QStackedWidget {
    Q_OBJECT

public:
    explicit HistoryPage(QString project);

    void reload();
    void showList();
    void openRun(const QString& id);
    [[nodiscard]] RunView& view() { return *m_view; }

signals:
    void firstRunWanted();
    void runChosen(const QString& id);

private:
    void showRuns(const std::vector<RunSummary>& runs);
    void applyFilter();
    void reopenIfFinished();

    QString m_project;
    std::vector<RunSummary> m_runs;
    QLineEdit* m_filter = new QLineEdit;
    Notice* m_problem = new Notice(Tone::Bad);
    TableView* m_table;
    EmptyView* m_list;
    QLabel* m_title = newParagraph({}, "strong");
    RunView* m_view = new RunView;
    Task m_listing;
    Task m_opening;
};

} // namespace shakedown

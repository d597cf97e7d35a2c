// History's first tab: commits by targets above the list of runs, where two can be ticked and
// compared.
#pragma once

#include "history/commit_grid.h"
#include "widgets/empty_view.h"
#include "widgets/table_view.h"

#include <QLineEdit>

namespace shakedown {

/// All that the tab shows, so that another thread can make it ready.
struct RunListing {
    std::vector<PastRun> runs;
    QList<Row> rows;
    CommitGrid grid;
};

RunListing listingOf(std::vector<PastRun> runs);

class RunsTab : public QWidget {
    Q_OBJECT

public:
    RunsTab();

    void showListing(const RunListing& listing);

signals:
    void firstRunWanted();
    void runChosen(const QString& id);
    /// An empty `base` is the pinned baseline.
    void comparisonChosen(const QString& base, const QString& head);

private:
    void newGrid();
    void choose(const QModelIndex& index);
    void toggleTick(int position);
    void showTicks();
    void compareTicked();
    void applyFilter();
    [[nodiscard]] bool matches(std::size_t position) const;

    RunListing m_listing;
    QStringList m_ticked; ///< The ids of at most two runs.
    QLineEdit* m_filter = new QLineEdit;
    QPushButton* m_compare = newButton(tr("Compare the two"), "compareRuns");
    QVBoxLayout* m_gridHolder = column({});
    TableView* m_grid = nullptr; ///< Made anew when the targets change.
    TableView* m_list;
    EmptyView* m_content = nullptr;
};

} // namespace shakedown

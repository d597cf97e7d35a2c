// A run's benchmarks in a sortable table, beside the charts of the selected one.
#pragma once

#include "results/benchmark_details.h"
#include "widgets/chips.h"
#include "widgets/empty_view.h"

namespace shakedown {

class PerformanceTab : public QWidget {
    Q_OBJECT

public:
    explicit PerformanceTab(const RunState& state);

signals:
    void runChosen(const QString& id);
    void baseWanted();
    void optionsWanted();

private:
    void refresh();
    void explainEmptiness();
    void applyScope();
    void showRow(int position);

    const RunState& m_state;
    Chips* m_scopes = new Chips({tr("All"), tr("Changed"), tr("Inconclusive")});
    TableView* m_table;
    BenchmarkDetails* m_details;
    EmptyView* m_detailsOrHint;
    EmptyView* m_content = nullptr;
    bool m_userChoseRow = false;
};

} // namespace shakedown

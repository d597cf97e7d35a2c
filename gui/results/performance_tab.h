// A run's benchmarks in a sortable table, beside the charts of the selected one.
#pragma once

#include "recipe/recipe.h"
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
    void bisectWanted(const BisectGoal& goal);
    void optionsWanted();
    void moreMeasuresWanted(const QStringList& benchmarks);
    /// To be added to the project's settings, if it holds anything, and then measured.
    void measuringWanted(const Recipe& addition);
    void buildTimingWanted();

private:
    QWidget* offersPage();
    void connectState();
    void refresh();
    void showPage();
    void explainEmptiness();
    void applyScope();
    void showRow(int position);

    const RunState& m_state;
    Chips* m_scopes =
        new Chips({tr("All"), tr("Changed"), tr("Inconclusive"), tr("Build time and size")});
    QLabel* m_noise = newLabel({}, "", Tone::Muted);
    QPushButton* m_measureAll =
        newButton(tr("Measure the inconclusive more"), "measureAllMore", "link");
    QPushButton* m_add = newButton(tr("Add a benchmark…"), "addBenchmark", "link");
    QWidget* m_bar = nullptr;
    QStackedWidget* m_pages = new QStackedWidget;
    TableView* m_table;
    BenchmarkDetails* m_details;
    EmptyView* m_detailsOrHint;
    EmptyView* m_content = nullptr;
    bool m_adding = false;
    bool m_userChoseRow = false;
};

} // namespace shakedown

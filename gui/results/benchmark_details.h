// One benchmark: its samples on both sides and its history, as charts and as tables.
#pragma once

#include "charts/point_chart.h"
#include "models/task.h"
#include "store/store.h"
#include "widgets/output_pane.h"
#include "widgets/parts.h"
#include "widgets/table_view.h"

#include <QTabWidget>

namespace shakedown {

/// That of its verdict, but with no blame or praise for a number that is advisory.
Mark markOf(const Benchmark& benchmark);

class BenchmarkDetails : public QWidget {
    Q_OBJECT

public:
    explicit BenchmarkDetails(const RunState& state);

    void showBenchmark(const Benchmark& benchmark);

signals:
    void runChosen(const QString& id);
    void moreWanted(const QString& benchmark);
    void bisectWanted(const BisectGoal& goal);

private:
    void showSamples(const Benchmark& benchmark);
    void showHistory(std::vector<Measurement> history, const QString& unit);
    void openRunAt(int position);

    const RunState& m_state;
    QLabel* m_name = newParagraph({}, "title");
    QLabel* m_summary = newParagraph();
    QLabel* m_rule = newParagraph({}, "caption");
    QPushButton* m_more = newButton(tr("Measure more"), "measureMore");
    QPushButton* m_bisect = newButton(tr("Bisect…"), "bisectBenchmark");
    QPushButton* m_copy = newButton(tr("Copy as Markdown"), "copyBenchmarks");
    QLabel* m_baseKey = newLabel({}, "", Tone::Muted);
    QLabel* m_headKey = newLabel({}, "", Tone::Accent);
    QTabWidget* m_tabs = new QTabWidget;
    PointChart* m_samplesChart = new PointChart(tr("Chart of the samples"), "samplesChart");
    PointChart* m_historyChart = new PointChart(tr("Chart of the history"), "historyChart");
    TableView* m_samplesTable;
    TableView* m_historyTable;
    OutputPane* m_output;
    std::vector<Measurement> m_history;
    QString m_shown; ///< The benchmark's name.
    Task m_loading;
};

} // namespace shakedown

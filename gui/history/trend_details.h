// One benchmark's values over the commits: a chart with its steps and the baseline, and a table of
// the same numbers.
#pragma once

#include "charts/point_chart.h"
#include "perf/steps.h"
#include "store/history.h"
#include "widgets/parts.h"
#include "widgets/table_view.h"

namespace shakedown {

/// A trend on the branch that was chosen.
struct SteppedTrend {
    Trend trend;
    std::vector<Step> steps;
    std::optional<double> baseline; ///< In the pinned run, whatever its branch.
};

/// "▼ slower +14.2%".
Cell stepCell(const Step& step, const Trend& trend);

class TrendDetails : public QWidget {
    Q_OBJECT

public:
    TrendDetails();

    void showTrend(const SteppedTrend& shown, const std::vector<PastRun>& runs);

signals:
    void runChosen(const QString& id);

private:
    QStringList m_ids; ///< Of each point's run.
    QLabel* m_name = newParagraph({}, "title");
    QLabel* m_summary = newParagraph();
    QLabel* m_key = newParagraph({}, "caption");
    PointChart* m_chart = new PointChart(tr("The benchmark over the commits"), "trendChart");
    TableView* m_table;
};

} // namespace shakedown

// What the run's builds cost: their time, and the size of each program and library.
#pragma once

#include "models/run_state.h"
#include "widgets/parts.h"
#include "widgets/table_view.h"

namespace shakedown {

class BuildMetricsView : public QWidget {
    Q_OBJECT

public:
    explicit BuildMetricsView(const RunState& state);

signals:
    /// To run again, with the build timed.
    void timingWanted();

private:
    void refresh();

    const RunState& m_state;
    TableView* m_table;
    QPushButton* m_time = newButton(tr("Time the build"), "timeTheBuild");
};

/// A dash if there is no value.
Cell quantityCell(const std::optional<double>& value, const QString& unit);

} // namespace shakedown

// The experiments on one test with their counts, and the output of the one that the user picks.
#pragma once

#include "models/run_state.h"
#include "widgets/log_view.h"
#include "widgets/table_view.h"

#include <QSplitter>

namespace shakedown {

class ExperimentsView : public QSplitter {
    Q_OBJECT

public:
    explicit ExperimentsView(const RunState& state);

    void showExperiments(const QList<Experiment>& experiments);

private:
    TableView* m_table;
    LogView* m_output = new LogView;
    QList<Experiment> m_experiments;
};

} // namespace shakedown

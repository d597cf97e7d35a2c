// Makes a benchmark of a number that the user clicks in the output of a test or a program.
#pragma once

#include "jobs/measuring_offers.h"
#include "models/run_state.h"
#include "models/task.h"
#include "results/metric_form.h"
#include "widgets/empty_view.h"
#include "widgets/notice.h"
#include "widgets/table_view.h"

namespace shakedown {

class NumberOffer : public QWidget {
    Q_OBJECT

public:
    /// Call refresh() whenever `offers` have changed.
    NumberOffer(const RunState& state, const MeasuringOffers& offers);

    void refresh();

signals:
    void settingsChosen(const Recipe& addition);

private:
    void applyFilter();
    void showSource(int position);
    void showOutput(const QString& output);
    void runOrStop();
    void accept(RecipeBenchmark benchmark);
    [[nodiscard]] const NumberSource& source() const;

    const RunState& m_state;
    const MeasuringOffers& m_offers;
    QLineEdit* m_search = new QLineEdit;
    TableView* m_sources;
    QLineEdit* m_arguments = new QLineEdit;
    QPushButton* m_run = newButton({}, "runOnce");
    QWidget* m_runRow;
    Notice* m_problem = new Notice(Tone::Bad);
    NumberView* m_view = new NumberView;
    EmptyView* m_content = new EmptyView(m_view);
    MetricForm* m_form = new MetricForm(*m_view);
    Command m_shown; ///< What printed the output in view.
    Task m_task;
};

} // namespace shakedown

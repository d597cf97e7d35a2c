#include "causes/experiments_view.h"

#include <QHeaderView>

namespace shakedown {

ExperimentsView::ExperimentsView(const RunState& state)
    : QSplitter(Qt::Vertical), m_table(new TableView(tr("Experiments"), "experiments",
                                                     {{tr("Experiment")}, {tr("Result"), 190}})) {
    m_table->header()->hide();
    m_table->setMinimumHeight(50);
    addWidget(m_table);
    addWidget(m_output);
    setChildrenCollapsible(false);
    setHandleWidth(8);
    setSizes({6500, 3500});
    connect(m_table, &TableView::currentRowChanged, this, [this, &state](int position) {
        const LogSpan output = m_experiments.value(position).output;
        m_output->setVisible(!output.file.isEmpty());
        m_output->showLog(state.folder(), output);
    });
}

void ExperimentsView::showExperiments(const QList<Experiment>& experiments) {
    m_experiments = experiments;
    QList<Row> rows;
    for (const Experiment& one : experiments) {
        const Mark mark = markOf(
            one.tries == 0 ? Status::Skipped : (one.failed > 0 ? Status::Failed : Status::Passed));
        rows << Row{{one.title}, {mark.glyph + " " + countOf(one), mark.tone}};
    }
    m_table->setRows({});
    m_table->setRows(rows);
    m_output->hide();
}

} // namespace shakedown

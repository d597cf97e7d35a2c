#include "results/build_metrics_view.h"

#include "model/text.h"

namespace shakedown {

Cell quantityCell(const std::optional<double>& value, const QString& unit) {
    return value ? Cell{quantityText(*value, unit), Tone::Plain, *value}
                 : Cell{"–", Tone::Muted, 0.0};
}

BuildMetricsView::BuildMetricsView(const RunState& state)
    : m_state(state), m_table(new TableView(tr("Build time and sizes"), "buildMetrics",
                                            {{tr("Measure")},
                                             {{}, 120, Qt::AlignRight},
                                             {{}, 120, Qt::AlignRight},
                                             {tr("Change"), 90, Qt::AlignRight},
                                             {tr("Note")}})) {
    m_time->setToolTip(tr("Runs again, building from nothing and without a compile cache"));
    QLabel* hint = newLabel(tr("These figures do not affect the verdict."), "caption");
    setLayout(column({m_table, row({hint, Stretch(), m_time}, {12, 0, 12, 8})}, {}, 6));
    connect(m_time, &QPushButton::clicked, this, &BuildMetricsView::timingWanted);
    connect(&state, &RunState::detailsChanged, this, &BuildMetricsView::refresh);
}

void BuildMetricsView::refresh() {
    const Run& run = m_state.run();
    const auto [base, head] = sideNames(run);
    m_table->setTitle(1, base);
    m_table->setTitle(2, head);
    QList<Row> rows;
    for (const BuildMetric& metric : run.buildMetrics) {
        const bool compared = metric.head && metric.base.value_or(0) > 0;
        const double change = compared ? *metric.head / *metric.base - 1 : 0;
        rows << Row{{metric.name},
                    quantityCell(metric.base, metric.unit),
                    quantityCell(metric.head, metric.unit),
                    {compared ? changeText(change) : QString(),
                     change == 0 ? Tone::Muted : Tone::Plain, change},
                    {metric.detail, Tone::Muted}};
    }
    m_table->setRows(rows);
    m_time->setVisible(!m_state.isRunning() && run.request.measures() && !run.request.timeBuild);
}

} // namespace shakedown

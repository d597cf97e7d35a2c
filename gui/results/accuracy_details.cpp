#include "results/accuracy_details.h"

#include "model/text.h"
#include "reports/phrases.h"

namespace shakedown {
namespace {

enum Tab { Chart, Table, OutputTab };

QString worstText(const WorstError& worst) {
    QString text = tr("Worst at %1: %2, where the reference has %3.")
                       .arg(worst.where, worst.value, worst.reference);
    if (worst.absolute) {
        text += worst.relative ? tr(" Off by %1 (%2 relative).")
                                     .arg(report::errorText(*worst.absolute),
                                          report::errorText(*worst.relative))
                               : tr(" Off by %1.").arg(report::errorText(*worst.absolute));
    }
    return text;
}

QString factsOf(const AccuracyResult& result) {
    const Tolerance& tolerance = result.tolerance;
    return dotted({tr("Against %1").arg(clipped(result.reference, 120)),
                   tolerance == Tolerance() ? tr("no tolerance")
                                            : tr("tolerance %1 + %2 × |reference|")
                                                  .arg(tolerance.absolute)
                                                  .arg(tolerance.relative),
                   result.shape.isEmpty() ? QString() : tr("shape %1").arg(result.shape)});
}

Cell countCell(qint64 count, Tone tone) {
    return {counted(count, "%1", "%1"), count > 0 ? tone : Tone::Muted, count};
}

} // namespace

AccuracyDetails::AccuracyDetails(const RunState& state)
    : m_table(new TableView(tr("Errors by size"), "errorTable",
                            {{tr("Absolute error")},
                             {tr("Within tolerance"), 140, Qt::AlignRight},
                             {tr("Outside"), 100, Qt::AlignRight}})),
      m_output(new OutputPane(state)) {
    m_name->setObjectName("modelName");
    m_summary->setObjectName("modelSummary");
    m_worst->setObjectName("worstError");
    QHBoxLayout* key = row({newLabel(tr("✓ within, left bar"), "", Tone::Accent),
                            newLabel(tr("✕ outside, right bar"), "", Tone::Bad), Stretch(),
                            newLabel(tr("Drag to zoom, double-click to undo"), "caption")});
    QVBoxLayout* chart = column({key, m_chart}, {0, 6, 0, 0}, 0);
    chart->setStretchFactor(m_chart, 1);
    m_tabs->addTab(holding(chart), tr("Histogram"));
    m_tabs->addTab(m_table, tr("Table"));
    m_tabs->addTab(holding(column({m_output}, {0, 8, 0, 0})), tr("Output"));
    QVBoxLayout* content =
        column({m_name, m_summary, m_worst, m_facts, m_tabs, Stretch()}, {18, 12, 18, 8}, 3);
    content->setStretchFactor(m_tabs, 1000);
    setLayout(content);
}

void AccuracyDetails::showResult(const AccuracyResult& result) {
    m_name->setText(clipped(result.name, 200));
    m_summary->setText(clipped(result.detail, 400));
    setTone(m_summary, markOf(result.status).tone);
    showText(m_worst, result.worst ? worstText(*result.worst) : QString());
    m_facts->setText(factsOf(result));
    m_chart->plot(result.histogram);
    QList<Row> rows;
    for (const ErrorBin& bin : result.histogram) {
        rows << Row{{bin.label, Tone::Plain, rows.size()},
                    countCell(bin.within, Tone::Plain),
                    countCell(bin.outside, Tone::Bad)};
    }
    m_table->setRows(rows);
    m_output->showOutput(result.output);
    if (const bool compared = !rows.isEmpty(); compared != m_tabs->isTabVisible(Chart)) {
        m_tabs->setTabVisible(Chart, compared);
        m_tabs->setTabVisible(Table, compared);
        m_tabs->setCurrentIndex(compared ? Chart : OutputTab);
    }
    m_tabs->setVisible(result.status != Status::Skipped);
}

} // namespace shakedown

#include "options/measures_form.h"

#include "model/target.h"
#include "options/fields.h"

#include <QFormLayout>
#include <QtMath>

namespace shakedown {

MeasuresForm::MeasuresForm(const RunRequest& request, const Recipe& settings) {
    QStringList names = QStringList(QString()) + allNames<Api>() +
                        overlaid(builtInTargets(), settings).targets.keys();
    names.removeDuplicates();
    m_baseTarget->setEditable(true);
    m_baseTarget->addItems(names);
    filled(m_baseTarget->lineEdit(), "baseTarget", request.baseTarget,
           tr("The same as the branch. Or a target, or a device such as cuda:1"));
    auto* rows = new QFormLayout;
    rows->addRow(tr("Benchmarks"), ticked(m_benchmarks, "measureBenchmarks", request.benchmarks));
    rows->addRow(tr("Seconds for undecided benchmarks"),
                 filled(m_budget, "measureBudget", countText(qCeil(request.measureBudget)),
                        tr("As long as the first six pairs of all took")));
    rows->addRow(tr("Hardware for the base"), m_baseTarget);
    // The form would give a label that wraps the height of its narrowest shape.
    rows->addRow(QString(), newLabel(tr("With no base chosen, this compares the branch with itself "
                                        "on two targets."),
                                     "", Tone::Muted));
    rows->addRow(tr("The build"), ticked(m_timeBuild, "timeBuild", request.timeBuild));
    rows->addRow(tr("Coverage"), ticked(m_coverage, "measureCoverage", request.coverage));
    setLayout(column({formPage({rows, Stretch()})}));
}

RunRequest MeasuresForm::appliedTo(RunRequest request) const {
    request.benchmarks = m_benchmarks->isChecked();
    request.measureBudget = countIn(m_budget, longestTimeout);
    request.baseTarget = m_baseTarget->currentText().trimmed();
    request.timeBuild = m_timeBuild->isChecked();
    request.coverage = m_coverage->isChecked();
    return request;
}

} // namespace shakedown

#include "options/benchmark_form.h"

#include "model/text.h"
#include "options/benchmark_choices.h"
#include "options/fields.h"

namespace shakedown {
namespace {

FormTable* rulesTable(const std::vector<BenchmarkRule>& rules) {
    auto* table =
        new FormTable(tr("Rules by name"), "benchmarkRules",
                      {{tr("Benchmark")},
                       {tr("Threshold, %"), 104},
                       {tr("Better"), 110, QStringList(tr("as it is")) + allNames<Better>()}});
    for (const BenchmarkRule& rule : rules) {
        QStringList cells{rule.name, rule.threshold ? thresholdText(*rule.threshold) : QString()};
        if (rule.better) {
            cells << nameOf(*rule.better);
        }
        table->addRow(cells);
    }
    return table;
}

BenchmarkRule ruleIn(const QStringList& cells) {
    BenchmarkRule rule{.name = cells[0].trimmed(),
                       .better = fromName<Better>(cells[2].toStdString())};
    if (rule.name.isEmpty()) {
        refuse(tr("A rule needs the name of a benchmark, or * for all."));
    }
    if (!cells[1].trimmed().isEmpty()) {
        rule.threshold = thresholdIn(cells[1], rule.name);
    } else if (!rule.better) {
        refuse(tr("The rule for “%1” needs a threshold or a direction.").arg(rule.name));
    }
    return rule;
}

} // namespace

BenchmarkForm::BenchmarkForm(const Recipe& recipe)
    : m_programs(new BenchmarkList(recipe.benchmarks)), m_rules(rulesTable(recipe.benchmarkRules)),
      m_timedTests(new FormTable(tr("Tests to time"), "timedTests", {{tr("Test")}})) {
    for (const QString& test : recipe.timedTests) {
        m_timedTests->addRow({test});
    }
    QHBoxLayout* lists = row({m_rules, m_timedTests}, {}, 14);
    lists->setStretch(0, 3);
    lists->setStretch(1, 2);
    setLayout(column({formPage(
        {m_programs, lists,
         formHint(commandHint() + tr(" In a name, * is any text. A later rule wins."))})}));
}

void BenchmarkForm::writeTo(Recipe& recipe) const {
    recipe.benchmarks = m_programs->benchmarks();
    for (const QStringList& cells : m_rules->rows()) {
        recipe.benchmarkRules.push_back(ruleIn(cells));
    }
    for (const QStringList& cells : m_timedTests->rows()) {
        recipe.timedTests << cells[0].trimmed();
    }
}

} // namespace shakedown

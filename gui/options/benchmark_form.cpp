#include "options/benchmark_form.h"

#include "model/text.h"
#include "options/fields.h"
#include "options/recipe_tables.h"

#include <QProcess>

namespace shakedown {
namespace {

FormTable* benchmarksTable(const std::vector<RecipeBenchmark>& benchmarks) {
    auto* table = new FormTable(tr("Benchmarks"), "benchmarkCommands",
                                {{tr("Name"), 110},
                                 {tr("Command")},
                                 {tr("Pattern"), 140},
                                 {tr("Unit"), 70},
                                 {tr("Better"), 84, {"lower", "higher"}},
                                 {tr("Threshold, %"), 104}});
    for (const RecipeBenchmark& one : benchmarks) {
        table->addRow({one.name, commandText(one.command), one.pattern, one.unit,
                       nameOf(one.better), QString::number(one.threshold * 100)});
    }
    return table;
}

} // namespace

BenchmarkForm::BenchmarkForm(const Recipe& recipe)
    : m_programs(benchmarksTable(recipe.benchmarks)) {
    setLayout(column({formPage(
        {m_programs, formHint(tr("The pattern captures the number in the output, as in Rate: "
                                 "([0-9.]+). Leave it empty for a Google Benchmark program. ") +
                              commandHint())})}));
}

void BenchmarkForm::writeTo(Recipe& recipe) const {
    for (const QStringList& cells : m_programs->rows()) {
        recipe.benchmarks.push_back({cells[0].trimmed(), QProcess::splitCommand(cells[1]), cells[2],
                                     cells[3].trimmed(),
                                     cells[4] == "higher" ? Better::Higher : Better::Lower,
                                     numberIn(cells[5], Benchmark::defaultThreshold * 100) / 100});
    }
}

} // namespace shakedown

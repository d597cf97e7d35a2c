#include "results/environment_tab.h"

#include "model/text.h"
#include "reports/phrases.h"

namespace shakedown {
namespace {

QList<Row> rowsOf(const Run& run) {
    std::vector<Fact> facts{{tr("Run"), run.id}, {tr("Project"), run.request.project}};
    if (run.head) {
        facts.push_back({tr("Commit"), report::commitText(*run.head) + "  " + run.head->subject});
        facts.push_back({tr("Uncommitted changes"), run.head->snapshot.isEmpty() ? "" : tr("yes")});
        facts.push_back({tr("Workspace"), run.workspace});
    }
    if (run.base) {
        facts.push_back(
            {tr("Base commit"), report::commitText(*run.base) + "  " + run.base->subject});
    }
    if (run.target) {
        facts.push_back({tr("Hardware"), titleOf(*run.target) + " (" + run.target->id + ")"});
        facts.push_back({tr("Driver"), run.target->driver});
        facts.push_back({tr("Architecture"), run.target->architecture});
        facts.push_back({tr("Runtime"), run.target->runtime});
    }
    facts.push_back({tr("Filter"), run.request.filter});
    facts.push_back({tr("Extra recipe"), run.request.recipeFile});
    facts.insert(facts.end(), run.facts.begin(), run.facts.end());
    for (const DependencyUse& use : run.dependencies) {
        facts.push_back({tr("Dependency %1").arg(use.name), summaryOf(use)});
    }
    for (const RequirementCheck& check : run.requirements) {
        facts.push_back(
            {tr("Needs %1").arg(check.name), markOf(check.status).glyph + " " + check.detail()});
    }
    QList<Row> rows;
    for (const Fact& fact : facts) {
        if (!fact.value.isEmpty()) {
            rows << Row{{fact.name, Tone::Muted}, {fact.value}};
        }
    }
    return rows;
}

} // namespace

EnvironmentTab::EnvironmentTab(const RunState& state)
    : TableView(tr("Environment"), "environment", {{tr("What"), 220}, {tr("In this run")}}) {
    connect(&state, &RunState::detailsChanged, this,
            [this, &state] { setRows(rowsOf(state.run())); });
}

} // namespace shakedown

#include "results/accuracy_tab.h"

#include "model/text.h"
#include "reports/phrases.h"
#include "results/accuracy_details.h"
#include "widgets/chips.h"
#include "widgets/empty_view.h"

namespace shakedown {
namespace {

enum ModelScope { AllModels, FailedModels };
constexpr int resultColumn = 3;

QString failureOf(AccuracyFault fault) {
    using enum AccuracyFault;
    const QMap<AccuracyFault, QString> titles{
        {NotANumber, tr("NaN")},         {Shape, tr("wrong shape")},
        {Missing, tr("not written")},    {Unreadable, tr("unreadable")},
        {Command, tr("command failed")}, {NoReference, tr("no reference")}};
    return titles.value(fault, tr("inaccurate"));
}

Cell worstCell(const AccuracyResult& result) {
    if (result.values == 0) {
        return {"–", Tone::Muted, -1.0};
    }
    const double error = result.worst ? result.worst->absolute.value_or(qInf()) : 0;
    const QString notFinite = result.notANumber > 0 ? "NaN" : "∞";
    return {qIsInf(error) ? notFinite : report::errorText(error), Tone::Plain, error};
}

Row rowOfResult(const AccuracyResult& result) {
    Cell verdict = statusCell(result.status);
    verdict.order = result.status == Status::Skipped ? 1 : 2;
    if (result.status == Status::Failed) {
        verdict.text = markOf(result.status).glyph + " " + failureOf(result.fault);
        verdict.order = 0;
    }
    const QString outside =
        counted(result.outside, "%1", "%1") + counted(result.values, " of %1", " of %1");
    return {{result.name},
            worstCell(result),
            {result.values > 0 ? outside : "–", result.outside > 0 ? Tone::Bad : Tone::Muted,
             result.outside},
            verdict};
}

} // namespace

AccuracyTab::AccuracyTab(const RunState& state)
    : m_state(state), m_scopes(new Chips({tr("All"), tr("Failed")})),
      m_table(new TableView(tr("Models"), "models",
                            {{tr("Model")},
                             {tr("Worst error"), 104, Qt::AlignRight},
                             {tr("Outside"), 132, Qt::AlignRight},
                             {tr("Result"), 146}})),
      m_details(new AccuracyDetails(state)), m_detailsOrHint(new EmptyView(m_details)) {
    m_table->sortByColumn(resultColumn, Qt::AscendingOrder);
    QPushButton* add = newButton(tr("Add a check…"), "addAccuracyCheck", "link");
    QWidget* list = holding(column({row({m_scopes, Stretch(), add}, {12, 10, 12, 0}), m_table}));
    m_content = new EmptyView(newSplitter("accuracy", list, m_detailsOrHint, 52));
    setLayout(column({m_content}));

    connect(add, &QPushButton::clicked, this, &AccuracyTab::optionsWanted);
    connect(m_content, &EmptyView::actionChosen, this, &AccuracyTab::optionsWanted);
    connect(m_scopes, &Chips::chosen, this, &AccuracyTab::applyScope);
    connect(m_table, &TableView::currentRowChanged, this, &AccuracyTab::showRow);
    connect(m_table, &TableView::rowPicked, this, [this] { m_userChoseRow = true; });
    connect(&state, &RunState::detailsChanged, this, &AccuracyTab::refresh);
    connect(&state, &RunState::replaced, this, [this] {
        m_table->setRows({});
        m_scopes->setCurrent(AllModels);
        applyScope();
        m_userChoseRow = false;
    });
}

void AccuracyTab::refresh() {
    const std::vector<AccuracyResult>& results = m_state.run().accuracy;
    if (results.empty()) {
        explainEmptiness();
        return;
    }
    m_content->showContent();
    m_table->setRows(results, rowOfResult);
    m_scopes->setCount(AllModels, std::ssize(results));
    m_scopes->setCount(FailedModels, m_state.run().accuracyResultsThatAre(Status::Failed));
    if (!m_userChoseRow) {
        m_table->selectFirstShown();
    }
}

void AccuracyTab::explainEmptiness() {
    const Run& run = m_state.run();
    if (m_state.isRunning()) {
        m_content->showEmpty({}, tr("Accuracy checks, if there are any, run after the tests."));
    } else if (run.plans(StageName::Accuracy)) {
        m_content->showEmpty({}, tr("The run ended before its first accuracy check did."));
    } else {
        m_content->showEmpty(tr("No accuracy check ran"),
                             tr("A check runs after the tests. Its command writes numbers (.npy, "
                                "CSV or JSON), which are compared with a reference file, the base "
                                "or the CPU."),
                             tr("Add a check…"));
    }
}

void AccuracyTab::applyScope() {
    m_table->setRowFilter([this](int position) {
        return m_scopes->current() == AllModels ||
               m_state.run().accuracy.at(position).status == Status::Failed;
    });
    if (m_table->currentRow() < 0) {
        m_table->selectFirstShown();
    }
    showRow(m_table->currentRow());
}

void AccuracyTab::showRow(int position) {
    const std::vector<AccuracyResult>& results = m_state.run().accuracy;
    if (position < 0 || position >= std::ssize(results)) {
        m_detailsOrHint->showEmpty({}, tr("Select a model to see its errors."));
    } else {
        m_detailsOrHint->showContent();
        m_details->showResult(results[position]);
    }
}

} // namespace shakedown

#include "results/performance_tab.h"

#include "model/text.h"
#include "results/interval_delegate.h"

namespace shakedown {
namespace {

enum Scope { All, Changed, Inconclusive };
enum Section { Name, BaseValue, HeadValue, ChangeValue, Interval };

bool isIn(int scope, const Benchmark& benchmark) {
    const bool inconclusive = benchmark.verdict == BenchmarkVerdict::Inconclusive;
    if (scope == Changed) {
        return !inconclusive && benchmark.verdict != BenchmarkVerdict::Unchanged;
    }
    return scope == All || inconclusive;
}

Cell valueCell(const std::optional<double>& value, const QString& unit) {
    if (!value) {
        return {"–", Tone::Muted, 0.0};
    }
    // Google Benchmark's times span many orders of magnitude.
    const QStringList larger{"µs", "ms", "s"};
    double shown = *value;
    QString shownUnit = unit;
    for (qsizetype step = 0; unit == "ns" && shown >= 1000 && step < larger.size(); ++step) {
        shown /= 1000;
        shownUnit = larger[step];
    }
    return {valueText(shown) + " " + shownUnit, Tone::Plain, *value};
}

Row rowOf(const Benchmark& benchmark) {
    const Mark mark = markOf(benchmark.verdict);
    const Change change = benchmark.change.value_or(Change());
    const QString interval = tr("%1 to %2").arg(changeText(change.low), changeText(change.high));
    return {
        {benchmark.name},
        valueCell(benchmark.base, benchmark.unit),
        valueCell(benchmark.head, benchmark.unit),
        {benchmark.change ? changeText(change.estimate) : QString(), mark.tone, change.estimate},
        {benchmark.change ? interval : QString(), Tone::Muted, change.high - change.low},
        {(mark.glyph + " " + tr(nameOf(benchmark.verdict))).trimmed(), mark.tone,
         urgencyOf(benchmark)}};
}

} // namespace

PerformanceTab::PerformanceTab(const RunState& state)
    : m_state(state), m_table(new TableView(tr("Benchmarks"), "benchmarks",
                                            {{tr("Benchmark")},
                                             {{}, 96, Qt::AlignRight},
                                             {{}, 96, Qt::AlignRight},
                                             {tr("Change"), 82, Qt::AlignRight},
                                             {tr("95% interval"), 128, Qt::AlignHCenter},
                                             {tr("Verdict"), 116}})),
      m_details(new BenchmarkDetails(state)), m_detailsOrHint(new EmptyView(m_details)) {
    m_table->setItemDelegateForColumn(Interval, new IntervalDelegate(state, m_table));
    m_table->sortByColumn(Interval + 1, Qt::AscendingOrder);
    QWidget* left = holding(column({row({m_scopes, Stretch()}, {12, 10, 12, 0}), m_table}, {}, 6));
    m_content = new EmptyView(newSplitter("performance", left, m_detailsOrHint, 61));
    setLayout(column({m_content}));

    connect(m_scopes, &Chips::chosen, this, &PerformanceTab::applyScope);
    connect(m_table, &TableView::currentRowChanged, this, &PerformanceTab::showRow);
    connect(m_table, &QTreeView::pressed, this, [this] { m_userChoseRow = true; });
    connect(m_details, &BenchmarkDetails::runChosen, this, &PerformanceTab::runChosen);
    connect(m_content, &EmptyView::actionChosen, this,
            [this] { m_state.run().request.base ? emit optionsWanted() : emit baseWanted(); });
    connect(&state, &RunState::replaced, this, [this] {
        m_userChoseRow = false;
        m_table->setRows({});
        m_scopes->setCurrent(All);
        applyScope();
    });
    connect(&state, &RunState::detailsChanged, this, &PerformanceTab::refresh);
}

void PerformanceTab::refresh() {
    const std::vector<Benchmark>& benchmarks = m_state.run().benchmarks;
    if (benchmarks.empty()) {
        explainEmptiness();
        return;
    }
    m_content->showContent();
    const auto [base, head] = sideNames(m_state.run());
    m_table->setTitle(BaseValue, base);
    m_table->setTitle(HeadValue, head);
    QList<Row> rows;
    std::ranges::transform(benchmarks, std::back_inserter(rows), rowOf);
    m_table->setRows(rows);
    for (const int scope : {All, Changed, Inconclusive}) {
        m_scopes->setCount(scope, std::ranges::count_if(benchmarks, std::bind_front(isIn, scope)));
    }
    if (!m_userChoseRow) {
        m_table->selectFirstShown();
    }
    showRow(m_table->currentRow());
}

void PerformanceTab::explainEmptiness() {
    const Run& run = m_state.run();
    if (!run.request.base) {
        m_content->showEmpty(tr("Nothing was compared"),
                             tr("Choose a base, and the next run measures both revisions' "
                                "benchmarks and shows what changed."),
                             tr("Choose a base…"));
    } else if (m_state.isRunning()) {
        m_content->showEmpty({}, tr("Benchmarks are measured last, when nothing else is running."));
    } else if (run.stages.empty() || run.stages.back().name != StageName::Benchmarks) {
        m_content->showEmpty({}, tr("The run ended before it reached the benchmarks."));
    } else {
        m_content->showEmpty(tr("No benchmark was measured"),
                             tr("Google Benchmark programs are found by themselves. Any other "
                                "program that prints a number can be named in Options."),
                             tr("Options…"));
    }
}

void PerformanceTab::applyScope() {
    m_table->setRowFilter([this](int position) {
        return isIn(m_scopes->current(), m_state.run().benchmarks.at(position));
    });
    if (m_table->currentRow() < 0) {
        m_table->selectFirstShown();
    }
    showRow(m_table->currentRow());
}

void PerformanceTab::showRow(int position) {
    const std::vector<Benchmark>& benchmarks = m_state.run().benchmarks;
    if (position < 0 || position >= std::ssize(benchmarks)) {
        m_detailsOrHint->showEmpty({}, tr("Select a benchmark to see its samples and history."));
        return;
    }
    m_detailsOrHint->showContent();
    m_details->showBenchmark(benchmarks[position]);
}

} // namespace shakedown

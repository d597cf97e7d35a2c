#include "results/performance_tab.h"

#include "jobs/measure_more.h"
#include "model/text.h"
#include "results/benchmark_offers.h"
#include "results/build_metrics_view.h"
#include "results/interval_delegate.h"

namespace shakedown {
namespace {

enum Scope { All, Changed, Inconclusive, Builds };
enum Page { Results, BuildMetrics, Offers };
enum BenchmarkSection { BenchmarkName, BaseValue, HeadValue, ChangeValue, Interval };

bool isIn(int scope, const Benchmark& benchmark) {
    const bool inconclusive = benchmark.verdict == BenchmarkVerdict::Inconclusive;
    if (scope == Changed) {
        return !inconclusive && benchmark.verdict != BenchmarkVerdict::Unchanged &&
               benchmark.verdict != BenchmarkVerdict::Measured;
    }
    return scope == All || inconclusive;
}

/// How strong the evidence is, and how steady the machine was.
QString footingOf(const Run& run) {
    const auto weak = std::ranges::find_if(run.benchmarks, [](const Benchmark& benchmark) {
        return benchmark.change && benchmark.evidence != Evidence::Paired;
    });
    if (weak != run.benchmarks.end()) {
        return weak->evidence == Evidence::Unpaired ? tr("Unpaired runs: weaker evidence")
                                                    : tr("Single samples: weaker evidence");
    }
    if (run.noise && run.noise->typical < 0.001) {
        return tr("Noise on this machine below 0.1%");
    }
    return run.noise ? tr("Noise on this machine ±%1%").arg(run.noise->typical * 100, 0, 'f', 1)
                     : QString();
}

bool wasMeasured(const Run& run) {
    const auto stage = std::ranges::find(run.stages, StageName::Benchmarks, &Stage::name);
    return stage != run.stages.end() && stage->status;
}

Row rowOfBenchmark(const Benchmark& benchmark) {
    const Mark mark = markOf(benchmark);
    const Change change = benchmark.change.value_or(Change());
    const QString interval = tr("%1 to %2").arg(changeText(change.low), changeText(change.high));
    return {
        {benchmark.name},
        quantityCell(benchmark.base, benchmark.unit),
        quantityCell(benchmark.head, benchmark.unit),
        {benchmark.change ? changeText(change.estimate) : QString(), mark.tone, change.estimate},
        {benchmark.hasInterval() ? interval : QString(), Tone::Muted, change.high - change.low},
        {(mark.glyph + " " + verdictText(benchmark)).trimmed(), mark.tone, urgencyOf(benchmark)}};
}

} // namespace

PerformanceTab::PerformanceTab(const RunState& state)
    : m_state(state), m_table(new TableView(tr("Benchmarks"), "benchmarkTable",
                                            {{tr("Benchmark")},
                                             {{}, 118, Qt::AlignRight},
                                             {{}, 118, Qt::AlignRight},
                                             {tr("Change"), 76, Qt::AlignRight},
                                             {tr("95% interval"), 128, Qt::AlignHCenter},
                                             {tr("Verdict"), 116}})),
      m_details(new BenchmarkDetails(state)), m_detailsOrHint(new EmptyView(m_details)) {
    m_table->setItemDelegateForColumn(Interval, new IntervalDelegate(state, m_table));
    m_table->sortByColumn(Interval + 1, Qt::AscendingOrder);
    m_content = new EmptyView(newSplitter("performance", m_table, m_detailsOrHint, 61));
    auto* builds = new BuildMetricsView(state);
    m_pages->addWidget(m_content);
    m_pages->addWidget(builds);
    m_pages->addWidget(offersPage());
    m_noise->setObjectName("noise");
    m_noise->setToolTip(tr("How much two samples of one and the same build typically differed"));
    m_bar = holding(row({m_scopes, m_noise, Stretch(), m_measureAll, m_add}, {12, 8, 12, 0}, 12));
    QVBoxLayout* content = column({m_bar, m_pages}, {}, 4);
    content->setStretchFactor(m_pages, 1);
    setLayout(content);

    connect(m_scopes, &Chips::chosen, this, [this] {
        m_adding = false;
        applyScope();
        showPage();
    });
    connect(m_add, &QPushButton::clicked, this, [this] {
        m_adding = !m_adding;
        showPage();
    });
    connect(m_measureAll, &QPushButton::clicked, this,
            [this] { emit moreMeasuresWanted(undecidedBenchmarks(m_state.run())); });
    connect(builds, &BuildMetricsView::timingWanted, this, &PerformanceTab::buildTimingWanted);
    connect(m_table, &TableView::currentRowChanged, this, &PerformanceTab::showRow);
    connect(m_table, &TableView::rowPicked, this, [this] { m_userChoseRow = true; });
    connect(m_details, &BenchmarkDetails::runChosen, this, &PerformanceTab::runChosen);
    connect(m_details, &BenchmarkDetails::bisectWanted, this, &PerformanceTab::bisectWanted);
    connect(m_details, &BenchmarkDetails::moreWanted, this, [this](const QString& name) {
        m_userChoseRow = true;
        emit moreMeasuresWanted({name});
    });
    connect(m_content, &EmptyView::actionChosen, this, &PerformanceTab::baseWanted);
    connectState();
}

QWidget* PerformanceTab::offersPage() {
    auto* offers = new BenchmarkOffers(m_state);
    connect(offers, &BenchmarkOffers::settingsChosen, this, &PerformanceTab::measuringWanted);
    connect(offers, &BenchmarkOffers::optionsWanted, this, &PerformanceTab::optionsWanted);
    return offers;
}

void PerformanceTab::connectState() {
    connect(&m_state, &RunState::replaced, this, [this] {
        m_userChoseRow = false;
        m_adding = false;
        m_table->setRows({});
        m_scopes->setCurrent(All);
        applyScope();
    });
    connect(&m_state, &RunState::detailsChanged, this, &PerformanceTab::refresh);
}

void PerformanceTab::showPage() {
    const Run& run = m_state.run();
    const bool canAdd = !m_state.isRunning() && run.verdict != Verdict::Measured &&
                        (run.totals.total() > 0 || wasMeasured(run));
    const bool offersAlone = canAdd && run.benchmarks.empty() && wasMeasured(run);
    if (m_scopes->current() == Builds && !m_adding) {
        m_pages->setCurrentIndex(BuildMetrics);
    } else {
        m_pages->setCurrentIndex(offersAlone || (canAdd && m_adding) ? Offers : Results);
    }
    m_add->setText(m_adding ? tr("Back") : tr("Add a benchmark…"));
    m_add->setVisible(canAdd && !offersAlone);
    m_measureAll->setVisible(canMeasureMore(run) && !undecidedBenchmarks(run).isEmpty());
    m_scopes->setVisible(!run.benchmarks.empty() || !run.buildMetrics.empty());
    m_scopes->setOffered(Builds, !run.buildMetrics.empty());
    m_scopes->setOffered(Changed, !run.benchmarks.empty());
    m_scopes->setOffered(Inconclusive, !run.benchmarks.empty());
    showText(m_noise, footingOf(run));
}

void PerformanceTab::refresh() {
    const std::vector<Benchmark>& benchmarks = m_state.run().benchmarks;
    showPage();
    for (const int scope : {All, Changed, Inconclusive}) {
        m_scopes->setCount(scope, std::ranges::count_if(benchmarks, std::bind_front(isIn, scope)));
    }
    if (benchmarks.empty()) {
        explainEmptiness();
        return;
    }
    m_content->showContent();
    const auto [base, head] = sideNames(m_state.run());
    m_table->setTitle(BaseValue, base);
    m_table->setTitle(HeadValue, head);
    m_table->setRows(benchmarks, rowOfBenchmark);
    if (!m_userChoseRow) {
        m_table->selectFirstShown();
    }
    showRow(m_table->currentRow());
}

void PerformanceTab::explainEmptiness() {
    const Run& run = m_state.run();
    if (run.verdict == Verdict::Measured) {
        m_content->showEmpty({}, tr("Neither run has benchmark results."));
    } else if (!run.request.measures()) {
        m_content->showEmpty(
            tr("Nothing was compared"),
            tr("Choose a revision under “Compare with”, and the next run measures both revisions' "
               "benchmarks and shows what changed."),
            tr("Compare with…"));
    } else if (m_state.isRunning()) {
        m_content->showEmpty(
            {}, tr("Benchmarks are measured after the tests, when nothing else is running."));
    } else {
        m_content->showEmpty({}, tr("The run ended before it reached the benchmarks."));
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

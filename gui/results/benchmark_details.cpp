#include "results/benchmark_details.h"

#include "jobs/measure_more.h"
#include "jobs/project.h"
#include "model/text.h"
#include "perf/comparison.h"
#include "reports/markdown_report.h"

#include <QClipboard>
#include <QGuiApplication>

namespace shakedown {
namespace {

ChartSeries seriesOf(const QString& name, Tone tone, const std::vector<double>& samples,
                     const QString& unit) {
    ChartSeries series{name, tone};
    for (const double value : samples) {
        series.points << ChartPoint{value, tr("%1, sample %2\n%3 %4")
                                               .arg(name, QString::number(series.points.size() + 1),
                                                    valueText(value), unit)};
    }
    return series;
}

Cell sampleCell(const std::vector<double>& samples, std::size_t pair) {
    return pair < samples.size() ? Cell{valueText(samples[pair]), Tone::Plain, samples[pair]}
                                 : Cell();
}

} // namespace

Mark markOf(const Benchmark& benchmark) {
    return markOf(benchmark.advisory && benchmark.change ? BenchmarkVerdict::Unchanged
                                                         : benchmark.verdict);
}

BenchmarkDetails::BenchmarkDetails(const RunState& state)
    : m_state(state), m_samplesTable(new TableView(
                          tr("Samples"), "samplesTable",
                          {{tr("Number"), 76}, {{}, 0, Qt::AlignRight}, {{}, 0, Qt::AlignRight}})),
      m_historyTable(
          new TableView(tr("History"), "historyTable",
                        {{tr("When"), 110}, {tr("Commit")}, {tr("Value"), 110, Qt::AlignRight}})),
      m_output(new OutputPane(state)) {
    m_name->setObjectName("benchmarkName");
    QLabel* hint = newLabel(tr("drag to zoom, click a point to open its run"), "caption");
    hint->setToolTip(tr("Double-click to undo the zoom."));
    QVBoxLayout* charts = column(
        {row({newLabel(tr("Samples"), "strong"), m_baseKey, m_headKey, Stretch()}), m_samplesChart,
         row({newLabel(tr("History on this target"), "strong"), hint, Stretch()}), m_historyChart},
        {0, 8, 0, 0}, 2);
    charts->setStretchFactor(m_samplesChart, 1);
    charts->setStretchFactor(m_historyChart, 1);
    m_tabs->addTab(scrolling(holding(charts), tr("Charts")), tr("Charts"));
    m_tabs->addTab(m_samplesTable, tr("Samples"));
    m_tabs->addTab(m_historyTable, tr("History"));
    m_tabs->addTab(holding(column({m_output}, {0, 8, 0, 0})), tr("Output"));
    QVBoxLayout* content =
        column({m_name, m_summary, row({m_more, m_bisect, m_copy, m_rule}, {0, 2, 0, 2}), m_tabs},
               {18, 6, 18, 8}, 3);
    content->setStretchFactor(m_tabs, 1);
    setLayout(content);
    m_summary->setObjectName("benchmarkSummary");
    connect(m_more, &QPushButton::clicked, this, [this] { emit moreWanted(m_shown); });
    connect(m_bisect, &QPushButton::clicked, this,
            [this] { emit bisectWanted({BisectGoal::Kind::Benchmark, m_shown}); });
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(benchmarksMarkdown(m_state.run())); });
    connect(m_historyChart, &PointChart::pointClicked, this, &BenchmarkDetails::openRunAt);
    connect(m_historyTable, &QTreeView::activated, this,
            [this](const QModelIndex& index) { openRunAt(m_historyTable->rowAt(index)); });
}

void BenchmarkDetails::showBenchmark(const Benchmark& benchmark) {
    m_name->setText(clipped(benchmark.name, 200));
    const QString rule = tr("%1 is better; threshold %2%.")
                             .arg(benchmark.better == Better::Lower ? tr("Lower") : tr("Higher"))
                             .arg(benchmark.threshold * 100);
    const QString advice =
        tr("It decides nothing until a rule in Options says which way is better.");
    m_summary->setText(clipped(summaryOf(benchmark), 400));
    m_rule->setText(benchmark.advisory ? advice : rule);
    setTone(m_summary, markOf(benchmark).tone);
    m_shown = benchmark.name;
    m_more->setVisible(takesMorePairs(benchmark));
    m_more->setEnabled(canMeasureMore(m_state.run()));
    const Run& run = m_state.run();
    m_bisect->setVisible(benchmark.verdict == BenchmarkVerdict::Slower && run.target &&
                         !run.baseTarget && run.request.baseUses.isEmpty());
    m_bisect->setEnabled(!m_state.isRunning());
    showSamples(benchmark);
    constexpr int outputTab = 3;
    const bool hasOutput = !benchmark.output.file.isEmpty();
    m_output->showOutput(benchmark.output);
    if (hasOutput || m_tabs->currentIndex() == outputTab) {
        m_tabs->setCurrentIndex(hasOutput ? outputTab : 0);
    }
    m_tabs->setTabVisible(outputTab, hasOutput);
    showHistory({}, benchmark.unit);
    m_loading.start(
        [id = m_state.run().id, name = benchmark.name](auto&&...) {
            return Store(dataHome()).measurements(id, name);
        },
        [this, unit = benchmark.unit](const std::vector<Measurement>& history) {
            showHistory(history, unit);
        },
        [this](const Diagnosis& failure) { m_historyTable->setRows({{{}, {failure.summary}}}); });
}

void BenchmarkDetails::showSamples(const Benchmark& benchmark) {
    const auto [base, head] = sideNames(m_state.run());
    m_baseKey->setText("● " + clipped(base, 24));
    m_headKey->setText("● " + clipped(head, 24));
    m_samplesChart->plot({seriesOf(base, Tone::Muted, benchmark.baseSamples, benchmark.unit),
                          seriesOf(head, Tone::Accent, benchmark.headSamples, benchmark.unit)},
                         benchmark.unit);
    QList<Row> rows;
    const std::size_t pairs = std::max(benchmark.baseSamples.size(), benchmark.headSamples.size());
    for (std::size_t pair = 0; pair < pairs; ++pair) {
        rows << Row{{QString::number(pair + 1), Tone::Muted, qulonglong(pair)},
                    sampleCell(benchmark.baseSamples, pair),
                    sampleCell(benchmark.headSamples, pair)};
    }
    m_samplesTable->setTitle(1, base + ", " + benchmark.unit);
    m_samplesTable->setTitle(2, head + ", " + benchmark.unit);
    m_samplesTable->setRows(rows);
}

void BenchmarkDetails::showHistory(std::vector<Measurement> history, const QString& unit) {
    m_history = std::move(history);
    ChartSeries series{.joined = true};
    QList<Row> rows;
    for (const auto& [run, value] : m_history) {
        if (run.id == m_state.run().id) {
            series.marked = static_cast<int>(series.points.size());
        }
        const QString commit = run.commit.left(7) + " " + run.subject;
        const QString text = valueText(value) + " " + unit;
        series.points << ChartPoint{value, commit + "\n" + text};
        rows << Row{{run.started.toString("d MMM HH:mm"), Tone::Muted, run.started},
                    {commit},
                    {text, Tone::Plain, value}};
    }
    m_historyChart->plot({series}, unit);
    m_historyTable->setRows(rows);
}

void BenchmarkDetails::openRunAt(int position) {
    if (position >= 0 && position < std::ssize(m_history)) {
        emit runChosen(m_history[position].run.id);
    }
}

} // namespace shakedown

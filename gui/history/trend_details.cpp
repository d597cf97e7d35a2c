#include "history/trend_details.h"

#include "history/commit_grid.h"
#include "model/text.h"

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

QString placeOf(const PastRun& run) {
    return run.summary.commit.isEmpty() ? run.summary.revision : run.shortCommit();
}

/// What, besides the code, differs between the runs on the two sides of a step.
QString otherCauses(const PastRun& before, const PastRun& after) {
    QStringList causes;
    for (const auto& [name, differs] :
         {std::pair(tr("hardware"), before.summary.hardware != after.summary.hardware),
          {tr("driver"), before.driver != after.driver},
          {tr("build type"), before.buildType != after.buildType}}) {
        if (differs) {
            causes << name;
        }
    }
    return causes.isEmpty() ? QString() : tr("other %1").arg(causes.join(", "));
}

/// Each step as a cell, by the position of its first point.
QMap<qsizetype, Cell> stepCells(const SteppedTrend& shown, const std::vector<PastRun>& runs) {
    const std::vector<TrendPoint>& points = shown.trend.points;
    QMap<qsizetype, Cell> cells;
    for (const Step& step : shown.steps) {
        Cell cell = stepCell(step, shown.trend);
        cell.text = dotted(
            {cell.text, otherCauses(runs[points[step.at - 1].run], runs[points[step.at].run])});
        cells.insert(static_cast<qsizetype>(step.at), cell);
    }
    return cells;
}

/// The unit that suits an axis, and what to divide values by for it.
std::pair<QString, double> axisUnitOf(const Trend& trend) {
    const QStringList times{"ns", "µs", "ms", "s"};
    const QStringList sizes{"bytes", "KiB", "MiB", "GiB"};
    const bool isSize = sizes.contains(trend.unit);
    const QStringList& units = isSize ? sizes : times;
    const double factor = isSize ? 1024 : 1000;
    qsizetype unit = units.indexOf(trend.unit);
    double divisor = 1;
    while (unit >= 0 && unit + 1 < units.size() && trend.points.back().value >= divisor * factor) {
        divisor *= factor;
        ++unit;
    }
    return {units.value(unit, trend.unit), divisor};
}

QString keyOf(const SteppedTrend& shown) {
    const std::optional<Better> better = shown.trend.better;
    return dotted(
        {!better                    ? QString()
         : *better == Better::Lower ? tr("lower is better")
                                    : tr("higher is better"),
         shown.baseline
             ? tr("level line: ★ baseline, %1").arg(quantityText(*shown.baseline, shown.trend.unit))
             : QString(),
         tr("drag to zoom, double-click to undo that, click a point to open its run")});
}

} // namespace

Cell stepCell(const Step& step, const Trend& trend) {
    const bool rose = step.after > step.before;
    const double change = step.before == 0 ? 0 : (step.after - step.before) / std::abs(step.before);
    const QString size = change == 0 ? tr("from 0") : changeText(change);
    if (!trend.better) {
        return {(rose ? tr("↑ higher %1") : tr("↓ lower %1")).arg(size), Tone::Accent, change};
    }
    const BenchmarkVerdict verdict = rose == (trend.better == Better::Lower)
                                         ? BenchmarkVerdict::Slower
                                         : BenchmarkVerdict::Faster;
    const Mark mark = markOf(verdict);
    return {QStringList{mark.glyph, tr(nameOf(verdict)), size}.join(' '), mark.tone, change};
}

TrendDetails::TrendDetails()
    : m_table(new TableView(tr("The benchmark's values"), "trendValues",
                            {{tr("Commit")},
                             {tr("Branch"), 96},
                             {tr("Run"), 108},
                             {tr("Value"), 122, Qt::AlignRight},
                             {tr("Step"), 170}})) {
    m_name->setObjectName("trendName");
    m_summary->setObjectName("trendSummary");
    QVBoxLayout* above = column({m_name, m_summary, m_chart, m_key}, {14, 10, 14, 4}, 3);
    above->setStretchFactor(m_chart, 1);
    QSplitter* splitter = newSplitter("trendDetails", holding(above), m_table, 60);
    splitter->setOrientation(Qt::Vertical);
    setLayout(column({splitter}));
    connect(m_chart, &PointChart::pointClicked, this, [this](int point) {
        if (point < m_ids.size()) {
            emit runChosen(m_ids[point]);
        }
    });
    connect(m_table, &TableView::cellOpened, this, [this](const QModelIndex& index) {
        emit runChosen(m_ids.at(m_ids.size() - 1 - m_table->rowAt(index)));
    });
}

void TrendDetails::showTrend(const SteppedTrend& shown, const std::vector<PastRun>& runs) {
    const Trend& trend = shown.trend;
    const QMap<qsizetype, Cell> steps = stepCells(shown, runs);
    const auto [unit, divisor] = axisUnitOf(trend);
    ChartSeries series{.name = trend.name, .joined = true};
    QList<Row> rows;
    m_ids.clear();
    for (const auto& [position, value] : trend.points) {
        const PastRun& past = runs[position];
        const RunSummary& run = past.summary;
        const Cell step = steps.value(m_ids.size());
        const QString commit = (past.shortCommit() + " " + run.subject).trimmed();
        const QString text = quantityText(value, trend.unit);
        const QString remark = dotted({step.text, run.pinned ? tr("★ baseline") : QString()});
        series.points << ChartPoint{
            .value = value / divisor,
            .tip = QStringList{commit, dotted({text, remark}),
                               dotted({revisionText(past), run.hardware, past.buildType})}
                       .join('\n'),
            .label = clipped(placeOf(past), 12),
            .step = step.text.isEmpty() ? std::nullopt : std::optional(step.tone)};
        rows.prepend({{commit, Tone::Plain, m_ids.size()},
                      {revisionText(past), Tone::Muted},
                      {run.started.toString("d MMM HH:mm"), Tone::Muted, run.started},
                      {text, Tone::Plain, value},
                      {remark, step.tone}});
        m_ids << run.id;
    }
    if (shown.baseline) {
        series.level = *shown.baseline / divisor;
    }
    m_name->setText(clipped(trend.name, 200));
    m_summary->setText(
        steps.isEmpty()
            ? counted(rows.size(), "No step in 1 run.", "No step in %1 runs.")
            : counted(steps.size(), "1 step: %2, at %3.", "%1 steps. The latest: %2, at %3.")
                  .arg(steps.last().text, placeOf(runs[trend.points[steps.lastKey()].run])));
    setTone(m_summary, steps.isEmpty() ? Tone::Muted : steps.last().tone);
    m_key->setText(keyOf(shown));
    m_chart->plot({series}, unit);
    m_table->setRows(rows);
}

} // namespace shakedown

#include "charts/point_chart.h"

#include "charts/chart_style.h"
#include "models/table_model.h"
#include "widgets/parts.h"

#include <QCategoryAxis>
#include <QChartView>
#include <QLineSeries>
#include <QMouseEvent>
#include <QScatterSeries>
#include <QToolTip>
#include <QValueAxis>

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

constexpr int reach = 10;     ///< How near, in pixels, the pointer must be to a point.
constexpr int mostDots = 200; ///< More would hide their line, and are slow to draw.

void attach(QChart* chart, QXYSeries* series) {
    chart->addSeries(series);
    for (QAbstractAxis* axis : chart->axes()) {
        series->attachAxis(axis);
    }
}

void addLine(QChart* chart, const QList<QPointF>& points, const QPen& pen) {
    auto* line = new QLineSeries;
    line->append(points);
    attach(chart, line);
    line->setPen(pen);
}

void addSeries(QChart* chart, const ChartSeries& series, const QValueAxis* values) {
    QList<QPointF> points;
    for (const ChartPoint& point : series.points) {
        points << QPointF(static_cast<double>(points.size() + 1), point.value);
    }
    if (series.marked >= 0) {
        const double x = series.marked + 1;
        addLine(chart, {{x, values->min()}, {x, values->max()}},
                QPen(colorOf(Tone::Muted), 1, Qt::DashLine));
    }
    for (qsizetype point = 0; point < points.size(); ++point) {
        if (const std::optional<Tone> step = series.points[point].step) {
            const double x = points[point].x() - 0.5;
            addLine(chart, {{x, values->min()}, {x, values->max()}},
                    QPen(colorOf(*step), 2, Qt::DashLine));
        }
    }
    if (series.level) {
        addLine(chart,
                {{0.5, *series.level}, {static_cast<double>(points.size()) + 0.5, *series.level}},
                QPen(colorOf(Tone::Plain), 1, Qt::DashLine));
    }
    if (series.joined) {
        const bool dense = points.size() > mostDots;
        addLine(chart, points, QPen(colorOf(series.tone), dense ? 1 : 2));
        if (dense) {
            return;
        }
    }
    auto* dots = new QScatterSeries;
    dots->append(points);
    dots->setMarkerSize(8);
    attach(chart, dots);
    dots->setColor(colorOf(series.tone));
    dots->setBorderColor(colorOf(series.tone));
}

} // namespace

PointChart::PointChart(const QString& accessibleName, const char* name)
    : m_view(newChartView(accessibleName, this)) {
    setObjectName(name);
    QChart* chart = m_view->chart();
    auto* across = new QCategoryAxis;
    across->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    // Queued, as the axis is in the middle of its own change.
    connect(across, &QValueAxis::rangeChanged, this, &PointChart::labelVisiblePoints,
            Qt::QueuedConnection);
    chart->addAxis(across, Qt::AlignBottom);
    chart->addAxis(new QValueAxis, Qt::AlignLeft);
}

void PointChart::plot(QList<ChartSeries> series, const QString& unit) {
    m_series = std::move(series);
    m_unit = unit;
    redraw();
}

void PointChart::redraw() {
    QChart* chart = m_view->chart();
    chart->zoomReset();
    chart->removeAllSeries();
    m_view->setBackgroundBrush(colorNamed("surface"));
    auto* across = qobject_cast<QValueAxis*>(chart->axes(Qt::Horizontal).first());
    auto* up = qobject_cast<QValueAxis*>(chart->axes(Qt::Vertical).first());
    std::vector<double> values;
    qsizetype count = 1;
    for (const ChartSeries& series : m_series) {
        count = std::max(count, series.points.size());
        std::ranges::transform(series.points, std::back_inserter(values), &ChartPoint::value);
        if (series.level) {
            values.push_back(*series.level);
        }
    }
    const auto [low, high] =
        values.empty() ? std::ranges::min_max_result<double>{0, 1} : std::ranges::minmax(values);
    // At least 2% either way, so that noise does not fill the chart and look like a change.
    const double margin = std::max((high - low) * 0.08, std::abs(high) * 0.02);
    up->setRange(low < 0 ? low - margin : std::max(0.0, low - margin),
                 high + (margin > 0 ? margin : 1));
    up->setTickCount(5);
    up->applyNiceNumbers();
    up->setLabelFormat("%.6g");
    up->setTitleText(m_unit.toHtmlEscaped());
    styleAxis(up, font());
    across->setRange(0.5, static_cast<double>(count) + 0.5);
    styleAxis(across, font());
    across->setGridLineVisible(false);
    labelVisiblePoints();
    for (const ChartSeries& series : m_series) {
        addSeries(chart, series, up);
    }
}

void PointChart::labelVisiblePoints() {
    auto* across = qobject_cast<QCategoryAxis*>(m_view->chart()->axes(Qt::Horizontal).first());
    for (const QString& label : across->categoriesLabels()) {
        across->remove(label);
    }
    const QList<ChartPoint> points = m_series.value(0).points;
    const qsizetype first = std::max(1, static_cast<int>(std::ceil(across->min())));
    const qsizetype last = std::min(points.size(), static_cast<qsizetype>(across->max()));
    const qsizetype stride = (last - first) / 6 + 1;
    for (qsizetype x = first + (stride - 1) / 2; stride > 0 && x <= last; x += stride) {
        if (const QString& label = points[x - 1].label; !label.isEmpty()) {
            across->append(label.toHtmlEscaped(), static_cast<double>(x));
        }
    }
    across->setVisible(!points.isEmpty() && !points.first().label.isEmpty());
}

QPoint PointChart::positionOf(int series, int point) const {
    const QPointF value(point + 1, m_series[series].points[point].value);
    return m_view->mapFromScene(m_view->chart()->mapToScene(m_view->chart()->mapToPosition(value)));
}

std::optional<PointChart::Hit> PointChart::pointNear(QPoint position) const {
    std::optional<Hit> nearest;
    int best = reach;
    for (int series = 0; series < m_series.size(); ++series) {
        for (int point = 0; point < m_series[series].points.size(); ++point) {
            if (const int distance = (positionOf(series, point) - position).manhattanLength();
                distance < best) {
                best = distance;
                nearest = {series, point};
            }
        }
    }
    return nearest;
}

bool PointChart::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr) {
        return false;
    }
    const std::optional<Hit> hit = pointNear(mouse->pos());
    if (undoesZoom(*mouse, *m_view)) {
        return true;
    }
    if (event->type() == QEvent::MouseMove) {
        QToolTip::showText(mouse->globalPosition().toPoint(),
                           hit ? plainTip(m_series[hit->series].points[hit->point].tip) : QString(),
                           this);
    } else if (event->type() == QEvent::MouseButtonPress) {
        m_pressedAt = mouse->pos();
    } else if (hit && (mouse->pos() - m_pressedAt).manhattanLength() < 4) {
        // Queued, as the answer may replot the chart that is handling this event.
        QMetaObject::invokeMethod(
            this, [this, point = hit->point] { emit pointClicked(point); }, Qt::QueuedConnection);
    }
    return false;
}

void PointChart::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        redraw();
    }
}

} // namespace shakedown

#include "charts/error_histogram.h"

#include "charts/chart_style.h"
#include "model/text.h"
#include "models/table_model.h"
#include "widgets/parts.h"

#include <QBarCategoryAxis>
#include <QBarSeries>
#include <QBarSet>
#include <QCategoryAxis>
#include <QChartView>
#include <QMouseEvent>
#include <QToolTip>

#include <cmath>

namespace shakedown {
namespace {

/// Logarithmic, so that one bad value shows beside a million good ones. Qt's own such axis cannot
/// take an empty bar.
double heightOf(qint64 count) {
    return count == 0 ? 0 : std::log10(static_cast<double>(count)) + 0.5;
}

QCategoryAxis* countAxis(qint64 largest) {
    auto* axis = new QCategoryAxis;
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    const qint64 step = largest > 10'000 ? 100 : 10;
    for (qint64 count = 1; count < largest * 2; count *= step) {
        axis->append(counted(count, "%1", "%1"), heightOf(count));
    }
    axis->setRange(0, heightOf(largest) + 0.45);
    return axis;
}

QBarSet* barsOf(const std::vector<ErrorBin>& bins, qint64 ErrorBin::* count, Tone tone) {
    auto* bars = new QBarSet({});
    for (const ErrorBin& bin : bins) {
        bars->append(heightOf(bin.*count));
    }
    bars->setColor(colorOf(tone));
    bars->setPen(Qt::NoPen);
    return bars;
}

} // namespace

ErrorHistogram::ErrorHistogram() : m_view(newChartView(tr("Histogram of the errors"), this)) {
    setObjectName("errorHistogram");
    m_view->setRubberBand(QChartView::VerticalRubberBand);
}

void ErrorHistogram::plot(const std::vector<ErrorBin>& bins) {
    m_bins = bins;
    redraw();
}

void ErrorHistogram::redraw() {
    QChart* chart = m_view->chart();
    chart->zoomReset();
    chart->removeAllSeries();
    for (QAbstractAxis* axis : chart->axes()) {
        chart->removeAxis(axis);
        delete axis;
    }
    m_view->setBackgroundBrush(colorNamed("surface"));
    auto* series = new QBarSeries;
    series->append({barsOf(m_bins, &ErrorBin::within, Tone::Accent),
                    barsOf(m_bins, &ErrorBin::outside, Tone::Bad)});
    series->setBarWidth(0.9);
    chart->addSeries(series);
    auto* across = new QBarCategoryAxis;
    qint64 largest = 1;
    for (const ErrorBin& bin : m_bins) {
        const qsizetype space = bin.label.lastIndexOf(' ') + 1;
        across->append(bin.label.left(space).toHtmlEscaped() + (space > 0 ? "<br>" : "") +
                       bin.label.mid(space).toHtmlEscaped());
        largest = std::max({largest, bin.within, bin.outside});
    }
    across->setGridLineVisible(false);
    across->setTitleText(tr("Absolute error"));
    QCategoryAxis* up = countAxis(largest);
    up->setTitleText(tr("Values, log scale"));
    chart->addAxis(across, Qt::AlignBottom);
    chart->addAxis(up, Qt::AlignLeft);
    for (QAbstractAxis* axis : chart->axes()) {
        series->attachAxis(axis);
        styleAxis(axis, font());
    }
}

QString ErrorHistogram::tipAt(QPoint position) const {
    QChart* chart = m_view->chart();
    const QPointF point = chart->mapFromScene(m_view->mapToScene(position));
    const long bar = std::lround(chart->mapToValue(point).x());
    if (!chart->plotArea().contains(point) || bar < 0 || bar >= std::ssize(m_bins)) {
        return {};
    }
    const ErrorBin& bin = m_bins[bar];
    return plainTip(tr("Error %1\n%2\n%3")
                        .arg(bin.label, counted(bin.within, "1 value within", "%1 values within"),
                             counted(bin.outside, "1 value outside", "%1 values outside")));
}

bool ErrorHistogram::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse != nullptr && event->type() == QEvent::MouseMove) {
        QToolTip::showText(mouse->globalPosition().toPoint(), tipAt(mouse->pos()), this);
    }
    return mouse != nullptr && undoesZoom(*mouse, *m_view);
}

void ErrorHistogram::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        redraw();
    }
}

} // namespace shakedown

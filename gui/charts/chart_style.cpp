#include "charts/chart_style.h"

#include "widgets/parts.h"

#include <QAbstractAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QMouseEvent>

namespace shakedown {

QChartView* newChartView(const QString& accessibleName, QWidget* owner) {
    auto* view = new QChartView;
    view->setAccessibleName(accessibleName);
    view->setRenderHint(QPainter::Antialiasing);
    view->setRubberBand(QChartView::RectangleRubberBand);
    view->setMouseTracking(true);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    view->viewport()->installEventFilter(owner);
    QChart* chart = view->chart();
    chart->legend()->hide();
    chart->setMargins({0, 0, 0, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->setBackgroundVisible(false);
    owner->setLayout(column({view}));
    owner->setMinimumHeight(90);
    return view;
}

void styleAxis(QAbstractAxis* axis, QFont font) {
    font.setPixelSize(11);
    axis->setLabelsFont(font);
    axis->setTitleFont(font);
    axis->setLabelsColor(colorOf(Tone::Muted));
    axis->setTitleBrush(colorOf(Tone::Muted));
    axis->setGridLineColor(colorNamed("border"));
    axis->setLineVisible(false);
    axis->setTruncateLabels(false);
}

bool undoesZoom(const QMouseEvent& mouse, QChartView& view) {
    const bool undoes =
        mouse.button() == Qt::RightButton || mouse.type() == QEvent::MouseButtonDblClick;
    if (undoes) {
        view.chart()->zoomReset();
    }
    return undoes;
}

} // namespace shakedown

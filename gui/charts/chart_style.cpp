#include "charts/chart_style.h"

#include "widgets/parts.h"

#include <QAbstractAxis>
#include <QChartView>
#include <QGraphicsLayout>
#include <QKeyEvent>
#include <QMouseEvent>

namespace shakedown {
namespace {

class KeyedChartView : public QChartView {
protected:
    void keyPressEvent(QKeyEvent* event) override {
        const QRectF area = chart()->plotArea();
        const double across = rubberBand() == VerticalRubberBand ? 0 : area.width() / 4;
        const double up = area.height() / 4;
        const QMap<int, QPointF> moves{{Qt::Key_Left, {-across, 0}},
                                       {Qt::Key_Right, {across, 0}},
                                       {Qt::Key_Up, {0, up}},
                                       {Qt::Key_Down, {0, -up}}};
        if (event->key() == Qt::Key_Plus || event->key() == Qt::Key_Equal) {
            chart()->zoomIn(area.adjusted(across, up, -across, -up));
        } else if (event->key() == Qt::Key_Minus) {
            chart()->zoomReset();
        } else if (moves.contains(event->key()) && chart()->isZoomed()) {
            chart()->scroll(moves[event->key()].x(), moves[event->key()].y());
        } else {
            QChartView::keyPressEvent(event);
        }
    }
};

} // namespace

QChartView* newChartView(const QString& accessibleName, QWidget* owner) {
    auto* view = new KeyedChartView;
    view->setAccessibleName(accessibleName);
    view->setAccessibleDescription(
        QObject::tr("Plus zooms in, the arrow keys then move, and minus undoes it."));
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

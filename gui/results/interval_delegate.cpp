#include "results/interval_delegate.h"

#include "results/benchmark_details.h"

#include <QPainter>

#include <cmath>

namespace shakedown {

IntervalDelegate::IntervalDelegate(const RunState& state, TableView* table)
    : QStyledItemDelegate(table), m_state(state), m_table(table) {}

void IntervalDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                             const QModelIndex& index) const {
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, colorNamed("selection"));
    }
    const Benchmark& benchmark = m_state.run().benchmarks.at(m_table->rowAt(index));
    if (!benchmark.change) {
        return;
    }
    // One scale for all rows, which flattens out so that 2% and 800% both show.
    const QRectF area = QRectF(option.rect).adjusted(10, 5, -10, -5);
    const auto x = [&area](double change) {
        const double ratio = std::log1p(change);
        return area.center().x() + area.width() / 2 * ratio / (std::abs(ratio) + 0.15);
    };
    const double y = area.center().y();
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    QColor band = colorOf(Tone::Muted);
    band.setAlphaF(0.16F);
    painter->fillRect(QRectF(QPointF(x(-benchmark.threshold), area.top()),
                             QPointF(x(benchmark.threshold), area.bottom())),
                      band);
    painter->setPen(colorOf(Tone::Muted));
    painter->drawLine(QPointF(x(0), area.top()), QPointF(x(0), area.bottom()));
    const QColor color = colorOf(markOf(benchmark).tone);
    painter->setPen(QPen(color, 2));
    painter->setBrush(color);
    painter->drawLine(QPointF(x(benchmark.change->low), y), QPointF(x(benchmark.change->high), y));
    painter->drawEllipse(QPointF(x(benchmark.change->estimate), y), 2.5, 2.5);
    painter->restore();
}

} // namespace shakedown

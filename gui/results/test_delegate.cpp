#include "results/test_delegate.h"

#include "model/text.h"
#include "widgets/styled_text.h"

#include <QPainter>

namespace shakedown {
namespace {

/// A failure is taller as well as red.
void drawRecent(QPainter& painter, const QRect& area, const QList<Status>& recent) {
    int left = area.left();
    for (const Status status : recent) {
        const int height = status == Status::Failed ? 12 : (status == Status::Passed ? 7 : 2);
        QColor color = colorOf(markOf(status).tone);
        color.setAlphaF(status == Status::Failed ? 1.0F : 0.55F);
        painter.fillRect(left, area.center().y() + 6 - height, 5, height, color);
        left += 7;
    }
}

Span gpuBadge(const TestResult& test) {
    if (test.gpu == GpuUse::WorkSubmitted) {
        return {tr("GPU"), Tone::Good, Span::Style::Badge};
    }
    return {test.gpu == GpuUse::OpenedOnly ? titleOf(GpuUse::OpenedOnly) : QString(), Tone::Warn,
            Span::Style::Badge};
}

} // namespace

TestDelegate::TestDelegate(const TestTreeModel& model, QObject* parent)
    : QStyledItemDelegate(parent), m_model(model) {}

void TestDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& index) const {
    if (option.state.testFlag(QStyle::State_Selected)) {
        painter->fillRect(option.rect, colorNamed("selection"));
    }
    if (option.state.testFlag(QStyle::State_Selected) && option.widget->hasFocus()) {
        painter->setPen(colorOf(Tone::Accent));
        painter->drawLine(option.rect.bottomLeft(), option.rect.bottomRight());
    }
    const QRect area =
        option.rect.adjusted(index.column() == TestTreeModel::Name ? 2 : 8, 0, -8, 0);
    const QString text = index.data().toString();
    const TestResult* test = m_model.testAt(index);
    if (index.column() == TestTreeModel::Recent) {
        drawRecent(*painter, area, m_model.recentAt(index));
    } else if (index.column() == TestTreeModel::Time) {
        painter->setPen(colorOf(Tone::Muted));
        painter->drawText(area, Qt::AlignRight | Qt::AlignVCenter, text);
    } else if (test != nullptr) {
        const Mark mark = markOf(test->status);
        drawSpans(*painter, area, {{mark.glyph, mark.tone}, {text}, gpuBadge(*test)}, option.font);
    }
}

} // namespace shakedown

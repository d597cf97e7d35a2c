// How every chart looks and zooms. Private to this folder.
#pragma once

#include <QFont>

class QAbstractAxis;
class QChartView;
class QMouseEvent;
class QWidget;

namespace shakedown {

/// An empty chart that fills `owner`, which gets to filter its mouse events.
QChartView* newChartView(const QString& accessibleName, QWidget* owner);

void styleAxis(QAbstractAxis* axis, QFont font);

/// Zooms out for a double or right click, and says whether this was one.
bool undoesZoom(const QMouseEvent& mouse, QChartView& view);

} // namespace shakedown

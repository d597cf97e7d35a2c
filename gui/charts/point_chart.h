// Measured values as points or a line, with hover tips, drag to zoom and click-through. The only
// class that knows Qt Charts.
#pragma once

#include "theme.h"

#include <QWidget>

#include <optional>

class QChartView;

namespace shakedown {

struct ChartPoint {
    double value = 0;
    QString tip;
    QString label;            ///< For the axis below, which shows a few of them.
    std::optional<Tone> step; ///< A new level starts here: an upright line comes before it.
};

struct ChartSeries {
    QString name;
    Tone tone = Tone::Accent;
    QList<ChartPoint> points; ///< Drawn at 1, 2, 3, ...
    bool joined = false;
    int marked = -1;             ///< A point to single out with an upright line.
    std::optional<double> level; ///< A value to draw a line across at.
};

class PointChart : public QWidget {
    Q_OBJECT

public:
    PointChart(const QString& accessibleName, const char* name);

    void plot(QList<ChartSeries> series, const QString& unit);
    [[nodiscard]] const QList<ChartSeries>& series() const { return m_series; }

    /// Where a point is drawn, in this widget.
    [[nodiscard]] QPoint positionOf(int series, int point) const;

signals:
    void pointClicked(int point);

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Hit {
        int series = 0;
        int point = 0;
    };

    void redraw();
    void labelVisiblePoints();
    [[nodiscard]] std::optional<Hit> pointNear(QPoint position) const;

    QChartView* m_view;
    QList<ChartSeries> m_series;
    QString m_unit;
    QPoint m_pressedAt;
};

} // namespace shakedown

// How many values have an error of each size, with hover tips and drag to zoom.
#pragma once

#include "model/accuracy.h"

#include <QWidget>

class QChartView;

namespace shakedown {

class ErrorHistogram : public QWidget {
    Q_OBJECT

public:
    ErrorHistogram();

    void plot(const std::vector<ErrorBin>& bins);
    [[nodiscard]] const std::vector<ErrorBin>& bins() const { return m_bins; }

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void redraw();
    [[nodiscard]] QString tipAt(QPoint position) const;

    QChartView* m_view;
    std::vector<ErrorBin> m_bins;
};

} // namespace shakedown

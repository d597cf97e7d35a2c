// One device through one API: what its driver says, its latest checks, and its bandwidth over time.
#pragma once

#include "charts/point_chart.h"
#include "store/store.h"
#include "widgets/empty_view.h"
#include "widgets/table_view.h"

namespace shakedown {

class DeviceDetails : public QWidget {
    Q_OBJECT

public:
    DeviceDetails();

    /// `records` are oldest first.
    void showDevice(const Target& target, const std::vector<DeviceChecks>& records);
    void allowChecks(bool allowed) { m_check->setEnabled(allowed); }

signals:
    void checkChosen();
    void runChosen(const QString& id);

private:
    void showBandwidth(const std::vector<DeviceChecks>& records);
    void openRun(int point);

    QLabel* m_title = newParagraph({}, "title");
    QLabel* m_facts = newParagraph({}, "", Tone::Muted);
    QPushButton* m_check = newButton(tr("Run checks"), "checkDevice");
    QLabel* m_when = newLabel({}, "strong");
    TableView* m_checks;
    QLabel* m_comparison = newParagraph();
    PointChart* m_chart = new PointChart(tr("Bandwidth in each check"), "bandwidthChart");
    TableView* m_history;
    EmptyView* m_content = nullptr;
    QStringList m_runs; ///< For each point; empty where the checks ran on their own.
};

} // namespace shakedown

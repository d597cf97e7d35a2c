// The This machine page: its devices and drivers, what their checks show, and why an API is
// unusable.
#pragma once

#include "machine/device_details.h"
#include "models/device_list.h"
#include "widgets/notice.h"

namespace shakedown {

class MachinePage : public QWidget {
    Q_OBJECT

public:
    /// `back`, if given, leads the page's bar.
    explicit MachinePage(DeviceList& devices, QPushButton* back = nullptr);

    /// Runs the checks of these devices, one after another, and shows each.
    void check(QStringList devices);

    /// Checks would disturb a run's measurements, and the run theirs.
    void setRunUnderWay(bool underWay);

signals:
    void runChosen(const QString& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Loaded {
        MachineReport machine;
        QMap<QString, std::vector<DeviceChecks>> records;
    };

    void reload();
    void showCards();
    QFrame* cardOf(const MachineReport::Device& device);
    void showSelected();
    void showButtons();

    DeviceList& m_devices;
    Loaded m_loaded;
    QString m_selected;
    bool m_runUnderWay = false;
    bool m_checking = false;
    QPushButton* m_checkAll = newButton(tr("Check all devices"), "checkAll", "primary");
    QPushButton* m_stop = newButton(tr("■ Cancel"), "cancelChecks");
    QLabel* m_status = newLabel({}, "", Tone::Muted);
    Notice* m_problem = new Notice(Tone::Bad);
    QVBoxLayout* m_cards = column({});
    DeviceDetails* m_details = new DeviceDetails;
    Task m_loading;
    Task m_check;
};

} // namespace shakedown

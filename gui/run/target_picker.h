// A button that lists this machine's devices, and says why an API has none.
#pragma once

#include "hardware/devices.h"
#include "models/task.h"
#include "widgets/styled_text.h"

#include <QMenu>

namespace shakedown {

class TargetPicker : public SpanButton {
    Q_OBJECT

public:
    TargetPicker();

    /// Stays as it is if the device is absent, so that the run says so rather than use another.
    [[nodiscard]] const QString& target() const { return m_target; }
    void setTarget(const QString& idOrApi);

signals:
    void chosen();
    void smokeTestWanted();

private:
    void probe();
    void fillMenu();

    QString m_target = "cpu";
    std::vector<ApiDevices> m_devices;
    QMenu* m_menu = new QMenu(this);
    Task m_probing;
};

} // namespace shakedown

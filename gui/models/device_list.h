// This machine's devices as they become known. Each API is asked on its own, so a driver that hangs
// holds up no other.
#pragma once

#include "jobs/machine.h"
#include "models/task.h"

#include <map>

namespace shakedown {

class DeviceList : public QObject {
    Q_OBJECT

public:
    DeviceList() { lookAgain(); }

    void lookAgain();

    [[nodiscard]] const MachineReport& machine() const { return m_machine; }

    /// The APIs that have not answered yet.
    [[nodiscard]] const QList<Api>& pending() const { return m_pending; }

    /// Null if there is none, or none yet.
    [[nodiscard]] const Target* find(const QString& idOrApi) const {
        return pickTarget(m_machine.targets, idOrApi);
    }

signals:
    void changed();

private:
    void take(const ApiDevices& devices);

    std::vector<ApiDevices> m_answers;
    MachineReport m_machine;
    QList<Api> m_pending;
    std::map<Api, Task> m_asking;
};

} // namespace shakedown

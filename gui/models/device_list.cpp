#include "models/device_list.h"

namespace shakedown {

void DeviceList::lookAgain() {
    m_answers.clear();
    m_machine = {};
    m_pending = apisHere();
    for (const Api api : std::as_const(m_pending)) {
        m_asking[api].start(
            [api](const std::stop_token& stop, auto&&) { return devicesOf(api, stop); },
            [this](const ApiDevices& devices) { take(devices); },
            [this, api](const Diagnosis& why) { take({.api = api, .whyNone = why.summary}); });
    }
    emit changed();
}

void DeviceList::take(const ApiDevices& devices) {
    m_pending.removeOne(devices.api);
    m_answers.push_back(devices);
    std::ranges::sort(m_answers, {}, &ApiDevices::api);
    m_machine = machineReportOf(m_answers);
    emit changed();
}

} // namespace shakedown

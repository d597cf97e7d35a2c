#include "process/turns.h"

#include "model/error.h"

#include <QDir>
#include <QThread>
#include <QUuid>

#include <algorithm>
#include <utility>

namespace shakedown {
namespace {

QString gateIn(const QString& folder) {
    return folder + "/measuring.lock";
}

bool anyoneWorks(const QString& folder) {
    return std::ranges::any_of(QDir(folder).entryInfoList({"working-*.lock"}),
                               [](const QFileInfo& mark) { return Lock::isHeld(mark.filePath()); });
}

} // namespace

Working::Working(const QString& folder, const std::stop_token& stop,
                 const std::function<void()>& onWait) {
    const Lock gate(gateIn(folder), stop, onWait);
    m_mark.emplace(folder + "/working-" + QUuid::createUuid().toString(QUuid::Id128) + ".lock",
                   stop);
}

Measuring::Measuring(const QString& folder, const std::stop_token& stop,
                     const std::function<void()>& onWait) {
    const std::function<void()> once = [&onWait, told = false]() mutable {
        if (!std::exchange(told, true)) {
            onWait();
        }
    };
    // The gate stays open meanwhile, so that a long job does not hold up every new one too.
    for (m_gate.emplace(gateIn(folder), stop, once); anyoneWorks(folder);
         m_gate.emplace(gateIn(folder), stop, once)) {
        m_gate.reset();
        once();
        QThread::msleep(200);
        throwIfCancelled(stop);
    }
}

} // namespace shakedown

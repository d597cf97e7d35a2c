#include "process/load.h"

#include <QDir>
#include <QFile>

#include <algorithm>

namespace shakedown {
namespace {

QByteArray firstLineOf(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readLine().simplified() : QByteArray();
}

} // namespace

CoreTimes coreTimes() {
    // After its name: user, nice, system, idle, iowait, irq, softirq, steal.
    const QByteArrayList fields = firstLineOf("/proc/stat").split(' ').mid(1, 8);
    CoreTimes times;
    for (const QByteArray& field : fields) {
        times.all += field.toDouble();
    }
    times.busy = times.all - fields.value(3).toDouble() - fields.value(4).toDouble();
    return times;
}

bool isOnBattery(const QString& supplies) {
    const QStringList names = QDir(supplies).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    return std::ranges::any_of(names, [&supplies](const QString& name) {
        const QString folder = supplies + "/" + name;
        // A mouse has a battery too, whose scope is that device.
        return firstLineOf(folder + "/status") == "Discharging" &&
               firstLineOf(folder + "/scope") != "Device";
    });
}

} // namespace shakedown

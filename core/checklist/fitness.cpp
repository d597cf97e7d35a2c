#include "checklist/fitness.h"

#include "checklist/entry_needs.h"
#include "model/error.h"
#include "model/glob.h"
#include "model/text.h"
#include "model/version_range.h"

#include <QSysInfo>

namespace shakedown::qa {
namespace {

Error unfitMachine(const QString& code, const QString& summary, const QStringList& evidence = {}) {
    return Error::blocked(
        {.code = code,
         .summary = summary,
         .evidence = evidence,
         .remedy = tr("Run this entry on a machine that fits, and import its bundle.")});
}

Error unreadableNeed(const QString& summary, const QString& remedy) {
    return Error::blocked({.code = "bad-entry", .summary = summary, .remedy = remedy});
}

QString systemTitle(const QString& system) {
    static const QMap<QString, QString> titles{
        {"linux", "Linux"}, {"windows", "Windows"}, {"macos", "macOS"}};
    return titles.value(system, system);
}

void requirePlatform(const MatrixEntry& entry, const Host& host) {
    const PlatformNeed need = platformNeedOf(entry);
    const QString sentence = tr("It needs %1, and this machine has %2.");
    if (!need.system.isEmpty() && need.system != host.system) {
        throw unfitMachine("other-system",
                           sentence.arg(systemTitle(need.system), systemTitle(host.system)));
    }
    if (!need.architecture.isEmpty() && need.architecture != host.architecture) {
        throw unfitMachine("other-processor", tr("It needs an %1 processor, and this one is %2.")
                                                  .arg(need.architecture, host.architecture));
    }
    if (host.system != "linux" || entry.fields.value("container_image").isEmpty()) {
        requireDistribution(entry, host);
    }
}

/// CUDA's own interface tells only the runtime that the driver supports.
QString driverVersionOf(const Target& device) {
    return versionIn(device.facts.value(
        "Driver version", device.driver.startsWith("CUDA ") ? QString() : device.driver));
}

/// From CUDA 11, a driver runs all of its own major release. Direct3D's version is a feature level.
bool supportsRuntime(const Target& device, const QString& version) {
    const QVersionNumber wanted = QVersionNumber::fromString(QString(version).replace('_', '.'));
    const QString offered = versionIn(QString(device.runtime).replace('_', '.'));
    const bool byMajor = device.api == Api::Cuda && wanted.majorVersion() >= 11;
    return isWithin(offered,
                    ">=" + QVersionNumber(wanted.segments().mid(0, byMajor ? 1 : 2)).toString());
}

/// Empty if it fits.
QString misfitOf(const Target& device, const MatrixEntry& entry, const DeviceNeed& need) {
    constexpr quint32 intel = 0x8086;
    if (device.software) {
        return tr("%1 is a software device.").arg(device.device);
    }
    const bool xpu = need.kind == "xpu";
    if (xpu && device.vendorId != intel) {
        return tr("%1 is not Intel's.").arg(device.device);
    }
    if (const QString name = entry.fields.value("gpu_name").trimmed();
        !name.isEmpty() && !device.device.toLower().contains(globRegex(name.toLower()))) {
        return tr("%1 does not match “%2”.").arg(device.device, name);
    }
    // An XPU's runtime comes with the package, and OpenCL does not tell which it may be.
    if (!xpu && !need.version.isEmpty() && !supportsRuntime(device, need.version)) {
        return device.runtime.isEmpty()
                   ? tr("The driver of %1 does not tell what it supports.").arg(device.device)
                   : tr("The driver of %1 supports only %2.").arg(device.device, device.runtime);
    }
    const QString range = entry.fields.value("driver");
    if (const QString driver = driverVersionOf(device); !isWithin(driver, range)) {
        return driver.isEmpty()
                   ? tr("The driver of %1 does not tell its version.").arg(device.device)
                   : tr("%1 has driver %2, not %3.").arg(device.device, driver, range);
    }
    return {};
}

void requireReadable(const MatrixEntry& entry, const DeviceNeed& need) {
    static const QRegularExpression number(R"(\A(?:\d{1,9}(?:[._]\d{1,9})*)?\z)");
    if (!need.api) {
        throw unreadableNeed(
            need.kind.isEmpty() ? tr("It describes a GPU, but has no gpu_arch_type.")
                                : tr("Shakedown cannot look for a “%1” device.").arg(need.kind),
            tr("Make gpu_arch_type one of %1, rocm and xpu.").arg(allNames<Api>().join(", ")));
    }
    if (need.api == Api::Cpu) {
        return;
    }
    if (!need.version.contains(number)) {
        throw unreadableNeed(tr("Its gpu_arch_version “%1” is not a version.").arg(need.version),
                             tr("Write one such as 12.6."));
    }
    if (const QString range = entry.fields.value("driver"); !VersionRange::parse(range)) {
        throw unreadableNeed(tr("Its driver “%1” is not a range of versions.").arg(range),
                             tr("Write one such as 580 or >=525, <580."));
    }
}

} // namespace

Host hostWith(std::vector<Target> devices, QMap<Api, QString> whyNone) {
    static const QMap<QString, QString> byKernel{{"winnt", "windows"}, {"darwin", "macos"}};
    return {.system = byKernel.value(QSysInfo::kernelType(), QSysInfo::kernelType()),
            .architecture = QSysInfo::currentCpuArchitecture(),
            .devices = std::move(devices),
            .whyNone = std::move(whyNone),
            .product = QSysInfo::productType(),
            .release = QSysInfo::productVersion()};
}

void requireDistribution(const MatrixEntry& entry, const Host& host) {
    const PlatformNeed need = platformNeedOf(entry);
    if (!host.product.startsWith(need.product) ||
        !isWithin(host.release.section(' ', -1), need.release)) {
        throw unfitMachine("other-system", tr("It needs %1, and this machine has %2.")
                                               .arg(entry.fields.value("os"),
                                                    (host.product + " " + host.release).trimmed()));
    }
}

bool wantsGpu(const MatrixEntry& entry) {
    return deviceNeedOf(entry).api != Api::Cpu;
}

bool wantsNoGpu(const MatrixEntry& entry) {
    const DeviceNeed need = deviceNeedOf(entry);
    return need.api == Api::Cpu && !need.kind.isEmpty();
}

Api apiOf(const MatrixEntry& entry) {
    return deviceNeedOf(entry).api.value_or(Api::Cpu);
}

QString systemOf(const MatrixEntry& entry) {
    return platformNeedOf(entry).system;
}

Target deviceFor(const MatrixEntry& entry, const Host& host) {
    requirePlatform(entry, host);
    const DeviceNeed need = deviceNeedOf(entry);
    requireReadable(entry, need);
    QStringList reasons;
    for (const Target& device : host.devices) {
        if (device.api != need.api) {
            continue;
        }
        const QString misfit = device.api == Api::Cpu ? QString() : misfitOf(device, entry, need);
        if (misfit.isEmpty()) {
            return device;
        }
        reasons << misfit;
    }
    if (need.api == Api::Cpu) {
        return {.id = "cpu", .device = host.architecture};
    }
    reasons.removeDuplicates();
    const QString kind = need.kind == "xpu" ? "XPU" : titleOf(*need.api);
    const QString wanted = (kind + " " + need.version).trimmed();
    const QString summary =
        reasons.isEmpty() ? tr("It needs a GPU for %1, and this machine has none.").arg(wanted)
                          : tr("It needs a GPU for %1. %2").arg(wanted, reasons.takeFirst());
    reasons << host.whyNone.value(*need.api);
    reasons.removeAll({});
    throw unfitMachine("gpu-unavailable", summary, reasons);
}

} // namespace shakedown::qa

#include "hardware/pinning.h"

#include "hardware/devices.h"
#include "model/environment.h"
#include "model/error.h"
#include "model/text.h"

#include <QDir>
#include <QStandardPaths>

namespace shakedown {
namespace {

/// Older loaders know only the second.
Variables vulkanDrivers(const QString& manifest) {
    return {{"VK_DRIVER_FILES", manifest}, {"VK_ICD_FILENAMES", manifest}};
}

QString firstSet(const Variables& environment, const QStringList& names) {
    for (const QString& name : names) {
        if (QString value = variableOf(environment, name); !value.isEmpty()) {
            return value;
        }
    }
    return {};
}

/// Each place is a file, or a folder of files that match `pattern`.
QStringList filesIn(const QStringList& places, const QString& pattern) {
    QStringList files;
    for (const QString& place : places) {
        if (QFileInfo(place).isFile()) {
            files << place;
        }
        for (const QFileInfo& file : QDir(place).entryInfoList({pattern}, QDir::Files)) {
            files << file.filePath();
        }
    }
    return files;
}

std::vector<Variables> openClPins(const Target& target, std::size_t devices,
                                  const Variables& environment) {
    const QString vendors = firstSet(environment, {"OCL_ICD_VENDORS", "OPENCL_VENDOR_PATH"});
    std::vector<Variables> pins;
    for (const QString& file :
         filesIn({vendors.isEmpty() ? "/etc/OpenCL/vendors" : vendors}, "*.icd")) {
        pins.push_back({{"OCL_ICD_VENDORS", file}});
    }
    if (!target.uuid.isEmpty()) {
        pins.push_back({{"CUDA_VISIBLE_DEVICES", "GPU-" + target.uuid.right(36)}});
    }
    for (std::size_t ordinal = 0; target.architecture.startsWith("gfx") && ordinal < devices;
         ++ordinal) {
        pins.push_back({{"GPU_DEVICE_ORDINAL", QString::number(ordinal)}});
    }
    return pins;
}

std::vector<Variables> vulkanPins(const Target& target, const Variables& environment) {
    QStringList places = firstSet(environment, {"VK_DRIVER_FILES", "VK_ICD_FILENAMES"})
                             .split(QDir::listSeparator(), Qt::SkipEmptyParts);
    if (places.isEmpty()) {
        places = QStandardPaths::locateAll(QStandardPaths::GenericDataLocation, "vulkan/icd.d",
                                           QStandardPaths::LocateDirectory)
                 << "/etc/vulkan/icd.d";
    }
    std::vector<Variables> pins;
    std::ranges::transform(filesIn(places, "*.json"), std::back_inserter(pins), vulkanDrivers);
    const QString vendor = QString::number(target.vendorId, 16);
    const QString product = QString::number(target.productId, 16);
    if (!target.pci.isEmpty()) {
        pins.push_back(
            {{"DRI_PRIME", "pci-" + QString(target.pci).replace(':', '_').replace('.', '_')},
             {"MESA_VK_DEVICE_SELECT_FORCE_DEFAULT_DEVICE", "1"}});
    }
    pins.push_back({{"MESA_VK_DEVICE_SELECT", vendor + ":" + product},
                    {"MESA_VK_DEVICE_SELECT_FORCE_DEFAULT_DEVICE", "1"}});
    pins.push_back({{"VK_LOADER_DEVICE_SELECT", "0x" + vendor + ":0x" + product}});
    return pins;
}

/// HIP reads indexes against the devices that a variable of the user's has already left.
Pin hipPin(const Target& target, const Variables& environment) {
    const QStringList visible =
        firstSet(environment, {"HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES"})
            .split(',', Qt::SkipEmptyParts);
    return {{{"HIP_VISIBLE_DEVICES",
              visible.value(target.index, QString::number(target.index)).trimmed()}}};
}

} // namespace

Pin pinFor(const Target& target) {
    if (target.pin) {
        return *target.pin;
    }
    if (target.api == Api::Cuda) {
        // By UUID: an index would be read afresh, against any CUDA_VISIBLE_DEVICES already set.
        return {{{"CUDA_VISIBLE_DEVICES", target.uuid}}};
    }
    return target.api == Api::Hip ? hipPin(target, {}) : Pin{.index = target.index};
}

Pin pinOf(const Target& target, const std::vector<Target>& all, const Variables& environment,
          const std::stop_token& stop) {
    if (target.api == Api::Cuda || target.api == Api::Hip) {
        return target.api == Api::Hip ? hipPin(target, environment) : pinFor(target);
    }
    Pin best{.index = target.index, .others = static_cast<int>(all.size()) - 1};
    if (best.others == 0 || target.api == Api::D3d12) {
        return best;
    }
    for (const Variables& more : target.api == Api::OpenCl
                                     ? openClPins(target, all.size(), environment)
                                     : vulkanPins(target, environment)) {
        Pin tried{overlaid(best.environment, more)};
        const std::vector<Target> seen =
            devicesOf(target.api, stop, overlaidEnvironment(environment, tried.environment))
                .targets;
        const auto found = std::ranges::find_if(seen, [&target](const Target& other) {
            return std::tie(other.device, other.driver, other.uuid, other.pci) ==
                   std::tie(target.device, target.driver, target.uuid, target.pci);
        });
        tried.index = static_cast<int>(found - seen.begin());
        tried.others = static_cast<int>(seen.size()) - 1;
        // Twins that nothing tells apart must not pass for a move to the front.
        const bool moved = tried.index < best.index && !(target.uuid + target.pci).isEmpty();
        if (found != seen.end() &&
            (tried.others < best.others || (tried.others == best.others && moved))) {
            best = tried;
        }
        if (best.others == 0) {
            break;
        }
    }
    return best;
}

Variables hidingAll(Api api, const Variables& environment, const QString& emptyFolder,
                    const std::stop_token& stop) {
    // Not empty values, which Windows takes for no variable.
    const Variables hiding =
        overlaid(vulkanDrivers(emptyFolder + "/none.json"), {{"CUDA_VISIBLE_DEVICES", "-1"},
                                                             {"HIP_VISIBLE_DEVICES", "-1"},
                                                             {"OCL_ICD_VENDORS", emptyFolder}});
    const std::vector<Target> left =
        devicesOf(api, stop, overlaidEnvironment(environment, hiding)).targets;
    if (!left.empty()) {
        throw Error::blocked(
            {.code = "cannot-hide-devices",
             .summary = tr("%1 devices cannot be hidden here, so there can be no control run.")
                            .arg(titleOf(api)),
             .evidence = {tr("%1 stays visible").arg(titleOf(left.front()))},
             .remedy = tr("Run without it, or on a machine that has no such device.")});
    }
    return hiding;
}

} // namespace shakedown

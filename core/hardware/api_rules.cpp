#include "hardware/api_rules.h"

#include "model/environment.h"

#include <QDir>
#include <QStandardPaths>

#include <algorithm>
#include <array>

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

std::vector<Variables> vulkanPins(const Target& target, std::size_t /*devices*/,
                                  const Variables& environment) {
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

/// By UUID: an index would be read afresh, against any CUDA_VISIBLE_DEVICES already set.
Pin cudaPin(const Target& target, const Variables& /*environment*/) {
    return {{{"CUDA_VISIBLE_DEVICES", target.uuid}}};
}

Variables cudaHiding(const QString& /*emptyFolder*/) {
    return {{"CUDA_VISIBLE_DEVICES", "-1"}};
}

Variables hipHiding(const QString& /*emptyFolder*/) {
    return {{"HIP_VISIBLE_DEVICES", "-1"}};
}

Variables openClHiding(const QString& emptyFolder) {
    return {{"OCL_ICD_VENDORS", emptyFolder}};
}

Variables vulkanHiding(const QString& emptyFolder) {
    return vulkanDrivers(emptyFolder + "/none.json");
}

constexpr auto apiRules = std::to_array<ApiRules>({
    {.api = Api::Cuda, .pin = cudaPin, .hiding = cudaHiding, .hook = cudaHook},
    {.api = Api::OpenCl, .pinsToTry = openClPins, .hiding = openClHiding, .hook = openClHook},
    {.api = Api::Hip, .pin = hipPin, .hiding = hipHiding},
    {.api = Api::Vulkan, .pinsToTry = vulkanPins, .hiding = vulkanHiding, .hook = vulkanHook},
    {.api = Api::D3d12, .onlyOnWindows = true},
});

} // namespace

std::span<const ApiRules> allApiRules() {
    return apiRules;
}

ApiRules rulesOf(Api api) {
    const auto found = std::ranges::find(apiRules, api, &ApiRules::api);
    return found == apiRules.end() ? ApiRules{.api = api} : *found;
}

} // namespace shakedown

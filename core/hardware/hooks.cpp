#include "hardware/hooks.h"

#include "hardware/api_rules.h"
#include "model/environment.h"
#include "model/platform.h"
#include "process/files.h"
#include "process/programs.h"

#include <QCoreApplication>
#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSysInfo>

namespace shakedown {

namespace {

constexpr auto vulkanLayer = "VK_LAYER_SHAKEDOWN_gpu_use";

/// Empty if this API has none.
QString moduleOf(const QString& api) {
    const QString file =
        QString(onWindows ? "shakedown-hook-%1.dll" : "../lib/shakedown/shakedown-hook-%1.so")
            .arg(api);
    return QDir::toNativeSeparators(
        QFileInfo(QDir(QCoreApplication::applicationDirPath()), file).canonicalFilePath());
}

/// A list with `item` last. Empty if the item holds the separator, which cannot be escaped.
Variables appended(const Variables& environment, const QString& variable, const QString& item,
                   const QString& whenUnset = {}) {
    const QChar separator = QDir::listSeparator();
    if (item.contains(separator)) {
        return {};
    }
    const QString value = variableOf(environment, variable);
    QStringList items = (value.isEmpty() ? whenUnset : value).split(separator, Qt::SkipEmptyParts);
    if (!items.contains(item)) {
        items << item;
    }
    return {{variable, items.join(separator)}};
}

void writeManifest(const QString& folder, const QString& module) {
    // Some loaders warn of, or leave out, a layer for an older API than the program asks for.
    const QJsonObject layer{{"name", vulkanLayer},
                            {"type", "GLOBAL"},
                            {"library_path", module},
                            {"api_version", "1.4.0"},
                            {"implementation_version", "1"},
                            {"description", "Tells Shakedown whether a test used the GPU"},
                            {"disable_environment", QJsonObject{{"SHAKEDOWN_NO_LAYER", "1"}}}};
    const QJsonObject manifest{{"file_format_version", "1.1.0"}, {"layer", layer}};
    writeFile(folder + "/shakedown.json", QJsonDocument(manifest).toJson());
}

/// The toolkits that the user chose come before those that are merely installed.
QStringList toolkitFolders(const Variables& environment) {
    QStringList folders{variableOf(environment, "CUDA_PATH"), variableOf(environment, "CUDA_HOME")};
    if (const QString nvcc = findProgram("nvcc", environment); !nvcc.isEmpty()) {
        folders << QDir::cleanPath(QFileInfo(nvcc).canonicalFilePath() + "/../..");
    }
    if (!onWindows) {
        folders << "/usr/local/cuda" << "/opt/cuda" << "/usr";
    }
    folders.removeAll(QString());
    return folders;
}

QString findCupti(const Variables& environment) {
    const QString processor = QSysInfo::buildCpuArchitecture().replace("arm64", "aarch64");
    const QStringList places{"extras/CUPTI/lib64",
                             "extras/CUPTI/lib",
                             "lib64",
                             "lib",
                             "lib/" + processor + "-linux-gnu",
                             "targets/" + processor + "-linux/lib",
                             "bin",
                             "bin/x64"};
    const QStringList names{onWindows ? "cupti64_*.dll" : "libcupti.so*"};
    for (const QString& toolkit : toolkitFolders(environment)) {
        for (const QString& place : places) {
            // By name libcupti.so comes first, and it is the version that the toolkit links.
            const QFileInfoList found =
                QDir(toolkit + "/" + place).entryInfoList(names, QDir::Files, QDir::Name);
            if (!found.isEmpty()) {
                return QDir::toNativeSeparators(found.first().absoluteFilePath());
            }
        }
    }
    return {};
}

} // namespace

Variables cudaHook(const QString& module, const Variables& environment, const QString& /*folder*/) {
    // The driver loads one library only.
    const QString injected = variableOf(environment, "CUDA_INJECTION64_PATH");
    const QString cupti = injected.isEmpty() ? findCupti(environment) : QString();
    if (cupti.isEmpty()) {
        return {};
    }
    return {{"CUDA_INJECTION64_PATH", module}, {"SHAKEDOWN_CUPTI", cupti}};
}

Variables openClHook(const QString& module, const Variables& environment,
                     const QString& /*folder*/) {
    // The last layer is nearest the program, so what other layers enqueue does not count.
    return appended(environment, "OPENCL_LAYERS", module);
}

Variables vulkanHook(const QString& module, const Variables& environment, const QString& folder) {
    const QString root = QDir::toNativeSeparators(QDir(folder).absoluteFilePath("vulkan-hook"));
    if (!onWindows) {
        // Loaders of every age look here for implicit layers. A layer that a variable names would
        // be announced by a warning, on which strict tests fail.
        writeManifest(root + "/vulkan/implicit_layer.d", module);
        return appended(environment, "XDG_CONFIG_DIRS", root, "/etc/xdg");
    }
    // On Windows implicit layers are in the registry. VK_LAYER_PATH hides the system's layers, and
    // makes the loader ignore VK_ADD_LAYER_PATH.
    writeManifest(root, module);
    const bool replaced = !variableOf(environment, "VK_LAYER_PATH").isEmpty();
    Variables variables =
        appended(environment, replaced ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH", root);
    if (!variables.isEmpty()) {
        variables.insert(appended(environment, "VK_INSTANCE_LAYERS", vulkanLayer));
    }
    return variables;
}

Variables hookEnvironment(const QString& api, const Variables& environment, const QString& folder) {
    const auto hook = rulesOf(apiIn(api).value_or(Api::Cpu)).hook;
    const QString module = moduleOf(api);
    return hook == nullptr || module.isEmpty() ? Variables() : hook(module, environment, folder);
}

} // namespace shakedown

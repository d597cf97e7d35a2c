#include "checklist/entry_needs.h"

#include <QRegularExpression>

namespace shakedown::qa {
namespace {

QString needField(const MatrixEntry& entry, const char* field) {
    return entry.fields.value(field).trimmed().toLower();
}

/// Takes the first processor that `text` names out of it.
QString takeArchitecture(QString& text) {
    static const QList<std::pair<QString, QRegularExpression>> known{
        {"arm64", QRegularExpression(R"(aarch64|arm64|-arm\z|(?<=macos-)m\d\b)")},
        {"s390x", QRegularExpression("s390x")},
        {"power64", QRegularExpression("ppc64(?:le)?|power64")},
        {"riscv64", QRegularExpression("riscv64")},
        {"x86_64", QRegularExpression(R"(x86[_-]64|amd64|\bx64\b|(?:-|(?<=win))64\z)")},
        {"i386", QRegularExpression(R"(i[36]86|\bx86\b)")}};
    for (const auto& [name, words] : known) {
        if (text.contains(words)) {
            text.remove(words);
            return name;
        }
    }
    return {};
}

QString distributionNamedBy(const QString& text) {
    static const QRegularExpression names(
        "ubuntu|debian|fedora|centos|rhel|rocky|almalinux|alpine|opensuse|sles|amzn");
    return names.match(text).captured();
}

QString systemNamedBy(const QString& text) {
    static const QRegularExpression windows(R"(\bwin(?:dows|\d|\b))");
    static const QRegularExpression mac(R"(\b(?:macos|mac\b|osx|darwin))");
    if (text.contains("linux") || !distributionNamedBy(text).isEmpty()) {
        return "linux";
    }
    if (text.contains(windows)) {
        return "windows";
    }
    return text.contains(mac) ? "macos" : QString();
}

/// PyTorch's generator gives a system that has no runner of its own, as `macos`, the usual Linux
/// one. Its real wheels for that runner are always of the type `manywheel`.
bool hasBorrowedRunner(const MatrixEntry& entry) {
    return needField(entry, "validation_runner") == "linux.2xlarge" &&
           needField(entry, "package_type") == "wheel" && entry.name.startsWith("wheel-py") &&
           needField(entry, "container_image").startsWith("pytorch/");
}

QString impliedSystemOf(const MatrixEntry& entry) {
    if (hasBorrowedRunner(entry)) {
        return "macos";
    }
    const QString named = systemNamedBy(needField(entry, "validation_runner"));
    const QString type = needField(entry, "gpu_arch_type");
    const bool onlyLinux = needField(entry, "package_type") == "manywheel" ||
                           type.endsWith("-aarch64") || type.endsWith("-s390x");
    return named.isEmpty() && onlyLinux ? "linux" : named;
}

QString impliedArchitectureOf(const MatrixEntry& entry) {
    for (const char* field : {"gpu_arch_type", "gpu_arch_version", "validation_runner"}) {
        QString text = needField(entry, field);
        if (QString named = takeArchitecture(text); !named.isEmpty()) {
            return named;
        }
    }
    // PyTorch's runners name their processor only if it is another.
    static const QRegularExpression machineSize(R"(\A(?:linux|windows)\..*large)");
    return needField(entry, "validation_runner").contains(machineSize) ? "x86_64" : QString();
}

/// `cu126`, `12.6`, `rocm7.2`, `xpu`, `cpu-aarch64`.
DeviceNeed deviceNamedBy(const QString& text) {
    static const QRegularExpression packed(R"(\Acu(\d+)(\d)\b)");
    static const QRegularExpression spelt(R"(\A(d3d12|[a-z]*)[- ]?(\d[\d.]*)?)");
    if (const QRegularExpressionMatch match = packed.match(text); match.hasMatch()) {
        return {.kind = "cuda", .version = match.captured(1) + "." + match.captured(2)};
    }
    const QRegularExpressionMatch match = spelt.match(text);
    DeviceNeed need{.kind = match.captured(1), .version = match.captured(2)};
    if (need.kind.isEmpty()) {
        need.kind = need.version.isEmpty() ? text : "cuda";
    }
    return need;
}

} // namespace

PlatformNeed platformNeedOf(const MatrixEntry& entry) {
    static const QRegularExpression number(R"(\d+(?:\.\d+)*)");
    QString os = needField(entry, "os");
    PlatformNeed need{.system = os.isEmpty() ? impliedSystemOf(entry) : systemNamedBy(os)};
    if (need.system.isEmpty()) {
        need.system = os;
    }
    need.architecture = takeArchitecture(os);
    if (QString written = needField(entry, "arch"); !written.isEmpty()) {
        const QString known = takeArchitecture(written);
        need.architecture = known.isEmpty() ? written : known;
    } else if (need.architecture.isEmpty()) {
        need.architecture = impliedArchitectureOf(entry);
    }
    // `ubuntu-latest` is how GitHub's users say Linux, and `win32` how Python says Windows.
    if (!os.contains("latest") && os != "win32") {
        need.product = distributionNamedBy(os);
        if (need.system != "linux" || !need.product.isEmpty()) {
            need.release = number.match(os).captured();
        }
    }
    return need;
}

DeviceNeed deviceNeedOf(const MatrixEntry& entry) {
    static const QMap<QString, Api> otherNames{
        {"none", Api::Cpu}, {"rocm", Api::Hip}, {"xpu", Api::OpenCl}};
    const auto apiFor = [](const QString& kind) {
        return otherNames.contains(kind) ? otherNames[kind] : apiIn(kind);
    };
    DeviceNeed need = deviceNamedBy(needField(entry, "gpu_arch_type"));
    const DeviceNeed desired = deviceNamedBy(needField(entry, "desired_cuda"));
    if (!desired.kind.isEmpty() && (need.kind.isEmpty() || apiFor(need.kind) == Api::Cpu)) {
        need = desired;
    } else if (need.version.isEmpty() && need.kind == desired.kind) {
        need.version = desired.version;
    }
    if (const QString version = needField(entry, "gpu_arch_version"); !version.isEmpty()) {
        need.version = version.section('-', 0, 0);
    }
    need.api = apiFor(need.kind);
    if (need.kind.isEmpty() && need.version.isEmpty() && needField(entry, "gpu_name").isEmpty() &&
        needField(entry, "driver").isEmpty()) {
        need.api = Api::Cpu;
    }
    return need;
}

} // namespace shakedown::qa

#include "ci/systems/machines.h"

#include "model/platform.h"

#include <QRegularExpression>

namespace shakedown::ci_systems {

CiSystem systemNamed(const QString& label) {
    static const QRegularExpression mac(R"(mac-?os|osx|darwin|xcode|\bmac\b)");
    static const QRegularExpression windows(R"(windows|visual studio|\bwin(\d+)?\b|\bvs20\d\d)");
    static const QRegularExpression linuxLike("linux|ubuntu|debian|fedora");
    const QString name = label.toLower();
    if (name.contains(mac)) {
        return CiSystem::MacOs;
    }
    if (name.contains(windows)) {
        return CiSystem::Windows;
    }
    if (name.contains(linuxLike)) {
        return CiSystem::Linux;
    }
    return name.contains("bsd") ? CiSystem::Other : CiSystem::Unknown;
}

QString architectureNamed(const QString& label) {
    static const QList<std::pair<QRegularExpression, QString>> names{
        {QRegularExpression(R"(arm64|aarch64|^arm\.)"), "arm64"},
        {QRegularExpression("ppc64"), "power64"},
        {QRegularExpression("s390x"), "s390x"},
        {QRegularExpression("riscv64"), "riscv64"},
        {QRegularExpression("amd64|x86[-_]64"), "x86_64"}};
    for (const auto& [pattern, name] : names) {
        if (label.toLower().contains(pattern)) {
            return name;
        }
    }
    return {};
}

bool isForWindows(CiSystem system) {
    return system == CiSystem::Windows || (system == CiSystem::Unknown && onWindows);
}

QString nativePath(CiSystem system, QString path) {
    return isForWindows(system) ? path.replace('/', '\\') : path;
}

} // namespace shakedown::ci_systems

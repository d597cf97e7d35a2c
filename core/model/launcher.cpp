#include "model/launcher.h"

#include "model/text.h"

#include <QRegularExpression>

namespace shakedown {

QString titleOf(LauncherKind kind) {
    constexpr std::array titles{
        "None", "Wine", "WSL", "Docker", "Podman", "compute-sanitizer", "A command prefix"};
    return tr(titles.at(static_cast<std::size_t>(kind)));
}

QString withLinuxPaths(const QString& text) {
    static const QRegularExpression path(R"((?<![^=;,])([A-Za-z]):([\\/](?![\\/])[^;,]*))");
    return substituted(text, path, [](const QRegularExpressionMatch& match) {
        return "/mnt/" + match.captured(1).toLower() + match.captured(2).replace('\\', '/');
    });
}

} // namespace shakedown

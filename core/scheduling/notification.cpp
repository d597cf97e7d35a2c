#include "scheduling/notification.h"

#include "formats/xml_text.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/programs.h"

#include <QFileInfo>
#include <QUrl>

namespace shakedown {
namespace {

constexpr const char* sessionBusVariable = "DBUS_SESSION_BUS_ADDRESS";

/// The texts travel in variables, so the script is always the same.
Command toastCommand(const QString& title, const QString& text) {
    const QStringList script{
        "$ErrorActionPreference = 'Stop'",
        "$toasts = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, "
        "ContentType = WindowsRuntime]",
        "$xml = $toasts::GetTemplateContent('ToastText02')",
        "$lines = $xml.GetElementsByTagName('text')",
        "[void]$lines.Item(0).AppendChild($xml.CreateTextNode([string]$env:SHAKEDOWN_TITLE))",
        "[void]$lines.Item(1).AppendChild($xml.CreateTextNode([string]$env:SHAKEDOWN_TEXT))",
        // Windows drops a toast from a program that the Start menu does not know.
        R"($app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe')",
        "$toasts::CreateToastNotifier($app).Show("
        "[Windows.UI.Notifications.ToastNotification]::new($xml))"};
    return {.program = "powershell",
            .arguments = {"-NoProfile", "-NonInteractive", "-Command", script.join("; ")},
            .environment = {{"SHAKEDOWN_TITLE", title}, {"SHAKEDOWN_TEXT", text}}};
}

/// gdbus reads each argument as GVariant text.
QString variantString(QString text) {
    return '"' + text.replace('\\', R"(\\)").replace('"', R"(\")") + '"';
}

/// The body of a notification is markup, and its summary is not.
Command busCommand(const QString& title, QString text) {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    const QString service = "org.freedesktop.Notifications";
    return {.program = "gdbus",
            .arguments = {"call", "--session", "--dest", service, "--object-path",
                          "/org/freedesktop/Notifications", "--method", service + ".Notify",
                          variantString("Shakedown"), "uint32 0", variantString({}),
                          variantString(title), variantString(text), "@as []", "@a{sv} {}",
                          "int32 -1"},
            .environment = overlaid(desktopVariables(), {{"LC_ALL", "C.UTF-8"}})};
}

} // namespace

Variables desktopVariables() {
    if (const QString address = qEnvironmentVariable(sessionBusVariable); !address.isEmpty()) {
        return {{sessionBusVariable, address}};
    }
    const QString usual = "/run/user/" + QString::number(QFileInfo("/proc/self").ownerId());
    const QString socket = qEnvironmentVariable("XDG_RUNTIME_DIR", usual) + "/bus";
    if (onWindows || !QFileInfo::exists(socket)) {
        return {};
    }
    return {{sessionBusVariable, "unix:path=" + QUrl::toPercentEncoding(socket, "/", "~")}};
}

bool showNotification(const QString& title, const QString& text) {
    constexpr double patience = 20;
    // With no address, gdbus would start a bus that nobody watches.
    if (!onWindows && desktopVariables().isEmpty()) {
        return false;
    }
    const auto fit = [](const QString& words) {
        return xmlText(QString::fromUtf8(clipped(words, 400).toUtf8()));
    };
    const Command command =
        onWindows ? toastCommand(fit(title), fit(text)) : busCommand(fit(title), fit(text));
    return capture(command, {}, patience).end.succeeded();
}

} // namespace shakedown

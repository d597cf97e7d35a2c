#include "jobs/checklist/site_container.h"

#include "checklist/fitness.h"
#include "jobs/container.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace shakedown::qa {
namespace {

/// A client may be installed with no engine behind it, or one that this user may not use.
std::optional<LauncherKind> answeringEngine(const Transcript& log) {
    constexpr double answeringSeconds = 30;
    for (const LauncherKind kind : {LauncherKind::Podman, LauncherKind::Docker}) {
        if (const QString program = findProgram(nameOf(kind));
            !program.isEmpty() &&
            log.run({program, {"ps", "--quiet"}}, {}, answeringSeconds).end.succeeded()) {
            return kind;
        }
    }
    return std::nullopt;
}

Launcher entryEngine(LauncherKind kind, const QString& image, const SiteOrder& order) {
    QStringList folders{order.scratch, order.source};
    if (relativeIfInside(order.source, order.directory) == order.directory) {
        folders << order.directory;
    }
    folders.removeAll({});
    folders.removeDuplicates();
    Launcher engine = readyLauncher({.kind = kind, .image = image}, order.target, folders, {});
    // The second has the probe.
    for (const QString& folder : {order.origin, QCoreApplication::applicationDirPath()}) {
        if (!folder.isEmpty() && !folders.contains(folder) && folder != order.directory) {
            engine.arguments << "--volume" << folder + ":" + folder + ":ro";
            folders << folder;
        }
    }
    // By name alone, so that a password in one is on no command line.
    for (const char* name : {"PIP_INDEX_URL", "PIP_EXTRA_INDEX_URL", "PIP_NO_INDEX", "http_proxy",
                             "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"}) {
        if (qEnvironmentVariableIsSet(name)) {
            engine.arguments << "--env" << name;
        }
    }
    engine.arguments << "--entrypoint=";
    return engine;
}

} // namespace

void enterContainer(SiteEnvironment& site, const SiteOrder& order, const Transcript& log) {
    static const QRegularExpression imageName(R"(\A\w[\w.:/@+-]*\z)");
    const QString image = order.entry.fields.value("container_image").trimmed();
    const QString system = systemOf(order.entry);
    // PyTorch names a Linux image in the entries of every system.
    if (image.isEmpty() || order.checklist.environment != EnvironmentKind::Detect ||
        (!system.isEmpty() && system != "linux")) {
        return;
    }
    if (!image.contains(imageName)) {
        throw Error::blocked(
            {.code = "bad-entry",
             .summary = tr("Its container_image “%1” is not an image.").arg(image)});
    }
    const std::optional<LauncherKind> kind = onWindows ? std::nullopt : answeringEngine(log);
    if (!kind) {
        site.aside = tr("not in %1, as no container can run here").arg(image);
        return;
    }
    Launcher engine = entryEngine(*kind, image, order);
    try {
        site.session = std::make_unique<LauncherSession>(engine, Variables(), log);
    } catch (const Error& error) {
        throw Error::blocked(
            {.code = "launcher-failed",
             .summary = tr("The image %1 could not run a program.").arg(image),
             .evidence = error.diagnosis().evidence,
             .remedy = tr("Check its name, or put \"environment\": \"venv\" in the checklist.")});
    }
    site.base.wrapper = startIdleContainer(engine, log);
    site.image = image;
    makeFolder(site.scratch + "/home");
    site.base.environment.insert("HOME", site.scratch + "/home");
    site.shell = programsInContainer(site, {"bash"}, log.stop()).value(0, "/bin/sh");
}

QStringList programsInContainer(const SiteEnvironment& site, const QStringList& programs,
                                const std::stop_token& stop) {
    const QString script = R"(for glob; do for one in $glob; do command -v "$one"; done; done)";
    const Captured found =
        capture(site.command("/bin/sh", QStringList{"-c", script, "sh"} + programs), stop);
    return QString::fromUtf8(found.output).split('\n', Qt::SkipEmptyParts);
}

} // namespace shakedown::qa

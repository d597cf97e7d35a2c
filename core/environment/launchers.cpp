#include "environment/launchers.h"

#include "model/environment.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDir>

namespace shakedown {
namespace {

constexpr double startingSeconds = 900; // An image may have to be pulled.
constexpr const char* ownPrefix = "/shakedown-wine";

QString programOf(const Launcher& launcher, const Variables& environment) {
    const QString name = launcher.kind == LauncherKind::Prefix ? launcher.arguments.value(0)
                                                               : QString(nameOf(launcher.kind));
    QString program = findProgram(name, environment);
    if (program.isEmpty() && launcher.kind == LauncherKind::ComputeSanitizer) {
        const QString toolkit = variableOf(environment, "CUDA_PATH");
        program = findProgram((toolkit.isEmpty() ? "/usr/local/cuda" : toolkit) + "/bin/" + name);
    }
    if (program.isEmpty()) {
        throw Error::blocked(
            {.code = "missing-tool",
             .summary =
                 tr("This target runs its programs under %1, which is not on the PATH.").arg(name),
             .remedy = tr("Install it, or give the target another launcher.")});
    }
    return program;
}

QStringList devicePassing(const Launcher& launcher, const Target& target) {
    constexpr quint32 nvidia = 0x10de;
    const bool docker = launcher.kind == LauncherKind::Docker;
    if (target.api == Api::Cpu || target.software) {
        return {};
    }
    if (target.api == Api::Cuda || target.vendorId == nvidia) {
        return docker ? QStringList{"--gpus", "all", "--env", "NVIDIA_DRIVER_CAPABILITIES=all"}
                      : QStringList{"--device", "nvidia.com/gpu=all"};
    }
    QStringList words;
    for (const char* node : {"/dev/dri", "/dev/kfd"}) {
        if (QFileInfo::exists(node)) {
            words << "--device" << node;
        }
    }
    if (!docker) {
        return words << "--group-add" << "keep-groups";
    }
    for (const QFileInfo& node : QDir("/dev/dri").entryInfoList(QDir::System)) {
        words << "--group-add" << QString::number(node.groupId());
    }
    return words;
}

QStringList containerArguments(const Launcher& launcher, const Target& target,
                               const QStringList& folders) {
    // As the first process, a test would ignore the signal that stops it.
    QStringList words{"run", "--rm", "--init"};
    // The folders are those of one project, whose runs never overlap.
    words << "--label" << "shakedown=" + digestOf(folders.join('\n').toUtf8());
    if (launcher.kind == LauncherKind::Docker && !onWindows) {
        // Files that root wrote into the build folder could not be removed.
        const QFileInfo own(folders.value(0));
        words << "--user" << QString("%1:%2").arg(own.ownerId()).arg(own.groupId());
    }
    for (const QString& folder : folders) {
        words << "--volume" << folder + ":" + (onWindows ? withLinuxPaths(folder) : folder);
    }
    return words + devicePassing(launcher, target);
}

bool runsWindowsPrograms(const Launcher& launcher) {
    return launcher.kind == LauncherKind::Wine || (onWindows && !launcher.isolates());
}

void checkLauncher(const Launcher& launcher, const Variables& environment, const Transcript& log) {
    constexpr int failure = 7;
    if (launcher.kind == LauncherKind::None) {
        return;
    }
    const QString script = QString("exit %1").arg(failure);
    const bool windows = runsWindowsPrograms(launcher);
    Command command = windows ? Command{"cmd.exe", {"/c", "exit", QString::number(failure)}}
                              : Command{"/bin/sh", {"-c", script}};
    command.environment = environment;
    command.wrapper = launcher;
    const Transcript::Ran ran = log.run(command, {}, startingSeconds);
    // A prefix may be an emulator that refuses this machine's shell, which is a failure too.
    const bool exact = ran.end.how == ProcessEnd::How::Exited && ran.end.code == failure;
    if (ran.end.succeeded() || (!exact && launcher.kind != LauncherKind::Prefix)) {
        const QString name = QFileInfo(launcher.program).fileName();
        throw Error::blocked(
            {.code = "launcher-failed",
             .summary = (ran.end.succeeded()
                             ? tr("Under %1 a failing program passes, so no test could be trusted.")
                             : tr("%1 could not run a program."))
                            .arg(name),
             .evidence = log.evidence(ran),
             .remedy = tr("Check the target's launcher. It must run the command that follows it, "
                          "and end with its exit code.")});
    }
}

} // namespace

Launcher readyLauncher(Launcher launcher, const Target& target, const QStringList& folders,
                       const Variables& environment) {
    if (launcher.kind == LauncherKind::None) {
        return {};
    }
    launcher.program = programOf(launcher, environment);
    QStringList& words = launcher.arguments;
    if (launcher.kind == LauncherKind::Prefix) {
        words.removeFirst();
    } else if (launcher.kind == LauncherKind::ComputeSanitizer) {
        // By default it passes a program in which it found errors, and fails one without CUDA.
        words =
            QStringList{"--error-exitcode=9", "--require-cuda-init=no", "--target-processes=all"} +
            words;
    } else if (launcher.isContainer()) {
        words = containerArguments(launcher, target, folders) + words;
    } else if (launcher.kind == LauncherKind::Wsl && !launcher.image.isEmpty()) {
        words << "--distribution" << launcher.image;
    }
    return launcher;
}

Variables withLibraryFolders(Variables environment, const QStringList& folders,
                             const Launcher& launcher) {
    if (folders.isEmpty()) {
        return environment;
    }
    const bool wine = launcher.kind == LauncherKind::Wine;
    const bool windows = runsWindowsPrograms(launcher);
    const QString name = wine ? "WINEPATH" : (windows ? "PATH" : "LD_LIBRARY_PATH");
    QStringList all;
    for (const QString& folder : folders) {
        all << (windows ? QDir::toNativeSeparators(folder) : withLinuxPaths(folder));
    }
    all << (launcher.isolates() ? environment.value(name) : variableOf(environment, name));
    all.removeAll({});
    return overlaidEnvironment(std::move(environment), {{name, all.join(windows ? ';' : ':')}});
}

Variables wineEnvironment(const QString& folder) {
    return {{"WINEPREFIX", folder + ownPrefix},
            {"WINEDEBUG", "-all,err+module"}, // That channel names a missing DLL.
            {"WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="}};
}

LauncherSession::LauncherSession(Launcher launcher, Variables environment, const Transcript& log)
    : m_launcher(std::move(launcher)), m_environment(std::move(environment)) {
    if (m_launcher.kind == LauncherKind::Wine) {
        provideWine(log);
    } else {
        checkLauncher(m_launcher, m_environment, log);
    }
}

/// Wine never completes a prefix whose making was cancelled or failed, so such a one is made anew.
/// One that the target's environment names is never removed.
void LauncherSession::provideWine(const Transcript& log) {
    constexpr int mostMakings = 3;
    const QString prefix = QDir::cleanPath(variableOf(m_environment, "WINEPREFIX"));
    const QString unfinished = prefix + ".unfinished";
    m_lock.emplace(prefix + ".lock", log.stop(),
                   [&log] { log.write(tr("Waiting for another run's Wine")); });
    const bool making =
        prefix.endsWith(ownPrefix) && (!QFileInfo::exists(prefix) || QFileInfo::exists(unfinished));
    for (int attempt = 1;; ++attempt) {
        if (making) {
            writeFile(unfinished, {});
            removePath(prefix);
            makeFolder(prefix);
        }
        try {
            startWine(log);
            checkLauncher(m_launcher, m_environment, log);
            removePath(unfinished);
            return;
        } catch (const Error&) {
            if (!making || attempt == mostMakings) {
                throw;
            }
            m_services.clear();
        }
    }
}

void LauncherSession::startWine(const Transcript& log) {
    for (Command command : {Command{"wineserver", {"--persistent"}},
                            Command{m_launcher.program, {"wineboot", "--init"}}}) {
        command.environment = m_environment;
        command.unset = {"DISPLAY", "WAYLAND_DISPLAY"}; // A new prefix would show a dialog.
        log.write("$ " + shellLine(command));
        // checkLauncher() tells whether they worked.
        m_services.emplace_back(command, ProcessOutput{.file = log.path()})
            .wait(log.stop(), startingSeconds);
    }
}

LauncherSession::~LauncherSession() {
    constexpr double removingSeconds = 30;
    if (!m_launcher.isContainer()) {
        return;
    }
    const QStringList& words = m_launcher.arguments;
    const Command engine{.program = m_launcher.program, .environment = m_environment};
    const QString filter = "label=" + words.value(words.indexOf("--label") + 1);
    try {
        const QString listed =
            capture(engine.withArguments({"ps", "--all", "--quiet", "--filter", filter}), {},
                    removingSeconds)
                .output;
        if (const QStringList ids = listed.simplified().split(' ', Qt::SkipEmptyParts);
            !ids.isEmpty()) {
            capture(engine.withArguments(QStringList{"rm", "--force"} + ids), {}, removingSeconds);
        }
    } catch (const std::exception& failure) {
        qWarning("Containers may be left: %s", failure.what()); // The next run removes them.
    }
}

} // namespace shakedown

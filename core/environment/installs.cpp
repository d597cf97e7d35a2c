#include "environment/installs.h"

#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "model/version_range.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

/// pkexec asks for the password in a window. sudo works only where it needs none, or in a terminal.
Command asAdministrator(const QString& program, const QStringList& arguments,
                        const Variables& environment) {
    if (!QFileInfo("/etc/passwd").isWritable()) {
        const QString pkexec = findProgram("pkexec", environment);
        return {pkexec.isEmpty() ? "sudo" : pkexec, QStringList(program) + arguments};
    }
    return {program, arguments};
}

/// Empty if apt knows no such package.
QString aptCandidate(const QString& package, const Variables& environment,
                     const std::stop_token& stop) {
    static const QRegularExpression candidate(R"(Candidate: (?:\d+:)?(\d[\d.]*))");
    const Command ask{.program = findProgram("apt-cache", environment),
                      .arguments = {"policy", package},
                      .environment = overlaid(environment, {{"LC_ALL", "C"}})};
    const QString answer = capture(ask, stop, 60).output;
    // Without a package of this name, apt takes it for a pattern.
    return answer.startsWith(package + ":") ? candidate.match(answer).captured(1) : QString();
}

std::optional<Install> byApt(const WantedPackage& wanted, const QStringList& names,
                             const Variables& environment, const std::stop_token& stop) {
    const QString apt = findProgram("apt-get", environment);
    if (apt.isEmpty()) {
        return std::nullopt;
    }
    const QString candidate = aptCandidate(names.first().section('=', 0, 0), environment, stop);
    Install install{Installer::Apt};
    if (candidate.isEmpty()) {
        const bool hasLists = !QDir("/var/lib/apt/lists").entryList({"*_Packages*"}).isEmpty();
        if (hasLists && !wanted.named) {
            return std::nullopt;
        }
        install.commands << asAdministrator(apt, {"update"}, environment);
    } else if (!wanted.named && !isWithin(candidate, wanted.version)) {
        return std::nullopt;
    }
    install.commands << asAdministrator(apt, QStringList{"install", "--yes", "--no-remove"} + names,
                                        environment);
    return install;
}

std::optional<Install> byPacman(const WantedPackage& wanted, const QStringList& names,
                                const Variables& environment) {
    const QString pacman = onWindows ? QString() : findProgram("pacman", environment);
    // It has one version of each package, the latest.
    if (pacman.isEmpty() || (!wanted.named && !isWithin("999999", wanted.version))) {
        return std::nullopt;
    }
    return Install{Installer::Pacman,
                   {asAdministrator(pacman, QStringList{"-S", "--needed", "--noconfirm"} + names,
                                    environment)}};
}

std::optional<Install> byWinget(const WantedPackage& wanted, const QStringList& names,
                                const Variables& environment) {
    const QString winget = onWindows ? findProgram("winget", environment) : QString();
    const QString exact = VersionRange::parse(wanted.version).value_or(VersionRange()).exact();
    // It takes a whole version, or else gives the latest. Bazelisk gives any Bazel.
    const bool any = wanted.named || wanted.tool == "bazel" || isWithin("999999", wanted.version);
    if (winget.isEmpty() || (!any && exact.isEmpty())) {
        return std::nullopt;
    }
    Install install{Installer::Winget};
    for (const QString& id : names) {
        Command command{winget,
                        {"install", "--exact", "--id", id, "--source", "winget",
                         "--accept-package-agreements", "--accept-source-agreements"}};
        if (!any) {
            command.arguments << "--version" << exact;
        }
        if (id.endsWith(".BuildTools")) {
            command.arguments << "--override"
                              << "--passive --wait --add Microsoft.VisualStudio.Workload.VCTools "
                                 "--includeRecommended";
        }
        install.commands << command;
    }
    return install;
}

std::optional<Install> byConda(const WantedPackage& wanted, QStringList names, ToolSearch& search,
                               const Variables& environment) {
    const QString conda = wanted.tool.isEmpty() ? QString() : findConda(search, environment);
    if (conda.isEmpty()) {
        return std::nullopt;
    }
    if (!names.first().contains('=')) {
        names.first() += VersionRange::parse(wanted.version).value_or(VersionRange()).specifier();
    }
    const QString folder = search.ownFolder() + "/" + wanted.tool.toLower() + "@" +
                           digestOf(names.join(' ').toUtf8()).left(8);
    const QStringList create{"create",    "--yes",       "--prefix",           folder,
                             "--channel", "conda-forge", "--override-channels"};
    return Install{Installer::Conda, {{conda, create + names}}, folder};
}

} // namespace

QList<Install> installsFor(const WantedPackage& wanted, ToolSearch& search,
                           const Variables& environment) {
    using enum Installer;
    QList<Install> installs;
    for (const Installer installer : {Conda, Apt, Pacman, Winget}) {
        const QStringList names = wanted.names.value(installer).split(' ', Qt::SkipEmptyParts);
        std::optional<Install> install;
        if (names.isEmpty()) {
            continue;
        }
        if (installer == Conda) {
            install = byConda(wanted, names, search, environment);
        } else if (installer == Apt) {
            install = byApt(wanted, names, environment, search.stop());
        } else {
            install = (installer == Pacman ? byPacman : byWinget)(wanted, names, environment);
        }
        if (install) {
            installs << *install;
        }
    }
    return installs;
}

QString findConda(ToolSearch& search, const Variables& environment) {
    const ToolFacts conda = factsOfTool("conda");
    const std::optional<FoundTool> first = search.onPath(conda, environment);
    return first ? first->program : search.installedAside(conda, environment).value(0).program;
}

Variables quietConda() {
    return {{"CONDA_ALWAYS_YES", "true"},
            {"CONDA_REGISTER_ENVS", "false"},
            {"MAMBA_REGISTER_ENVS", "false"}};
}

QString commandsText(const Install& install) {
    QStringList lines;
    for (const Command& command : install.commands) {
        lines << shellLine(command);
    }
    return lines.join('\n');
}

void runInstall(const Install& install, const Transcript& log) {
    const bool own = !install.folder.isEmpty();
    const Transcript running(log.folder(), log.name(), own ? log.stop() : std::stop_token());
    const auto takeBack = [&] {
        if (own) {
            removePath(install.folder);
        }
    };
    throwIfCancelled(log.stop());
    takeBack();
    try {
        for (Command command : install.commands) {
            command.environment =
                own ? quietConda() : Variables{{"DEBIAN_FRONTEND", "noninteractive"}};
            if (const Transcript::Ran ran = running.run(command); !ran.end.succeeded()) {
                throw Error::blocked(
                    {.code = "install-failed",
                     .summary = tr("%1 could not install it.").arg(nameOf(install.installer)),
                     .evidence = running.lastWords(ran),
                     .remedy =
                         command.program == "sudo"
                             ? tr("sudo can ask for a password only in a terminal. Copy the "
                                  "command into one, then check again.")
                             : tr("Try another way, or install it yourself and check again.")});
            }
        }
    } catch (const std::exception&) {
        takeBack();
        throw;
    }
}

} // namespace shakedown

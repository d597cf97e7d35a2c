// Visual Studio, the Windows SDK, MSYS2's packages, and Windows' own settings.
#include "environment/doctor.h"
#include "model/environment.h"
#include "model/text.h"
#include "model/version_range.h"
#include "process/files.h"
#include "process/folder_trees.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

const QMap<QString, QString>& studioVersionsByYear() {
    static const QMap<QString, QString> versions{
        {"2015", "14"}, {"2017", "15"}, {"2019", "16"}, {"2022", "17"}, {"2026", "18"}};
    return versions;
}

QString windowsKitsOf(const Variables& environment) {
    return QDir::fromNativeSeparators(variableOf(environment, "ProgramFiles(x86)")) +
           "/Windows Kits/10";
}

/// Newest first.
QStringList windowsSdksIn(const Variables& environment) {
    QStringList versions;
    for (const QString& headers : foldersMatching(windowsKitsOf(environment), "Include/10.*/um")) {
        versions << headers.section('/', -2, -2);
    }
    std::ranges::sort(versions, std::greater(),
                      [](const QString& version) { return QVersionNumber::fromString(version); });
    return versions;
}

QString firstWithin(const QStringList& versions, const QString& range) {
    const auto found = std::ranges::find_if(
        versions, [&range](const QString& version) { return isWithin(version, range); });
    return found == versions.end() ? QString() : *found;
}

} // namespace

QString withoutYears(const QString& range) {
    static const QRegularExpression year(R"((?<![\d.])20\d\d(?![\d.]))");
    return substituted(range, year, [](const QRegularExpressionMatch& match) {
        return studioVersionsByYear().value(match.captured(), match.captured());
    });
}

void Doctor::checkVisualStudio(RequirementCheck& check, const Requirement& need,
                               const Variables& environment) {
    Requirement numbered = need;
    numbered.version = withoutYears(need.version);
    QStringList versions;
    for (const Toolchain& toolchain : findToolchains(environment, m_search.stop())) {
        if (toolchain.id.startsWith("msvc")) {
            versions << toolchain.version;
        }
    }
    const QString fitting = firstWithin(versions, numbered.version);
    check.found = fitting.isEmpty() ? versions.join(", ") : fitting;
    // One that vcvars has set up is the one that builds, whatever else is installed.
    const QString active = variableOf(environment, "VSCMD_VER");
    check.found = active.isEmpty() ? check.found : active;
    WantedPackage wanted{.version = ""};
    for (const QString& year : QStringList{"2017", "2019", "2022"}) {
        if (isWithin(studioVersionsByYear()[year] + ".99", numbered.version)) {
            wanted.names = {{Installer::Winget, "Microsoft.VisualStudio." + year + ".BuildTools"}};
        }
    }
    judge(check, numbered, active.isEmpty() ? fitting : active, wanted, environment);
    check.instructions =
        fitting.isEmpty()
            ? tr("In the Visual Studio Installer, add “Desktop development with C++”.")
            : tr("Version %1 is installed. Choose it as the compiler in Options.").arg(fitting);
}

QString Doctor::windowsSdkFor(const QList<Requirement>& needs, const Variables& environment) {
    const auto need = std::ranges::find(needs, "windows-sdk", &Requirement::name);
    return need == needs.end() || need->version.isEmpty()
               ? QString()
               : firstWithin(windowsSdksIn(environment), need->version);
}

void Doctor::checkWindowsSdk(RequirementCheck& check, const Requirement& need,
                             const Variables& environment) {
    const QStringList versions = windowsSdksIn(environment);
    const QString fitting = firstWithin(versions, need.version);
    check.found = fitting.isEmpty() ? versions.join(", ") : fitting;
    check.place = versions.isEmpty() ? QString() : windowsKitsOf(environment);
    const QString offered =
        firstWithin({"10.0.26100", "10.0.22621", "10.0.22000", "10.0.20348", "10.0.19041",
                     "10.0.18362", "10.0.17763", "10.0.17134"},
                    QString(need.version).remove(QRegularExpression(R"((?<=\d{5})\.\d+)")));
    judge(check, need, fitting,
          {.names = {{Installer::Winget,
                      offered.isEmpty() ? offered : "Microsoft.WindowsSDK." + offered}},
           .version = ""},
          environment);
    check.instructions = tr("In the Visual Studio Installer, tick it under Individual components.");
}

void Doctor::checkMsys2(RequirementCheck& check, const Requirement& need,
                        const Variables& environment) {
    const QString root = msys2Installations(environment).value(0);
    check.folderKey = "msys2";
    check.place = root;
    if (root.isEmpty()) {
        judge(check, need, {}, {.names = {{Installer::Winget, "MSYS2.MSYS2"}}, .version = ""},
              environment);
        check.instructions =
            tr("MSYS2 itself is missing. Get it from https://www.msys2.org, or choose its folder.");
        return;
    }
    // pacman keeps a folder NAME-VERSION-RELEASE for each.
    for (const QString& entry : QDir(root + "/var/lib/pacman/local").entryList(QDir::Dirs)) {
        if (entry.section('-', 0, -3) == need.name) {
            check.found = entry.section('-', -2, -2).section('~', -1);
        }
    }
    if (!check.found.isEmpty() && isWithin(check.found, need.version)) {
        check.status = Status::Passed;
        return;
    }
    // A login shell, because MSYS2 finishes its own set-up in the first one.
    check.installs << Install{
        Installer::Pacman,
        {{root + "/usr/bin/bash.exe", {"-lc", "pacman -S --needed --noconfirm " + need.name}}}};
}

/// Through reg.exe, which WSL can start too.
void Doctor::checkSetting(RequirementCheck& check, const Requirement& need,
                          const Variables& environment) {
    const bool developer = need.name == "developer-mode";
    const QStringList query =
        developer ? QStringList{R"(HKLM\SOFTWARE\Microsoft\Windows\CurrentVersion\AppModelUnlock)",
                                "/v", "AllowDevelopmentWithoutDevLicense"}
                  : QStringList{R"(HKLM\SYSTEM\CurrentControlSet\Control\FileSystem)", "/v",
                                "LongPathsEnabled"};
    const Captured answer = capture(
        {findProgram("reg.exe", environment), QStringList("query") + query, {}, environment},
        m_search.stop(), 60);
    check.needed = tr("on");
    check.instructions =
        developer
            ? tr("In Windows' Settings, search for Developer Mode and turn it on.")
            : tr("As an administrator, set LongPathsEnabled to 1 in the registry under %1, and "
                 "restart.")
                  .arg(query.first());
    if (answer.end.how != ProcessEnd::How::Exited) {
        check.status = Status::Skipped;
        check.found = tr("unknown, as reg.exe cannot be started");
        return;
    }
    const bool on = QString(answer.output).contains(QRegularExpression(R"(REG_DWORD\s+0x0*1\b)"));
    check.status = on ? Status::Passed : Status::Failed;
    check.found = on ? tr("on") : tr("off");
}

} // namespace shakedown

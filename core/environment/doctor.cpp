// Tools and room. Each other kind of requirement has a doctor_*.cpp of its own.
#include "environment/doctor.h"

#include "environment/prefix.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "model/version_range.h"
#include "process/files.h"
#include "process/machine.h"
#include "process/programs.h"

#include <QDir>
#include <QStorageInfo>

namespace shakedown {
namespace {

bool isToolLike(const Requirement& need) {
    return need.kind == NeedKind::Tool ||
           (need.kind == NeedKind::Sdk && (need.name == "cuda" || need.name == "rocm"));
}

/// A second question can start a JVM, so it is asked only if the answer matters.
ToolFacts factsFor(const Requirement& need) {
    ToolFacts tool = factsOfTool(need.name);
    tool.questions = tool.questions.mid(0, need.version.isEmpty() ? 1 : -1);
    return tool;
}

bool suits(const std::optional<FoundTool>& tool, const Requirement& need) {
    return tool && (isBazelisk(tool->program) || isWithin(tool->version, need.version));
}

/// Each file once, however many links lead to it.
QList<ToolCopy> suitableCopies(const QList<FoundTool>& all, const Requirement& need) {
    QList<ToolCopy> copies;
    QSet<QString> seen;
    for (const FoundTool& copy : all) {
        const QString file = QFileInfo(copy.program).canonicalFilePath();
        if (suits(copy, need) && !seen.contains(file)) {
            seen << file;
            copies << ToolCopy{QFileInfo(copy.program).path(), copy.version};
        }
    }
    return copies;
}

bool appliesHere(const Requirement& need, const Variables& environment) {
    if (need.kind == NeedKind::Setting && need.name == "developer-mode") {
        return onWindows || !variableOf(environment, "WSL_DISTRO_NAME").isEmpty();
    }
    const bool microsoft =
        need.kind == NeedKind::Setting || need.kind == NeedKind::Msys2 ||
        (need.kind != NeedKind::Tool &&
         QStringList{"visual-studio", "windows-sdk", "msvc"}.contains(need.name));
    return onWindows || !microsoft;
}

} // namespace

Circumstances circumstancesOf(const Target& target, const QString& buildType) {
    return {onWindows ? Os::Windows : Os::Linux, QSysInfo::currentCpuArchitecture(), target.api,
            buildType};
}

QString titleOf(const Requirement& need) {
    const QMap<QString, QString> titles{{"c", tr("C compiler")},
                                        {"c++", tr("C++ compiler")},
                                        {"fortran", tr("Fortran compiler")},
                                        {"gcc", "GCC"},
                                        {"clang", "Clang"},
                                        {"msvc", "MSVC"},
                                        {"visual-studio", "Visual Studio"},
                                        {"windows-sdk", "Windows SDK"},
                                        {"cudnn", "cuDNN"},
                                        {"rust", tr("Rust toolchain")},
                                        {"developer-mode", tr("Developer Mode")},
                                        {"long-paths", tr("Long paths")}};
    const QMap<NeedKind, QString> forms{{NeedKind::Header, tr("Header %1").arg(need.name)},
                                        {NeedKind::Msys2, tr("MSYS2 package %1").arg(need.name)},
                                        {NeedKind::Python, tr("Python package %1").arg(need.name)},
                                        {NeedKind::Disk, tr("Free disk space")},
                                        {NeedKind::Memory, tr("Memory")}};
    return isToolLike(need) ? factsOfTool(need.name).title
                            : forms.value(need.kind, titles.value(need.name));
}

Doctor::Doctor(Patient patient, const std::stop_token& stop, Fixes fixes)
    : m_patient(std::move(patient)), m_fixes(fixes),
      m_search(m_patient.ownTools, m_patient.versions, stop) {}

QList<Install> Doctor::installsOf(const WantedPackage& wanted, const Variables& environment) {
    return m_fixes == Fixes::Offered ? installsFor(wanted, m_search, environment)
                                     : QList<Install>();
}

Variables Doctor::withTools(Variables environment, const QList<Requirement>& needs) {
    for (const Requirement& need : needs) {
        const ToolFacts tool = factsFor(need);
        if (!isToolLike(need) || m_patient.toolFolders.contains(need.name) ||
            (need.optional && !need.origin.isEmpty()) ||
            suits(m_search.onPath(tool, environment), need)) {
            continue;
        }
        const QList<FoundTool> copies = m_search.installedAside(tool, environment);
        if (const auto copy = std::ranges::find_if(
                copies, [&need](const FoundTool& one) { return suits(one, need); });
            copy != copies.end()) {
            environment = withTool(environment, tool, copy->program);
        }
    }
    for (const auto& [name, folder] : m_patient.toolFolders.asKeyValueRange()) {
        const ToolFacts tool = factsOfTool(name);
        if (name == "msys2") {
            environment = overlaidEnvironment(environment, {{"MSYS2_ROOT", folder}});
        } else if (const auto copy = m_search.inFolder(tool, folder, environment)) {
            environment = withTool(environment, tool, copy->program);
        } else if (QFileInfo::exists(folder + "/include")) {
            environment =
                withLeading(withPrefix(environment, folder), onWindows ? "PATH" : "LD_LIBRARY_PATH",
                            libraryFoldersIn(folder));
        }
    }
    for (const Requirement& need : needs) {
        const QString exact = VersionRange::parse(need.version).value_or(VersionRange()).exact();
        if (need.name == "bazel" && need.origin.isEmpty() && exact.count('.') == 2) {
            environment.insert("USE_BAZEL_VERSION", exact); // For Bazelisk.
        }
    }
    if (const QStringList roots = onWindows ? msys2Installations(environment) : QStringList();
        !roots.isEmpty() && std::ranges::count(needs, NeedKind::Msys2, &Requirement::kind) > 0) {
        // Last, as its `find` and `sort` must not hide those of Windows.
        const QString bin = QDir::toNativeSeparators(roots.first() + "/usr/bin");
        environment = overlaidEnvironment(environment,
                                          {{"PATH", variableOf(environment, "PATH") + ";" + bin}});
    }
    return environment;
}

std::optional<RequirementCheck> Doctor::check(const Requirement& need,
                                              const Variables& environment) {
    using enum NeedKind;
    if (!appliesHere(need, environment)) {
        return std::nullopt;
    }
    RequirementCheck result{
        .name = titleOf(need), .needed = need.version, .origin = need.origin + need.neededBy};
    switch (need.kind) {
    case Tool:
        checkTool(result, need, environment);
        break;
    case Compiler:
        checkCompiler(result, need, environment);
        break;
    case Sdk:
        checkSdk(result, need, environment);
        break;
    case Header:
        checkHeader(result, need, environment);
        break;
    case Msys2:
        checkMsys2(result, need, environment);
        break;
    case Python:
        checkPythonPackage(result, need, environment);
        break;
    case Setting:
        checkSetting(result, need, environment);
        break;
    case Disk:
    case Memory:
        checkRoom(result, need);
        break;
    }
    if (result.status == Status::Passed) {
        result.instructions.clear();
    } else if (!need.instructions.isEmpty()) {
        result.instructions = need.instructions;
    }
    if (result.status == Status::Failed && !need.neededBy.isEmpty()) {
        result.instructions =
            (result.instructions + " " + tr("Or make another choice for that dependency."))
                .trimmed();
    }
    if (need.optional && result.status == Status::Failed) {
        result.status = Status::Skipped;
    }
    // What is inferred may be wrong, and a build that is already there needs less room.
    result.blocks =
        result.status == Status::Failed &&
        (result.blocks || (need.origin.isEmpty() && need.kind != Disk && need.kind != Memory));
    return result;
}

void Doctor::judge(RequirementCheck& check, const Requirement& need, const QString& version,
                   WantedPackage usual, const Variables& environment) {
    if (!check.found.isEmpty() && isWithin(version, need.version)) {
        check.status = Status::Passed;
        return;
    }
    usual.version = usual.version.isNull() ? need.version : usual.version;
    usual.named = !need.packages.isEmpty();
    usual.names = usual.named ? need.packages : usual.names;
    check.installs = installsOf(usual, environment);
}

void Doctor::checkTool(RequirementCheck& check, const Requirement& need,
                       const Variables& environment) {
    ToolFacts tool = factsFor(need);
    const QString chosen = m_patient.toolFolders.value(need.name);
    std::optional<FoundTool> found = m_search.onPath(tool, environment);
    check.folderKey = need.name;
    // The user's choice must not quietly give way to another copy. A venv is made from its Python.
    if (const auto own = chosen.isEmpty() ? found : m_search.inFolder(tool, chosen, environment);
        !chosen.isEmpty() &&
        (!own || !found || (own->program != found->program && need.name != "python"))) {
        check.place = chosen;
        check.found = own && found ? tr("%1 hides the copy").arg(found->program) : QString();
        check.blocks = true;
        found.reset();
    }
    if (found) {
        check.place = QFileInfo(found->program).path();
        check.found = found->version.isEmpty() ? tr("unknown version") : found->version;
    }
    if (m_fixes == Fixes::Offered) {
        check.copies = suitableCopies(m_search.alongPath(tool, environment) +
                                          m_search.installedAside(tool, environment),
                                      need);
    }
    if (found && isBazelisk(found->program)) {
        const QString asked =
            need.origin.isEmpty() ? environment.value("USE_BAZEL_VERSION") : need.version;
        check.found = asked.isEmpty() ? "Bazelisk" : tr("%1, by Bazelisk").arg(asked);
        check.status = isWithin(asked, need.version) ? Status::Passed : Status::Skipped;
        return;
    }
    if (std::ranges::all_of(tool.packages, &QString::isEmpty) && tool.page.isEmpty()) {
        tool.packages = {{Installer::Apt, need.name}}; // Offered only if apt has such a package.
    }
    const QString hidden = found ? QString() : std::exchange(check.found, {});
    judge(check, need, found ? found->version : QString(), {need.name, tool.packages}, environment);
    check.found += hidden;
    check.instructions =
        tool.page.isEmpty()
            ? tr("Install it, or choose the folder that holds it.")
            : tr("Get it from %1, or choose the folder that holds it.").arg(tool.page);
}

void Doctor::checkRoom(RequirementCheck& check, const Requirement& need) const {
    const bool disk = need.kind == NeedKind::Disk;
    QString folder = m_patient.workFolder;
    while (!QFileInfo::exists(folder) && folder != QFileInfo(folder).path()) {
        folder = QFileInfo(folder).path();
    }
    const qint64 bytes = disk ? QStorageInfo(folder).bytesAvailable() : machineMemory();
    const double gigabytes = static_cast<double>(bytes) / 1e9;
    check.needed = tr("%1 GB").arg(need.gigabytes);
    check.found = tr("%1 GB").arg(gigabytes, 0, 'f', 1);
    check.place = disk ? folder : QString();
    check.status = gigabytes >= need.gigabytes ? Status::Passed : Status::Failed;
    check.instructions =
        disk ? tr("Clean up under Disk use, or build on another disk (Options, Build).")
             : tr("Use fewer jobs (Options, Run), or a prebuilt dependency.");
}

} // namespace shakedown

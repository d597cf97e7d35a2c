// Python's packages, and the interpreter that a venv is made with.
#include "environment/doctor.h"
#include "model/text.h"
#include "model/version_range.h"
#include "process/programs.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace shakedown {
namespace {

Captured askPython(const QString& python, const QStringList& script, const Variables& environment,
                   const std::stop_token& stop) {
    return capture({python, QStringList("-c") + script, QDir::rootPath(), environment}, stop, 60);
}

} // namespace

void Doctor::checkPythonPackage(RequirementCheck& check, const Requirement& need,
                                const Variables& environment) {
    const QString script = "import sys\n"
                           "if sys.version_info >= (3, 8):\n"
                           "    from importlib.metadata import version\n"
                           "    print(version(sys.argv[1]))\n"
                           "else:\n"
                           "    from pkg_resources import get_distribution\n"
                           "    print(get_distribution(sys.argv[1]).version)\n";
    const QString python = pythonProgram(environment);
    const Captured answer = askPython(python, {script, need.name}, environment, m_search.stop());
    check.found = answer.end.succeeded() ? QString::fromUtf8(answer.output).trimmed() : QString();
    check.place = QDir::isAbsolutePath(python) ? python : QString();
    // A system's packages reach only the system's own Python.
    const QString debianName = "python3-" + need.name.toLower().replace('_', '-');
    judge(check, need, check.found,
          {.names = {{Installer::Apt, python == "/usr/bin/python3" ? debianName : QString()}}},
          environment);
    check.pythonPackage =
        need.name + VersionRange::parse(need.version).value_or(VersionRange()).specifier();
    check.instructions = tr("Add it to the project's Python environment.");
}

std::optional<FoundTool> Doctor::pythonFor(const QString& range, const Variables& environment) {
    const ToolFacts python = factsOfTool("python");
    const auto fits = [&range](const FoundTool& one) {
        return !one.version.isEmpty() && isWithin(one.version, range);
    };
    if (const QString chosen = m_patient.toolFolders.value("python"); !chosen.isEmpty()) {
        const std::optional<FoundTool> own = m_search.inFolder(python, chosen, environment);
        return own && fits(*own) ? own : std::nullopt;
    }
    if (const auto first = m_search.onPath(python, environment); first && fits(*first)) {
        return first;
    }
    QList<FoundTool> others = m_search.alongPath(python, environment);
    constexpr int newestMinor = 20;
    for (int minor = newestMinor; minor >= 6; --minor) {
        const QString program = findProgram(QString("python3.%1").arg(minor), environment);
        if (!program.isEmpty()) {
            others << m_search.identify(python, program, environment);
        }
    }
    others += m_search.installedAside(python, environment);
    const auto found = std::ranges::find_if(others, fits);
    return found == others.end() ? std::nullopt : std::optional(*found);
}

RequirementCheck Doctor::checkVenvMaker(const QString& range, const Variables& environment) {
    const std::optional<FoundTool> python = pythonFor(range, environment);
    if (!python) {
        RequirementCheck gap = *check({.name = "python", .version = range}, environment);
        gap.status = Status::Failed; // Also if one is there that does not start.
        gap.blocks = true;
        return gap;
    }
    RequirementCheck result{.name = "Python",
                            .status = Status::Passed,
                            .needed = range,
                            .found = python->version,
                            .place = QFileInfo(python->program).path(),
                            .folderKey = "python"};
    // Debian keeps this part in a package of its own.
    if (!askPython(python->program, {"import ensurepip, venv"}, environment, m_search.stop())
             .end.succeeded()) {
        const QString package = "python" + python->version.section('.', 0, 1) + "-venv";
        result.status = Status::Failed;
        result.blocks = true;
        result.found += tr(", without venv");
        result.installs = installsOf({.names = {{Installer::Apt, package}}}, environment);
        result.instructions =
            tr("Install its venv module, or choose the folder of another Python.");
    }
    return result;
}

} // namespace shakedown

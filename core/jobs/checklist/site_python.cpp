#include "jobs/checklist/site_python.h"

#include "jobs/checklist/site_container.h"
#include "jobs/revision_needs.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/folder_trees.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown::qa {
namespace {

/// Those of pyenv, uv, manylinux, the Windows installer and Shakedown itself.
QStringList pythonFoldersAside() {
    const auto place = [](const char* variable, const QString& usual = {}) {
        return QDir::fromNativeSeparators(qEnvironmentVariable(variable, usual));
    };
    const QString pyenv = onWindows ? "/.pyenv/pyenv-win" : "/.pyenv";
    const QString data =
        onWindows ? place("APPDATA") : place("XDG_DATA_HOME", QDir::homePath() + "/.local/share");
    const QList<std::pair<QString, QString>> places{
        {place("PYENV_ROOT", QDir::homePath() + pyenv), "versions/*"},
        {place("UV_PYTHON_INSTALL_DIR", data + "/uv/python"), "*"},
        {ownToolsFolder(), "python@*"},
        {"/opt/python", "*"},
        {place("LOCALAPPDATA"), "Programs/Python/Python3*"},
        {place("ProgramFiles"), "Python3*"}};
    QStringList folders;
    for (const auto& [start, glob] : places) {
        if (!start.isEmpty()) {
            folders += foldersMatching(start, onWindows ? glob : glob + "/bin");
        }
    }
    return folders;
}

/// `name` has the version in it, if one is known, which spares asking most that are aside.
QStringList pythonsOnThisMachine(const QString& name) {
    QStringList found;
    const auto look = [&found](const QStringList& folders, const QString& program) {
        for (const QString& folder : folders) {
            found << findProgram(QDir(folder).absoluteFilePath(program));
        }
    };
    const QStringList path =
        qEnvironmentVariable("PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts);
    look(path + pythonFoldersAside(), name);
    look(path, "python3");
    look(onWindows ? path + pythonFoldersAside() : path, "python");
    // Windows has some that only open the Store.
    found.removeIf([](const QString& program) {
        return program.isEmpty() || program.contains("/Microsoft/WindowsApps/");
    });
    return found;
}

} // namespace

QString PythonIdentity::title() const {
    if (version.isEmpty()) {
        return tr("no Python that works");
    }
    return (freeThreaded ? tr("free-threaded Python %1") : tr("Python %1")).arg(version);
}

PythonIdentity askPython(const Command& python, const std::stop_token& stop) {
    static const QRegularExpression answer(R"(^Python is (\S+) (True|False))",
                                           QRegularExpression::MultilineOption);
    const QString script = "import platform, sysconfig; print('Python is', "
                           "platform.python_version(), "
                           "bool(sysconfig.get_config_var('Py_GIL_DISABLED')))";
    const Captured said = capture(python.withArguments({"-I", "-c", script}), stop, 60);
    const QRegularExpressionMatch match = answer.match(QString::fromUtf8(said.output));
    return {match.captured(1), match.captured(2) == "True"};
}

WantedPython WantedPython::of(const MatrixEntry& entry) {
    const QString written = entry.fields.value("python_version").trimmed();
    const bool freeThreaded = written.endsWith('t') && written.size() > 1;
    const std::optional<VersionRange> range =
        VersionRange::parse(written.chopped(freeThreaded ? 1 : 0));
    if (!range) {
        throw Error::blocked(
            {.code = "bad-entry",
             .summary = tr("Its python_version “%1” is not a version.").arg(written),
             .remedy = tr("Write one such as 3.12, 3.14t or >=3.10.")});
    }
    return {written, *range, freeThreaded};
}

bool WantedPython::admits(const PythonIdentity& python) const {
    return !python.version.isEmpty() && range.admits(python.version) &&
           (written.isEmpty() || python.freeThreaded == freeThreaded);
}

QString WantedPython::title() const {
    return tr("Python %1").arg(written).trimmed();
}

QStringList WantedPython::condaPackages() const {
    QStringList packages{"python" + range.specifier(), "pip"};
    return freeThreaded ? packages << "python-freethreading" : packages;
}

QList<Command> pythonCandidates(const WantedPython& wanted, const SiteEnvironment& site,
                                const std::stop_token& stop) {
    const QString minor = wanted.range.exact().section('.', 0, 1);
    const QString version = minor.contains('.') ? minor + (wanted.freeThreaded ? "t" : "") : "3";
    const QString name = "python" + version;
    QStringList programs =
        site.isContainer()
            ? programsInContainer(
                  site, {"/opt/python/cp*/bin/" + name, name, "python3", "/opt/conda/bin/python"},
                  stop)
            : pythonsOnThisMachine(name);
    programs.removeDuplicates();
    QList<Command> candidates;
    for (const QString& program : std::as_const(programs)) {
        candidates << site.command(program, {});
    }
    if (const QString launcher = findProgram("py"); onWindows && !launcher.isEmpty()) {
        candidates << site.command(launcher, {"-" + version});
    }
    return candidates;
}

} // namespace shakedown::qa

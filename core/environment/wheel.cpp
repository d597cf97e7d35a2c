#include "environment/wheel.h"

#include "environment/python_environment.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/folder_trees.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {

WheelTrial::WheelTrial(WheelSetup setup, QString folder)
    : m_setup(std::move(setup)), m_folder(std::move(folder)) {}

QString WheelTrial::python() const {
    return pythonIn(m_folder + "/env", PythonKind::Venv);
}

QStringList WheelTrial::wheelsIn(const QString& source) const {
    const QFileInfo glob(QDir(source),
                         m_setup.files.isEmpty() ? m_folder + "/*.whl" : m_setup.files);
    QStringList wheels;
    for (const QFileInfo& file : glob.dir().entryInfoList({glob.fileName()}, QDir::Files)) {
        wheels += file.suffix() == "whl" ? QStringList(file.filePath()) : QStringList();
    }
    return wheels;
}

QString WheelTrial::install(const Command& builder, const Transcript& log) {
    m_source = builder.directory;
    removePath(m_folder);
    makeFolder(m_folder);
    if (m_setup.files.isEmpty()) {
        runPythonStep(builder.withArguments(
                          {"-m", "pip", "wheel", "--no-deps", "--wheel-dir", m_folder, "."}),
                      tr("The wheel could not be built."), log);
    }
    QStringList wheels = wheelsIn(builder.directory);
    // One that an earlier build left outside the workspace must not stand in for this build's.
    wheels.removeIf([&](const QString& wheel) {
        return QFileInfo(wheel).lastModified() < m_buildStart.addSecs(-1);
    });
    if (wheels.size() != 1) {
        throw Error::blocked(
            {.code = "no-wheel",
             .summary = wheels.isEmpty() ? tr("The build wrote no wheel at %1.").arg(m_setup.files)
                                         : tr("%1 matches several wheels.").arg(m_setup.files),
             .evidence = wheels,
             .remedy = tr("Under Set up, give a pattern that matches the one to test.")});
    }
    const QString failure = tr("The wheel could not be installed in a clean environment.");
    runPythonStep(builder.withArguments({"-m", "venv", m_folder + "/env"}), failure, log);
    makeFolder(testsFolder());
    const QStringList beside =
        m_setup.packages.isEmpty() ? QStringList("pytest") : m_setup.packages;
    runPythonStep(inCleanEnvironment({python(),
                                      QStringList{"-m", "pip", "install", wheels.first()} + beside,
                                      {},
                                      builder.environment}),
                  failure, log);
    copyTests(builder.directory, wheels.first(), log);
    return QFileInfo(wheels.first()).fileName();
}

void WheelTrial::copyTests(const QString& source, const QString& wheel, const Transcript& log) {
    const auto isAbsent = [&source](const QString& path) {
        return !QFileInfo::exists(source + "/" + path);
    };
    const auto refuse = [](const QString& summary) {
        return Error::blocked({.code = "bad-wheel-tests",
                               .summary = summary,
                               .remedy = tr("Under Set up, name only the tests and their data.")});
    };
    const QString script = "import sys, zipfile\n"
                           "print(*zipfile.ZipFile(sys.argv[1]).namelist(), sep='\\n')";
    QStringList packages;
    for (const QString& path :
         QString(capture({python(), {"-c", script, wheel}}, log.stop()).output)
             .remove('\r')
             .split('\n')) {
        if (path.endsWith(".py") && !path.section('/', 0, 0).contains('-')) {
            packages << path.section('/', 0, 0);
        }
    }
    packages.removeDuplicates();
    QStringList paths = m_setup.tests;
    for (const QString& path : std::as_const(paths)) {
        if (isAbsent(path)) {
            throw refuse(tr("This revision has no %1 to test the wheel with.").arg(path));
        }
        if (path == "." || (packages.contains(path) && !path.startsWith("test"))) {
            throw refuse(tr("“%1” would be tested in place of the installed wheel.").arg(path));
        }
    }
    if (paths.isEmpty()) {
        paths = {"tests", "test"};
        paths.removeIf(isAbsent);
    }
    m_pytestArguments.clear();
    if (paths.isEmpty() && !packages.isEmpty()) {
        m_pytestArguments << "--pyargs"
                          << packages.replaceInStrings(QRegularExpression(R"(\.py$)"), QString());
    }
    paths << "conftest.py" << "pytest.ini" << "pyproject.toml" << "setup.cfg" << "tox.ini";
    paths.removeIf(isAbsent);
    paths.removeDuplicates();
    for (const QString& path : std::as_const(paths)) {
        const auto holdsIt = [&path](const QString& other) {
            return path.startsWith(other + '/');
        };
        if (std::ranges::none_of(paths, holdsIt)) {
            copyPath(source + "/" + path, testsFolder() + "/" + path);
        }
    }
}

Command WheelTrial::inCleanEnvironment(Command command) const {
    command.directory = testsFolder();
    // Python imports from beside a script or a test, wherever it is started.
    for (QString& argument : command.arguments) {
        const QString path = argument == m_source ? "." : relativeIfInside(m_source, argument);
        if (!m_source.isEmpty() && argument.startsWith(m_source) &&
            (path.contains(".py") || QDir(testsFolder()).exists(path))) {
            argument = QDir(testsFolder()).filePath(path);
        }
    }
    command.environment =
        withPythonEnvironment(command.environment, m_folder + "/env", PythonKind::Venv);
    command.environment.removeIf(
        [](Variables::iterator it) { return it.key().compare("PYTHONPATH", systemCase) == 0; });
    command.unset << "PYTHONPATH";
    return command;
}

} // namespace shakedown

#include "jobs/ci/job_site.h"

#include "environment/python_environment.h"
#include "environment/toolchains.h"
#include "hardware/devices.h"
#include "jobs/container.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/launch.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

/// What would lead a step back to the user's own home, environments or accounts.
QStringList personalVariables() {
    static const QRegularExpression personal(
        R"(\A(?:XDG_(?:CACHE|CONFIG|DATA|STATE)_HOME|VIRTUAL_ENV|CONDA_\w+|PYTHONHOME|PYTHONUSERBASE|)"
        R"(PIP_(?:USER|TARGET|PREFIX)|CARGO_HOME|GOPATH|CONAN_HOME|GNUPGHOME|GIT_CONFIG_GLOBAL|NETRC|)"
        R"(SSH_AUTH_SOCK|DOCKER_CONFIG|KUBECONFIG|AWS_\w+|OLDPWD|DESTDIR|)"
        R"(.*(?:TOKEN|SECRET|PASSW(?:OR)?D|PASSPHRASE|CREDENTIALS?|APIKEY|_KEY|_PAT|_PASS|_PWD)(?:_.*)?)\z)",
        QRegularExpression::CaseInsensitiveOption);
    // Without a proxy's password, nothing could be fetched.
    static const QRegularExpression signedIn(R"(://[^/@\s]+:[^/@\s]+@)");
    const QProcessEnvironment own = QProcessEnvironment::systemEnvironment();
    QStringList names = own.keys();
    names.removeIf([&own](const QString& name) {
        return !name.contains(personal) && (!own.value(name).contains(signedIn) ||
                                            name.endsWith("_proxy", Qt::CaseInsensitive));
    });
    return names;
}

Variables privateVariables(const JobFolders& folders) {
    Variables own{{"HOME", folders.home},
                  {"TMPDIR", folders.temporary},
                  {"CTEST_OUTPUT_ON_FAILURE", "1"},
                  {"CMAKE_INSTALL_PREFIX", folders.home + "/.local"},
                  {"PIP_REQUIRE_VIRTUALENV", "1"}};
    if (onWindows) {
        const QString home = QDir::toNativeSeparators(folders.home);
        const QString temporary = QDir::toNativeSeparators(folders.temporary);
        own.insert({{"USERPROFILE", home}, {"TEMP", temporary}, {"TMP", temporary}});
    }
    // Without it, the cargo on the user's PATH would find no compiler.
    if (const QString rust = QDir::homePath() + "/.rustup";
        QFileInfo::exists(rust) && !qEnvironmentVariableIsSet("RUSTUP_HOME")) {
        own.insert("RUSTUP_HOME", rust);
    }
    return own;
}

/// For a sudo that the plan could not see, as in a Makefile.
void writeGuards(const QString& folder) {
    for (const char* name : {"sudo", "doas", "pkexec"}) {
        const QString path = folder + "/" + name;
        writeFile(
            path,
            "#!/bin/sh\necho \"Shakedown did not let this step run: ${0##*/} $*\" >&2\nexit 1\n");
        QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }
}

} // namespace

QString runInJobSite(const Project& project) {
    const QString marker = project.ciFolder() + "/run";
    return QString::fromUtf8(readFileOrEmpty(marker));
}

JobSite::JobSite(const Project& project, const RevisionCi& ci, Variables variables)
    : m_ci(ci), m_folder(project.ciFolder()), m_root(QFileInfo(ci.folders().home).path()),
      m_chosen(std::move(variables)), m_own(withInstalledTools(privateVariables(ci.folders()))) {}

/// Docker's root owns what it wrote, which this user could then not remove.
JobSite::~JobSite() {
    if (!m_container || m_container->kind != LauncherKind::Docker) {
        return;
    }
    try {
        const QFileInfo root(m_folder);
        capture(
            {.program = "chown",
             .arguments = {"-hR", QString("%1:%2").arg(root.ownerId()).arg(root.groupId()), m_root},
             .wrapper = *m_container},
            {}, 300);
    } catch (const std::exception& failure) {
        qWarning("Files of the container may be left: %s", failure.what());
    }
}

void JobSite::link() const {
    if (m_root != m_folder) {
        QFile::remove(m_root);
        if (QFile target(m_folder); !target.link(m_root)) {
            throwFileError(m_root, target.errorString());
        }
    }
}

void JobSite::clear(const QString& run) const {
    removePath(m_folder + "/run");
    removePath(m_folder);
    makeFolder(m_folder);
    link();
    const JobFolders& all = folders();
    for (const QString& folder :
         {all.workspace, all.home, all.temporary, all.tools, all.borrowed}) {
        makeFolder(folder);
    }
    if (!onWindows) {
        writeGuards(m_root + "/guards");
    }
    writeFile(m_root + "/run", run.toUtf8());
}

void JobSite::takeOver(const QString& earlier, const QString& run) const {
    link();
    if (!QFile::exists(m_root + "/run") || readFile(m_root + "/run") != earlier.toUtf8()) {
        throw Error::blocked({.code = "workspace-moved",
                              .summary = tr("The workspace no longer holds run %1.").arg(earlier),
                              .remedy = tr("Run the job from its start.")});
    }
    writeFile(m_root + "/run", run.toUtf8());
}

void JobSite::providePython(const Transcript& log) {
    const QString folder = folders().tools + "/python";
    if (!QFile::exists(pythonIn(folder, PythonKind::Venv))) {
        runPythonStep(
            {pythonProgram(m_own), {"-m", "venv", "--system-site-packages", folder}},
            tr("No private Python environment could be made, so pip will refuse to install."), log);
    }
    m_own.insert("VIRTUAL_ENV", folder);
    m_leading.prepend(QFileInfo(pythonIn(folder, PythonKind::Venv)).path());
}

void JobSite::startContainer(const JobContainer& container, const Transcript& log) {
    if (container.image.startsWith('-')) {
        throw Error::input({.code = "bad-ci-definition",
                            .summary = tr("“%1” is not an image.").arg(container.image)});
    }
    Launcher engine = readyLauncher({.kind = containerEngine().value(), .image = container.image},
                                    Target(), {m_root}, {});
    // As in CI, the steps run as the image's own user, and can install packages.
    if (const qsizetype user = engine.arguments.indexOf("--user"); user >= 0) {
        engine.arguments.remove(user, 2);
    }
    const QString objects = m_ci.mirror().folder() + "/objects";
    engine.arguments << "--volume" << objects + ":" + objects + ":ro" << "--entrypoint=";
    m_session.emplace(engine, Variables(), log);
    m_container = startIdleContainer(engine, log);
    m_own = overlaid({{"HOME", folders().home}, {"CTEST_OUTPUT_ON_FAILURE", "1"}},
                     container.environment);
    // The workspace is this user's, and git would refuse it to the container's.
    writeFile(folders().home + "/.gitconfig", "[safe]\n\tdirectory = *\n");
}

StepFiles JobSite::filesOf(int step) const {
    return {folders().temporary + "/step-" + QString::number(step + 1)};
}

QString JobSite::artifacts() const {
    return m_folder + "-artifacts/" + m_ci.revision().content().left(12);
}

void JobSite::take(const StepOutcome& outcome) {
    if (const QString name = spellingIn(outcome.environment, "PATH");
        outcome.environment.contains(name)) {
        QStringList folders = outcome.environment[name].split(QDir::listSeparator());
        folders.removeAll(m_root + "/guards");
        m_otherPath = folders.join(QDir::listSeparator());
        m_leading.clear();
    }
    for (const QString& folder : outcome.path) {
        m_leading.prepend(QDir::toNativeSeparators(folder));
    }
}

Variables JobSite::environment(const std::optional<QString>& path) const {
    const QString rest = path.value_or(
        m_otherPath.value_or(variableOf(overlaidEnvironment(m_own, m_chosen), "PATH")));
    return overlaidEnvironment(
        m_own, {{"PATH", (m_leading + QStringList(rest)).join(QDir::listSeparator())}});
}

/// On Windows the `bash` on the PATH is WSL's, where a runner has that of Git.
QStringList JobSite::shellFor(QStringList call, Variables& environment) const {
    const QString shell = call.takeFirst();
    QString found = isInContainer() ? QString() : findProgram(shell, environment);
    if (onWindows && shell == "msys2") {
        environment.insert("CHERE_INVOKING", "1");
        return QStringList{msys2Installations(environment).value(0) + "/usr/bin/bash.exe", "-leo",
                           "pipefail"} +
               call;
    }
    if (onWindows && (shell == "bash" || shell == "sh")) {
        const QString git = QFileInfo(findProgram("git", environment)).path();
        found = QDir::cleanPath(git + "/../bin/" + shell + ".exe");
    } else if (onWindows && shell == "pwsh" && found.isEmpty()) {
        found = findProgram("powershell", environment);
    }
    return QStringList(found.isEmpty() ? shell : found) + call;
}

Command JobSite::commandFor(const CiStep& step, const StepFiles& files, bool mayElevate) const {
    const QString name = spellingIn(step.environment, "PATH");
    const std::optional<QString> rest =
        step.environment.contains(name) ? step.environment[name] : m_otherPath;
    const QString leading =
        m_leading.isEmpty() ? QString() : quotedForSh(m_leading.join(':')) + ':';
    const QString pathLine =
        "export PATH=" + leading + (rest ? quotedForSh(*rest) : R"("$PATH")") + "; ";
    const StepScript script = scriptOf(step, files, isInContainer() ? pathLine : QString());
    writeFile(script.file, script.content);
    for (const QString& file : files.variables()) {
        writeFile(file, {});
    }
    const Variables own = environment(rest);
    Variables variables = overlaidEnvironment(overlaidEnvironment(own, step.environment), m_chosen);
    variables.removeIf([](const auto& one) { return !isVariableName(one.key()); });
    const QString guards = onWindows || mayElevate ? QString() : m_root + "/guards:";
    variables = overlaidEnvironment(overlaid(variables, files.variables()),
                                    {{"PATH", guards + variableOf(own, "PATH")}});
    const QStringList call = shellFor(script.call, variables);
    return {.program = call.first(),
            .arguments = call.mid(1),
            .directory = QDir::cleanPath(QDir(folders().workspace).filePath(step.directory)),
            .environment = variables,
            .unset = isInContainer() ? QStringList() : personalVariables(),
            .wrapper = m_container.value_or(Launcher())};
}

Variables JobSite::wholeEnvironmentOf(const Command& command) const {
    Variables whole;
    const QProcessEnvironment all = environmentOf(command);
    for (const QString& name : isInContainer() ? command.environment.keys() : all.keys()) {
        whole.insert(name, all.value(name));
    }
    return whole;
}

} // namespace shakedown

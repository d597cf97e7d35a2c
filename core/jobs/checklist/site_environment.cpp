#include "jobs/checklist/site_environment.h"

#include "checklist/fitness.h"
#include "checklist/matrix.h"
#include "environment/installs.h"
#include "environment/prefix.h"
#include "environment/python_environment.h"
#include "hardware/devices.h"
#include "jobs/checklist/site_container.h"
#include "jobs/checklist/site_python.h"
#include "jobs/checklist/site_scripts.h"
#include "jobs/revision_needs.h"
#include "model/environment.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDir>
#include <QProcessEnvironment>
#include <QRegularExpression>

namespace shakedown::qa {
namespace {

/// What would show Python other packages, skip its assertions, or aim an installer elsewhere.
QStringList leakingVariables(bool hasPython) {
    static const QRegularExpression leaking(
        R"(\A(?:PYTHON(?!UTF8|IOENCODING|UNBUFFERED)\w+|__PYVENV_LAUNCHER__|VIRTUAL_ENV|)"
        R"(CONDA_(?:PREFIX\w*|DEFAULT_ENV|SHLVL|EXE)|MAMBA_(?:EXE|TARGET_PREFIX)|BASH_ENV|)"
        R"(PIP_(?:USER|TARGET|PREFIX|ROOT|PYTHON|NO_DEPS|DRY_RUN)|)"
        R"(UV_(?:SYSTEM_PYTHON|PYTHON|PROJECT_ENVIRONMENT))\z)",
        QRegularExpression::CaseInsensitiveOption);
    QStringList names = QProcessEnvironment::systemEnvironment().keys();
    names.removeIf([hasPython](const QString& name) {
        return !name.startsWith("MATRIX_") && !(hasPython && name.contains(leaking));
    });
    return names;
}

/// Without the programs of the user's own environments, which would stand in for missing ones.
QString pathWithoutEnvironments() {
    static const QRegularExpression pyenv(R"(pyenv(?:-win)?[/\\]shims[/\\]?\z)");
    QStringList active{qEnvironmentVariable("VIRTUAL_ENV"), qEnvironmentVariable("CONDA_PREFIX")};
    active.removeAll({});
    QStringList folders = qEnvironmentVariable("PATH").split(QDir::listSeparator());
    folders.removeIf([&active](const QString& folder) {
        return folder.contains(pyenv) || std::ranges::any_of(active, [&folder](const QDir& prefix) {
                   return QDir(folder) == prefix || QFileInfo(folder).dir() == prefix;
               });
    });
    return folders.join(QDir::listSeparator());
}

Variables entryVariables(const SiteOrder& order) {
    Variables variables = overlaid(matrixVariables(order.entry), environmentFor(order.target));
    if (wantsNoGpu(order.entry)) {
        // A CPU build that works only beside a GPU must not pass for that.
        variables.insert({{"CUDA_VISIBLE_DEVICES", "-1"}, {"HIP_VISIBLE_DEVICES", "-1"}});
    }
    if (!order.isCopy) {
        variables.insert("PYTHONDONTWRITEBYTECODE", "1");
    }
    return variables;
}

PythonKind environmentKindFor(const SiteOrder& order) {
    static const QRegularExpression byConda(R"(\A\s*(?:conda|mamba|micromamba)\s)");
    const Variables& fields = order.entry.fields;
    if (fields.value("python_version").isEmpty() && !order.installs && !order.needsPython) {
        return PythonKind::None;
    }
    const bool isCondas = fields.value("package_type").toLower() == "conda" ||
                          fields.value("installation").contains(byConda);
    const EnvironmentKind chosen = order.checklist.environment;
    return chosen == EnvironmentKind::Conda || (chosen == EnvironmentKind::Detect && isCondas)
               ? PythonKind::Conda
               : PythonKind::Venv;
}

Error pythonNotProvided(const QString& summary, const QStringList& evidence, PythonKind kind) {
    return Error::blocked(
        {.code = "python-unavailable",
         .summary = summary,
         .evidence = evidence,
         .remedy = kind == PythonKind::Conda
                       ? tr("Check the entry's python_version, and the network.")
                       : tr("Install that Python with its venv module, or have conda fetch it: "
                            "put \"environment\": \"conda\" in the checklist.")});
}

/// False if there is no such Python. Debian's can make no venv without one more package, so the
/// next is tried.
bool makeEntryVenv(SiteEnvironment& site, const WantedPython& wanted, const Transcript& log) {
    QStringList failure;
    for (const Command& python : pythonCandidates(wanted, site, log.stop())) {
        if (!wanted.admits(askPython(python, log.stop()))) {
            continue;
        }
        const Transcript::Ran ran =
            log.run(python.withArguments({"-I", "-m", "venv", site.prefix}));
        if (ran.end.succeeded()) {
            return true;
        }
        failure = log.evidence(ran);
        removePath(site.prefix);
    }
    if (!failure.isEmpty()) {
        throw pythonNotProvided(tr("%1 could not make a venv.").arg(wanted.title()), failure,
                                site.kind);
    }
    return false;
}

/// Returns the program that made it.
QString makeEntryConda(const SiteEnvironment& site, const std::optional<WantedPython>& wanted,
                       const Transcript& log) {
    ToolSearch search(ownToolsFolder(), std::make_shared<ToolVersions>(), log.stop());
    const QString conda =
        site.isContainer()
            ? programsInContainer(site, {"micromamba", "mamba", "conda", "/opt/conda/bin/conda"},
                                  log.stop())
                  .value(0)
            : findConda(search, {});
    if (conda.isEmpty()) {
        throw Error::blocked(
            {.code = "missing-tool",
             .summary = tr("It needs a conda environment, and there is no conda to make one."),
             .remedy = tr("Install micromamba, mamba or conda.")});
    }
    const Command create =
        site.command(conda, {"create", "--yes", "--override-channels", "--channel", "conda-forge",
                             "--prefix", site.prefix});
    const Transcript::Ran ran =
        log.run(create.withArguments(wanted ? wanted->condaPackages() : QStringList()));
    if (!ran.end.succeeded()) {
        throw pythonNotProvided(wanted ? tr("conda could not provide %1.").arg(wanted->title())
                                       : tr("conda could not make an environment."),
                                log.lastWords(ran), site.kind);
    }
    return conda;
}

void provideEntryPython(SiteEnvironment& site, const SiteOrder& order, const Transcript& log) {
    const WantedPython wanted = WantedPython::of(order.entry);
    const bool needed = !wanted.written.isEmpty() || order.needsPython;
    site.prefix = site.scratch + "/env";
    QString conda;
    if (site.kind == PythonKind::Conda) {
        conda = makeEntryConda(site, needed ? std::optional(wanted) : std::nullopt, log);
    } else if (!makeEntryVenv(site, wanted, log)) {
        if (site.isContainer() && !needed) {
            site.kind = PythonKind::None;
            site.prefix.clear();
            return;
        }
        throw pythonNotProvided(
            site.isContainer()
                ? tr("It needs %1, which the image %2 does not have.")
                      .arg(wanted.title(), site.image)
                : tr("It needs %1, which this machine does not have.").arg(wanted.title()),
            {}, site.kind);
    }
    writeInstallerShims(site, conda);
    if (needed || site.kind == PythonKind::Venv) {
        site.python = pythonIn(site.prefix, site.kind);
        const PythonIdentity made = askPython(site.command(site.python, {}), log.stop());
        if (!wanted.admits(made)) {
            throw pythonNotProvided(tr("It needs %1, and the new environment has %2.")
                                        .arg(wanted.title(), made.title()),
                                    {}, site.kind);
        }
        site.pythonTitle = made.title();
    }
}

} // namespace

Command SiteEnvironment::command(const QString& program, const QStringList& arguments) const {
    Command call = base;
    call.program = program;
    call.arguments = arguments;
    call.environment = overlaidEnvironment(call.environment, activated);
    return call;
}

void SiteEnvironment::activate(const std::stop_token& stop) {
    if (kind == PythonKind::None) {
        return;
    }
    if (isContainer()) {
        base.launcher = {shell, writeActivation(*this)};
        return;
    }
    const Variables own =
        overlaidEnvironment(base.environment, {{"PATH", pathWithoutEnvironments()}});
    activated = withLeading(withActivated(own, prefix, kind, stop), "PATH", {shims()});
}

SiteEnvironment makeSiteEnvironment(const SiteOrder& order, const Transcript& log) {
    SiteEnvironment site{
        .kind = environmentKindFor(order),
        .scratch = order.scratch,
        .shell = findProgram("bash").isEmpty() ? "/bin/sh" : findProgram("bash"),
        .base = {.directory = order.scratch, .environment = entryVariables(order)}};
    enterContainer(site, order, log);
    if (!site.isContainer()) {
        requireDistribution(order.entry, hostWith({}, {}));
        site.base.unset = leakingVariables(site.kind != PythonKind::None);
    }
    if (site.kind == PythonKind::None) {
        return site;
    }
    // Any other Python's pip refuses to install, or else installs into the scratch folder.
    site.base.environment.insert(
        {{"PIP_REQUIRE_VIRTUALENV", site.kind == PythonKind::Venv ? "1" : "0"},
         {"PYTHONUSERBASE", site.scratch + "/user"},
         {"PYTHONNOUSERSITE", "1"},
         {"PIP_DISABLE_PIP_VERSION_CHECK", "1"},
         {"PIP_NO_INPUT", "1"}});
    if (site.kind == PythonKind::Conda) {
        site.base.environment.insert(quietConda());
    }
    provideEntryPython(site, order, log);
    site.activate(log.stop());
    return site;
}

} // namespace shakedown::qa

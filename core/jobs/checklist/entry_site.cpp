#include "jobs/checklist/entry_site.h"

#include "checklist/fitness.h"
#include "checklist/placeholders.h"
#include "checklist/shadowing.h"
#include "environment/python_environment.h"
#include "hardware/devices.h"
#include "jobs/checklist/site_python.h"
#include "jobs/checklist/site_scripts.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown::qa {
namespace {

/// Another Python, or a script of one, such as the user's own pytest: it has other packages.
bool belongsToAnotherPython(const QString& program) {
    static const QRegularExpression named(
        R"(/(?:python|pip)[\d.]*t?(?:\.exe)?\z|/Scripts/[^/]+\z)");
    static const QRegularExpression firstLine(R"(\A#!(?!\S*/env\s)[^\n]*python)");
    QFile file(program);
    return program.contains(named) || (file.open(QIODevice::ReadOnly) &&
                                       QString::fromUtf8(file.read(512)).contains(firstLine));
}

/// Whether the word at `at` is the line of `sh -c`.
bool isShellsLine(const QStringList& words, qsizetype at) {
    static const QRegularExpression shell(R"((?:\A|/)(?:ba|da|z)?sh(?:\.exe)?\z)");
    static const QRegularExpression option(R"(\A-[a-z]*c[a-z]*\z)");
    return at >= 2 && words.first().contains(shell) && words[at - 1].contains(option);
}

/// For an image whose C library is too old for the probe.
bool pythonFindsCuda(const SiteEnvironment& site, const Transcript& log) {
    const QString script =
        "import ctypes as c, sys; cuda = c.CDLL('libcuda.so.1'); context = c.c_void_p(); "
        "sys.exit(cuda.cuInit(0) != 0 or cuda.cuDevicePrimaryCtxRetain(c.byref(context), 0) != 0)";
    return !site.python.isEmpty() &&
           log.run(site.command(site.python, {"-I", "-c", script}), {}, 120).end.succeeded();
}

} // namespace

struct EntrySite::State {
    SiteOrder order;
    SiteEnvironment site;
    QList<Distribution> fresh; ///< What the new environment came with.
    QList<Distribution> added; ///< Since then.
    QString package;
    std::optional<SourcesAside> aside;

    [[nodiscard]] Variables placeholders() const;
    [[nodiscard]] QString programFor(const QString& name) const;
    [[nodiscard]] QStringList shadows() const {
        return shadowsOf(added, {order.directory, order.source});
    }

    void takeStock(const QString& line, const Transcript& log);
    [[nodiscard]] Finding judgeInstall(const QString& line, const Transcript& log);
};

Variables EntrySite::State::placeholders() const {
    Variables values{{"python", site.python},
                     {"source", order.source},
                     {"origin", order.origin},
                     {"version", order.checklist.version},
                     {"device.index", QString::number(visibleIndexOf(order.target))},
                     {"matrix.build_name", order.entry.name}};
    values.removeIf([](Variables::iterator one) { return one.value().isEmpty(); });
    for (const auto& [field, value] : order.entry.fields.asKeyValueRange()) {
        values.insert("matrix." + field, value);
    }
    return values;
}

QString EntrySite::State::programFor(const QString& name) const {
    if (QDir::fromNativeSeparators(name).contains('/')) {
        return QDir(order.directory).absoluteFilePath(name);
    }
    if (!site.python.isEmpty() && (name == "python" || name == "python3")) {
        return site.python;
    }
    const QString found =
        site.isContainer() ? QString() : findProgram(name, site.command({}, {}).environment);
    if (!found.isEmpty() && !site.python.isEmpty() &&
        relativeIfInside(site.scratch, found) == found && belongsToAnotherPython(found)) {
        throw Error::blocked(
            {.code = "not-in-environment",
             .summary = tr("%1 is not installed in this entry's environment.").arg(name),
             .evidence = {tr("%1 belongs to another Python, with other packages.").arg(found)},
             .remedy = tr("Install it by the installation line, or name that one by its path.")});
    }
    return found.isEmpty() ? name : found;
}

void EntrySite::State::takeStock(const QString& line, const Transcript& log) {
    added = distributionsIn(site.prefix);
    added.removeIf([this](const Distribution& one) { return fresh.contains(one); });
    for (const Distribution& one : std::as_const(added)) {
        log.write(tr("Installed: %1 %2").arg(one.name, one.version));
    }
    if (package.isEmpty()) {
        package = firstAskedFor(line, added);
    }
    QStringList copies;
    if (order.isCopy) {
        copies << order.directory;
    }
    if (order.isCopy || order.source != order.directory) {
        copies << order.source << order.source + "/src"; // As in pytest's `pythonpath = ["src"]`.
    }
    if (const QStringList paths = shadowsOf(added, copies); !paths.isEmpty()) {
        log.write(
            tr("Put aside, so that Python imports what is installed: %1").arg(paths.join(", ")));
        aside.emplace(paths);
    }
}

Finding EntrySite::State::judgeInstall(const QString& line, const Transcript& log) {
    static const QRegularExpression installs(
        R"((?:pip[\d.]*|conda|mamba)\s+(?:-\S+\s+)*install\b)");
    site.activate(log.stop());
    if (site.kind == PythonKind::Conda) {
        // conda may have brought a Python, or replaced it to suit a package.
        const QString python = pythonIn(site.prefix, site.kind);
        const PythonIdentity now = askPython(site.command(python, {}), log.stop());
        if (const WantedPython wanted = WantedPython::of(order.entry);
            !site.python.isEmpty() && !wanted.admits(now)) {
            return {
                Status::Failed,
                tr("The installation left %1 in place of %2.").arg(now.title(), wanted.title())};
        }
        if (!now.version.isEmpty()) {
            site.python = python;
            site.pythonTitle = now.title();
        }
    }
    if (const Distribution* found = distributionNamed(added, package)) {
        return {Status::Passed, tr("Installed %1 %2.").arg(found->name, found->version)};
    }
    if (!order.checklist.package.isEmpty()) {
        return {Status::Failed, tr("The line ended well, but did not install %1.").arg(package)};
    }
    if (!added.isEmpty()) {
        return {Status::Passed,
                counted(added.size(), "Installed %1 package.", "Installed %1 packages.")};
    }
    if (site.kind != PythonKind::None && line.contains(installs)) {
        return {Status::Failed, tr("The line ended well, but installed nothing.")};
    }
    return {Status::Passed, tr("The line ended well. It installed no Python or conda package.")};
}

EntrySite::EntrySite(SiteOrder order, const Transcript& log) : m_state(std::make_unique<State>()) {
    m_state->site = makeSiteEnvironment(order, log);
    m_state->fresh = distributionsIn(m_state->site.prefix);
    m_state->package = order.checklist.package;
    m_state->order = std::move(order);
}

EntrySite::~EntrySite() = default;

QString EntrySite::description() const {
    const SiteEnvironment& site = m_state->site;
    QStringList parts;
    if (site.isContainer()) {
        parts << tr("container %1").arg(site.image) << site.pythonTitle;
    } else if (site.kind == PythonKind::None) {
        parts << tr("this machine as it is");
    } else if (site.kind == PythonKind::Venv) {
        parts << tr("venv of %1").arg(site.pythonTitle);
    } else {
        parts << (site.python.isEmpty() ? tr("conda environment")
                                        : tr("conda environment of %1").arg(site.pythonTitle));
    }
    (parts << site.aside).removeAll({});
    return parts.join(", ");
}

QString EntrySite::expanded(const QString& text) const {
    return withPlaceholders(text, m_state->placeholders());
}

QString EntrySite::directory() const {
    return m_state->order.directory;
}

Command EntrySite::command(const QStringList& words) const {
    const Variables values = m_state->placeholders();
    Command call = m_state->site.command({}, {});
    call.directory = m_state->order.directory;
    for (qsizetype at = 1; at < words.size(); ++at) {
        if (isShellsLine(words, at)) {
            const FilledLine filled = filledLine(words[at], values, Shell::Bash);
            call.arguments << filled.line;
            call.environment.insert(filled.variables);
        } else {
            call.arguments << withPlaceholders(words[at], values);
        }
    }
    call.program = m_state->programFor(withPlaceholders(words.value(0), values));
    return call;
}

Finding EntrySite::install(const QString& line, double timeout, const Transcript& log) {
    static const QRegularExpression address(R"(\Ahttps?://\S+\z)");
    const QString written =
        (line.isEmpty() ? m_state->order.entry.fields.value("installation") : line).trimmed();
    if (written.isEmpty()) {
        return {Status::Failed, tr("Neither the check nor the entry has an installation line.")};
    }
    if (written.contains(address)) {
        return {Status::Failed, tr("The installation is an address, not a command. Give the check "
                                   "a line that fetches \"${matrix.installation}\".")};
    }
    const FilledLine filled =
        filledLine(written, m_state->placeholders(), onWindows ? Shell::Cmd : Shell::Bash);
    Command call = installationCommand(m_state->site, filled.line);
    call.directory = m_state->order.directory;
    call.environment.insert(filled.variables);
    m_state->aside.reset(); // The line may build them.
    log.write(withoutCredentials(written));
    const Transcript::Ran ran = log.run(call, {}, timeout);
    const QString plain = expanded(written);
    m_state->takeStock(plain, log);
    if (!ran.end.succeeded()) {
        return {Status::Failed,
                withoutCredentials(dotted({tr("The installation failed: %1").arg(describe(ran.end)),
                                           clipped(log.lastWords(ran).value(0).trimmed(), 300)}))};
    }
    return m_state->judgeInstall(plain, log);
}

QString EntrySite::package() const {
    return m_state->package;
}

QString EntrySite::packageVersion() const {
    const Distribution* found = distributionNamed(m_state->added, m_state->package);
    return found == nullptr ? QString() : found->version;
}

QString EntrySite::shadowing() const {
    const QStringList paths = m_state->shadows();
    return paths.isEmpty()
               ? QString()
               : tr("Python would import %1 in place of what was installed. Move the checklist "
                    "to a folder of its own, or into a repository.")
                     .arg(QDir::toNativeSeparators(paths.first()));
}

QString EntrySite::missingGpu(const Transcript& log) const {
    const Target& target = m_state->order.target;
    if (target.api == Api::Cpu || target.software) {
        return wantsGpu(m_state->order.entry) ? tr("%1 is not a GPU.").arg(titleOf(target))
                                              : QString();
    }
    const SiteEnvironment& site = m_state->site;
    const Command probe = site.command(companionProgram("shakedown-probe"), {"list", "cpu"});
    if (runsAKernel(target, log.stop(), probe.environment, probe.wrapper)) {
        return {};
    }
    if (site.isContainer() && !log.run(probe, {}, listingSeconds).end.succeeded()) {
        if (target.api != Api::Cuda) {
            return tr("Shakedown's probe cannot run in %1, so nothing shows that it has the GPU.")
                .arg(site.image);
        }
        if (pythonFindsCuda(site, log)) {
            return {};
        }
    }
    return tr("Programs in this environment (%1) cannot use %2.")
        .arg(description(), titleOf(target));
}

const SiteEnvironment& EntrySite::environment() const {
    return m_state->site;
}

} // namespace shakedown::qa

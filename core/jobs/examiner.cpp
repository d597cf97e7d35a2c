#include "jobs/examiner.h"

#include "diagnose/wrapped_program.h"
#include "hardware/devices.h"
#include "jobs/revision_build.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"

namespace shakedown {
namespace {

const Sighting* firstProblem(const std::vector<Sighting>& sightings) {
    return sightings.empty() || sightings.front().cause.advice ? nullptr : &sightings.front();
}

void locateFrame(Frame& frame, const Surroundings& around, const QString& directory) {
    if (frame.file.isEmpty() || around.checkout.isEmpty()) {
        return;
    }
    const QString file = frame.file.replace('\\', '/');
    // Wine's drive for the machine's own files.
    const QString path =
        !onWindows && file.startsWith("Z:", Qt::CaseInsensitive) ? file.mid(2) : file;
    for (const QString& folder : {around.buildFolder, directory, around.checkout}) {
        const QString whole = QDir::cleanPath(QDir(folder).absoluteFilePath(path));
        if (QFileInfo::exists(whole)) {
            frame.file = relativeIfInside(around.checkout, whole);
            frame.own = frame.file != whole;
            return;
        }
    }
}

/// So that a saved folder also serves the base, and another build type.
QString withPlaceholders(const QString& folder, const Surroundings& around) {
    for (const auto& [root, name] :
         {std::pair(around.buildFolder, "${build}"), std::pair(around.checkout, "${source}")}) {
        if (!root.isEmpty() && (folder + "/").startsWith(root + "/")) {
            return name + folder.mid(root.size());
        }
    }
    return folder;
}

/// A target's folders reach a test through a variable, which the test may set anew.
void dropFixesThatCannotReach(Cause& cause, const Command& program, ImageFormat format,
                              const Variables& targets) {
    const QString name = searchVariableOf(program, format);
    const QString given = targets.value(spellingIn(targets, name));
    if (!given.isEmpty() && !variableOf(program.environment, name).contains(given)) {
        cause.fixes.clear();
        cause.folderHelps = false;
        cause.diagnosis.remedy +=
            tr(" The test sets %1 itself, so the target's folders do not reach it.").arg(name);
    } else if (!variableOf(program.environment, name).endsWith(variableOf(targets, name)) ||
               (variableOf(targets, name).isEmpty() && program.environment.contains(name))) {
        cause.diagnosis.remedy +=
            tr(" The test sets %1 itself, so a folder reaches it only if it keeps what was there.")
                .arg(name);
    }
}

} // namespace

Surroundings surroundingsOf(const RevisionBuild& build) {
    const BuildSettings& settings = build.settings();
    Surroundings around{.checkout = settings.checkout,
                        .buildFolder = settings.folder,
                        .libraryRoots = {settings.folder, settings.checkout},
                        .environment = settings.environment,
                        .target = build.target(),
                        .isolated = build.launcher().isolates()};
    QStringList paths = build.model().dependencyPaths + build.libraryFolders() +
                        settings.defines.value("CMAKE_PREFIX_PATH").split(';', Qt::SkipEmptyParts);
    for (const Compiler& compiler : build.model().compilers) {
        paths << compiler.path;
        around.cudaCompiler = compiler.language == "CUDA" ? compiler.version : around.cudaCompiler;
    }
    QStringList beside;
    for (const QString& path : std::as_const(paths)) {
        // The neighbours of the workspace hold other revisions' builds.
        if (!path.startsWith(QFileInfo(settings.checkout).path() + "/")) {
            const QStringList folders = installationsAround(path);
            around.libraryRoots += folders.mid(0, 1);
            beside += folders.mid(1);
        }
    }
    beside.removeIf(
        [&settings](const QString& folder) { return settings.checkout.startsWith(folder + "/"); });
    (around.libraryRoots += beside).removeDuplicates();
    return around;
}

Examiner::Examiner(const std::vector<Signature>& signatures, Surroundings surroundings,
                   const std::stop_token& stop)
    : m_signatures(signatures), m_around(std::move(surroundings)), m_stop(stop),
      m_doctor(m_around.libraryRoots, m_around.environment, stop) {}

QStringList Examiner::roots() const {
    return {m_around.buildFolder, m_around.checkout};
}

std::optional<Cause> Examiner::examined(const Command& program) {
    Command key = program;
    key.arguments.clear();
    const auto known = std::ranges::find(m_examined, key, &decltype(m_examined)::value_type::first);
    if (known != m_examined.end()) {
        return known->second;
    }
    std::optional<Cause> cause = m_around.isolated ? std::nullopt : m_doctor.examine(key);
    if (cause) {
        dropFixesThatCannotReach(*cause, key, m_doctor.load(key).first().image->format,
                                 m_around.environment);
    }
    return m_examined.emplace_back(key, cause).second;
}

Cause Examiner::byName(const Sighting& sighting) {
    Cause cause = sighting.cause;
    if (cause.diagnosis.code == "missing-library" && !m_around.isolated) {
        m_doctor.offerCopies(cause, sighting.library);
    }
    return cause;
}

std::optional<Cause> Examiner::causeOf(const std::vector<Sighting>& sightings,
                                       const Command& command, bool unheard) {
    const Sighting* problem = firstProblem(sightings);
    const bool complained = problem != nullptr && isAboutLibraries(problem->cause.diagnosis.code);
    if (problem == nullptr && !unheard) {
        return std::nullopt;
    }
    const WrappedProgram program = programBehind(command, roots());
    if (problem != nullptr && !complained) {
        return completed(problem->cause, program.command);
    }
    std::optional<Cause> cause =
        complained || program.exact ? examined(program.command) : std::nullopt;
    // The loader's own word beats a guess at what a script does before it starts the program.
    if (cause && complained &&
        (program.exact || problem->library.isEmpty() || cause->title.contains(problem->library))) {
        cause->advice = false;
        return completed(*cause);
    }
    if (complained) {
        return completed(byName(*problem));
    }
    // Linux would have said so, had a missing symbol been the trouble.
    const bool certain =
        cause && !cause->advice && (onWindows || cause->diagnosis.code != "wrong-library");
    return certain ? std::optional(completed(*cause)) : std::nullopt;
}

std::optional<Cause> Examiner::causeOfBuild(const std::vector<Sighting>& sightings,
                                            const QString& output, Command start) {
    constexpr qsizetype mostPrograms = 20;
    const Sighting* problem = firstProblem(sightings);
    if (problem == nullptr) {
        return std::nullopt;
    }
    if (!isAboutLibraries(problem->cause.diagnosis.code)) {
        return completed(problem->cause);
    }
    start.directory = m_around.buildFolder;
    for (const QString& program :
         programsNamedIn(output, start.directory, roots()).mid(0, mostPrograms)) {
        start.program = program;
        if (const std::optional<Cause> cause = examined(start); cause && !cause->advice) {
            return completed(*cause);
        }
    }
    return completed(byName(*problem)); // Make deletes a program whose build step fails.
}

const GpuSituation& Examiner::situationOf(Api api) {
    if (!m_situations.contains(api)) {
        if (m_around.target && m_around.target->api == api) {
            m_situations[api] = {api, {*m_around.target}};
        } else {
            const ApiDevices found = devicesOf(api, m_stop, m_around.environment);
            m_situations[api] = {api, found.targets, found.whyNone, found.remedy};
        }
    }
    return m_situations[api];
}

Cause Examiner::completed(Cause cause, const Command& program) {
    if (const std::optional<Api> api = apiBlamedBy(cause); api && apisHere().contains(*api)) {
        const QString key = program.program + '\n' + cause.title;
        if (!m_confirmed.contains(key)) {
            confirmGpuCause(cause, situationOf(*api),
                            {m_doctor.load(program), m_around.buildFolder, m_around.cudaCompiler});
            m_confirmed.insert(key, cause);
        }
        return m_confirmed[key];
    }
    if (cause.diagnosis.code == "illegal-instruction") {
        for (const Target& cpu : situationOf(Api::Cpu).devices) {
            cause.diagnosis.evidence
                << tr("On this machine: %1").arg(dotted({cpu.device, cpu.architecture}));
        }
    }
    for (Stack& stack : cause.stacks) {
        for (Frame& frame : stack.frames) {
            locateFrame(frame, m_around, program.directory);
        }
    }
    if (const Frame* frame = tellingFrame(cause.stacks);
        frame != nullptr && !(frame->function + placeOf(*frame)).isEmpty()) {
        const QString place = frame->file.isEmpty() && !frame->function.isEmpty()
                                  ? clipped(frame->function, 60)
                                  : placeOf(*frame);
        cause.title = tr("%1 in %2").arg(cause.title, place.section('/', -1));
        cause.diagnosis.evidence << dotted({frame->function, placeOf(*frame)});
    }
    for (Fix& fix : cause.fixes) {
        for (QString& folder : fix.libraryFolders) {
            folder = withPlaceholders(folder, m_around);
        }
    }
    return cause;
}

} // namespace shakedown

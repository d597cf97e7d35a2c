#include "jobs/source_build.h"

#include "building/switches.h"
#include "building/target_build.h"
#include "environment/launchers.h"
#include "environment/prefix.h"
#include "git/lookups.h"
#include "hardware/devices.h"
#include "jobs/dependency_setup.h"
#include "model/environment.h"
#include "model/text.h"
#include "process/files.h"
#include "process/folder_trees.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

struct Sources {
    CacheEntry entry;
    QString identity;
    std::function<void(const QString& folder)> putIn;
};

/// A tag or a commit is fetched once. A branch is followed while the network is there.
Revision revisionOf(const Mirror& mirror, const QString& ref, const Transcript& log) {
    const bool known = QFileInfo::exists(mirror.folder());
    mirror.update();
    std::optional<Revision> found = findRevision(mirror, ref);
    const bool moves =
        !found || found->kind == RevisionKind::Branch || found->kind == RevisionKind::RemoteBranch;
    if (known && mirror.source().remote && moves) {
        try {
            mirror.fetch();
        } catch (const Error& error) {
            if (!found) {
                throw;
            }
            log.write(tr("%1 It is used as last fetched.").arg(error.diagnosis().summary));
        }
    }
    return mirror.resolve(ref);
}

Sources sourcesOf(const QString& name, const DependencyChoice& choice,
                  const SourceBuildContext& context) {
    const Cache& cache = context.cache;
    if (choice.git.isEmpty()) {
        const Archive archive =
            provideArchive(cache, archiveOf(tr("the sources of %1").arg(name), choice),
                           context.request.acceptedSha256);
        return {archive.entry, archive.sha256, [root = archive.root](const QString& folder) {
                    copyPath(root, folder);
                }};
    }
    const auto mirrorIn = [&cache, source = locateProject(choice.git)](const QString& folder) {
        return Mirror(source, folder + "/mirror.git", cache.stop(),
                      [&cache](const Progress& now) { cache.report(now); });
    };
    QString commit;
    const CacheEntry entry = cache.open(
        {CacheKind::Git, digestOf(choice.git.toUtf8()), name}, [&](const QString& folder) {
            commit = revisionOf(mirrorIn(folder), choice.ref, context.log).content();
        });
    return {entry, commit,
            [mirror = mirrorIn(entry.folder), commit,
             whole = choice.submodules](const QString& folder) {
                checkOut(mirror, commit, folder,
                         whole ? Submodules::Included : Submodules::LeftOut);
            }};
}

class Builder {
public:
    Builder(const ChosenDependency& dependency, const SourceBuildContext& context)
        : m_name(dependency.name), m_choice(dependency.choice()), m_context(context),
          m_environment(context.project.build.environment) {
        for (const QString& root : context.roots) {
            m_environment =
                withLibraryFolders(withPrefix(m_environment, root), libraryFoldersIn(root), {});
        }
        const bool microsoft = context.project.takesMicrosoftFlags;
        // Microsoft's debug runtime does not link with its other one.
        m_buildType =
            microsoft && context.project.build.buildType.toLower() == "debug" ? "Debug" : "Release";
        if (m_choice.native) {
            const Target cpu = findTarget("cpu", context.log.stop());
            BuildSettings flags;
            buildForTarget(flags, cpu, {.cpu = CpuLevel::Native}, cpu, microsoft);
            m_environment = withFlagVariables(m_environment, flags);
            m_environment["RUSTFLAGS"] =
                (variableOf(m_environment, "RUSTFLAGS") + " -Ctarget-cpu=native").trimmed();
            m_processor = cpu.device + switchesText(cpu.facts);
        }
    }

    [[nodiscard]] CacheKey key(const QString& identity) const {
        QStringList parts{identity,
                          m_choice.submodules ? "with submodules" : "",
                          m_choice.subfolder,
                          m_processor,
                          m_buildType,
                          m_context.project.toolchain,
                          compilerIdentity(m_environment, m_context.log.stop())};
        for (const char* name :
             {"CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "RUSTFLAGS", "CUDAARCHS"}) {
            parts << variableOf(m_environment, name);
        }
        for (const QStringList& step : steps()) {
            parts << step.join(QChar::Null);
        }
        if (parts.join(' ').contains("${python}")) {
            parts << m_context.project.build.python;
        }
        std::ranges::transform(m_context.roots, std::back_inserter(parts), stateOfBuiltInFiles);
        return {CacheKind::Built, digestOf((parts + m_context.roots).join('\n').toUtf8()),
                m_choice.native ? tr("%1 for this CPU").arg(m_name) : m_name};
    }

    void installInto(const QString& prefix, const Sources& sources) const {
        const QString work = prefix + "/.work";
        sources.putIn(work + "/s");
        makeFolder(work + "/b");
        const QString source = QDir::cleanPath(work + "/s/" + m_choice.subfolder);
        const BuildSettings& project = m_context.project.build;
        const Placeholders values{{"source", source},
                                  {"build", work + "/b"},
                                  {"prefix", prefix},
                                  {"python", project.python},
                                  {"build.jobs", QString::number(project.jobs)}};
        for (QStringList step : steps()) {
            for (QString& word : step) {
                word = expanded(word, values);
            }
            const QString program = step.takeFirst();
            run({program.contains('/') ? QDir(source).filePath(program) : program, step, source,
                 m_environment});
        }
        removePath(work);
        if (entriesOf(prefix).isEmpty()) {
            fail(tr("The build of %1 installed nothing into ${prefix}."), {});
        }
    }

private:
    [[nodiscard]] QList<QStringList> steps() const {
        if (!m_choice.build.isEmpty()) {
            return m_choice.build;
        }
        const Variables usual{{"CMAKE_BUILD_TYPE", m_buildType},
                              {"CMAKE_INSTALL_PREFIX", "${prefix}"},
                              {"CMAKE_INSTALL_LIBDIR", "lib"},
                              {"CMAKE_POSITION_INDEPENDENT_CODE", "ON"}};
        Variables defines =
            overlaid(overlaid(m_context.project.build.cmakeDefines, usual), m_choice.options);
        if (m_context.project.crossCompiles && !m_context.roots.isEmpty()) {
            defines["CMAKE_FIND_ROOT_PATH"] += ";" + m_context.roots.join(';');
        }
        QStringList configure{"cmake", "-S", "${source}", "-B", "${build}"};
        if (!findProgram("ninja", m_environment).isEmpty()) {
            configure << "-GNinja";
        }
        for (const auto& [name, value] : defines.asKeyValueRange()) {
            configure << "-D" + name + "=" + value;
        }
        const QString type = defines["CMAKE_BUILD_TYPE"];
        return {configure,
                {"cmake", "--build", "${build}", "--config", type, "--parallel", "${build.jobs}"},
                {"cmake", "--install", "${build}", "--config", type}};
    }

    void run(const Command& command) const {
        static const QRegularExpression counter(R"(\A\[(\d+)/(\d+)\])");
        const QString activity = tr("Building %1 from source").arg(m_name);
        m_context.cache.report({.activity = activity});
        const Transcript::Ran ran = m_context.log.run(command, [&](const LogLine& line) {
            if (const QRegularExpressionMatch match = counter.match(line.text); match.hasMatch()) {
                m_context.cache.report(
                    {match.captured(1).toInt(), match.captured(2).toInt(), activity});
            }
        });
        if (!ran.end.succeeded()) {
            fail(tr("%1 could not be built from source."), m_context.log.lastWords(ran));
        }
    }

    [[noreturn]] void fail(const QString& summary, const QStringList& evidence) const {
        throw Error::blocked({.code = "dependency-failed",
                              .summary = summary.arg(m_name),
                              .evidence = evidence,
                              .remedy = tr("See the log, or make another choice under Set up.")});
    }

    QString m_name;
    DependencyChoice m_choice;
    const SourceBuildContext& m_context;
    Variables m_environment;
    QString m_buildType;
    QString m_processor; ///< Empty unless it is built for this one.
};

} // namespace

SourceBuild buildFromSource(const ChosenDependency& dependency, const SourceBuildContext& context) {
    const DependencyChoice choice = dependency.choice();
    try {
        const Sources sources = sourcesOf(dependency.name, choice, context);
        const Builder builder(dependency, context);
        return {context.cache.provide(
                    builder.key(sources.identity),
                    [&](const QString& prefix) { builder.installInto(prefix, sources); }),
                sources.identity};
    } catch (const Error& error) {
        Diagnosis why = error.diagnosis();
        if (choice.git.isEmpty() || why.code == "dependency-failed") {
            throw;
        }
        // Git's own messages speak as if of the project under test.
        why.evidence.prepend(why.summary);
        why.remedy = why.code == "missing-submodule"
                         ? tr(R"(If its build needs none, give the choice "submodules": false.)")
                         : tr("Check its URL and ref, and the network, or make another choice.");
        why.code = "dependency-failed";
        why.summary = tr("The sources of %1 could not be fetched.").arg(dependency.name);
        throw Error::blocked(why);
    }
}

} // namespace shakedown

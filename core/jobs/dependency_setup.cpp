#include "jobs/dependency_setup.h"

#include "environment/launchers.h"
#include "environment/package_managers.h"
#include "environment/prefix.h"
#include "hardware/devices.h"
#include "jobs/library_switch.h"
#include "jobs/source_build.h"
#include "model/environment.h"
#include "model/text.h"

#include <QDir>

namespace shakedown {
namespace {

QString requireFolder(const QString& folder, const ChosenDependency& one) {
    if (const QString fault = faultOfRoot(folder, one); !fault.isEmpty()) {
        throw Error::blocked({.code = "missing-dependency",
                              .summary = fault,
                              .evidence = {QDir::toNativeSeparators(folder)},
                              .remedy = tr("Under Set up, correct it or make another choice.")});
    }
    return QDir(folder).canonicalPath();
}

Fix fixThatUses(const ChosenDependency& one, const QString& choice, const QString& title) {
    return {.title = title, .uses = {{one.name, choice}}};
}

class DependencySetup {
public:
    DependencySetup(RevisionSettings& settings, const RunRequest& request, const Cache& cache,
                    const EventSink& report, const Transcript& log)
        : m_settings(settings), m_plain(settings), m_request(request), m_cache(cache),
          m_report(report), m_log(log) {}

    DependencyUse fetch(const ChosenDependency& one) {
        const DependencyChoice choice = one.choice();
        DependencyUse use{one.name, one.chosen, choice.kind, originOf(choice)};
        try {
            if (choice.kind == ChoiceKind::Folder) {
                use.root = requireFolder(folderOf(choice, m_plain.build), one);
            } else if (choice.kind == ChoiceKind::Prebuilt) {
                const Archive archive =
                    provideArchive(m_cache, archiveOf(one.name, choice), m_request.acceptedSha256);
                m_settings.leases.push_back(archive.entry);
                use.identity = archive.sha256;
                use.root = requireFolder(archive.root + "/" + choice.subfolder, one);
            } else if (choice.kind == ChoiceKind::Source) {
                const SourceBuild built = buildFromSource(
                    one, {m_plain, rootsOf(one.dependency.after), m_request, m_cache, m_log});
                m_settings.leases.push_back(built.entry);
                use.identity = built.identity;
                use.root = built.entry.folder;
            }
        } catch (const ChecksumMismatch& mismatch) {
            m_report(Cause{.title = tr("A download has changed"),
                           .diagnosis = mismatch.diagnosis(),
                           .fixes = {{.title = tr("Accept the new file and run again"),
                                      .acceptedSha256 = mismatch.actual()}}});
            throw;
        }
        m_roots.insert(one.name, use.root);
        return use;
    }

    /// `root` is that of `choice`.
    void buildAgainst(const ChosenDependency& one, const DependencyChoice& choice,
                      const QString& root) {
        BuildSettings& build = m_settings.build;
        if (choice.kind == ChoiceKind::Vcpkg) {
            build.environment = withVcpkg(build.environment);
        } else if (choice.kind == ChoiceKind::Conan) {
            // Conan's packages are found only in the build type that they were installed for.
            build.buildType = build.buildType.isEmpty() ? "Release" : build.buildType;
            m_cache.report({.activity = tr("Installing Conan's packages")});
            build.environment =
                afterConanInstall({.directory = build.source, .environment = build.environment},
                                  build.folder + "-conan", build.buildType, m_log);
        }
        // The user's own defines and variables win.
        build.defines =
            overlaid(filled(one.dependency.defines, choice.defines, root), build.defines);
        build.environment = overlaidEnvironment(build.environment, variablesOf(one, choice, root));
        if (root.isEmpty()) {
            return;
        }
        build.environment = withLibraryFolders(withPrefix(build.environment, root),
                                               m_settings.libraryFolders + libraryFoldersIn(root),
                                               m_settings.launcher);
        if (build.defines.contains("CMAKE_PREFIX_PATH")) { // CMake searches this one first.
            build.defines["CMAKE_PREFIX_PATH"].prepend(root + ";");
        }
        if (m_settings.crossCompiles) {
            build.cmakeDefines["CMAKE_FIND_ROOT_PATH"].prepend(root + ";");
        }
    }

    [[nodiscard]] Variables variablesOf(const ChosenDependency& one, const DependencyChoice& choice,
                                        const QString& root) const {
        Variables variables = filled(one.dependency.environment, choice.environment, root);
        variables.removeIf([this](Variables::iterator it) {
            return m_settings.variables.contains(it.key()) && !it.key().endsWith("PATH");
        });
        return variables;
    }

    void adviseOnCpu(const ChosenDependency& one, const DependencyUse& use) const {
        const QList<Fix> fixes = nativeBuildFixes({one});
        if (fixes.isEmpty() || m_settings.crossCompiles || !lacksAvx(use.root)) {
            return;
        }
        const Target& target = m_settings.target;
        const Target cpu = target.api == Api::Cpu ? target : findTarget("cpu", m_log.stop());
        if (reaches(cpu.architecture, CpuLevel::V3)) {
            m_report(Cause{.title = tr("The CPU's instructions go unused"),
                           .diagnosis = {.code = "cpu-features-unused",
                                         .summary = tr("The prebuilt %1 uses no AVX instructions, "
                                                       "which this CPU has (%2).")
                                                        .arg(one.name, cpu.architecture),
                                         .remedy = tr("A build for this CPU may be faster.")},
                           .advice = true,
                           .fixes = fixes});
        }
    }

private:
    [[nodiscard]] QStringList rootsOf(const QStringList& names) const {
        QStringList roots;
        for (const QString& name : names) {
            roots << m_roots.value(name);
        }
        roots.removeAll({});
        return roots;
    }

    [[nodiscard]] Variables filled(const Variables& general, const Variables& own,
                                   const QString& root) const {
        Variables values = overlaid(root.isEmpty() ? Variables() : general, own);
        const BuildSettings& build = m_plain.build;
        for (QString& value : values) {
            value = expanded(value,
                             {{"root", root}, {"source", build.checkout}, {"build", build.folder}});
        }
        return values;
    }

    RevisionSettings& m_settings;
    const RevisionSettings m_plain; ///< With no dependency in it.
    const RunRequest& m_request;
    const Cache& m_cache;
    const EventSink& m_report;
    const Transcript& m_log;
    QMap<QString, QString> m_roots;
};

} // namespace

DependencyRoots setUpDependencies(RevisionSettings& settings, const RunRequest& request,
                                  const Cache& cache, const EventSink& report,
                                  const Transcript& log) {
    DependencySetup setup(settings, request, cache, report, log);
    BuiltAgainst earlier(settings, request);
    DependencyRoots roots;
    for (const ChosenDependency& one : std::as_const(settings.needs.dependencies)) {
        DependencyUse use = setup.fetch(one);
        const DependencyUse built = earlier.toBuildAgainst(one, use, log.stop());
        setup.buildAgainst(one, one.offers.value(built.choice, one.choice()), built.root);
        if (built.root != use.root) {
            use.builtAgainst = built.choice;
            settings.switchedFolders += libraryFoldersIn(use.root);
            // Cargo's tests run through Cargo, which would build again for other variables.
            if (settings.system != BuildSystem::Cargo) {
                settings.switchedVariables.insert(setup.variablesOf(one, one.choice(), use.root));
            }
        }
        roots.building.insert(one.name + ".root", built.root);
        roots.running.insert(one.name + ".root", use.root);
        log.write(tr("Dependency %1: %2").arg(one.name, dotted({summaryOf(use), use.root})));
        report(settings.dependencies.emplace_back(use));
        setup.adviseOnCpu(one, use);
    }
    earlier.save();
    return roots;
}

WantedArchive archiveOf(const QString& dependency, const DependencyChoice& choice) {
    return {dependency, choice.url, choice.sha256, choice.file};
}

QString folderOf(const DependencyChoice& choice, const BuildSettings& build) {
    QString path = expanded(choice.path, {{"source", build.checkout}});
    path = path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path;
    return QDir::cleanPath(QDir(build.checkout).filePath(path));
}

QString faultOfRoot(const QString& root, const ChosenDependency& one) {
    if (entriesOf(root).isEmpty()) {
        return (QFileInfo(root).isDir() ? tr("The folder of %1 is empty.")
                                        : tr("The folder of %1 does not exist."))
            .arg(one.name);
    }
    // Where it is a library, the build would quietly take the system's in its place.
    const bool isLibrary = std::ranges::any_of(one.offers, [](const DependencyChoice& offer) {
        return offer.kind == ChoiceKind::System || offer.kind == ChoiceKind::Source;
    });
    const DependencyChoice choice = one.choice();
    if (isLibrary && choice.defines.isEmpty() && choice.environment.isEmpty() &&
        !looksLikePrefix(root)) {
        return tr("The folder of %1 has no include, lib or bin. Choose the one that has.")
            .arg(one.name);
    }
    return {};
}

QList<Fix> nativeBuildFixes(const QList<ChosenDependency>& dependencies) {
    QList<Fix> fixes;
    for (const ChosenDependency& one : dependencies) {
        const auto native = std::ranges::find_if(one.offers, &DependencyChoice::native);
        if (one.choice().kind == ChoiceKind::Prebuilt && native != one.offers.end()) {
            fixes << fixThatUses(one, native.key(), tr("Build %1 for this CPU").arg(one.name));
        }
    }
    return fixes;
}

QList<Fix> fixesForMissingPackage(const QList<ChosenDependency>& dependencies,
                                  const QString& package) {
    QList<Fix> fixes;
    for (const ChosenDependency& one : dependencies) {
        QList<Fix> own;
        for (const auto& [name, offer] : one.offers.asKeyValueRange()) {
            if (one.choice().kind == ChoiceKind::System && name != one.chosen && !offer.native) {
                own.insert(offer.kind == ChoiceKind::Prebuilt ? 0 : own.size(),
                           fixThatUses(one, name, tr("Use %1: %2").arg(one.name, name)));
            }
        }
        fixes = package.contains(one.name, Qt::CaseInsensitive) ? own + fixes : fixes + own;
    }
    return fixes;
}

} // namespace shakedown

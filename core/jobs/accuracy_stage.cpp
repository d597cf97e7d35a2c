#include "jobs/accuracy_stage.h"

#include "formats/numbers.h"
#include "jobs/accuracy_command.h"
#include "jobs/gpu_evidence.h"
#include "jobs/stages.h"
#include "model/text.h"
#include "process/files.h"

#include <QSet>
#include <QTemporaryDir>

namespace shakedown {
namespace {

constexpr const char* cpuTarget = "cpu";

/// Out of the way of the reference's command, which may write to the same place.
void setAside(NumberFiles& files, const QString& scratch) {
    int number = 0;
    for (NumberFile& file : files) {
        const QString copy = scratch + "/" + QString::number(++number);
        // One that is too large is refused by its size, unread.
        if (QFile source(file.path); file.size <= mostNumberBytes && !source.copy(copy)) {
            throwFileError(file.path, source.errorString());
        }
        file.path = copy;
    }
}

void refuseOverlap(const RecipeAccuracy& check, const NumberFiles& references,
                   const QString& folder) {
    QSet<QString> outputs;
    for (const NumberFile& output : filesMatching(check.output, folder)) {
        outputs << QFileInfo(output.path).canonicalFilePath();
    }
    for (const NumberFile& reference : references) {
        if (outputs.contains(QFileInfo(reference.path).canonicalFilePath())) {
            throw CheckFailure{AccuracyFault::NoReference,
                               tr("%1 is both output and reference, so the command was not run. "
                                  "Have it write to another place.")
                                   .arg(reference.title)};
        }
    }
}

/// A test that brings its golden files up to date would leave nothing to disagree with.
void requireUntouched(const NumberFiles& references, const RunBuilds& builds) {
    const BuildSettings& settings = builds.head().settings();
    // The last file that a checkout writes.
    const QDateTime checkedOut = QFileInfo(settings.checkout + "/.git/generation").lastModified();
    for (const NumberFile& reference : references) {
        const bool committed =
            settings.trackedFiles.contains(relativeIfInside(settings.checkout, reference.path));
        // The build may fetch or make one that is not committed.
        if (reference.modified > (committed ? checkedOut : builds.headBuilt())) {
            throw CheckFailure{AccuracyFault::NoReference,
                               tr("The build, a test or a check overwrote the reference %1.")
                                   .arg(reference.title)};
        }
    }
}

class AccuracyStage {
public:
    AccuracyStage(RunBuilds& builds, const Run& run, const EventSink& report, const Transcript& log)
        : m_builds(builds), m_run(run), m_report(report), m_log(log), m_aside(report) {}

    Status perform() {
        const std::vector<RecipeAccuracy>& checks = m_builds.head().recipe().accuracy;
        for (std::size_t i = 0; i < checks.size(); ++i) {
            m_report(StageProgressed{{qint64(i), std::ssize(checks), checks[i].name}});
            performCheck(checks[i]);
        }
        if (m_statuses.contains(Status::Failed)) {
            return Status::Failed;
        }
        return m_statuses.contains(Status::Passed) ? Status::Passed : Status::Skipped;
    }

private:
    void performCheck(const RecipeAccuracy& check) {
        AccuracyResult result{.name = check.name,
                              .referenceKind = check.against,
                              .reference = referenceOf(check),
                              .tolerance = check.tolerance,
                              .output = {m_log.name(), QFileInfo(m_log.path()).size()}};
        if (const QString why = reasonToSkip(check.against); !why.isEmpty()) {
            result.status = Status::Skipped;
            report(withFault(result, AccuracyFault::NoReference, why));
            return;
        }
        const QTemporaryDir scratch(m_log.path() + ".numbers");
        try {
            if (!scratch.isValid()) {
                throwFileError(m_log.folder(), scratch.errorString());
            }
            const auto [outputs, references] = check.against == ReferenceKind::File
                                                   ? againstFiles(check, scratch.path())
                                                   : againstBuild(check, scratch.path());
            result.output.end = QFileInfo(m_log.path()).size();
            compareFiles(outputs, references, result, m_log.stop(),
                         std::bind_front(&AccuracyStage::report, this));
        } catch (const CheckFailure& failure) {
            report(withFault(result, failure.fault, failure.detail));
        } catch (const Error& error) {
            report(withFault(result, AccuracyFault::Unreadable, error.what()));
        }
    }

    [[nodiscard]] QString referenceOf(const RecipeAccuracy& check) const {
        if (check.against == ReferenceKind::File) {
            return relativeIfInside(m_builds.head().settings().checkout, check.reference);
        }
        if (check.against == ReferenceKind::Cpu) {
            return cpuTarget;
        }
        return m_run.base ? sideNames(m_run).first : tr("the base");
    }

    [[nodiscard]] QString reasonToSkip(ReferenceKind against) const {
        const RevisionBuild& head = m_builds.head();
        const RevisionBuild* base = m_builds.base();
        if (against == ReferenceKind::Cpu && head.target().id == cpuTarget) {
            return tr("This run is on the CPU, which is the reference. Choose other hardware.");
        }
        if (against != ReferenceKind::Base) {
            return {};
        }
        if (base == nullptr) {
            return tr("This run has no base, which is the reference. Choose one to compare with.");
        }
        const bool same = base->target().id == head.target().id &&
                          base->settings().trackedFiles == head.settings().trackedFiles;
        return same ? tr("The base has the same files and hardware, so it is no reference.")
                    : QString();
    }

    std::pair<NumberFiles, NumberFiles> againstFiles(const RecipeAccuracy& check,
                                                     const QString& scratch) {
        const BuildSettings& settings = m_builds.head().settings();
        const NumberFiles references = filesMatching(check.reference, settings.checkout);
        if (references.isEmpty() || references.size() > mostModels) {
            throw CheckFailure{AccuracyFault::NoReference,
                               references.isEmpty()
                                   ? tr("The reference %1 does not exist.").arg(referenceOf(check))
                                   : tr("The reference is over %1 files.").arg(mostModels)};
        }
        refuseOverlap(check, references, settings.checkout);
        requireUntouched(references, m_builds);
        const NumberFiles outputs = numbersFrom(check, {m_builds.head()}, scratch, m_log);
        if (filesMatching(check.reference, settings.checkout) != references) {
            throw CheckFailure{
                AccuracyFault::NoReference,
                tr("The command changed its own reference, %1.").arg(referenceOf(check))};
        }
        return {outputs, references};
    }

    std::pair<NumberFiles, NumberFiles> againstBuild(const RecipeAccuracy& check,
                                                     const QString& scratch) {
        NumberFiles outputs = numbersFrom(check, {m_builds.head()}, scratch, m_log);
        setAside(outputs, scratch);
        const CheckSide side = check.against == ReferenceKind::Cpu
                                   ? cpuSide()
                                   : CheckSide{*m_builds.base(), tr("the base")};
        // The same check, with that build's folders filled in.
        const auto own =
            std::ranges::find(side.build.recipe().accuracy, check.name, &RecipeAccuracy::name);
        return {outputs, numbersFrom(*own, side, scratch, m_log)};
    }

    /// Built once, when the first check needs it.
    CheckSide cpuSide() {
        if (!m_cpu && m_cpuFailure.isEmpty()) {
            try {
                m_cpu = m_builds.buildReference(cpuTarget, m_aside.sink(), m_log);
                hideGpus();
            } catch (const Error& error) {
                m_cpuFailure = error.what();
            }
        }
        if (!m_cpu) {
            throw CheckFailure{AccuracyFault::Command,
                               tr("The build for the CPU failed. %1").arg(m_cpuFailure)};
        }
        return {*m_cpu, tr("the CPU"), m_hiding};
    }

    /// A program that takes any GPU it finds would otherwise be its own reference.
    void hideGpus() {
        const Api api = m_builds.target().api;
        if (api == Api::Cpu) {
            return;
        }
        try {
            m_hiding = hidingDevices(api, m_cpu->settings().environment, m_log);
        } catch (const Error& error) {
            m_report(Note{StageName::Accuracy,
                          {.code = "reference-sees-gpu",
                           .summary = tr("The GPU could not be hidden from the CPU's reference."),
                           .evidence = {error.diagnosis().summary},
                           .remedy = tr("Make sure that the command obeys SHAKEDOWN_API.")}});
        }
    }

    void report(AccuracyResult result) {
        // A result replaces one of the same name, and a pass must not hide a failure that way.
        const QString name = result.name;
        for (int use = 2; m_names.contains(result.name); ++use) {
            result.name = name + QString(" (%1)").arg(use);
        }
        m_names << result.name;
        m_statuses << result.status;
        m_log.write(QString("%1 %2: %3").arg(nameOf(result.status), result.name, result.detail));
        if (result.output.end == LogSpan::toEnd) {
            result.output.end = QFileInfo(m_log.path()).size();
        }
        m_report(result);
    }

    RunBuilds& m_builds;
    const Run& m_run;
    const EventSink& m_report;
    const Transcript& m_log;
    SideRun m_aside;
    std::unique_ptr<RevisionBuild> m_cpu;
    QString m_cpuFailure;
    Variables m_hiding;
    QSet<QString> m_names;
    QList<Status> m_statuses;
};

} // namespace

Status runAccuracy(RunBuilds& builds, const Run& run, const EventSink& report,
                   const Transcript& log) {
    return AccuracyStage(builds, run, report, log).perform();
}

} // namespace shakedown

#include "jobs/checklist/entry_checks.h"

#include "checklist/fitness.h"
#include "hardware/devices.h"
#include "jobs/checklist/command_checks.h"
#include "jobs/checklist/package_checks.h"
#include "jobs/checklist/repository_checks.h"
#include "jobs/job.h"
#include "jobs/project.h"
#include "jobs/run_job.h"
#include "jobs/stopwatch.h"
#include "model/text.h"
#include "process/turns.h"

namespace shakedown::qa {
namespace {

QString reasonIn(const Diagnosis& why) {
    return (QStringList(why.summary) + why.evidence.mid(0, 3) << why.remedy).join(' ').simplified();
}

/// A check is skipped only where something before it failed.
CellStatus cellStatusOf(Status status) {
    if (status == Status::Skipped) {
        return CellStatus::Blocked;
    }
    return status == Status::Passed ? CellStatus::Passed : CellStatus::Failed;
}

Reason testReasonOf(Status status) {
    if (status == Status::Skipped) {
        return Reason::NotStarted;
    }
    return status == Status::Passed ? Reason::None : Reason::Assertion;
}

bool needsPython(const Check& check) {
    QStringList command;
    if (const auto* program = std::get_if<step::Program>(&check.step)) {
        command = program->command;
    } else if (const auto* accuracy = std::get_if<step::Accuracy>(&check.step)) {
        command = accuracy->command;
    }
    return command.join(' ').contains("${python}");
}

/// Asked anew for each entry, as a device can fall away during a night.
Target pinnedDeviceFor(const MatrixEntry& entry, const std::stop_token& stop) {
    const ApiDevices listed = devicesOf(apiOf(entry), stop);
    const Target device =
        deviceFor(entry, hostWith(listed.targets, {{listed.api, listed.whyNone}}));
    return device.api == Api::Cpu ? device : findTarget(device.id, stop);
}

class EntryChecks {
public:
    EntryChecks(const Round& round, const EntryWork& work, const Workplace& workplace,
                const EntryListener& listener, std::stop_token stop)
        : m_round(round), m_key(work.entry), m_workplace(workplace), m_listener(listener),
          m_stop(std::move(stop)) {
        const auto entry = std::ranges::find(round.entries, work.entry, &MatrixEntry::name);
        m_entry = entry == round.entries.end() ? MatrixEntry{.name = tr("All entries")} : *entry;
        for (const Check& check : round.checklist.checks) {
            if (work.checks.contains(check.name) && !check.isManual()) {
                (check.buildsRepository() ? m_builds : m_inside) << check;
            }
        }
    }

    void perform() {
        try {
            m_listener.active({}, {}, tr("Looking at this machine"));
            m_device = pinnedDeviceFor(m_entry, m_stop);
            m_machine.deviceId = deviceIdOf(m_device);
            m_machine.hardware = titleOf(m_device);
            m_machine.driver = m_device.driver;
            if (m_inside.isEmpty()) {
                requireSite();
            } else {
                runInside();
            }
        } catch (const Error& error) {
            for (const Check& check : m_inside + m_builds) {
                record(check, {.status = CellStatus::Blocked,
                               .detail = reasonIn(error.diagnosis()),
                               .run = m_run});
            }
            return;
        }
        std::ranges::for_each(m_builds, [this](const Check& check) { runBuild(check); });
    }

private:
    void record(const Check& check, CellResult result) {
        result.entry = m_key;
        result.check = check.name;
        result.machine = m_machine;
        m_listener.record(result);
    }

    [[nodiscard]] SiteOrder siteOrder() const {
        m_workplace.renew(m_stop);
        return {.checklist = m_round.checklist,
                .entry = m_entry,
                .target = m_device,
                .scratch = m_workplace.scratch(),
                .source = m_workplace.source(),
                .directory = m_workplace.directory(),
                .origin = m_workplace.origin(),
                .isCopy = m_workplace.isCopy(),
                .installs = std::ranges::count(m_inside, CheckKind::Install, &Check::kind) > 0,
                .needsPython = std::ranges::any_of(m_inside, needsPython)};
    }

    /// A build has no use for the environment, but an entry that could have none is not this one.
    void requireSite() const {
        if (m_entry.fields.contains("python_version")) {
            const SiteOrder order = siteOrder();
            const EntrySite site(order, Transcript(order.scratch, "prepare.log", m_stop));
        }
    }

    void runInside() {
        Job job(
            {.project = m_round.request.project,
             .ref = m_round.request.ref,
             .target = m_device.id,
             .exact = true,
             .checklistEntry = m_entry.name},
            [](const Event&) {}, m_stop);
        m_run = job.run().id;
        try {
            const Working turn(turnsFolder(), m_stop, [this] {
                m_listener.active({}, m_run, tr("Waiting while another run measures speed"));
            });
            std::optional<EntrySite> site;
            job.stage(StageName::Prepare, [&](const Transcript& log) {
                m_listener.active({}, m_run, tr("Making its environment"));
                describe(job);
                job.report(Fact{"Environment", site.emplace(siteOrder(), log).description()});
                return Status::Passed;
            });
            job.stage(StageName::Tests,
                      [&](const Transcript& log) { return checkInside(job, site.value(), log); });
            job.finish({job.run().totals.failed > 0 ? Verdict::Failed : Verdict::Passed});
        } catch (const Cancelled&) {
            job.finish({Verdict::Cancelled});
            throw;
        } catch (const std::exception& failure) {
            job.finish(finishedBy(asError(failure)));
            throw asError(failure);
        }
    }

    void describe(Job& job) const {
        const Release& release = m_round.release;
        job.report(RevisionResolved{Side::Head,
                                    {.name = m_entry.name,
                                     .commit = release.commit,
                                     .snapshot = release.changes,
                                     .subject = m_round.checklist.name}});
        job.report(m_device);
        job.reportSoftware();
        job.report(Fact{"Checklist", dotted({m_round.checklist.name, m_round.id})});
        for (const auto& [field, value] : m_entry.fields.asKeyValueRange()) {
            job.report(Fact{"matrix." + field, withoutCredentials(value)});
        }
    }

    Status checkInside(Job& job, EntrySite& site, const Transcript& stageLog) {
        QMap<QString, NumberFiles> references;
        for (const Check& check : std::as_const(m_inside)) {
            references.insert(check.name, referencesOf(check, site));
        }
        QString failedInstall;
        for (int number = 1; !m_inside.isEmpty(); ++number) {
            const Check check = m_inside.first();
            const Transcript log(stageLog.folder(), QString("check-%1.log").arg(number), m_stop);
            m_listener.active(check.name, m_run, check.name);
            const Stopwatch clock;
            Finding finding{Status::Skipped, tr("Not run, as “%1” failed.").arg(failedInstall)};
            if (failedInstall.isEmpty() || check.kind() == CheckKind::Smoke) {
                finding =
                    attempt(check, site, {site, m_device, log, job.sink(), references[check.name]});
            }
            if (check.kind() == CheckKind::Install && finding.status == Status::Failed) {
                failedInstall = check.name;
            }
            const double seconds = clock.seconds();
            finding.detail = withoutCredentials(finding.detail);
            stageLog.write(check.name + ": " + finding.detail);
            conclude(job, check, finding, seconds, log);
            record(check, {.status = cellStatusOf(finding.status),
                           .detail = finding.detail,
                           .run = m_run,
                           .seconds = seconds,
                           .packageVersion = site.packageVersion()});
            m_inside.removeFirst();
        }
        return job.run().totals.failed > 0 ? Status::Failed : Status::Passed;
    }

    /// Makes the check a test of the run, unless its command's own results say the same.
    static void conclude(Job& job, const Check& check, const Finding& finding, double seconds,
                         const Transcript& log) {
        const auto known = job.run().entries.constFind(check.name);
        const bool ran = known != job.run().entries.cend();
        if (ran && known->status == finding.status) {
            return;
        }
        log.write(finding.detail);
        const QString output = ran ? known->log : log.name();
        if (!ran) {
            job.report(EntryStarted{.entry = check.name, .log = output});
        }
        job.report(TestResult{
            .id = {check.name, check.name},
            .status = finding.status,
            .reason = testReasonOf(finding.status),
            .seconds = seconds,
            .failure = {.message = finding.status == Status::Passed ? QString() : finding.detail},
            .output = {output}});
        job.report(EntryFinished{check.name, finding.status});
    }

    static Finding attempt(const Check& check, EntrySite& site, const CheckPlace& place) {
        try {
            if (const auto* install = std::get_if<step::Install>(&check.step)) {
                return site.install(install->line, timeLimitOf(check), place.log);
            }
            if (const auto* version = std::get_if<step::Version>(&check.step)) {
                return checkVersion(*version, site, place.log);
            }
            if (const auto* age = std::get_if<step::Age>(&check.step)) {
                return checkAge(*age, site, QDateTime::currentDateTimeUtc().date(), place.log);
            }
            if (const auto* libraries = std::get_if<step::Libraries>(&check.step)) {
                return checkLibraries(*libraries, site, place.log);
            }
            return attemptOnDevice(check, place);
        } catch (const Error& error) {
            return {Status::Failed, reasonIn(error.diagnosis())};
        }
    }

    static Finding attemptOnDevice(const Check& check, const CheckPlace& place) {
        if (const QString why = place.site.missingGpu(place.log); !why.isEmpty()) {
            return {Status::Failed, why};
        }
        if (check.kind() == CheckKind::Smoke) {
            return checkSmoke(place);
        }
        if (const QString why = place.site.shadowing(); !why.isEmpty()) {
            return {Status::Failed, why};
        }
        return check.kind() == CheckKind::Program ? checkProgram(check, place)
                                                  : checkNumbers(check, place);
    }

    void runBuild(const Check& check) {
        const Stopwatch clock;
        CellResult result;
        try {
            requireDistribution(m_entry, hostWith({}, {}));
            result = resultOf(check, runOf(check), m_round.release, wantsGpu(m_entry));
        } catch (const Error& error) {
            result = {.status = CellStatus::Blocked, .detail = reasonIn(error.diagnosis())};
        }
        result.seconds = clock.seconds();
        record(check, result);
    }

    /// A run of the tests has the accuracy checks in it, so the two checks share one.
    Run runOf(const Check& check) {
        const RunRequest request = requestFor(check, m_round, m_entry, m_device, m_stop);
        const bool plain = !request.base && request.filter.isEmpty() && request.defines.isEmpty();
        if (plain && check.kind() == CheckKind::Accuracy && m_plainRuns.contains(request.ref)) {
            return m_plainRuns.value(request.ref);
        }
        QString id;
        const auto watch = [&](const Event& event) {
            if (const auto* started = std::get_if<RunStarted>(&event)) {
                id = started->id;
            } else if (const auto* stage = std::get_if<StageStarted>(&event)) {
                m_listener.active(check.name, id, check.name + ": " + titleOf(stage->stage));
            }
        };
        const Run run = runJob(request, watch, m_stop);
        throwIfCancelled(m_stop);
        if (plain) {
            m_plainRuns.insert(request.ref, run);
        }
        return run;
    }

    const Round& m_round;
    QString m_key;
    const Workplace& m_workplace;
    const EntryListener& m_listener;
    std::stop_token m_stop;
    MatrixEntry m_entry;
    QList<Check> m_inside; ///< Those that have no result yet.
    QList<Check> m_builds;
    Target m_device;
    Machine m_machine = thisMachine();
    QString m_run;
    QMap<QString, Run> m_plainRuns;
};

} // namespace

void runEntry(const Round& round, const EntryWork& work, const Workplace& workplace,
              const EntryListener& listener, const std::stop_token& stop) {
    EntryChecks(round, work, workplace, listener, stop).perform();
}

} // namespace shakedown::qa

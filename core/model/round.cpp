#include "model/round.h"

#include "model/text.h"

#include <QUuid>

namespace shakedown::qa {
namespace {

struct RecordApplier {
    Round& round;

    void operator()(const MatrixEntry& entry) const { round.entries << entry; }
    void operator()(const CellResult& result) const { round.results << result; }
    void operator()(const Waiver& waiver) const { round.waivers << waiver; }
    void operator()(const SignOff& signOff) const { round.signOffs << signOff; }
    void operator()(const SlurmJob& job) const { round.jobs << job; }
};

QString orNone(const QString& text) {
    return text.isEmpty() ? tr("none") : text;
}

} // namespace

void apply(Round& round, const RoundRecord& record) {
    std::visit(RecordApplier{round}, record);
}

QString newRecordId() {
    return QUuid::createUuid().toString(QUuid::Id128);
}

QString titleOf(const Release& release) {
    const QString commit = release.commit.left(7);
    QString revision =
        commit.startsWith(release.revision.left(7)) ? commit : release.revision + " " + commit;
    if (!release.changes.isEmpty()) {
        revision = tr("%1, with uncommitted changes").arg(revision);
    }
    return dotted({release.version, revision});
}

QString titleOf(const Machine& machine) {
    if (machine.hardware.isEmpty()) {
        return machine.host;
    }
    const QString title = machine.host + ": " + machine.hardware;
    return machine.driver.isEmpty()
               ? title
               : (machine.deviceId == "cpu" ? tr("%1, %2") : tr("%1, driver %2"))
                     .arg(title, machine.driver);
}

QStringList differences(const Release& before, const Release& now) {
    QStringList found;
    if (before.version != now.version) {
        found << tr("The version is %1, not %2.").arg(orNone(now.version), orNone(before.version));
    }
    if (before.commit != now.commit) {
        found << tr("The commit is %1, not %2.")
                     .arg(orNone(now.commit.left(7)), orNone(before.commit.left(7)));
    } else if (before.changes != now.changes) {
        found << tr("The uncommitted changes differ.");
    }
    for (const auto& [ref, commit] : before.refs.asKeyValueRange()) {
        if (const QString moved = now.refs.value(ref, commit); moved != commit) {
            found << tr("%1 is %2, not %3.").arg(ref, moved.left(7), commit.left(7));
        }
    }
    return found;
}

QString publicVersion(const QString& version) {
    return version.section('+', 0, 0);
}

QList<SlurmJob> activeJobs(const Round& round) {
    QMap<QString, SlurmJob> latest;
    for (const SlurmJob& job : round.jobs) {
        latest[job.folder] = job;
    }
    QList<SlurmJob> active = latest.values();
    active.removeIf([](const SlurmJob& job) { return job.state == JobState::Ended; });
    return active;
}

} // namespace shakedown::qa

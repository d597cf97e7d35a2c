#include "jobs/checklist/standing.h"

#include "checklist/matrix.h"
#include "git/lookups.h"
#include "hardware/devices.h"
#include "jobs/checklist/bundles.h"
#include "jobs/checklist/rounds.h"
#include "jobs/checklist/source.h"
#include "jobs/project.h"
#include "model/error.h"
#include "model/text.h"
#include "store/rounds.h"

#include <QFileInfo>

namespace shakedown::qa {
namespace {

bool isReportOrBundle(const QString& path) {
    static const QStringList suffixes{"pdf", "html", "md", "csv", "xml", bundleSuffix};
    return suffixes.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

QStringList changesOfSource(const Round& round, const std::stop_token& stop) {
    Source now = readSource(round.request, stop);
    QStringList found;
    // An exported report or a bundle that is saved in the checkout is no part of the release.
    if (now.release.commit == round.release.commit &&
        now.release.changes != round.release.changes) {
        if (!onlyAddsFiles(Project(round.request.project).mirror(stop),
                           commitFor({}, round.release), commitFor({}, now.release),
                           isReportOrBundle)) {
            found << tr("Files have been edited since this round started.");
        }
        now.release.changes = round.release.changes;
    }
    found += differences(round.release, now.release);
    now.checklist.version = round.checklist.version;
    if (now.checklist != round.checklist) {
        return found << tr("The checklist has been changed.");
    }
    if (!now.entries.isEmpty() &&
        !std::ranges::all_of(chosenEntries(now.checklist, now.entries, round.request.channel),
                             [&](const MatrixEntry& one) { return round.entries.contains(one); })) {
        found << tr("The matrix has been changed.");
    }
    return found;
}

QStringList changesOfHardware(const QList<Machine>& machines, const std::stop_token& stop) {
    const QString site = thisMachine().site;
    QStringList found;
    for (const Machine& then : machines) {
        const std::optional<Api> api = apiIn(then.deviceId);
        if (then.site != site || !api) {
            continue;
        }
        const ApiDevices listed = devicesOf(*api, stop);
        const Target* now = pickTarget(listed.targets, then.deviceId);
        if (now == nullptr || titleOf(*now) != then.hardware) {
            found << tr("This machine no longer has %1.").arg(then.hardware);
        } else if (now->driver != then.driver) {
            found << tr("The driver of %1 is %2, not %3.")
                         .arg(then.hardware, now->driver, then.driver);
        }
    }
    return found;
}

bool isOfSameSeries(const RoundSummary& other, const Round& round) {
    return other.checklist == round.checklist.name &&
           other.request.project == round.request.project &&
           other.request.channel == round.request.channel;
}

/// A package's version is known only by installing it, which a later round has done.
QStringList changesOfPackage(const Standing& standing) {
    const QStringList& then = standing.grid.packageVersions;
    Rounds rounds(dataHome());
    for (const RoundSummary& other : then.isEmpty() ? QList<RoundSummary>() : rounds.list()) {
        if (other.started <= standing.round.started || !isOfSameSeries(other, standing.round)) {
            continue;
        }
        QStringList later = gridOf(rounds.load(other.id)).packageVersions;
        if (later.isEmpty()) {
            continue;
        }
        later.removeIf([&then](const QString& version) { return then.contains(version); });
        if (later.isEmpty()) {
            break;
        }
        return {tr("A later round installed %1, not %2.").arg(later.join(", "), then.join(", "))};
    }
    return {};
}

/// An earlier green does not speak for a release that has been seen to fail since.
QStringList laterFailures(const Round& round) {
    Rounds rounds(dataHome());
    for (RoundSummary other : rounds.list()) {
        if (other.request.channel.isEmpty() || round.request.channel.isEmpty()) {
            other.request.channel = round.request.channel;
        }
        if (other.started <= round.started || !isOfSameSeries(other, round)) {
            continue;
        }
        const Round later = rounds.load(other.id);
        if (differences(round.release, later.release).isEmpty() &&
            gridOf(later).verdict == RoundVerdict::Failed) {
            return {tr("A later round of this release, %1, fails.").arg(later.id)};
        }
    }
    return {};
}

} // namespace

Standing recordedStanding(const QString& round) {
    Standing standing{.round = Rounds(dataHome()).load(round)};
    standing.grid = gridOf(standing.round);
    return standing;
}

Standing standingOf(const QString& round, const std::stop_token& stop) {
    Standing standing = recordedStanding(round);
    try {
        if (!standing.round.request.file.isEmpty()) {
            standing.outdated = changesOfSource(standing.round, stop);
        }
    } catch (const Error& error) {
        standing.outdated
            << tr("Whether it is current cannot be told: %1").arg(error.diagnosis().summary);
    }
    standing.outdated += changesOfHardware(standing.grid.machines, stop);
    standing.outdated += changesOfPackage(standing) + laterFailures(standing.round);
    standing.outdated.removeDuplicates();
    return standing;
}

std::optional<Standing> latestRoundOf(const RoundRequest& request, const std::stop_token& stop) {
    const QList<RoundSummary> all = Rounds(dataHome()).list();
    const auto found =
        std::ranges::find(all, readSource(request, stop).request, &RoundSummary::request);
    return found == all.end() ? std::nullopt : std::optional(standingOf(found->id, stop));
}

QList<Night> nightsBefore(const Round& round, qsizetype most) {
    Rounds rounds(dataHome());
    QList<Night> nights;
    for (const RoundSummary& other : rounds.list()) {
        if (nights.size() < most && other.started < round.started && isOfSameSeries(other, round)) {
            nights << nightOf(rounds.load(other.id));
        }
    }
    return nights;
}

} // namespace shakedown::qa

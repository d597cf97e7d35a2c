#include "jobs/checklist/bundle_merging.h"

#include "checklist/package_versions.h"
#include "jobs/checklist/bundle_secrets.h"
#include "jobs/project.h"
#include "model/round_grid.h"
#include "model/text.h"
#include "store/rounds.h"

#include <algorithm>

namespace shakedown::qa::bundle {
namespace {

QStringList checkDifferences(const Checklist& ours, const Checklist& theirs) {
    QStringList found;
    if (ours.name != theirs.name) {
        found << tr("The checklist is “%1”, not “%2”.").arg(theirs.name, ours.name);
    }
    if (ours.package != theirs.package) {
        found << tr("The package is “%1”, not “%2”.").arg(theirs.package, ours.package);
    }
    for (const Check& check : ours.checks) {
        const auto other = std::ranges::find(theirs.checks, check.name, &Check::name);
        if (other == theirs.checks.end()) {
            found << tr("It lacks the check “%1”.").arg(check.name);
        } else if (*other != check) {
            found << tr("Its check “%1” is another.").arg(check.name);
        }
    }
    for (const Check& check : theirs.checks) {
        if (std::ranges::count(ours.checks, check.name, &Check::name) == 0) {
            found << tr("It also has the check “%1”.").arg(check.name);
        }
    }
    return found;
}

QStringList entryDifferences(const QList<MatrixEntry>& ours, const QList<MatrixEntry>& theirs) {
    QHash<QString, Variables> known;
    for (const MatrixEntry& entry : ours) {
        known.insert(entry.name, entry.fields);
    }
    QStringList found;
    for (const MatrixEntry& entry : theirs) {
        const Variables own = known.value(entry.name, entry.fields);
        QStringList fields = overlaid(own, entry.fields).keys();
        fields.removeIf(
            [&](const QString& field) { return own.value(field) == entry.fields.value(field); });
        if (!fields.isEmpty()) {
            found << tr("Its entry “%1” differs in %2.").arg(entry.name, fields.join(", "));
        }
        known.insert(entry.name, own);
    }
    if (known.size() > mostEntries) {
        found << tr("Together they have more than %1 entries.").arg(mostEntries);
    }
    return found;
}

/// By channel, of the cells that pass by a result which is not among `ignored`.
QMap<QString, QStringList> passedVersionsOf(const Round& round, const QSet<QString>& ignored) {
    QMap<QString, QStringList> versions;
    for (const GridLine& line : gridOf(round).lines) {
        for (const GridCell& cell : line.cells) {
            if (cell.result && cell.result->status == CellStatus::Passed &&
                !cell.result->packageVersion.isEmpty() && !ignored.contains(cell.result->id)) {
                versions[line.entry.fields.value("channel")]
                    << publicVersion(cell.result->packageVersion);
            }
        }
    }
    for (QStringList& inChannel : versions) {
        inChannel.removeDuplicates();
    }
    return versions;
}

QStringList versionDifferences(const Round& ours, const Round& theirs) {
    const QMap<QString, QStringList> own = passedVersionsOf(ours, {});
    const QMap<QString, QStringList> arriving = passedVersionsOf(theirs, recordIdsOf(ours));
    QStringList found;
    for (const auto& [channel, versions] : arriving.asKeyValueRange()) {
        const QStringList here = own.value(channel);
        for (const QString& version : versions) {
            if (!here.isEmpty() && !here.contains(version)) {
                found << tr("The package version is %1, not %2.")
                             .arg(dotted({channel, version}), here.join(", "));
            }
        }
    }
    return found;
}

/// A nightly that was fresh for an earlier round may have the same commit as tonight's, or none.
QStringList ageDifferences(const Round& ours, const Round& theirs) {
    QStringList found;
    for (const Check& check : ours.checklist.checks) {
        const auto* age = std::get_if<step::Age>(&check.step);
        for (const CellResult& result : theirs.results) {
            if (age == nullptr || result.check != check.name ||
                result.status != CellStatus::Passed) {
                continue;
            }
            const QDate built = age->package.isEmpty() ? dateInVersion(result.packageVersion)
                                                       : result.time.toUTC().date();
            if (built.daysTo(ours.started.toUTC().date()) > age->days) {
                found << tr("Its nightly of %1 is too old for “%2” in this round.")
                             .arg(built.toString(Qt::ISODate), check.name);
            }
        }
    }
    found.removeDuplicates();
    return found;
}

/// Each says how `theirs` differs.
QStringList reasonsNotToMerge(const Round& stored, const Round& arriving) {
    const Round ours = withoutSecretsInPlan(stored);
    const Round theirs = withoutSecretsInPlan(arriving); // Its writer may have hidden less.
    QStringList found = differences(ours.release, theirs.release);
    const QString& own = ours.request.channel;
    if (const QString& other = theirs.request.channel;
        !own.isEmpty() && !other.isEmpty() && own != other) {
        found << tr("The channel is %1, not %2.").arg(other, own);
    }
    return found + versionDifferences(ours, theirs) + ageDifferences(ours, theirs) +
           checkDifferences(ours.checklist, theirs.checklist) +
           entryDifferences(ours.entries, theirs.entries);
}

[[noreturn]] void refuseAsOtherRelease(const ImportOrder& order, const QString& round,
                                       QStringList reasons) {
    constexpr qsizetype mostShown = 10;
    if (const qsizetype more = reasons.size() - mostShown; more > 0) {
        reasons = reasons.first(mostShown) << tr("And %1 more.").arg(more);
    }
    throw Error::input(
        {.code = "other-release",
         .summary =
             tr("%1 is of another release or checklist than round %2, so nothing was merged.")
                 .arg(order.file, round),
         .evidence = reasons,
         .remedy = tr("To look at it, import it as a round of its own: `shakedown-cli import "
                      "--new-round FILE`.")});
}

/// It keeps its id if it can, so that importing it again finds the same round.
Round roundOfItsOwn(Rounds& rounds, const Round& theirs) {
    for (int copy = 1;; ++copy) {
        const QString id = copy == 1 ? theirs.id : theirs.id.left(100) + QString("-%1").arg(copy);
        if (!rounds.has(id)) {
            return {.id = id};
        }
        if (Round ours = rounds.load(id); reasonsNotToMerge(ours, theirs).isEmpty()) {
            return ours;
        }
    }
}

/// A round that it is, or that it was merged with before, takes it although there are later ones.
QStringList candidatesFor(Rounds& rounds, const Round& theirs) {
    QStringList ids;
    if (rounds.has(theirs.id)) {
        ids << theirs.id;
    }
    if (!theirs.results.isEmpty()) {
        ids << rounds.holdersOf(theirs.results.first().id);
    }
    if (ids.isEmpty()) {
        for (const RoundSummary& round : rounds.list()) {
            if (round.checklist == theirs.checklist.name) {
                ids << round.id;
            }
        }
    }
    ids.removeDuplicates();
    return ids;
}

} // namespace

QSet<QString> recordIdsOf(const Round& round) {
    QSet<QString> ids;
    const auto addAll = [&ids](const auto& records) {
        for (const auto& record : records) {
            ids << record.id;
        }
    };
    addAll(round.results);
    addAll(round.waivers);
    addAll(round.signOffs);
    return ids;
}

Round roundToMergeInto(const Round& theirs, const ImportOrder& order) {
    Rounds rounds(dataHome());
    QStringList candidates;
    if (!order.asNewRound) {
        candidates =
            order.round.isEmpty() ? candidatesFor(rounds, theirs) : QStringList(order.round);
    }
    if (candidates.isEmpty()) {
        return roundOfItsOwn(rounds, theirs);
    }
    QStringList firstReasons;
    for (const QString& id : std::as_const(candidates)) {
        Round ours = rounds.load(id);
        const QStringList reasons = reasonsNotToMerge(ours, theirs);
        if (reasons.isEmpty()) {
            return ours;
        }
        firstReasons = firstReasons.isEmpty() ? reasons : firstReasons;
    }
    refuseAsOtherRelease(order, candidates.first(), firstReasons);
}

} // namespace shakedown::qa::bundle

#include "jobs/checklist/decisions.h"

#include "jobs/checklist/rounds.h"
#include "jobs/checklist/standing.h"
#include "jobs/project.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "store/rounds.h"

namespace shakedown::qa {
namespace {

QString given(const QString& text, const QString& complaint) {
    if (text.trimmed().isEmpty()) {
        throw Error::input({.code = "bad-options", .summary = complaint});
    }
    return text.trimmed();
}

QString personNamed(const QString& person) {
    return given(person, tr("Give your name, which is recorded with it."));
}

struct FoundCell {
    Check check;
    QString entry; ///< As records name it.
    GridCell cell;
};

FoundCell cellNamed(const Standing& standing, const CellName& name) {
    const QList<Check>& checks = standing.round.checklist.checks;
    const QList<GridLine>& lines = standing.grid.lines;
    const auto check = std::ranges::find(checks, name.check, &Check::name);
    const auto line =
        std::ranges::find(lines, name.entry, [](const GridLine& one) { return one.entry.name; });
    if (check == checks.end() || line == lines.end() || !check->appliesTo(line->entry)) {
        throw Error::input(
            {.code = "unknown-cell",
             .summary = tr("This round has no check “%1” of %2.").arg(name.check, name.entry)});
    }
    return {*check, check->once ? QString() : name.entry, line->cells.at(check - checks.begin())};
}

/// Later than the record that it is to replace, whatever another machine's clock said.
QDateTime timeAfter(const QDateTime& earlier) {
    const QDateTime now = QDateTime::currentDateTime();
    return earlier.isValid() ? std::max(now, earlier.addMSecs(1)) : now;
}

void addWaivers(const QString& round, const QList<CellName>& cells, const QString& person,
                const QString& reason) {
    const Standing standing = recordedStanding(round);
    QDateTime latest;
    for (const Waiver& waiver : standing.round.waivers) {
        latest = latest.isValid() ? std::max(latest, waiver.time) : waiver.time;
    }
    QList<CellName> done;
    QList<RoundRecord> waivers;
    for (const CellName& name : cells) {
        const auto [check, entry, cell] = cellNamed(standing, name);
        const bool wanted = reason.isEmpty() ? cell.waiver.has_value() : cell.isOpen() && !cell.job;
        if (wanted && !done.contains(CellName{entry, check.name})) {
            done << CellName{entry, check.name};
            waivers << Waiver{newRecordId(), timeAfter(latest), entry,         check.name, person,
                              reason,        cell.status,       detailOf(cell)};
        }
    }
    if (waivers.isEmpty()) {
        throw Error::input({.code = "unknown-cell",
                            .summary = reason.isEmpty()
                                           ? tr("None of these cells is waived.")
                                           : tr("None of these cells needs a waiver now.")});
    }
    Rounds(dataHome()).add(round, waivers);
}

} // namespace

QString keepScreenshot(const QString& round, const QByteArray& png) {
    QString path = roundFolder(dataHome(), round) + "/" + digestOf(png) + ".png";
    writeIfDifferent(path, png);
    return path;
}

void answerManualStep(const QString& round, const CellName& cell, const ManualAnswer& answer) {
    const FoundCell found = cellNamed(recordedStanding(round), cell);
    if (!found.check.isManual()) {
        throw Error::input(
            {.code = "unknown-cell", .summary = tr("“%1” is no manual step.").arg(cell.check)});
    }
    const CellResult before = found.cell.result.value_or(CellResult());
    CellResult result{.id = newRecordId(),
                      .time = timeAfter(before.time),
                      .entry = found.entry,
                      .check = cell.check,
                      .status = answer.status.value_or(before.status),
                      .detail = answer.notes.trimmed(),
                      .machine = thisMachine(),
                      .person = before.person};
    if (answer.status) {
        result.person = answer.status == CellStatus::Pending ? answer.person.trimmed()
                                                             : personNamed(answer.person);
    } else if (before.id != answer.seen) {
        result.screenshots = before.screenshots;
        if (!result.detail.contains(before.detail)) {
            result.detail = (before.detail + "\n\n" + result.detail).trimmed();
        }
    }
    for (const QByteArray& picture : answer.screenshots) {
        result.screenshots << QFileInfo(keepScreenshot(round, picture)).fileName();
    }
    result.screenshots.removeDuplicates();
    Rounds(dataHome()).add(round, {result});
}

void waive(const QString& round, const QList<CellName>& cells, const QString& person,
           const QString& reason) {
    const QString why = given(reason, tr("A waiver needs a reason."));
    addWaivers(round, cells, personNamed(person), why);
}

void withdrawWaivers(const QString& round, const QList<CellName>& cells, const QString& person) {
    addWaivers(round, cells, person.trimmed(), {});
}

std::optional<Diagnosis> obstacleToSigning(const Standing& standing) {
    constexpr qsizetype mostNamed = 5;
    if (!standing.outdated.isEmpty()) {
        return Diagnosis{.code = "round-outdated",
                         .summary = tr("This round is out of date, so it cannot be signed off."),
                         .evidence = standing.outdated,
                         .remedy = tr("Start a new round.")};
    }
    if (standing.grid.verdict == RoundVerdict::Passed) {
        return std::nullopt;
    }
    const QList<Check>& checks = standing.round.checklist.checks;
    QStringList open;
    for (const GridLine& line : standing.grid.lines) {
        for (qsizetype i = 0; i < checks.size(); ++i) {
            if (!checks[i].optional && line.cells[i].isOpen()) {
                open << dotted({checks[i].once ? QString() : line.entry.name, checks[i].name,
                                wordFor(line.cells[i])});
            }
        }
    }
    open.removeDuplicates();
    if (open.size() > mostNamed) {
        open = open.mid(0, mostNamed) << tr("and %1 more").arg(open.size() - mostNamed);
    }
    return Diagnosis{.code = "cells-open",
                     .summary = tr("It cannot be signed off. %1.").arg(standing.grid.sentence),
                     .evidence = open,
                     .remedy = open.isEmpty() ? tr("Run its cells again.")
                                              : tr("Run, complete or waive each first.")};
}

void signOff(const QString& round, const QString& evidence, const QString& person,
             const QString& remark, const std::stop_token& stop) {
    const QString name = personNamed(person);
    const std::unique_ptr<Lock> lock = lockRound(round);
    const Standing standing = standingOf(round, stop);
    if (const std::optional<Diagnosis> obstacle = obstacleToSigning(standing)) {
        throw Error::blocked(*obstacle);
    }
    if (standing.grid.evidence != evidence) {
        throw Error::blocked({.code = "round-changed",
                              .summary = tr("Cells have changed since you looked."),
                              .remedy = tr("Look at the grid again, then sign off.")});
    }
    Rounds(dataHome())
        .add(round, {SignOff{newRecordId(), QDateTime::currentDateTime(), name, remark.trimmed(),
                             standing.round.release, standing.grid.packageVersions,
                             standing.grid.machines, evidence}});
}

} // namespace shakedown::qa

#include "reports/round_sheet.h"

#include "model/text.h"
#include "reports/round_cells.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>

namespace shakedown::qa {
namespace {

using SheetTone = report::Standing;
constexpr SheetColumnKind statusColumn = SheetColumnKind::Status;

QString shapeOf(CellStatus status) {
    return std::array{"○", "✓", "✕", "!", "◇"}.at(static_cast<std::size_t>(status));
}

/// With `text` after its shape.
Phrase shaped(CellStatus status, const QString& text) {
    constexpr std::array tones{SheetTone::Plain, SheetTone::Good, SheetTone::Bad, SheetTone::Warn,
                               SheetTone::Warn};
    return {shapeOf(status) + " " + text, tones.at(static_cast<std::size_t>(status))};
}

Phrase gridPhrase(const GridCell& cell) {
    if (!cell.applies) {
        return {.text = "–", .tip = tr("Does not apply")};
    }
    Phrase phrase = shaped(cell.status, wordFor(cell) + (cell.failedBefore ? "*" : ""));
    phrase.tip = clipped(detailOf(cell), 300);
    return phrase;
}

Phrase nightPhrase(const Night& night, const QString& entry) {
    if (!night.entries.contains(entry)) {
        return {.text = "–", .tip = tr("Not in that round")};
    }
    const CellStatus status = night.entries.value(entry);
    return {shapeOf(status), phraseOf(status).tone, wordFor(status)};
}

QString nightsLegend() {
    QStringList shapes;
    using enum CellStatus;
    for (const CellStatus status : {Passed, Failed, Blocked, Waived, Pending}) {
        shapes << phraseOf(status).text;
    }
    return tr("The dated columns are earlier rounds, latest first: %1.").arg(shapes.join(", "));
}

SheetSection gridSheet(const RoundReport& round) {
    SheetSection section{.title = tr("Grid")};
    SheetTable& table = section.table;
    table.isGrid = true;
    table.columns << SheetColumn{tr("Entry"), SheetColumnKind::Name};
    for (const Check& check : round.standing.round.checklist.checks) {
        table.columns << SheetColumn{checkTitle(check), statusColumn};
    }
    for (const Night& night : round.nights) {
        table.columns << SheetColumn{QLocale::c().toString(night.started.toUTC(), "MMM d"),
                                     statusColumn, &night == &round.nights.first()};
    }
    for (const GridLine& line : round.standing.grid.lines) {
        QList<Phrase> cells{Phrase{line.entry.name}};
        for (const GridCell& cell : line.cells) {
            cells << gridPhrase(cell);
            if (cell.failedBefore && section.paragraphs.isEmpty()) {
                section.paragraphs << tr("A star marks a cell that passed after it had failed.");
            }
        }
        for (const Night& night : round.nights) {
            cells << nightPhrase(night, line.entry.name);
        }
        table.rows << cells;
    }
    if (!round.nights.isEmpty()) {
        section.paragraphs << nightsLegend();
    }
    return section;
}

void addFact(SheetTable& table, const QString& name, const QString& value) {
    table.columns = {{}, {}};
    if (!value.isEmpty()) {
        table.rows << QList{Phrase{name}, Phrase{value}};
    }
}

void addRelease(SheetTable& table, const Release& release, const QStringList& versions,
                const QList<Machine>& machines) {
    addFact(table, tr("Version"), release.version);
    addFact(table, tr("Commit"),
            release.changes.isEmpty() ? release.commit
                                      : tr("%1, with uncommitted changes").arg(release.commit));
    for (const auto& [ref, commit] : release.refs.asKeyValueRange()) {
        addFact(table, ref, commit);
    }
    addFact(table, tr("Package versions"), versions.join(", "));
    QStringList titles;
    for (const Machine& machine : machines) {
        titles << dotted({titleOf(machine), machine.system});
    }
    titles.removeDuplicates(); // A host may have several data folders.
    for (const QString& title : std::as_const(titles)) {
        addFact(table, tr("Machine"), title);
    }
}

SheetSection releaseSheet(const Standing& standing) {
    SheetSection section{.title = tr("Release")};
    addFact(section.table, tr("Checklist"), standing.round.checklist.name);
    addFact(section.table, tr("Package"), standing.round.checklist.package);
    if (const QString& channel = standing.round.request.channel; !channel.isEmpty()) {
        addFact(section.table, tr("Channel"),
                tr("Only %1. Entries of other channels were not checked.").arg(channel));
    }
    addRelease(section.table, standing.round.release, standing.grid.packageVersions,
               standing.grid.machines);
    return section;
}

SheetSection signOffSheet(const Standing& standing) {
    SheetSection section{.title = tr("Sign-off")};
    const SignOff* signOff = standing.signOff();
    if (signOff == nullptr) {
        section.paragraphs << standing.signOffText();
        return section;
    }
    const bool holds = standing.whyStale().isEmpty();
    section.notes << SheetNote{
        shaped(holds ? CellStatus::Passed : CellStatus::Failed, standing.signOffText()),
        standing.whyStale(), signOff->remark};
    addRelease(section.table, signOff->release, signOff->packageVersions, signOff->machines);
    return section;
}

QString entryText(const ListedCell& one) {
    return one.entry.isEmpty() ? tr("All entries") : one.entry;
}

QString originText(const CellResult& result) {
    return dotted({result.person, titleOf(result.machine), result.packageVersion,
                   minuteText(result.time),
                   result.run.isEmpty() ? QString() : tr("run %1").arg(result.run)});
}

template <typename Wanted>
QList<AlikeCells> cellsThat(QList<ListedCell> cells, Wanted wanted) {
    cells.removeIf([&wanted](const ListedCell& one) { return !wanted(*one.cell); });
    std::ranges::stable_sort(cells, {}, [](const ListedCell& one) { return one.check->optional; });
    return alikeCells(cells);
}

SheetSection notesSheet(const QString& title, const QList<ListedCell>& cells, CellStatus status) {
    SheetSection section{.title = title};
    for (const AlikeCells& alike :
         cellsThat(cells, [status](const GridCell& cell) { return cell.status == status; })) {
        const GridCell& cell = *alike.first.cell;
        SheetNote note{shaped(status, entryText(alike.first) + ": " + alike.checks.join(", "))};
        const CellResult result = cell.result.value_or(CellResult());
        note.quote = cell.waiver ? cell.waiver->reason : result.detail;
        if (cell.waiver) {
            const GridCell before{.applies = true, .status = result.status, .result = cell.result};
            note.facts
                << tr("Without the waiver: %1")
                       .arg(dotted({wordFor(before), result.detail, originText(result)}))
                << tr("Waived by %1 on %2").arg(cell.waiver->person, minuteText(cell.waiver->time));
        } else {
            note.facts << originText(result);
        }
        section.notes << note;
    }
    return section;
}

SheetSection listSheet(const QString& title, const QList<AlikeCells>& cells) {
    SheetSection section{.title = title};
    section.table.columns = {{tr("Entry"), SheetColumnKind::Name},
                             {tr("Checks")},
                             {tr("Status"), statusColumn},
                             {tr("Detail")}};
    for (const AlikeCells& alike : cells) {
        const GridCell& cell = *alike.first.cell;
        const QString detail = detailOf(cell);
        const bool undone = detail.isEmpty() && cell.status == CellStatus::Pending;
        section.table.rows << QList{Phrase{entryText(alike.first)}, Phrase{alike.checks.join(", ")},
                                    shaped(cell.status, wordFor(cell)),
                                    Phrase{undone ? tr("Not done yet.") : detail}};
    }
    return section;
}

SheetNote manualNote(const ListedCell& one, const CellResult& result, const QString& folder) {
    const QString where = one.entry.isEmpty() ? one.entry : one.entry + ": ";
    SheetNote note{
        shaped(one.cell->status, dotted({where + checkTitle(*one.check), wordFor(*one.cell)})),
        {std::get<step::Manual>(one.check->step).instructions, originText(result)},
        result.detail};
    note.facts.removeAll(QString());
    for (const QString& name : result.screenshots) {
        // A name can come from a bundle, and a report gets passed on.
        const QFileInfo file(QDir(folder), name);
        if (!folder.isEmpty() && file.fileName() == name && file.isFile() && !file.isSymLink()) {
            note.screenshots << file.filePath();
        } else {
            note.facts << tr("The screenshot %1 is missing.").arg(name);
        }
    }
    return note;
}

SheetSection manualSheet(const QList<ListedCell>& cells, const QString& folder) {
    SheetSection section{.title = tr("Manual steps")};
    for (const ListedCell& one : cells) {
        if (one.check->isManual() && one.cell->result) {
            section.notes << manualNote(one, *one.cell->result, folder);
        }
    }
    return section;
}

SheetSection nightsSheet(const QList<Night>& nights) {
    SheetSection section{.title = tr("Earlier rounds")};
    section.table.columns = {{tr("Started")}, {tr("Release")}, {tr("Verdict")}};
    for (const Night& night : nights) {
        section.table.rows << QList{Phrase{minuteText(night.started)}, Phrase{night.release},
                                    phraseOf(night.verdict, night.sentence)};
    }
    return section;
}

QList<SheetNote> sheetWarnings(const Standing& standing) {
    QList<SheetNote> warnings;
    if (!standing.outdated.isEmpty()) {
        warnings << SheetNote{shaped(CellStatus::Blocked,
                                     tr("This round does not speak for the release as it is now")),
                              standing.outdated};
    }
    if (!standing.whyStale().isEmpty()) {
        warnings << SheetNote{shaped(CellStatus::Failed, tr("The sign-off is stale")),
                              {tr("What was signed off has changed since.")}};
    }
    return warnings;
}

} // namespace

Phrase phraseOf(CellStatus status) {
    return shaped(status, wordFor(status));
}

Phrase phraseOf(RoundVerdict verdict, const QString& sentence) {
    constexpr std::array alike{CellStatus::Passed, CellStatus::Failed, CellStatus::Blocked};
    return shaped(alike.at(static_cast<std::size_t>(verdict)), sentence);
}

Sheet sheetOf(const RoundReport& round) {
    const Standing& standing = round.standing;
    const QList<ListedCell> cells = listedCells(standing);
    const auto isUndecided = [](const GridCell& cell) {
        return cell.isOpen() && cell.status != CellStatus::Failed;
    };
    const auto hasRecovered = [](const GridCell& cell) {
        return cell.failedBefore;
    };
    const bool wasGreen =
        standing.grid.verdict == RoundVerdict::Passed && !standing.outdated.isEmpty();
    Sheet sheet{.headline = phraseOf(wasGreen ? RoundVerdict::Incomplete : standing.grid.verdict,
                                     roundSentence(standing)),
                .detail = standing.grid.detail,
                .subject = roundSubject(standing),
                .caption = dotted({tr("Round %1").arg(standing.round.id),
                                   minuteText(standing.round.started), tr("Shakedown")}),
                .warnings = sheetWarnings(standing),
                .sections = {releaseSheet(standing), signOffSheet(standing), gridSheet(round),
                             notesSheet(tr("Failed"), cells, CellStatus::Failed),
                             listSheet(tr("Blocked or pending"), cellsThat(cells, isUndecided)),
                             notesSheet(tr("Waived"), cells, CellStatus::Waived),
                             listSheet(tr("Passed after failing"), cellsThat(cells, hasRecovered)),
                             manualSheet(cells, round.folder), nightsSheet(round.nights)}};
    sheet.sections.removeIf([](const SheetSection& section) {
        return section.paragraphs.isEmpty() && section.table.rows.isEmpty() &&
               section.notes.isEmpty();
    });
    return sheet;
}

} // namespace shakedown::qa

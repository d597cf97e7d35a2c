#include "reports/round_cells.h"

#include "model/text.h"

#include <QMap>

namespace shakedown::qa {

QList<ListedCell> listedCells(const Standing& standing) {
    const QList<Check>& checks = standing.round.checklist.checks;
    QList<ListedCell> cells;
    QMap<qsizetype, ListedCell> once;
    for (const GridLine& line : standing.grid.lines) {
        for (qsizetype at = 0; at < checks.size(); ++at) {
            const GridCell& cell = line.cells.at(at);
            if (cell.applies && checks.at(at).once) {
                once.insert(at, {{}, &checks.at(at), &cell});
            } else if (cell.applies) {
                cells << ListedCell{line.entry.name, &checks.at(at), &cell};
            }
        }
    }
    return cells + once.values();
}

QList<AlikeCells> alikeCells(const QList<ListedCell>& cells) {
    QList<AlikeCells> groups;
    QMap<QStringList, qsizetype> positions;
    for (const ListedCell& one : cells) {
        const CellResult result = one.cell->result.value_or(CellResult());
        const QStringList key{one.entry,     wordFor(*one.cell), detailOf(*one.cell),
                              result.detail, result.run,         result.machine.host};
        if (!positions.contains(key)) {
            positions.insert(key, groups.size());
            groups << AlikeCells{.first = one};
        }
        groups[positions.value(key)].checks << checkTitle(*one.check);
    }
    return groups;
}

QString checkTitle(const Check& check) {
    return check.optional ? tr("%1 (optional)").arg(check.name) : check.name;
}

QString roundSubject(const Standing& standing) {
    const Round& round = standing.round;
    const QString& channel = round.request.channel;
    return dotted({round.checklist.name, titleOf(round.release),
                   channel.isEmpty() ? QString() : tr("only the channel %1").arg(channel)});
}

QString roundSentence(const Standing& standing) {
    return standing.outdated.isEmpty() ? standing.grid.sentence
                                       : dotted({tr("Outdated"), standing.grid.sentence});
}

QString minuteText(const QDateTime& time) {
    return time.toUTC().toString("yyyy-MM-dd HH:mm 'UTC'");
}

} // namespace shakedown::qa

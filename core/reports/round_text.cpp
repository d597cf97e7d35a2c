#include "model/text.h"
#include "reports/round_cells.h"
#include "reports/round_reports.h"

#include <QRegularExpression>

namespace shakedown::qa {
namespace {

constexpr qsizetype longestTerminalDetail = 600;

/// One line that cannot move the cursor or pass for another line.
QString terminalLine(QString text) {
    static const QRegularExpression space(R"(\r\n|[\r\n\t])");
    static const QRegularExpression control(R"(\p{Cc})");
    text = QString::fromUtf8(text.toUtf8());
    return text.replace(space, " ").replace(control, QChar(QChar::ReplacementCharacter)) + '\n';
}

QString remarksOn(const QList<ListedCell>& cells) {
    QString text;
    for (const AlikeCells& alike : alikeCells(cells)) {
        const GridCell& cell = *alike.first.cell;
        const QString word = cell.failedBefore ? tr("Passed after it had failed") : wordFor(cell);
        const QString run = cell.result ? cell.result->run : QString();
        text += terminalLine("    " + alike.checks.join(", ") + ": " +
                             dotted({word, clipped(detailOf(cell), longestTerminalDetail),
                                     run.isEmpty() ? run : tr("run %1").arg(run)}));
    }
    return text;
}

} // namespace

QString roundText(const Standing& standing) {
    QMap<QString, QList<ListedCell>> remarkable;
    for (const ListedCell& one : listedCells(standing)) {
        if (one.cell->status != CellStatus::Passed || one.cell->failedBefore) {
            remarkable[one.entry] << one;
        }
    }
    QString text = terminalLine(roundSubject(standing));
    for (const GridLine& line : standing.grid.lines) {
        text += terminalLine(wordFor(line.status).toUpper().leftJustified(8) + line.entry.name);
        text += remarksOn(remarkable.take(line.entry.name));
    }
    if (remarkable.contains(QString())) {
        text += terminalLine(tr("Once for all entries")) + remarksOn(remarkable.value(QString()));
    }
    QStringList ending{roundSentence(standing), standing.grid.detail};
    ending += standing.outdated;
    ending << standing.signOffText();
    ending += standing.whyStale();
    ending << tr("Round %1").arg(standing.round.id);
    ending.removeAll(QString());
    ending.removeDuplicates();
    text += '\n';
    for (const QString& line : std::as_const(ending)) {
        text += terminalLine(line);
    }
    return text;
}

} // namespace shakedown::qa

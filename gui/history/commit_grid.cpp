#include "history/commit_grid.h"

#include "model/text.h"

#include <QHash>

#include <algorithm>

namespace shakedown {
namespace {

using Runs = std::vector<const RunSummary*>;

bool isFullPass(const RunSummary* run) {
    return run->verdict == Verdict::Passed && !run->partial;
}

bool isFailure(const RunSummary* run) {
    return run->verdict == Verdict::Failed;
}

/// A partial pass or a run that was stopped says too little to replace an earlier verdict.
bool isTelling(const RunSummary* run) {
    return isFullPass(run) || isFailure(run) || run->verdict == Verdict::Error ||
           run->verdict == Verdict::Running;
}

/// The cell for these runs, newest first, and the run that it opens. Its first line is shown, and
/// the others are its tip.
std::pair<Cell, QString> cellOf(const Runs& runs) {
    if (runs.empty()) {
        return {{tr("– not run"), Tone::Muted}, {}};
    }
    const auto telling = std::ranges::find_if(runs, isTelling);
    const RunSummary* shown = telling == runs.end() ? runs.front() : *telling;
    Cell cell = verdictCell(*shown);
    QString detail = shown->sentence;
    if (const auto failure = std::ranges::find_if(runs, isFailure);
        isFullPass(shown) && failure != runs.end()) {
        shown = *failure;
        cell = {tr("± mixed"), Tone::Warn};
        detail = tr("It passed, but in an earlier run: %1").arg(shown->sentence);
    }
    if (std::ranges::any_of(runs, &RunSummary::pinned)) {
        cell.text += tr("  ★ baseline");
    }
    cell.text +=
        '\n' + dotted({detail, shown->hardware, counted(std::ssize(runs), "1 run", "%1 runs")});
    return {cell, shown->id};
}

/// Empty for a run that never learned what it was to test.
QString keyOf(const PastRun& run) {
    if (!run.content.isEmpty()) {
        return run.content;
    }
    if (!run.summary.commit.isEmpty()) {
        return run.summary.commit + run.summary.revision; // Not indexed yet.
    }
    return run.summary.verdict == Verdict::Measured ? run.summary.id : QString();
}

void fill(CommitRow& row, const std::vector<PastRun>& runs, const QStringList& targets) {
    const PastRun& latest = runs[row.runs.front()];
    QStringList names;
    std::vector<Runs> byTarget(targets.size());
    for (const std::size_t position : row.runs) {
        names << revisionText(runs[position]);
        byTarget[targets.indexOf(runs[position].summary.target)].push_back(&runs[position].summary);
    }
    names.removeDuplicates();
    row.cells = {{latest.shortCommit(), Tone::Muted, latest.order},
                 {names.join(", ")},
                 {latest.summary.subject}};
    row.opens.resize(CommitGrid::firstTarget);
    for (const Runs& ofTarget : byTarget) {
        const auto [cell, id] = cellOf(ofTarget);
        row.cells << cell;
        row.opens << id;
    }
}

} // namespace

Cell verdictCell(const RunSummary& run) {
    const Mark mark = markOf(run.verdict);
    const bool weakPass = run.partial && run.verdict == Verdict::Passed;
    return {mark.glyph + " " + (weakPass ? tr("partial") : tr(nameOf(run.verdict))),
            weakPass ? Tone::Warn : mark.tone};
}

QString revisionText(const PastRun& run) {
    const QString& name = run.summary.revision;
    const QString own = run.hasUncommittedChanges() ? tr("%1, edited").arg(name) : name;
    return run.mergedInto.isEmpty() ? own : tr("%1 merged into %2").arg(own, run.mergedInto);
}

CommitGrid commitGridOf(const std::vector<PastRun>& runs) {
    CommitGrid grid;
    QHash<QString, std::size_t> rowOfKey;
    for (std::size_t position = 0; position < runs.size(); ++position) {
        const QString key = keyOf(runs[position]);
        if (key.isEmpty()) {
            continue;
        }
        if (!rowOfKey.contains(key)) {
            rowOfKey.insert(key, grid.rows.size());
            grid.rows.emplace_back();
        }
        grid.rows[rowOfKey.value(key)].runs.push_back(position);
        grid.targets << runs[position].summary.target;
    }
    grid.targets.removeDuplicates();
    grid.targets.sort();
    std::ranges::stable_sort(grid.rows, std::greater(), [&runs](const CommitRow& row) {
        return runs[row.runs.front()].order;
    });
    for (CommitRow& row : grid.rows) {
        fill(row, runs, grid.targets);
    }
    return grid;
}

} // namespace shakedown

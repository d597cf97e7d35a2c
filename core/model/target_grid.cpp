#include "model/target_grid.h"

#include "model/text.h"
#include "model/verdict.h"

#include <QSet>
#include <QUuid>

namespace shakedown {
namespace {

QStringList targetsWhere(const TargetGrid& grid, const std::function<bool(qsizetype)>& holds) {
    QStringList names;
    for (qsizetype at = 0; at < grid.columns.size(); ++at) {
        if (holds(at)) {
            names << grid.columns[at].title();
        }
    }
    return names;
}

void describe(GridRow& row, const TargetGrid& grid) {
    using enum GridRow::Pattern;
    const auto where = [&](Status status) {
        return targetsWhere(grid, [&](qsizetype at) { return row.cells[at] == status; }).join(", ");
    };
    const qsizetype passes = row.cells.count(Status::Passed);
    const qsizetype failures = row.cells.count(Status::Failed);
    if (failures > 0 && passes > 0) {
        row.pattern = FailsOnSome;
        row.remark = tr("Fails only on %1").arg(where(Status::Failed));
    } else if (failures > 0) {
        row.pattern = FailsOnAll;
        row.remark =
            failures == row.cells.size() ? tr("Fails everywhere") : tr("Fails wherever it ran");
    } else if (passes > 0 && passes < row.cells.size()) {
        row.pattern = Differs;
        row.remark = tr("Ran only on %1").arg(where(Status::Passed));
    }
}

void judgeAll(TargetGrid& grid, bool sameCode) {
    const auto ended = [&grid](std::optional<Verdict> verdict) {
        return targetsWhere(grid,
                            [&](qsizetype at) { return grid.columns[at].verdict == verdict; });
    };
    const QStringList failed = ended(Verdict::Failed);
    const QStringList blocked = ended(Verdict::Error);
    const qsizetype passed = ended(Verdict::Passed).size();
    const qsizetype all = grid.columns.size();
    grid.sentence = tr("Passes on %1 of %2 targets").arg(passed).arg(all);
    if (!failed.isEmpty()) {
        grid.verdict = Verdict::Failed;
        grid.sentence = tr("Fails on %1 of %2 targets").arg(failed.size()).arg(all);
        if (failed.size() + passed < all) {
            grid.sentence += tr(" and passes on %1").arg(passed);
        }
    } else if (!blocked.isEmpty() || !sameCode) {
        grid.verdict = Verdict::Error;
    } else if (passed < all) {
        grid.verdict = ended(Verdict::Running).isEmpty() ? Verdict::Cancelled : Verdict::Running;
    } else {
        grid.verdict = Verdict::Passed;
        grid.sentence = tr("Passes on all %1 targets").arg(all);
    }
    if (!sameCode) {
        grid.sentence += tr(", but the code changed between them");
    }
}

} // namespace

std::vector<RunRequest> requestsByTarget(const RunRequest& request) {
    RunRequest one = request;
    std::ranges::transform(one.targets, one.targets.begin(),
                           [](const QString& name) { return name.toLower(); });
    one.targets.removeDuplicates();
    if (one.targets.size() < 2) {
        one.targets.clear();
        one.group.clear();
        return {one};
    }
    one.group = QUuid::createUuid().toString(QUuid::Id128);
    std::vector<RunRequest> all;
    for (const QString& target : std::as_const(one.targets)) {
        all.emplace_back(one).target = target;
    }
    return all;
}

QString GridColumn::title() const {
    return software ? tr("%1 (software)").arg(target) : target;
}

TargetGrid gridOf(const std::vector<Run>& runs) {
    TargetGrid grid;
    const QStringList& targets = runs.front().request.targets;
    for (const QString& target : targets) {
        grid.columns.append({.target = target});
    }
    QHash<TestId, qsizetype> rowOf;
    QSet<QString> contents;
    for (const Run& run : runs) {
        const qsizetype at = targets.indexOf(run.request.target);
        grid.columns[at] = {run.request.target,
                            run.id,
                            run.verdict,
                            run.target ? titleOf(*run.target) : QString(),
                            run.target && run.target->software,
                            headlineOf(run).sentence};
        if (run.head) {
            contents << run.head->content();
        }
        for (const TestResult& test : run.tests) {
            if (!rowOf.contains(test.id)) {
                rowOf.insert(test.id, grid.rows.size());
                grid.rows.append({test.id, QList<std::optional<Status>>(targets.size())});
            }
            grid.rows[rowOf[test.id]].cells[at] = test.status;
        }
    }
    for (GridRow& row : grid.rows) {
        describe(row, grid);
    }
    std::ranges::stable_sort(grid.rows, {}, &GridRow::pattern);
    judgeAll(grid, contents.size() < 2);
    return grid;
}

} // namespace shakedown

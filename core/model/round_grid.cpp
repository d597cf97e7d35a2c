#include "model/round_grid.h"

#include "model/text.h"

#include <QCryptographicHash>
#include <QHash>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>

namespace shakedown::qa {
namespace {

using CellKey = std::pair<QString, QString>;

/// Higher stands over lower, between sites.
int weightOf(const CellResult& result) {
    constexpr std::array weights{0, 3, 4, 1, 0};
    // Of two blocks, one that tells of an attempt says more than a machine's lack.
    return weights.at(static_cast<std::size_t>(result.status)) +
           (result.status == CellStatus::Blocked && result.obstacle != Obstacle::None ? 1 : 0);
}

/// Lower is more in need of a look.
int rankOf(CellStatus status) {
    constexpr std::array ranks{2, 4, 0, 1, 3};
    return ranks.at(static_cast<std::size_t>(status));
}

const CellResult* deciding(const QList<const CellResult*>& results, bool manual) {
    QMap<QString, const CellResult*> bySite;
    for (const CellResult* result : results) {
        const CellResult*& latest = bySite[manual ? QString() : result->machine.site];
        // A rerun that never got as far as the check takes nothing back.
        const bool fellThrough = result->obstacle > Obstacle::Inconclusive && latest != nullptr &&
                                 latest->status != CellStatus::Blocked;
        if (!fellThrough) {
            latest = result;
        }
    }
    const auto best =
        std::ranges::max_element(std::as_const(bySite), {}, [](const CellResult* one) {
            return std::pair(weightOf(*one), one->time);
        });
    return best == bySite.cend() ? nullptr : *best;
}

bool covers(const Waiver& waiver, const GridCell& cell) {
    if (waiver.reason.isEmpty() || cell.status == CellStatus::Passed) {
        return false;
    }
    return cell.status != CellStatus::Failed ||
           (waiver.status == CellStatus::Failed && waiver.detail == detailOf(cell));
}

class Records {
public:
    explicit Records(const Round& round) {
        for (const CellResult& result : round.results) {
            m_results[{result.entry, result.check}] << &result;
        }
        for (QList<const CellResult*>& results : m_results) {
            std::ranges::stable_sort(results, {}, [](const CellResult* one) { return one->time; });
        }
        for (const Waiver& waiver : round.waivers) {
            const Waiver*& latest = m_waivers[{waiver.entry, waiver.check}];
            latest = latest != nullptr && latest->time > waiver.time ? latest : &waiver;
        }
        for (const SlurmJob& job : activeJobs(round)) {
            for (const QString& check : job.checks) {
                m_jobs.insert({job.entry, check}, job);
            }
        }
    }

    [[nodiscard]] GridCell cellOf(const MatrixEntry& entry, const Check& check) const {
        if (!check.appliesTo(entry)) {
            return {};
        }
        const CellKey key{check.once ? QString() : entry.name, check.name};
        const QList<const CellResult*> results = m_results.value(key);
        GridCell cell{.applies = true};
        if (const CellResult* result = deciding(results, check.isManual())) {
            cell.result = *result;
            cell.status = result->status;
        }
        if (const auto job = m_jobs.constFind(key); job != m_jobs.cend()) {
            cell.job = *job;
            cell.status = CellStatus::Pending;
        } else if (const Waiver* waiver = m_waivers.value(key);
                   waiver != nullptr && covers(*waiver, cell)) {
            cell.waiver = *waiver;
            cell.status = CellStatus::Waived;
        }
        cell.failedBefore = cell.status == CellStatus::Passed &&
                            std::ranges::any_of(results, [](const CellResult* one) {
                                return one->status == CellStatus::Failed;
                            });
        return cell;
    }

private:
    QHash<CellKey, QList<const CellResult*>> m_results;
    QHash<CellKey, const Waiver*> m_waivers;
    QHash<CellKey, SlurmJob> m_jobs;
};

void sumUp(GridLine& line, const QList<Check>& checks) {
    const GridCell* worst = nullptr;
    std::pair<bool, int> worstRank;
    QString name;
    for (qsizetype i = 0; i < checks.size(); ++i) {
        const GridCell& cell = line.cells.at(i);
        const std::pair rank(checks[i].optional, rankOf(cell.status));
        if (cell.applies && (worst == nullptr || rank < worstRank)) {
            worst = &cell;
            worstRank = rank;
            name = checks[i].name;
        }
        if (cell.result && !cell.result->run.isEmpty() && (!checks[i].once || line.run.isEmpty())) {
            line.run = cell.result->run;
        }
    }
    if (worst == nullptr) {
        return;
    }
    line.status = worst->status;
    if (worst->result && !worst->result->run.isEmpty()) {
        line.run = worst->result->run;
    }
    const QString why = detailOf(*worst);
    line.detail = line.status == CellStatus::Passed
                      ? QString()
                      : name + ": " + (why.isEmpty() ? wordFor(*worst) : why);
}

/// Counts the cells, and gathers what the verdict and a sign-off rest on.
class Tally {
public:
    explicit Tally(RoundGrid& grid) : m_grid(grid) {}

    void add(const MatrixEntry& entry, const Check& check, const GridCell& cell) {
        if (!cell.applies || (check.once && m_doneOnce.contains(check.name))) {
            return;
        }
        m_doneOnce << check.name;
        ++(check.optional ? m_grid.optional : m_grid.required)[cell.status];
        m_recovered += cell.failedBefore ? 1 : 0;
        const CellResult result = cell.result.value_or(CellResult());
        if (!check.optional) {
            m_evidence << QStringList{check.once ? QString() : entry.name, check.name,
                                      cell.waiver ? cell.waiver->id : result.id,
                                      nameOf(cell.status)}
                              .join('\t');
        }
        const bool tested = cell.status == CellStatus::Passed || cell.status == CellStatus::Failed;
        if (tested && !check.isManual() && !m_grid.machines.contains(result.machine)) {
            m_grid.machines << result.machine;
        }
        if (cell.status == CellStatus::Passed && !result.packageVersion.isEmpty()) {
            const QString version = publicVersion(result.packageVersion);
            m_grid.packageVersions << version;
            if (!check.optional) {
                m_byChannel[entry.fields.value("channel")] << version;
            }
        }
    }

    void conclude() {
        m_grid.packageVersions.removeDuplicates();
        m_evidence.sort();
        m_grid.evidence =
            QCryptographicHash::hash(m_evidence.join('\n').toUtf8(), QCryptographicHash::Sha256)
                .toHex();
        std::tie(m_grid.verdict, m_grid.sentence) = verdict();
        m_grid.detail = detail();
    }

private:
    [[nodiscard]] int count(CellStatus status) const { return m_grid.required.value(status); }

    [[nodiscard]] std::pair<RoundVerdict, QString> verdict() const {
        using enum CellStatus;
        if (count(Failed) > 0) {
            return {RoundVerdict::Failed,
                    counted(count(Failed), "1 required cell fails", "%1 required cells fail")};
        }
        if (const int open = count(Blocked) + count(Pending); open > 0) {
            return {RoundVerdict::Incomplete, counted(open, "Incomplete: 1 required cell is open",
                                                      "Incomplete: %1 required cells are open")};
        }
        for (QStringList versions : m_byChannel) {
            versions.removeDuplicates();
            if (versions.size() > 1) {
                return {RoundVerdict::Incomplete,
                        tr("Incomplete: the cells tested different versions, %1")
                            .arg(clipped(versions.join(", "), 200))};
            }
        }
        if (count(Passed) == 0) {
            return {RoundVerdict::Incomplete, tr("Incomplete: no required cell has passed")};
        }
        return {
            RoundVerdict::Passed,
            count(Waived) == 0
                ? counted(count(Passed), "The required cell passes", "All %1 required cells pass")
                : tr("%1, and %2")
                      .arg(counted(count(Passed), "1 required cell passes",
                                   "%1 required cells pass"),
                           counted(count(Waived), "1 is waived", "%1 are waived"))};
    }

    [[nodiscard]] QString detail() const {
        using enum CellStatus;
        QStringList parts;
        const auto add = [&parts](int number, const char* one, const char* many) {
            if (number > 0) {
                parts << counted(number, one, many);
            }
        };
        if (m_grid.verdict != RoundVerdict::Passed) {
            add(count(Passed), "1 passes", "%1 pass");
            add(count(Blocked), "1 is blocked", "%1 are blocked");
            add(count(Pending), "1 is pending", "%1 are pending");
            add(count(Waived), "1 is waived", "%1 are waived");
        }
        add(m_recovered, "1 passed only after it had failed",
            "%1 passed only after they had failed");
        add(m_grid.optional.value(Failed), "1 optional cell fails", "%1 optional cells fail");
        add(m_grid.optional.value(Blocked) + m_grid.optional.value(Pending),
            "1 optional cell is open", "%1 optional cells are open");
        return parts.isEmpty() ? QString() : parts.join("; ") + ".";
    }

    RoundGrid& m_grid;
    QSet<QString> m_doneOnce;
    QStringList m_evidence;
    QMap<QString, QStringList> m_byChannel;
    int m_recovered = 0;
};

/// Where no check says which entries must have the checklist's version, all must.
QString otherVersionThan(const Checklist& checklist, const RoundGrid& grid) {
    static const QRegularExpression padding(R"(\Av|(?:\.0)+\z)");
    if (checklist.package.isEmpty() || checklist.version.isEmpty() ||
        std::ranges::count(checklist.checks, CheckKind::Version, &Check::kind) > 0) {
        return {};
    }
    QStringList others = grid.packageVersions;
    others.removeIf([wanted = publicVersion(checklist.version).remove(padding)](QString version) {
        return version.remove(padding) == wanted;
    });
    return others.value(0);
}

} // namespace

QString wordFor(CellStatus status) {
    constexpr std::array words{"Pending", "Passed", "Failed", "Blocked", "Waived"};
    return tr(words.at(static_cast<std::size_t>(status)));
}

QString wordFor(const GridCell& cell) {
    constexpr std::array obstacles{"Blocked",   "Inconclusive", "Refused",
                                   "Preempted", "Lost",         "Cancelled"};
    if (cell.job) {
        return cell.job->state == JobState::Running ? tr("Running") : tr("Queued");
    }
    if (cell.status == CellStatus::Blocked && cell.result) {
        return tr(obstacles.at(static_cast<std::size_t>(cell.result->obstacle)));
    }
    return cell.applies ? wordFor(cell.status) : QString();
}

QString detailOf(const GridCell& cell) {
    if (cell.waiver) {
        return tr("Waived by %1: %2").arg(cell.waiver->person, cell.waiver->reason);
    }
    if (cell.job) {
        return dotted({tr("Slurm job %1").arg(cell.job->number).trimmed(), cell.job->detail});
    }
    return cell.result ? cell.result->detail : QString();
}

RoundGrid gridOf(const Round& round) {
    const Records records(round);
    RoundGrid grid;
    Tally tally(grid);
    for (const MatrixEntry& entry : round.entries) {
        GridLine line{.entry = entry};
        for (const Check& check : round.checklist.checks) {
            line.cells << records.cellOf(entry, check);
            tally.add(entry, check, line.cells.last());
        }
        sumUp(line, round.checklist.checks);
        grid.lines << line;
    }
    tally.conclude();
    if (const QString other = otherVersionThan(round.checklist, grid);
        grid.verdict == RoundVerdict::Passed && !other.isEmpty()) {
        grid.verdict = RoundVerdict::Incomplete;
        grid.sentence = tr("Incomplete: the checklist is for %1, and %2 was installed")
                            .arg(round.checklist.version, other);
    }
    return grid;
}

QStringList Standing::whyStale() const {
    const SignOff* latest = signOff();
    if (latest == nullptr) {
        return {};
    }
    return latest->evidence == grid.evidence
               ? outdated
               : QStringList(tr("Required cells have changed since.")) + outdated;
}

QString Standing::signOffText() const {
    const SignOff* latest = signOff();
    if (latest == nullptr) {
        return tr("Not signed off");
    }
    return (whyStale().isEmpty() ? tr("Signed off by %1 on %2") : tr("Stale sign-off by %1 of %2"))
        .arg(latest->person, latest->time.toUTC().toString("yyyy-MM-dd HH:mm 'UTC'"));
}

Night nightOf(const Round& round) {
    const RoundGrid grid = gridOf(round);
    Night night{round.id, round.started,
                dotted({grid.packageVersions.join(", "), titleOf(round.release)}), grid.verdict,
                grid.sentence};
    for (const GridLine& line : grid.lines) {
        night.entries.insert(line.entry.name, line.status);
    }
    return night;
}

} // namespace shakedown::qa

#include "jobs/checklist/bundle_faults.h"

#include "jobs/checklist/bundle_format.h"
#include "model/text.h"

#include <algorithm>

namespace shakedown::qa::bundle {
namespace {

QString shownName(const QString& name) {
    return clipped(name, 80);
}

/// Whether its numbers are safe as the positions and sizes that readers take them for.
bool isWithinBounds(const Event& event) {
    constexpr int mostSteps = 10'000;
    constexpr int deepestLibrary = 200;
    if (const auto* step = std::get_if<StepRecord>(&event)) {
        return step->index >= 0 && step->index < mostSteps;
    }
    if (const auto* cause = std::get_if<Cause>(&event)) {
        return std::ranges::all_of(cause->libraries, [](const LibraryLine& line) {
            return line.depth >= 0 && line.depth <= deepestLibrary;
        });
    }
    return true;
}

class RoundAudit {
public:
    explicit RoundAudit(const Round& round) {
        require(isPlainName(round.id), tr("“%1” is no id of a round."), round.id);
        require(round.started.isValid(), tr("Round %1 has no time."), round.id);
        require(round.jobs.isEmpty(), tr("Round %1 holds Slurm jobs."), round.id);
        require(!round.entries.isEmpty() && round.entries.size() <= mostEntries,
                tr("Round %1 has no entry, or too many."), round.id);
        require(!round.checklist.checks.isEmpty() && round.checklist.checks.size() <= mostChecks,
                tr("Round %1 has no check, or too many."), round.id);
        for (const Check& check : round.checklist.checks) {
            addName(m_checks, check.name);
            if (check.once) {
                m_doneOnce << check.name;
            }
        }
        for (const MatrixEntry& entry : round.entries) {
            addName(m_entries, entry.name);
        }
        for (const CellResult& result : round.results) {
            addResult(result);
        }
        for (const Waiver& waiver : round.waivers) {
            addRecord(waiver.id, waiver.time);
            requireCell(waiver.entry, waiver.check);
        }
        for (const SignOff& signOff : round.signOffs) {
            addRecord(signOff.id, signOff.time);
        }
    }

    [[nodiscard]] const QString& fault() const { return m_fault; }

private:
    void require(bool holds, const QString& sentence, const QString& name) {
        if (!holds && m_fault.isEmpty()) {
            m_fault = sentence.arg(shownName(name));
        }
    }

    void addName(QSet<QString>& names, const QString& name) {
        require(!name.isEmpty() && !names.contains(name), tr("“%1” is empty, or comes twice."),
                name);
        names << name;
    }

    void addRecord(const QString& id, const QDateTime& time) {
        addName(m_records, id);
        require(time.isValid(), tr("The record %1 has no time."), id);
    }

    void requireCell(const QString& entry, const QString& check) {
        require(m_checks.contains(check), tr("It has no check “%1”."), check);
        require(m_doneOnce.contains(check) ? entry.isEmpty() : m_entries.contains(entry),
                tr("It has no such cell of the entry “%1”."), entry);
    }

    void addResult(const CellResult& result) {
        addRecord(result.id, result.time);
        requireCell(result.entry, result.check);
        require(result.status != CellStatus::Waived,
                tr("A result of “%1” is waived, which only a waiver can do."), result.check);
        require(result.run.isEmpty() || isPlainName(result.run), tr("“%1” is no id of a run."),
                result.run);
        for (const QString& name : result.screenshots) {
            require(isPlainName(name) && name.endsWith(".png"),
                    tr("“%1” is no name of a screenshot."), name);
        }
    }

    QString m_fault;
    QSet<QString> m_checks;
    QSet<QString> m_doneOnce;
    QSet<QString> m_entries;
    QSet<QString> m_records;
};

} // namespace

QString faultOfRun(const QString& id, const std::vector<Event>& events) {
    const auto starts = [](const Event& event) {
        return std::holds_alternative<RunStarted>(event);
    };
    const auto* start = events.empty() ? nullptr : std::get_if<RunStarted>(&events.front());
    if (start == nullptr || start->id != id || !start->time.isValid() ||
        std::ranges::count_if(events, starts) != 1) {
        return tr("The record of run %1 does not start as one.").arg(id);
    }
    const auto* end = std::get_if<RunFinished>(&events.back());
    if (end == nullptr || end->verdict == Verdict::Running) {
        return tr("The record of run %1 has no end.").arg(id);
    }
    if (!std::ranges::all_of(events, isWithinBounds)) {
        return tr("The record of run %1 has a number that is out of range.").arg(id);
    }
    for (const QString& log : logsNamedBy(events)) {
        if (!isPlainLog(log)) {
            return tr("“%1” is no name of a log of run %2.").arg(shownName(log), id);
        }
    }
    return {};
}

QString faultOfRound(const Round& round) {
    return RoundAudit(round).fault();
}

} // namespace shakedown::qa::bundle

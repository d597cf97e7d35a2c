#include "testing/entry_report.h"

#include "formats/failure_text.h"
#include "model/text.h"
#include "model/unique_names.h"
#include "testing/frameworks/adapter.h"

#include <QSet>

#include <algorithm>

namespace shakedown {

int precedenceOf(Status status) {
    return status == Status::Failed ? 2 : (status == Status::Passed ? 1 : 0);
}

QString onTwoLines(const QString& first, const QString& second) {
    return (first + "\n" + second).trimmed();
}

EntryReport::EntryReport(const Entry& entry, const EventSink& sink, TestProgram& program)
    : m_entry(entry.name), m_choice(entry.cases), m_sink(sink), m_program(program) {}

void EntryReport::add(TestResult result) {
    if (precedenceOf(result.status) <
        precedenceOf(m_cases.value(result.id.name, Status::Skipped))) {
        return; // Under --gtest_repeat, say, a later pass does not undo a failure.
    }
    m_heldBack.remove(result.id.name);
    m_cases.insert(result.id.name, result.status);
    result.id.entry = m_entry;
    result.caveat = onTwoLines(result.caveat, m_caveat);
    if (result.status != Status::Skipped && m_choice.excluded.contains(result.id.name)) {
        result.caveat = onTwoLines(result.caveat,
                                   tr("It is excluded, but its framework ran it with the others."));
    }
    m_sink(result);
}

void EntryReport::addWhole(const EntryVerdict& verdict, double seconds, const QString& caveat) {
    TestResult result{.id = {.name = m_entry},
                      .status = verdict.status,
                      .reason = verdict.reason,
                      .seconds = seconds,
                      .failure = {.message = verdict.why},
                      .caveat = caveat,
                      .output = {.file = m_program.logName()}};
    if (verdict.status == Status::Failed) {
        result.failure = findFailure(m_program.textOf(result.output).remove('\r').split('\n'));
        result.failure.file = m_program.locate(result.failure.file);
        if (verdict.reason == Reason::ExitCode && result.failure.line > 0) {
            result.reason = Reason::Assertion;
        } else {
            result.failure.message = onTwoLines(verdict.why, result.failure.message);
        }
    } else if (verdict.status == Status::Skipped) {
        const QString last = m_program.textOf(result.output).trimmed().section('\n', -1);
        result.failure.message = onTwoLines(verdict.why, clipped(last, 500));
    }
    m_program.addGpuUse(result);
    add(std::move(result));
}

void EntryReport::addNotRun(const QString& name, const EntryVerdict& verdict) {
    add({.id = {.name = name},
         .status = verdict.status,
         .reason = verdict.reason,
         .failure = {.message = verdict.why}});
}

void EntryReport::holdBack(const TestResult& failure) {
    m_heldBack.insert(failure.id.name, failure);
}

void EntryReport::release() {
    for (const TestResult& failure : std::exchange(m_heldBack, {})) {
        add(failure);
    }
}

void EntryReport::withdraw() {
    m_cases.clear();
    m_choice.required.clear();
    m_choice.only.clear();
    m_sink(CasesWithdrawn{m_entry});
}

bool EntryReport::hasAny(Status status) const {
    return std::find(m_cases.begin(), m_cases.end(), status) != m_cases.end();
}

void EntryReport::accountForChosenCases(const Adapter* adapter) {
    for (const QString& name : m_choice.required) {
        if (!m_cases.contains(name)) {
            addNotRun(name,
                      {Status::Failed, Reason::NotStarted,
                       tr("The program no longer reports it. Run all tests to see what it has")});
        }
    }
    if (adapter == nullptr || m_choice.only.isEmpty()) {
        return;
    }
    const QSet<QString> listed(m_choice.listed.begin(), m_choice.listed.end());
    QSet<QString> reported;
    QString unlisted;
    for (const auto& [name, status] : m_cases.asKeyValueRange()) {
        const QString known = adapter->listedAs(name);
        reported << name << known;
        if (status == Status::Passed && name != m_entry && !listed.contains(known) &&
            !listed.contains(UniqueNames::withoutNumber(known))) {
            unlisted = name;
        }
    }
    // If nothing passed, the whole program may have been skipped.
    const bool anyPassed = hasAny(Status::Passed);
    for (const QString& name : m_choice.only) {
        if (!reported.contains(name)) {
            addNotRun(name, {anyPassed ? Status::Failed : Status::Skipped, Reason::NotStarted,
                             tr("It was listed, but did not run when asked for by name. Run the "
                                "whole program")});
        }
    }
    if (!listed.isEmpty() && !unlisted.isEmpty()) {
        addWhole({Status::Failed, Reason::Incomplete,
                  tr("Its listing lacks %1, so excluding some cases may leave out others. "
                     "Exclude all of it, or none")
                      .arg(unlisted)},
                 0);
    }
}

void EntryReport::accountForExcludedCases() {
    for (const QString& name : std::as_const(m_choice.excluded)) {
        if (m_cases.value(name, Status::Skipped) == Status::Skipped) {
            addNotRun(name,
                      {Status::Skipped, Reason::Excluded, tr("It is on the list of exclusions")});
        }
    }
}

} // namespace shakedown

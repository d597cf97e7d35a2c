// The results of one entry so far. It passes each on as it comes, and sees to it that a failure
// stays one and that no case which was asked for goes unmentioned.
#pragma once

#include "testing/test_program.h"

#include <QHash>

namespace shakedown {

/// Of two results under one name, the higher stands.
int precedenceOf(Status status);

/// Either may be empty.
QString onTwoLines(const QString& first, const QString& second);

class EntryReport {
public:
    EntryReport(const Entry& entry, const EventSink& sink, TestProgram& program);

    void add(TestResult result);
    /// A result under the entry's own name, with what its output tells of a failure or a skip.
    void addWhole(const EntryVerdict& verdict, double seconds, const QString& caveat = {});
    void addNotRun(const QString& name, const EntryVerdict& verdict);

    /// For the results that follow.
    void setCaveat(const QString& caveat) { m_caveat = caveat; }

    /// A failure that proves nothing yet. release() adds it, unless its case has a result by then.
    void holdBack(const TestResult& failure);
    void release();
    [[nodiscard]] QStringList heldBack() const { return m_heldBack.keys(); }
    [[nodiscard]] bool isHeldBack(const QString& name) const { return m_heldBack.contains(name); }

    /// The cases so far are not the entry's verdict, so none of them is demanded either.
    void withdraw();

    /// A framework's filter may miss a case, and its listing may lack some. Neither may pass
    /// unseen.
    void accountForChosenCases(const Adapter* adapter);
    void accountForExcludedCases();

    [[nodiscard]] bool isEmpty() const { return m_cases.isEmpty(); }
    [[nodiscard]] bool has(const QString& name) const { return m_cases.contains(name); }
    [[nodiscard]] bool hasAny(Status status) const;

private:
    QString m_entry;
    CaseChoice m_choice;
    const EventSink& m_sink;
    TestProgram& m_program;
    QHash<QString, Status> m_cases;
    QMap<QString, TestResult> m_heldBack;
    QString m_caveat;
};

} // namespace shakedown

// Runs one entry as declared, once, and reports its tests, each as soon as it is known.
#pragma once

#include "testing/entry_verdict.h"
#include "testing/test_program.h"

#include <QHash>

namespace shakedown {

class EntryRun {
public:
    /// `stem` tells its files from those of the run's other programs.
    EntryRun(Entry entry, const TestContext& context, const QString& stem);

    Status run();

    std::unique_ptr<Process> takeProcess() { return m_program.takeProcess(); }

private:
    Status refuse(const EntryVerdict& verdict);
    Status runProcess(const Command& command, const QStringList& chosen);
    void accountForChosenCases();
    void accountForExcludedCases();
    Status expectFailure(Status outcome, const Execution& execution);
    Status reconcile(const EntryVerdict& verdict, const Execution& execution);
    Status settleWithoutCases(const EntryVerdict& verdict, const Execution& execution);
    Status recover(const EntryVerdict& verdict, const Execution& execution, QStringList remaining);
    void resume(QStringList& remaining, bool hung);
    Execution execute(const Command& command);
    void takeCase(TestResult result);
    void reportCase(TestResult result);
    void reportUnfinished(const Execution& execution, const QStringList& remaining);
    void reportWhole(const EntryVerdict& verdict, double seconds, const QString& caveat = {});
    void reportNotRun(const QString& name, const EntryVerdict& verdict);
    void withdrawCases();
    [[nodiscard]] bool anyFailed() const;

    Entry m_entry;
    const TestContext& m_context;
    const Adapter* m_adapter = nullptr;
    TestProgram m_program;
    QHash<QString, Status> m_cases;
    QString m_caveat;    ///< For the cases that follow.
    QString m_lostGpuIn; ///< The case that has broken the running process's GPU context.
    QMap<QString, TestResult> m_suspended; ///< Failures after that, which prove nothing yet.
};

} // namespace shakedown

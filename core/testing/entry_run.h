// Runs one entry as declared, once, and reports its tests, each as soon as it is known.
#pragma once

#include "testing/entry_report.h"
#include "testing/entry_verdict.h"
#include "testing/test_program.h"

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
    Status expectFailure(Status outcome, const Execution& execution);
    Status reconcile(const EntryVerdict& verdict, const Execution& execution);
    Status settleWithoutCases(const EntryVerdict& verdict, const Execution& execution);
    Status recover(const EntryVerdict& verdict, const Execution& execution, QStringList remaining);
    void resume(QStringList& remaining, bool hung);
    Execution execute(const Command& command);
    void takeCase(TestResult result);
    void reportUnfinished(const Execution& execution, const QStringList& remaining);

    Entry m_entry;
    const TestContext& m_context;
    const Adapter* m_adapter = nullptr;
    TestProgram m_program;
    EntryReport m_report;
    QString m_lostGpuIn; ///< The case that has broken the running process's GPU context.
};

} // namespace shakedown

// Runs one entry as declared and reports its tests, each as soon as it is known.
#pragma once

#include "model/event.h"
#include "testing/entry_verdict.h"

#include <QHash>

namespace shakedown {

class GTestConsole;

struct TestContext {
    QString logFolder;
    QString logPrefix;
    QString checkout; ///< Source paths below it are reported relative to it.
    double defaultTimeout = 0;
    std::stop_token stop;
    EventSink report;
};

class EntryRun {
public:
    EntryRun(Entry entry, const TestContext& context, std::size_t number);

    Status run();

    /// Reports the entry as not started, for a reason of the caller's.
    Status refuse(const EntryVerdict& verdict);

    /// What the program left running ends when this is destroyed: a fixture's server, say.
    std::unique_ptr<Process> takeProcess() { return std::move(m_process); }

private:
    ProcessEnd execute(const Command& command, GTestConsole& console);
    Status reconcile(const EntryVerdict& verdict, const ProcessEnd& end,
                     const GTestConsole& console);
    void reportCase(TestResult result);
    void reportWhole(const EntryVerdict& verdict, double seconds, const QString& caveat = {});
    void reportUnfinished(TestResult result, const ProcessEnd& end);
    void runRemainingCases(bool resume);
    [[nodiscard]] QString logPath() const;

    Entry m_entry;
    const TestContext& m_context;
    QString m_logName;
    std::unique_ptr<Process> m_process;
    QHash<QString, Status> m_cases;
    QString m_caveat; ///< For the cases that follow.
};

} // namespace shakedown

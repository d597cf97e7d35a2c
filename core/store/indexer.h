// Keeps the history's tables in step with one run's events. Private to this folder.
#pragma once

#include "model/event.h"

#include <QMap>

namespace shakedown {

class Database;

/// The target by which runs share a trend, a baseline and a record of flakiness. `machine` is empty
/// for this one.
QString filedTarget(const QString& id, const QString& machine);

class Indexer {
public:
    explicit Indexer(qint64 run) : m_run(run) {}

    void add(Database& database, const Event& event);
    void finish(Database& database, const RunFinished& end, const QString& sentence) const;

private:
    void index(Database& database, const RunStarted& event);
    void index(Database& database, const Fact& fact);
    void index(Database& database, const Target& target);
    void index(Database& database, const RevisionResolved& event);
    void index(Database& database, const TestResult& test);
    void index(Database& database, const CasesWithdrawn& event);
    void index(Database& database, const Benchmark& benchmark);
    void index(Database& database, const RunResumed& event);
    void index(Database& database, const DependencyUse& use);
    void index(Database& /*database*/, const auto& /*notIndexed*/) {}
    void addToSetup(Database& database, const QString& name, const QString& value);

    qint64 m_run;
    /// What may rightly change a test's result although the files and the target are the same.
    /// Empty for a resumed run, whose tests are over.
    QMap<QString, QString> m_setup;
};

} // namespace shakedown

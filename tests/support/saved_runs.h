// Puts runs into a store without building anything, through the recorder that real runs use.
#pragma once

#include "model/event.h"

#include <vector>

namespace shakedown {

struct SavedRun {
    QString id;
    int commit = 1; ///< Its place in the project's history, from which its id and time follow.
    QString target = "cpu";
    std::vector<Event> events;
    RunRequest request;             ///< Its project and target are filled in.
    std::optional<Verdict> verdict; ///< Otherwise it is judged.
};

/// The revision that a SavedRun with this `commit` tests.
Revision revisionNumber(int commit);

void saveRun(const QString& home, const QString& project, const SavedRun& run);

TestResult passing(const QString& name, double seconds = 0.01);
TestResult failing(const QString& name, Reason reason = Reason::Assertion);

/// Ten samples in milliseconds, within half a percent of `value`.
Benchmark measured(const QString& name, double value);

/// Runs a statement on the store's file, and returns its error or else nothing.
QString executeSql(const QString& home, const QString& statement);

/// Makes a store from one of tests/fixtures/store_schema_*.sql.
void writeStoreOfSchema(const QString& home, int schema);

} // namespace shakedown

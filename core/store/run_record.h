// One run's rows in the database: reading them, adding to them, and closing a run whose process
// died. Private to this folder.
#pragma once

#include "model/run.h"
#include "model/run_summary.h"
#include "store/database.h"

#include <QSqlRecord>

namespace shakedown {

template <NamedEnum Enum>
Enum enumIn(const QVariant& value, Enum whenUnknown) {
    return fromName<Enum>(value.toString().toStdString()).value_or(whenUnknown);
}

/// From a row of `runs`.
RunSummary summaryFrom(const QSqlRecord& row);

/// Both throw an Error if there is no such run.
qint64 numberOf(Database& database, const QString& id);
Run readRun(Database& database, const QString& id);

/// Adds its row, as running and with no event yet, and returns its number.
qint64 insertRun(Database& database, const RunStarted& start);

void appendEvent(Database& database, qint64 run, const Event& event);

/// Ends run `id` if it is stored as running. Call it in a transaction, and only if the recorder
/// that left it so is gone.
void closeAbandoned(Database& database, const QString& id);

/// Does that for every run whose recorder is gone.
void closeAbandonedRuns(Database& database, const QString& home);

} // namespace shakedown

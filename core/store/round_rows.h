// One round's rows in the database. Private to this folder.
#pragma once

#include "model/round.h"
#include "store/database.h"

namespace shakedown::qa {

/// Empty if there is no such round.
std::optional<qint64> roundNumber(Database& database, const QString& id);

/// Call both in a transaction. They are Rounds::create() and Rounds::add().
void insertRound(Database& database, const Round& round);
qsizetype insertRecords(Database& database, const QString& id, const QList<RoundRecord>& records);

/// Throws an Error if there is no such round.
Round readRound(Database& database, const QString& id);

} // namespace shakedown::qa

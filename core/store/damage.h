// Setting a damaged store aside. Whoever finds damage marks the store, and whoever next finds it
// marked and unused moves it into a folder of its own: SQLite finds its -wal and -shm files by
// name, so a store that is moved while open would get at those of the new one.
#pragma once

#include "model/diagnosis.h"

#include <functional>
#include <optional>

class QSqlError;

namespace shakedown {

QString storeFile(const QString& home);

/// The SharedLock that every connection to the store holds.
QString storeUsersFile(const QString& home);

/// As opposed to a full disk, say, or a lack of permission.
bool tellsOfDamage(const QSqlError& error);

/// Marks the store and throws `store-damaged`. Call it with the SharedLock held.
[[noreturn]] void throwDamaged(const QString& home, const QString& why);

/// Moves a marked store away. False if it stays marked, because someone has it open.
bool setAsideIfMarked(const QString& home);

/// If `work` finds the store damaged, sets that aside and calls `work` once more.
void withSoundStore(const QString& home, const std::function<void()>& work);

/// Where a damaged store went, for the first to ask since.
std::optional<Diagnosis> takeSetAsideNotice(const QString& home);

/// The folders of all that were set aside.
QStringList damagedStores(const QString& home);

} // namespace shakedown

#include "store/round_rows.h"

#include "model/error.h"
#include "model/text.h"
#include "store/round_codec.h"

#include <algorithm>

namespace shakedown::qa {
namespace {

/// What makes it the same as another of its kind. Null, which equals nothing, if it has no id.
struct RecordKey {
    QVariant operator()(const MatrixEntry& entry) const { return QString("=" + entry.name); }
    QVariant operator()(const auto& record) const {
        return record.id.isEmpty() ? QVariant() : QVariant(record.id);
    }
};

qint64 knownRoundNumber(Database& database, const QString& id) {
    const std::optional<qint64> number = roundNumber(database, id);
    if (!number) {
        throw Error::input(
            {.code = "unknown-round", .summary = tr("There is no checklist round “%1”.").arg(id)});
    }
    return *number;
}

} // namespace

std::optional<qint64> roundNumber(Database& database, const QString& id) {
    Rows& row = database.run("SELECT number FROM rounds WHERE id = ?", {id});
    if (!row.next()) {
        return std::nullopt;
    }
    const qint64 number = row.value(0).toLongLong();
    row.finish();
    return number;
}

void insertRound(Database& database, const Round& round) {
    database.run(R"(INSERT INTO rounds (id, started, checklist, request, own_entries, definition)
                    VALUES (?, ?, ?, ?, ?, ?))",
                 {round.id, round.started.toMSecsSinceEpoch(), round.checklist.name,
                  encodeRequest(round.request), round.entries.size(), encodeDefinition(round)});
    insertRecords(database, round.id, recordsOf(round));
}

qsizetype insertRecords(Database& database, const QString& id, const QList<RoundRecord>& records) {
    const qint64 number = knownRoundNumber(database, id);
    qsizetype added = 0;
    for (const RoundRecord& record : records) {
        const StoredEvent stored = encodeRecord(record);
        added += database
                     .run("INSERT INTO round_records VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                          {number, stored.kind, std::visit(RecordKey(), record), stored.body})
                     .numRowsAffected();
    }
    database.run("UPDATE rounds SET records = records + ? WHERE number = ?", {added, number});
    return added;
}

Round readRound(Database& database, const QString& id) {
    const qint64 number = knownRoundNumber(database, id);
    Rows& head =
        database.run("SELECT definition, own_entries FROM rounds WHERE number = ?", {number});
    const QString definition = head.next() ? head.value(0).toString() : QString();
    const qsizetype ownEntries = head.value(1).toInt();
    head.finish();
    // All rows are read before any is decoded, so that a damaged one leaves no query open.
    QList<StoredEvent> stored;
    for (auto& row = database.run(
             "SELECT kind, body FROM round_records WHERE round = ? ORDER BY rowid", {number});
         row.next();) {
        stored << StoredEvent{row.value(0).toString(), row.value(1).toString()};
    }
    Round round = decodeDefinition(definition);
    for (const StoredEvent& record : stored) {
        qa::apply(round, decodeRecord(record));
    }
    for (const MatrixEntry& entry : round.entries.mid(ownEntries)) {
        round.importedEntries << entry.name;
    }
    // The last one counts, and a bundle may bring an earlier one.
    std::ranges::stable_sort(round.signOffs, {}, &SignOff::time);
    return round;
}

} // namespace shakedown::qa

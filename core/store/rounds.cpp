#include "store/rounds.h"

#include "store/round_codec.h"
#include "store/round_rows.h"

namespace shakedown::qa {
namespace {

QStringList firstColumnOf(Rows& row) {
    QStringList values;
    while (row.next()) {
        values << row.value(0).toString();
    }
    return values;
}

} // namespace

QString roundFolder(const QString& home, const QString& id) {
    return home + "/rounds/" + id;
}

QString roundLockPath(const QString& home, const QString& id) {
    return roundFolder(home, id) + "/running.lock";
}

Rounds::Rounds(const QString& home) : m_database(std::make_unique<Database>(home)) {}

Rounds::~Rounds() = default;

void Rounds::create(const Round& round) {
    m_database->transact([&] { insertRound(*m_database, round); });
}

qsizetype Rounds::add(const QString& id, const QList<RoundRecord>& records) {
    qsizetype added = 0;
    m_database->transact([&] { added = insertRecords(*m_database, id, records); });
    return added;
}

bool Rounds::has(const QString& id) {
    return roundNumber(*m_database, id).has_value();
}

Round Rounds::load(const QString& id) {
    return readRound(*m_database, id);
}

QStringList Rounds::holdersOf(const QString& result) {
    return firstColumnOf(m_database->run(
        R"(SELECT id FROM rounds CROSS JOIN round_records ON round = number
           WHERE kind = 'result' AND identity = ? ORDER BY started DESC, number DESC)",
        {result}));
}

QSet<QString> Rounds::signedOffRuns() {
    QSet<QString> runs;
    const QStringList bodies = firstColumnOf(m_database->run(
        R"(SELECT body FROM rounds CROSS JOIN round_records ON round = number
           WHERE kind = 'result' AND EXISTS (
               SELECT 1 FROM round_records WHERE round = number AND kind = 'sign-off'))"));
    for (const QString& body : bodies) {
        runs << std::get<CellResult>(decodeRecord({"result", body})).run;
    }
    return runs;
}

QList<RoundSummary> Rounds::list() {
    QList<RoundSummary> all;
    for (auto& row = m_database->run(R"(SELECT id, started, checklist, request, records FROM rounds
                                        ORDER BY started DESC, number DESC)");
         row.next();) {
        all << RoundSummary{row.value(0).toString(),
                            QDateTime::fromMSecsSinceEpoch(row.value(1).toLongLong()),
                            row.value(2).toString(), decodeRequest(row.value(3).toString()),
                            row.value(4).toLongLong()};
    }
    return all;
}

} // namespace shakedown::qa

#include "store/rounds.h"

#include "store/round_codec.h"
#include "store/round_rows.h"

namespace shakedown::qa {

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

QList<RoundSummary> Rounds::list() {
    QList<RoundSummary> all;
    for (auto& row = m_database->run(R"(SELECT id, started, checklist, request, records FROM rounds
                                        ORDER BY started DESC, number DESC)");
         row.next();) {
        all << RoundSummary{
            row.value(0).toString(), QDateTime::fromMSecsSinceEpoch(row.value(1).toLongLong()),
            row.value(2).toString(), decodeRequest(row.value(3).toString()),
            row.value(4).toLongLong()};
    }
    return all;
}

} // namespace shakedown::qa

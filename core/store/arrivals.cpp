#include "store/arrivals.h"

#include "model/verdict.h"
#include "store/indexer.h"
#include "store/round_codec.h"
#include "store/round_rows.h"
#include "store/run_record.h"

namespace shakedown {
namespace {

void storeWholeRun(Database& database, const std::vector<Event>& events) {
    const auto& start = std::get<RunStarted>(events.front());
    for (const char* table : {"events", "outcomes", "measurements"}) {
        database.run(
            QString("DELETE FROM %1 WHERE run = (SELECT number FROM runs WHERE id = ?)").arg(table),
            {start.id});
    }
    database.run("DELETE FROM runs WHERE id = ?", {start.id});
    const qint64 number = insertRun(database, start);
    Indexer indexer(number);
    Run run;
    for (const Event& event : events) {
        run.apply(event);
        appendEvent(database, number, event);
        indexer.add(database, event);
    }
    indexer.finish(database, std::get<RunFinished>(events.back()), headlineOf(run).sentence);
}

} // namespace

void storeArrivals(const QString& home, const Arrivals& arrivals) {
    Database database(home);
    database.transact([&] {
        for (const std::vector<Event>& events : arrivals.runs) {
            storeWholeRun(database, events);
        }
        if (const std::optional<qa::Round>& round = arrivals.round) {
            if (!qa::roundNumber(database, round->id)) {
                qa::insertRound(database, {round->id, round->started, round->request, round->home,
                                           round->checklist, round->release});
            }
            qa::insertRecords(database, round->id, qa::recordsOf(*round));
        }
    });
}

} // namespace shakedown

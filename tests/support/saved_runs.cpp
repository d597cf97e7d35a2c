#include "support/saved_runs.h"

#include "model/verdict.h"
#include "process/files.h"
#include "store/recorder.h"

#include <QCryptographicHash>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>

namespace shakedown {

Revision revisionNumber(int commit) {
    return {
        .kind = RevisionKind::Branch,
        .name = "main",
        .commit =
            QCryptographicHash::hash(QByteArray::number(commit), QCryptographicHash::Sha1).toHex(),
        .subject = QString("Change %1").arg(commit),
        .time = QDateTime::fromSecsSinceEpoch(1'700'000'000 + 3600LL * commit)};
}

void saveRun(const QString& home, const QString& project, const SavedRun& run) {
    RunStarted start{run.id, QDateTime::currentDateTime(), run.request};
    start.request.project = project;
    start.request.target = run.target;
    std::vector<Event> events{
        RevisionResolved{Side::Head, revisionNumber(run.commit)},
        Target{.id = run.target, .api = apiIn(run.target).value_or(Api::Cpu), .device = "Device"}};
    events.insert(events.end(), run.events.begin(), run.events.end());
    Recorder recorder(home, start);
    Run whole;
    whole.apply(start);
    for (const Event& event : events) {
        whole.apply(event);
        recorder.record(event);
    }
    RunFinished end = run.verdict ? RunFinished{*run.verdict} : judge(whole);
    end.seconds = 12;
    whole.apply(end);
    recorder.finish(end, headlineOf(whole).sentence);
}

TestResult passing(const QString& name, double seconds) {
    return {.id = {name, name}, .status = Status::Passed, .seconds = seconds};
}

TestResult failing(const QString& name, Reason reason) {
    return {.id = {name, name}, .status = Status::Failed, .reason = reason};
}

Benchmark measured(const QString& name, double value) {
    Benchmark benchmark{
        .name = name, .unit = "ms", .verdict = BenchmarkVerdict::Measured, .head = value};
    for (int i = 0; i < 10; ++i) {
        benchmark.headSamples.push_back(value * (1 + (i - 4.5) / 1000));
    }
    return benchmark;
}

QString executeSql(const QString& home, const QString& statement) {
    QString error;
    {
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", "test");
        database.setDatabaseName(home + "/runs.sqlite");
        database.open();
        QSqlQuery query(database);
        error = query.exec(statement) ? QString() : query.lastError().text();
    }
    QSqlDatabase::removeDatabase("test");
    return error;
}

void writeStoreOfSchema(const QString& home, int schema) {
    const QString script = readFile(QString(":/fixtures/store_schema_%1.sql").arg(schema));
    for (const QString& statement : script.split('\n', Qt::SkipEmptyParts).mid(1)) {
        if (const QString error = executeSql(home, statement); !error.isEmpty()) {
            qFatal("%s", qPrintable(error));
        }
    }
}

} // namespace shakedown

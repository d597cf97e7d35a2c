#include "jobs/project.h"
#include "process/files.h"
#include "reports/json_report.h"
#include "store/recorder.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QSqlDatabase>
#include <QSqlQuery>

using namespace shakedown;

namespace {

void execute(const QString& home, const QString& statement) {
    {
        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE", "test");
        database.setDatabaseName(home + "/runs.sqlite");
        QVERIFY(database.open());
        QVERIFY(QSqlQuery(database).exec(statement));
    }
    QSqlDatabase::removeDatabase("test");
}

} // namespace

class StoreTest : public QObject {
    Q_OBJECT

private slots:
    void aRunReopensAsItWas() {
        const Scratch repository(project(googleTest("unit", "Mixed.*") +
                                         googleTest("ignores", "Mixed.*", "0") +
                                         "message(WARNING careful)"));
        repository.commit(
            {{"shakedown.json",
              R"j({"benchmarks": [{"name": "b", "command": ["echo", "7"], "pattern": "(.+)"}]})j"}});
        repository.write({{"uncommitted", "x"}});
        const Run live = repository.run({.base = "main", .jobs = 3, .defines = {{"A", "é"}}});
        QCOMPARE(live.verdict, Verdict::Failed);
        const Run saved = Store(dataHome()).load(live.id);
        QCOMPARE(runJson(saved, {}), runJson(live, {}));
        QCOMPARE(saved.request.defines, live.request.defines);
        QCOMPARE(saved.head.value().snapshot, live.head.value().snapshot);
        QVERIFY(saved.entries["unit"].command == live.entries["unit"].command);
        QVERIFY(testNamed(saved, "Mixed.Fails").output == testNamed(live, "Mixed.Fails").output);
        QCOMPARE(saved.benchmarks.at(0).headSamples, std::vector<double>(6, 7));
        VERIFY_CONTAINS(runJson(saved, {}), "\"CMake\": \"");
        QCOMPARE(Store(dataHome()).measurements(live.id, "b").at(0).value, 7);
    }

    void historyIsKeptByProjectAndInOrder() {
        const Scratch repository(project(shellTest("t", "test -z \"$BREAK\"")));
        const Run first = repository.run();
        const Run second = repository.run({.environment = {{"BREAK", "1"}}});
        Store store(dataHome());
        const std::vector<RunSummary> runs = store.runs(first.request.project);
        QCOMPARE(runs.size(), 2);
        QCOMPARE(runs[0].id + runs[0].sentence, second.id + "1 test fails");
        QCOMPARE(store.recentOutcomes(second.id).value({"t", "t"}),
                 (QList{Status::Passed, Status::Failed}));
        QCOMPARE(store.recentOutcomes(first.id).value({"t", "t"}), QList{Status::Passed});
    }

    void aRunWhoseRecorderIsGoneIsInterrupted() {
        const QTemporaryDir home;
        {
            Recorder recorder(home.path(), {"r", QDateTime::currentDateTime(), {.project = "p"}});
            recorder.record(TestResult{.id = {"t", "t"}, .status = Status::Passed});
            QCOMPARE(Store(home.path()).runs().at(0).verdict, Verdict::Running);
        }
        QCOMPARE(outline(Store(home.path()).load("r")), "interrupted: t=passed");
    }

    void aNewerOrDamagedStoreIsRefusedAndLeftAlone() {
        const QTemporaryDir home;
        const QString file = home.filePath("runs.sqlite");
        execute(home.path(), "PRAGMA user_version = 999");
        const QByteArray before = readFile(file);
        QCOMPARE(errorCodeOf([&] { Store(home.path()).runs(); }), "store-too-new");
        QCOMPARE(readFile(file), before);
        writeFile(file, QByteArray(4096, 'x'));
        const ScopedVariable moved("SHAKEDOWN_HOME", home.path());
        QCOMPARE(outline(Scratch(project(shellTest("t", "true"))).run()), "error/store-failed:");
        QCOMPARE(readFile(file), QByteArray(4096, 'x'));
    }
};

SHAKEDOWN_SUITE(StoreTest)
#include "store_test.moc"

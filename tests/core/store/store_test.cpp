#include "jobs/project.h"
#include "process/files.h"
#include "reports/json_report.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

using namespace shakedown;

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

    void aRunThatCannotBeStoredIsAnError() {
        const QTemporaryDir home;
        makeFolder(home.filePath("runs.sqlite"));
        const ScopedVariable moved("SHAKEDOWN_HOME", home.path());
        QCOMPARE(outline(Scratch(project(shellTest("t", "true"))).run()), "error/store-failed:");
    }
};

SHAKEDOWN_SUITE(StoreTest)
#include "store_test.moc"

#include "process/files.h"
#include "reports/json_report.h"
#include "reports/junit_report.h"
#include "store/recorder.h"
#include "store/store.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QTemporaryDir>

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

class RecorderTest : public QObject {
    Q_OBJECT

private slots:
    void aSavedRunExportsWithItsOutput() {
        const QString home = qEnvironmentVariable("SHAKEDOWN_HOME");
        Recorder recorder(home,
                          {"r", QDateTime::currentDateTime(), {.project = "C:/é", .filter = "t*"}});
        writeFile(runFolder(home, "r") + "/1.log", "it printed <é>\r\n");
        recorder.record(TestResult{.id = {"t", "t"}, .reason = Reason::Crash, .output = {"1.log"}});
        recorder.finish({.verdict = Verdict::Failed}, "1 test fails");
        QVERIFY(Store(home).runs("C:/é").at(0).partial);
        const Run saved = Store(home).load("r");
        VERIFY_CONTAINS(runJson(saved, {}), R"("reason": "crash")");
        VERIFY_CONTAINS(junitReport(saved, runFolder(home, "r")), "it printed &lt;é&gt;");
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

    void aStoreOfTheFirstSchemaOpensWhole() {
        const QTemporaryDir home;
        const QString script = readFile(":/fixtures/store_schema_1.sql");
        for (const QString& statement : script.split('\n', Qt::SkipEmptyParts).mid(1)) {
            execute(home.path(), statement);
        }
        Store store(home.path());
        const Run run = store.load(store.runs().at(0).id);
        QCOMPARE(outline(run), "failed: bad=failed/exit-code good=passed");
        QVERIFY(run.target.value().software);
        QCOMPARE(run.smoke.size(), 2U);
        QCOMPARE(run.gpuUse(), std::nullopt);
        store.addChecks(*run.target, {QDateTime::currentDateTime(), "driver", {}, run.smoke});
        QCOMPARE(store.checksOf(*run.target).at(0).checks.at(1).name, "Run a kernel");
    }

    void aNewerOrDamagedStoreIsRefusedAndLeftAlone() {
        const QTemporaryDir home;
        const QString file = home.filePath("runs.sqlite");
        execute(home.path(), "PRAGMA user_version = 999");
        const QByteArray before = readFile(file);
        QCOMPARE(errorCodeOf([&] { Store(home.path()).runs(); }), "store-too-new");
        QCOMPARE(readFile(file), before);
        writeFile(file, QByteArray(4096, 'x'));
        QCOMPARE(errorCodeOf([&] { Store(home.path()).runs(); }), "store-failed");
        QCOMPARE(readFile(file), QByteArray(4096, 'x'));
    }
};

SHAKEDOWN_SUITE(RecorderTest)
#include "recorder_test.moc"

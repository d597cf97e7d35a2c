#include "core/faults/cli_run.h"
#include "process/files.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QRandomGenerator>
#include <QThread>

#include <sys/prctl.h>
#include <sys/wait.h>

using namespace shakedown;

namespace {

/// Every stage that runs the project's code runs `step`, which forks a daemon and then never ends
/// if it is the step that HOLD names. So a late kill still finds the run in the stage it was meant
/// for.
Files stagedProject() {
    Files files = project(R"(execute_process(COMMAND sh ${CMAKE_SOURCE_DIR}/step configure)
add_custom_target(built ALL COMMAND sh ${CMAKE_SOURCE_DIR}/step build)
add_test(NAME first COMMAND true)
add_test(NAME second COMMAND sh ${CMAKE_SOURCE_DIR}/step tests)
set_tests_properties(second PROPERTIES DEPENDS first))");
    files["step"] = R"(case "$0" in */base/step) name=base-$1 ;; *) name=$1 ;; esac
if test "$name" = "$HOLD"; then setsid sleep 600 >/dev/null 2>&1 & sleep 600; fi
echo 5
)";
    const auto step = [](const char* name) {
        return Json::array({"sh", "${source}/step", name});
    };
    const Json smoke{{"name", "smoke"}, {"command", step("smoke")}};
    const Json benchmark{{"name", "time"}, {"command", step("time")}, {"pattern", "([0-9]+)"}};
    files["shakedown.json"] =
        jsonText({{"smoke", Json::array({smoke})}, {"benchmarks", Json::array({benchmark})}});
    return files;
}

struct KillPlan {
    StageName stage;
    QString heldStep;
    int kills = 0;
};

/// In this order each run passes the stages in which the earlier ones were killed. Most kills
/// fall where most is written.
QList<KillPlan> oneSweep() {
    return {{StageName::Checkout, "configure", 8},  {StageName::Prepare, "configure", 1},
            {StageName::Configure, "configure", 3}, {StageName::Build, "build", 2},
            {StageName::Smoke, "smoke", 1},         {StageName::Tests, "tests", 2},
            {StageName::Base, "base-tests", 2},     {StageName::Benchmarks, "time", 1}};
}

/// The orphans of a killed Shakedown become children of this test.
bool orphansAreGone() {
    pid_t reaped = 0;
    while ((reaped = waitpid(-1, nullptr, WNOHANG)) > 0) {
    }
    return reaped < 0 && errno == ECHILD;
}

bool newestRunIsInterrupted() {
    return textOf(askCli({"runs"}).json["runs"][0], "verdict") == "interrupted";
}

} // namespace

class KillPosixTest : public QObject {
    Q_OBJECT

    const Scratch m_repository{stagedProject()};
    const QStringList m_compare{"compare", m_repository.path(), "--base", "main", "--clean"};
    QMap<QString, double> m_seconds; ///< Of each stage, in a whole run.

    void runWhole() {
        const CliAnswer whole = askCli(m_compare);
        QVERIFY2(whole.gist() == "0 passed", qPrintable(whole.errors + jsonText(whole.json)));
        QCOMPARE(whole.tests(), "first=passed second=passed");
        for (const Json& stage : whole.json["stages"]) {
            m_seconds[textOf(stage, "name")] = stage["seconds"];
        }
    }

    void killOnce(const FreshHome& home, const KillPlan& plan, double fraction) {
        const ScopedVariable held("HOLD", plan.heldStep);
        const auto events = [&home] {
            return home.ask("SELECT count(*) FROM events").toInt();
        };
        const std::size_t runsBefore = Store(home.path()).runs().size();
        CliRun run(m_compare);
        if (!run.says(titleOf(plan.stage) + "...")) {
            QFAIL(jsonText(run.answer().json));
        }
        // Later than this, the run is only waiting for the step that is held.
        QThread::usleep(qRound(fraction * std::min(m_seconds[nameOf(plan.stage)], 0.4) * 1e6));
        const int eventsBefore = events();
        run.kill();
        QVERIFY(QTest::qWaitFor(orphansAreGone, patience));
        // Shakedown is the first to open the store as it was left.
        QVERIFY(QTest::qWaitFor(newestRunIsInterrupted, patience));
        QCOMPARE(home.ask("PRAGMA integrity_check"), "ok");
        QCOMPARE(Store(home.path()).runs().size(), runsBefore + 1);
        QVERIFY(events() >= eventsBefore);
    }

private slots:
    void initTestCase() {
        QCOMPARE(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
        const FreshHome home;
        runWhole();
    }

    void aKillAtAnyMomentCostsOnlyThatRun_data() {
        QTest::addColumn<int>("seed");
        const int sweeps = std::max(5, qEnvironmentVariableIntValue("SHAKEDOWN_SEEDS"));
        for (int seed = 1; seed <= sweeps; ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void aKillAtAnyMomentCostsOnlyThatRun() {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        const FreshHome home; // So the first kills meet the making of the mirror.
        for (const KillPlan& plan : oneSweep()) {
            for (int kill = 0; kill < plan.kills; ++kill) {
                m_repository.commit({{"changed", QString::number(random.generate())}});
                const auto checkout = m_repository.state();
                killOnce(home, plan, (kill + random.generateDouble()) / plan.kills);
                QVERIFY2(!QTest::currentTestFailed(), nameOf(plan.stage));
                QCOMPARE(m_repository.state(), checkout);
            }
        }
        runWhole();
    }

    void aKillWhileTheDataFolderIsFirstFilledLeavesNothingInTheWay() {
        QRandomGenerator random(1);
        const QStringList plain{"run", m_repository.path()};
        for (int kill = 0; kill < 8; ++kill) {
            const FreshHome home;
            CliRun run(plain);
            for (const QDeadlineTimer end(patience); !QFile::exists(home.store());) {
                QVERIFY(!end.hasExpired());
                QThread::usleep(200);
            }
            QThread::usleep(random.bounded(500 << kill));
            run.kill();
            QVERIFY(QTest::qWaitFor(orphansAreGone, patience));
            const CliAnswer next = askCli(plain);
            QCOMPARE(next.gist(), "0 passed");
            QCOMPARE(home.ask("PRAGMA integrity_check"), "ok");
            QVERIFY(next.json["notes"].empty());
        }
    }

    void finishedResultsRemain() {
        const FreshHome home;
        const QStringList plain{"run", m_repository.path(), "--exact"};
        const CliAnswer earlier = askCli(plain);
        QCOMPARE(earlier.gist(), "0 passed");
        const ScopedVariable held("HOLD", "tests");
        CliRun run(plain);
        QTRY_COMPARE_WITH_TIMEOUT(home.ask("SELECT count(*) FROM outcomes"), "3", patience);
        run.kill();
        QVERIFY(QTest::qWaitFor(orphansAreGone, patience));
        const CliAnswer shown = askCli({"show", textOf(askCli({"runs"}).json["runs"][0], "id")});
        QCOMPARE(textOf(shown.json, "verdict"), "interrupted");
        QCOMPARE(shown.tests(), "first=passed");
        QVERIFY(askCli({"show", earlier.id()}).json == earlier.json);
    }
};

SHAKEDOWN_SUITE(KillPosixTest)
#include "kill_posix_test.moc"

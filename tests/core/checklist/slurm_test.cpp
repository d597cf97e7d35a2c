#include "formats/json.h"
#include "jobs/checklist/bundles.h"
#include "jobs/checklist/slurm_cells.h"
#include "jobs/checklist/slurm_endings.h"
#include "jobs/project.h"
#include "model/error.h"
#include "process/files.h"
#include "process/lock.h"
#include "process/programs.h"
#include "store/rounds.h"
#include "store/store.h"
#include "support/checklists.h"
#include "support/slurm_cluster.h"
#include "support/suite.h"

#include <QDir>

#include <future>
#include <mutex>

using namespace shakedown;
using namespace shakedown::qa;

namespace {

constexpr int slurmPatience = 120'000;

/// It passes once its entry's gate is opened, and also, falsely, when it is told to end.
Json gatedCheck() {
    return shellCheck("Gate", "trap 'exit 0' TERM; touch \"$GATES/$MATRIX_BUILD_NAME.reached\"; "
                              "until [ -e \"$GATES/$MATRIX_BUILD_NAME\" ]; do sleep 0.1; done");
}

QString slurmSays(const QString& program, const QStringList& arguments) {
    return outputOf(QDir::tempPath(), program, arguments).trimmed();
}

QString slurmField(const QString& number, const QString& format) {
    return slurmSays("squeue", {"--noheader", "--states=all", "--jobs=" + number, "-o", format});
}

/// A round of a checklist in a repository, and a follower of its jobs.
class SlurmRound {
public:
    SlurmRound(const std::vector<Json>& entries, const std::vector<Json>& checks, Files files = {})
        : m_repository(withChecklist(entries, checks, std::move(files))),
          m_gateVariable("GATES", m_gates.path()),
          m_id(startRound({.file = m_repository.path() + "/checklist.json"}, {}).id) {}

    ~SlurmRound() { m_stop.request_stop(); }
    Q_DISABLE_COPY_MOVE(SlurmRound)

    [[nodiscard]] const QString& id() const { return m_id; }
    [[nodiscard]] const Scratch& repository() const { return m_repository; }
    [[nodiscard]] Round load() const { return Rounds(dataHome()).load(m_id); }

    void submit(const SlurmDefaults& defaults = {}) { follow(openWork(load()), defaults); }

    void follow(const QList<EntryWork>& work = {}, const SlurmDefaults& defaults = {}) {
        m_stop = {};
        const RoundWatcher watcher{[this](const RoundRecord& record) {
                                       const std::scoped_lock lock(m_mutex);
                                       qa::apply(m_told, record);
                                   },
                                   [this](const Activity& activity) {
                                       const std::scoped_lock lock(m_mutex);
                                       m_activity = activity.text;
                                   }};
        m_follower = std::async(std::launch::async, [=, this, stop = m_stop.get_token()] {
            try {
                return errorCodeOf([&] { runOnSlurm(m_id, work, defaults, watcher, stop); });
            } catch (const Cancelled&) {
                return QString("stopped");
            }
        });
    }

    /// Empty if the follower ends well, and else the code of its error.
    QString end() {
        const auto waited = m_follower.wait_for(std::chrono::milliseconds(slurmPatience));
        return waited == std::future_status::ready ? m_follower.get() : "still following";
    }

    QString stop() {
        m_stop.request_stop();
        return end();
    }

    [[nodiscard]] Round told() {
        const std::scoped_lock lock(m_mutex);
        return m_told;
    }

    [[nodiscard]] QString activity() {
        const std::scoped_lock lock(m_mutex);
        return m_activity;
    }

    [[nodiscard]] bool isAtGate(const QString& entry) const {
        return QFile::exists(m_gates.filePath(entry + ".reached")) && !job(entry).number.isEmpty();
    }
    void openGate(const QString& entry) const { writeFile(m_gates.filePath(entry), {}); }

    [[nodiscard]] SlurmJob job(const QString& entry) const {
        QList<SlurmJob> jobs = load().jobs;
        jobs.removeIf([&entry](const SlurmJob& one) { return one.entry != entry; });
        return jobs.value(jobs.size() - 1);
    }

    [[nodiscard]] GridCell cell(qsizetype line, qsizetype check = 0) const {
        return cellAt(m_id, line, check);
    }

    [[nodiscard]] QString words() const { return wordsOf(m_id); }
    [[nodiscard]] QString details() const { return detailsOf(m_id); }

private:
    Scratch m_repository;
    QTemporaryDir m_gates;
    ScopedVariable m_gateVariable;
    QString m_id;
    std::mutex m_mutex;
    Round m_told;
    QString m_activity;
    std::stop_source m_stop;
    std::future<QString> m_follower;
};

} // namespace

#define COMPARE_CELLS(round, expected)                                                             \
    QVERIFY2((round).words() == (expected), qPrintable((round).words() + "\n" + (round).details()))

class SlurmTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        if (const QString why = SlurmCluster::lack(); !why.isEmpty()) {
            QSKIP(qPrintable(why));
        }
        m_cluster = std::make_unique<SlurmCluster>();
        QVERIFY2(m_cluster->becomesReady(), qPrintable(m_cluster->logs()));
    }

    void cleanupTestCase() { m_cluster.reset(); }

    void resultsOfTheRoundsOwnCommitAreMergedWithTheirRuns() {
        Files files = project(shellTest("unit", "true"));
        files["answer"] = "good";
        SlurmRound round({namedEntry("good"), namedEntry("bad $(x) '%j")},
                         {shellCheck("Answer", "echo asked; grep -x \"$MATRIX_BUILD_NAME\" answer"),
                          {{"name", "Tests"}, {"run", Json::object()}, {"once", true}}},
                         files);
        round.repository().commit({{"answer", "later"}, {"CMakeLists.txt", "broken("}});
        const auto before = round.repository().state();
        round.submit();
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Passed Passed, Failed Passed");
        QCOMPARE(round.repository().state(), before);

        const CellResult failed = round.cell(1).result.value_or(CellResult());
        QCOMPARE(failed.machine.site, thisMachine().site + "/slurm");
        const Run run = Store(dataHome()).load(failed.run);
        QCOMPARE(run.verdict, Verdict::Failed);
        VERIFY_CONTAINS(
            readFile(runFolder(dataHome(), run.id) + "/" + run.entries[failed.check].log), "asked");
        QCOMPARE(round.told().results.size(), 3);
        QCOMPARE(round.told().jobs.size(), round.load().jobs.size());
        QCOMPARE(QDir(SlurmFolder(round.id(), round.job("good")).path())
                     .entryList(QDir::AllEntries | QDir::NoDotAndDotDot),
                 QStringList("output.log"));
    }

    void entriesAskForTheirResourcesAndWaitingJobsCanBeCancelled() {
        const ScopedVariable hiding("SQUEUE_PARTITION", "urgent");
        const ScopedVariable sparing("SCANCEL_PARTITION", "urgent");
        SlurmRound round({namedEntry("cpu"), namedEntry("gpu", {{"gpu_arch_type", "cuda"}}),
                          namedEntry("own", {{"slurm_partition", "short"},
                                             {"slurm_gres", "gpu:2"},
                                             {"slurm_constraint", "fast"},
                                             {"slurm_account", "mine"},
                                             {"slurm_cpus", "2"},
                                             {"slurm_time", "10"}}),
                          namedEntry("windows", {{"os", "windows"}})},
                         {gatedCheck()});
        round.submit({.partition = "closed", .account = "team", .time = "5"});
        QTRY_VERIFY_WITH_TIMEOUT(detailOf(round.cell(2)).contains("PartitionTimeLimit"),
                                 slurmPatience);
        VERIFY_CONTAINS(detailOf(round.cell(2)), "will not start");
        QCOMPARE(round.stop(), "stopped");

        // Asked for again, work that is in a job is not submitted twice.
        const QString number = round.job("cpu").number;
        round.follow({{"cpu", {"Gate"}}});
        cancelSlurmJobs(round.id(), {});
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Cancelled, Cancelled, Cancelled, Blocked");
        QCOMPARE(round.job("cpu").number, number);
        QCOMPARE(round.job("windows").folder, "");

        const auto asked = [&round](const QString& entry) {
            return slurmSays("env", {"-u", "SQUEUE_PARTITION", "squeue", "-h", "-t", "all", "-j",
                                     round.job(entry).number, "-o", "%P %b %f %a %l %c"})
                .remove("gres:")
                .remove("gres/");
        };
        QCOMPARE(asked("cpu"), "closed N/A (null) team 5:00 1");
        QCOMPARE(asked("gpu"), "closed gpu:1 (null) team 5:00 1");
        QCOMPARE(asked("own"), "short gpu:2 fast mine 10:00 2");
    }

    void aRefusedJobShowsSbatchsWords() {
        SlurmRound round({namedEntry("partition", {{"slurm_partition", "--hold nope"}}),
                          namedEntry("gres", {{"slurm_gres", "gpu:9"}})},
                         {gatedCheck()});
        round.submit();
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Refused, Refused");
        VERIFY_CONTAINS(detailOf(round.cell(0)), "invalid partition specified: --hold nope");
        VERIFY_CONTAINS(detailOf(round.cell(1)), "node configuration is not available");
    }

    void aCancelKeepsFinishedChecksAndPassesNoOther() {
        SlurmRound round({namedEntry("one")}, {shellCheck("First", "true"),
                                               shellCheck("Pause", "sleep 1.2"), gatedCheck()});
        round.submit();
        QTRY_VERIFY_WITH_TIMEOUT(round.isAtGate("one"), slurmPatience);
        cancelSlurmJobs(round.id(), {});
        QCOMPARE(round.end(), "");
        QCOMPARE(wordFor(round.cell(0, 0)), "Passed");
        QCOMPARE(wordFor(round.cell(0, 2)), "Cancelled");
        VERIFY_CONTAINS(detailOf(round.cell(0, 2)), "CANCELLED AT");
    }

    void aPreemptedJobIsNotRequeued() {
        SlurmRound round({namedEntry("one")}, {gatedCheck()});
        round.submit();
        QTRY_VERIFY_WITH_TIMEOUT(round.isAtGate("one"), slurmPatience);
        preempt();
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Preempted");
        QCOMPARE(slurmField(round.job("one").number, "%T"), "PREEMPTED");
    }

    void aJobThatIsRequeuedAllTheSameShowsAsPreempted() {
        SlurmRound round({namedEntry("one")}, {gatedCheck()});
        round.submit();
        QTRY_VERIFY_WITH_TIMEOUT(round.isAtGate("one"), slurmPatience);
        QCOMPARE(round.stop(), "stopped");
        const QString number = round.job("one").number;
        slurmSays("scontrol", {"update", "JobId=" + number, "Requeue=1"});
        preempt();
        QTRY_COMPARE_WITH_TIMEOUT(slurmField(number, "%T"), "PENDING", slurmPatience);
        round.follow();
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Preempted");
        slurmSays("scancel", {number});
    }

    void aJobWhoseNumberWasNeverHeardIsFoundByName() {
        SlurmRound round({namedEntry("taken"), namedEntry("untaken")}, {shellCheck("Ok", "true")});
        const QTemporaryDir folder;
        const ScopedVariable mark("MARK", folder.filePath("mark"));
        for (const QString entry : {"taken", "untaken"}) {
            const ProgramShim shim("sbatch", QString(entry == "taken" ? "\"$REAL\" \"$@\"; " : "") +
                                                 "touch \"$MARK\"; sleep 600");
            round.follow({{entry, {"Ok"}}});
            QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(folder.filePath("mark")), slurmPatience);
            QCOMPARE(round.stop(), "stopped");
            removePath(folder.filePath("mark"));
        }
        QCOMPARE(round.job("untaken").number, "");
        round.follow();
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Passed, Lost");
        VERIFY_CONTAINS(detailOf(round.cell(1)), "before Slurm had taken");
    }

    void aLimitOnSubmittedJobsHoldsTheRestBack() {
        // Real limits need an accounting database.
        const ProgramShim shim("sbatch",
                               "[ -z \"$(squeue -h -p other)\" ] && exec \"$REAL\" \"$@\"\n"
                               "echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2\n"
                               "exit 1");
        SlurmRound round({namedEntry("one"), namedEntry("two"), namedEntry("three")},
                         {gatedCheck()});
        round.openGate("one");
        round.submit({.partition = "other"});
        QTRY_VERIFY_WITH_TIMEOUT(round.isAtGate("two"), slurmPatience);
        cancelSlurmJobs(round.id(), {});
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Passed, Cancelled, Cancelled");
        VERIFY_CONTAINS(detailOf(round.cell(2)), "before it was submitted");
    }

    void aDamagedBundleAndAKilledJobAreLost() {
        SlurmRound round({namedEntry("damaged"), namedEntry("killed")}, {gatedCheck()});
        round.submit();
        QTRY_VERIFY_WITH_TIMEOUT(round.isAtGate("damaged") && round.isAtGate("killed"),
                                 slurmPatience);
        QCOMPARE(round.stop(), "stopped");
        slurmSays("scancel", {"--batch", "--signal=USR1", round.job("killed").number});
        round.openGate("damaged");
        const SlurmFolder folder(round.id(), round.job("damaged"));
        QTRY_VERIFY_WITH_TIMEOUT(folder.outcome() == SlurmFolder::Outcome::Finished, slurmPatience);
        const QString bundle = folder.bundle(SlurmFolder::Outcome::Finished);
        QVERIFY(QFile::resize(bundle, QFileInfo(bundle).size() / 2));
        round.follow();
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Lost, Lost");
        VERIFY_CONTAINS(detailOf(round.cell(0)), "not merged");
        VERIFY_CONTAINS(detailOf(round.cell(1)), "ended with no result");
        QVERIFY(QFile::exists(bundle));
    }

    void aFailedNodeLosesItsJob() {
        SlurmRound round({namedEntry("one")}, {gatedCheck()});
        round.submit();
        QTRY_VERIFY_WITH_TIMEOUT(round.isAtGate("one"), slurmPatience);
        slurmSays("scontrol", {"update", "NodeName=node1", "State=DOWN", "Reason=test"});
        QCOMPARE(round.end(), "");
        m_cluster->startControllerAnew();
        QVERIFY(m_cluster->becomesReady());
        COMPARE_CELLS(round, "Lost");
        VERIFY_CONTAINS(detailOf(round.cell(0)), "node failed");
    }

    void aSilentControllerIsWaitedForAndAForgottenJobsBundleDecides() {
        SlurmRound round({namedEntry("done"), namedEntry("gone", {{"slurm_partition", "closed"}})},
                         {gatedCheck()});
        round.submit();
        QTRY_VERIFY_WITH_TIMEOUT(round.isAtGate("done") && !round.job("gone").number.isEmpty(),
                                 slurmPatience);
        m_cluster->stopController();
        QTRY_VERIFY_WITH_TIMEOUT(round.activity().contains("does not answer"), slurmPatience);
        QCOMPARE(round.stop(), "stopped");
        QCOMPARE(activeJobs(round.load()).size(), 2);
        round.openGate("done");
        QTRY_VERIFY_WITH_TIMEOUT(SlurmFolder(round.id(), round.job("done")).outcome() ==
                                     SlurmFolder::Outcome::Finished,
                                 slurmPatience);

        m_cluster->startControllerAnew();
        QVERIFY(m_cluster->becomesReady());
        const QString number = round.job("gone").number;
        for (int taken = 0; taken < number.toInt();) {
            taken = slurmSays("sbatch", {"--parsable", "--hold", "--wrap=true"}).toInt();
        }
        cancelSlurmJobs(round.id(), {});
        round.follow();
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Passed, Lost");
        QCOMPARE(slurmField(number, "%T"), "PENDING");
    }

    void accountingTellsHowAForgottenJobEnded() {
        SlurmRound round({namedEntry("time"), namedEntry("memory"), namedEntry("reused")},
                         {gatedCheck()});
        for (const QString entry : {"time", "memory", "reused"}) {
            Rounds(dataHome())
                .add(round.id(),
                     {SlurmJob{.id = newRecordId(),
                               .entry = entry,
                               .checks = {"Gate"},
                               .folder = "slurm-" + entry,
                               .number = QString::number(9000 + entry.front().unicode())}});
        }
        const ProgramShim shim("sacct", "echo '9116|TIMEOUT|node1|None|shakedown-time\n"
                                        "9109|OUT_OF_MEMORY|node1|None|shakedown-memory\n"
                                        "9114|CANCELLED by 0|node1|None|another'");
        round.follow();
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Cancelled, Lost, Lost");
        VERIFY_CONTAINS(detailOf(round.cell(0)), "time limit");
        VERIFY_CONTAINS(detailOf(round.cell(1)), "out of memory");
        VERIFY_CONTAINS(detailOf(round.cell(2)), "no trace");
    }

    void resultsOfAnotherReleaseAreRefusedAndKept() {
        SlurmRound round({namedEntry("one")}, {gatedCheck()});
        Round other = round.load();
        other.id += "-other";
        other.release.version = "9.9";
        other.results << CellResult{.id = newRecordId(),
                                    .time = other.started,
                                    .entry = "one",
                                    .check = "Gate",
                                    .status = CellStatus::Passed,
                                    .machine = thisMachine()};
        const SlurmJob job{
            .id = newRecordId(), .entry = "one", .checks = {"Gate"}, .folder = "slurm-moved"};
        const SlurmFolder folder(round.id(), job);
        const QString bundle = folder.bundle(SlurmFolder::Outcome::Finished);
        Rounds(dataHome()).create(other);
        Rounds(dataHome()).add(round.id(), {job});
        makeFolder(folder.path());
        exportBundle(other.id, bundle, {});
        round.follow();
        QCOMPARE(round.end(), "");
        COMPARE_CELLS(round, "Refused");
        VERIFY_CONTAINS(detailOf(round.cell(0)), "9.9");
        QVERIFY(QFile::exists(bundle));
    }

    void outputGoesToTheFileAsItIsNamed_data() {
        QTest::addColumn<QString>("name");
        QTest::newRow("percent") << "100%j %% ü";
        QTest::newRow("backslash") << "a\\b%j";
    }

    void outputGoesToTheFileAsItIsNamed() {
        QFETCH(const QString, name);
        const QTemporaryDir top;
        const QString folder = top.filePath(name);
        const slurm::Receipt receipt = slurm::submit({.name = "echo",
                                                      .command = {"echo", {"$(a) 'b"}, folder},
                                                      .output = folder + "/out",
                                                      .script = folder + "/job.sh"},
                                                     {});
        QCOMPARE(receipt.words, "");
        QTRY_VERIFY_WITH_TIMEOUT(slurm::queue({}).jobs.value("echo").hasEnded() &&
                                     slurmField(receipt.number, "%T") == "COMPLETED",
                                 slurmPatience);
        QCOMPARE(readFile(folder + "/out"), "$(a) 'b\n");
    }

    void nothingIsSubmittedWhereItCannotBeFollowed() {
        SlurmRound round({namedEntry("one")}, {gatedCheck()});
        round.follow({{"one", {"Gate"}}, {"other", {"Gate"}}});
        QCOMPARE(round.end(), "unknown-entry");
        {
            const Lock held(roundLockPath(dataHome(), round.id()), {});
            round.submit();
            QCOMPARE(round.end(), "round-busy");
        }
        {
            const ProgramShim shim("squeue", "echo 'no configuration' >&2; exit 1");
            round.submit();
            QCOMPARE(round.end(), "slurm-unreachable");
        }
        const ScopedVariable path("PATH", "/nowhere");
        round.submit();
        QCOMPARE(round.end(), "no-slurm");
        QVERIFY(round.load().jobs.isEmpty());
    }

    void aJobRunsOnlyInItsOwnDataFolder() {
        const SlurmRound round({namedEntry("one")}, {gatedCheck()});
        const SlurmFolder folder(round.id(), {.folder = "slurm-own"});
        folder.prepare(round.load(), {"one", {"Gate"}});
        QCOMPARE(errorCodeOf([&] { performSlurmJob(folder.path(), {}, {}); }), "no-slurm-job");
        QVERIFY(!folder.wasStarted());
    }

private:
    static void preempt() {
        slurmSays("sbatch", {"--partition=urgent", "--output=/dev/null", "--wrap=true",
                             "--cpus-per-task=" + QString::number(SlurmCluster::cpus)});
    }

    std::unique_ptr<SlurmCluster> m_cluster;
};

SHAKEDOWN_SUITE(SlurmTest)
#include "slurm_test.moc"

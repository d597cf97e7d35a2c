#include "environment/cache.h"
#include "jobs/disk_use.h"
#include "jobs/project.h"
#include "process/files.h"
#include "reports/exports.h"
#include "store/history.h"
#include "store/store.h"
#include "support/packages.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

void noProgress(const Progress& /*now*/) {}

QList<DiskItem> itemsOfKind(DiskKind kind) {
    QList<DiskItem> items = diskItems({}, noProgress);
    items.removeIf([kind](const DiskItem& item) { return item.kind != kind; });
    return items;
}

} // namespace

class DiskUseTest : public QObject {
    Q_OBJECT

private slots:
    void init() { m_home.emplace("SHAKEDOWN_HOME", newFolder()); }
    void cleanup() { m_home.reset(); }

    void cleaningABuildLeavesTheCacheAndTheUsersFiles() {
        const QString root = installAnswer(newFolder(), 42);
        archiveOfFolder(root);
        const Json choice{{"url", QUrl::fromLocalFile(root + ".tar.gz").toString()}};
        const Scratch repository(
            askingProject({{"dependencies", {{"answer", {{"choices", {{"prebuilt", choice}}}}}}}}));
        const QString work = newFolder();
        writeFile(work + "/head-of-mine/notes", "the user's");
        Project(repository.path()).chooseWorkFolder(work);
        const Run run = repository.run();
        QFile::link(work + "/head-of-mine", run.workspace + "/link");
        removePath(root + ".tar.gz");
        const QList<DiskItem> made =
            itemsOfKind(DiskKind::Builds) + itemsOfKind(DiskKind::Workspaces);
        QCOMPARE(removeItems(made, {}, noProgress).size(), 2);
        QVERIFY(entriesOf(QFileInfo(run.workspace).path()).isEmpty());
        QCOMPARE(readFile(work + "/head-of-mine/notes"), "the user's");
        QCOMPARE(outline(repository.run()), "passed: ask=passed");
    }

    void aPinnedRunKeepsItsLogsAndAnyRunItsResults() {
        const Scratch repository(project(shellTest("t", "echo why; false")));
        const Run pinned = repository.run();
        const Run other = repository.run();
        const QList<DiskItem> before = diskItems({}, noProgress);
        History(dataHome()).setPinned(pinned.id, true);
        removeItems(before, {}, noProgress);
        VERIFY_CONTAINS(logOfStage(pinned, "prepare"), "CMake");
        QCOMPARE(itemsOfKind(DiskKind::Logs).size(), 1);
        QCOMPARE(itemsOfKind(DiskKind::Logs)[0].keptBecause, "pinned");
        const Run kept = Store(dataHome()).load(other.id);
        QCOMPARE(outline(kept), "failed: t=failed/exit-code");
        for (const ExportFormat format :
             {ExportFormat::Html, ExportFormat::JUnit, ExportFormat::Markdown}) {
            QVERIFY(!exported(kept, runFolder(dataHome(), kept.id), format, {}).isEmpty());
        }
    }

    void whatARunIsUsingStays() {
        const Scratch repository(project(shellTest("t", "true")));
        QCOMPARE(repository.run().verdict, Verdict::Passed);
        const QList<DiskItem> builds = itemsOfKind(DiskKind::Builds);
        const Lock running(Project(repository.path()).workspaceLock(), {});
        QVERIFY(removeItems(builds, {}, noProgress).isEmpty());
        QCOMPARE(itemsOfKind(DiskKind::Builds).at(0).keptBecause, "in use");
    }

    void aLimitTakesTheLongestUnusedFirstAndLogsLast() {
        const QDateTime now = QDateTime::currentDateTime();
        const QList<DiskItem> items{{DiskKind::Logs, "log", {}, 10, now.addDays(-9)},
                                    {DiskKind::Logs, "pinned", {}, 10, now.addDays(-9), "pinned"},
                                    {DiskKind::Tools, "tool", {}, 10, now.addDays(-9)},
                                    {DiskKind::Builds, "new", {}, 10, now},
                                    {DiskKind::Cache, "old", {}, 10, now.addDays(-2)}};
        const auto beyond = [&items](qint64 bytes, const QDateTime& spared) {
            QStringList paths;
            std::ranges::transform(itemsBeyond(items, bytes, spared), std::back_inserter(paths),
                                   &DiskItem::path);
            return paths.join(' ');
        };
        QCOMPARE(beyond(50, {}), "");
        QCOMPARE(beyond(49, {}), "old");
        QCOMPARE(beyond(1, {}), "old new log");
        QCOMPARE(beyond(1, now.addSecs(-1)), "old log");
        QCOMPARE(gigabytesIn(" 1.5 GB"), 3LL << 29);
        QCOMPARE(errorCodeOf([] { gigabytesIn("1,5"); }), "bad-options");
    }

    void aRunCleansDownToTheLimitAndSparesItself() {
        const Cache cache(dataHome());
        const QString old = cache
                                .provide({CacheKind::Built, "old"},
                                         [](const QString& folder) {
                                             writeFile(folder + "/big", QByteArray(5'000'000, 'x'));
                                         })
                                .folder;
        outputOf(dataHome(), "touch", {"-d", "yesterday", old + ".json"});
        setDiskLimit(1);
        const Run run = Scratch(project(shellTest("t", "true"))).run();
        QCOMPARE(run.verdict, Verdict::Passed);
        QCOMPARE(run.notes.at(0).diagnosis.code, "disk-cleaned");
        QVERIFY(!QFile::exists(old));
        QCOMPARE(itemsOfKind(DiskKind::Builds).size() + itemsOfKind(DiskKind::Workspaces).size(),
                 2);
    }

private:
    std::optional<ScopedVariable> m_home;
};

SHAKEDOWN_SUITE(DiskUseTest)
#include "disk_use_test.moc"

#include "core/faults/cli_run.h"
#include "process/files.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QScopeGuard>

#include <csignal>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

using namespace shakedown;

namespace {

/// A write past `bytes` fails, as on a full disk.
void leaveRoomFor(rlim_t bytes) {
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = bytes;
    setrlimit(RLIMIT_FSIZE, &limit);
}

CliAnswer askWithRoomFor(rlim_t bytes, const QStringList& arguments) {
    const auto limit = [bytes](QProcess& process) {
        process.setChildProcessModifier([bytes] { leaveRoomFor(bytes); });
    };
    return CliRun(arguments, limit).answer();
}

/// Permissions bind it even if the tests run as root.
CliAnswer askAsAnyUser(const QStringList& arguments) {
    const auto confine = [](QProcess& process) {
        process.setChildProcessModifier([] { prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
    };
    return CliRun(arguments, confine).answer();
}

} // namespace

class DiskFaultsPosixTest : public QObject {
    Q_OBJECT

private slots:
    void aFullDiskIsAnErrorThatCostsNothingStored_data() {
        QTest::addColumn<int>("room");
        QTest::addColumn<QString>("gist");
        QTest::newRow("not for a lock") << 0 << "3 error file-access";
        QTest::newRow("not to open the store") << 4'000 << "3 error store-failed";
        QTest::newRow("not for the results") << 500'000 << "3 error store-failed";
        QTest::newRow("not for a log") << 2'900'000 << "3 error file-access";
    }

    void aFullDiskIsAnErrorThatCostsNothingStored() {
        QFETCH(int, room);
        const FreshHome home;
        // Long names make for many pages of results.
        const Scratch repository(
            project(room == 500'000 ? "string(REPEAT x 60000 long)\nforeach(n RANGE 5)\n"
                                      "add_test(NAME ${n}${long} COMMAND true)\nendforeach()"
                                    : shellTest("t", "head -c 3000000 /dev/zero")));
        const QStringList run{"run", repository.path()};
        const CliAnswer earlier = askCli(run);
        QCOMPARE(earlier.gist(), "0 passed");
        QTEST(askWithRoomFor(room, run).gist(), "gist");
        QCOMPARE(home.ask("PRAGMA integrity_check"), "ok");
        QCOMPARE(home.ask("SELECT count(*) FROM runs WHERE verdict = 'passed'"), "1");
        QVERIFY(askCli({"show", earlier.id()}).json == earlier.json);
        QCOMPARE(askCli(run).gist(), "0 passed");
    }

    void aFirstRunOnAFullDiskLeavesNothingInTheWay() {
        const Scratch repository(project(shellTest("t", "true")));
        const QStringList run{"run", repository.path()};
        for (const int room : {1'000, 20'000, 60'000}) {
            const FreshHome home;
            QCOMPARE(askWithRoomFor(room, run).gist(), "3 error store-failed");
            const CliAnswer next = askCli(run);
            QCOMPARE(next.gist(), "0 passed");
            QVERIFY(next.json["notes"].empty());
        }
    }

    void aSmallFileIsNotReplacedByAPartOfItself() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("settings");
        writeFile(path, "before");
        const QString code = errorCodeOf([&] {
            const auto restore = qScopeGuard([before = [] {
                rlimit limit{};
                getrlimit(RLIMIT_FSIZE, &limit);
                return limit.rlim_cur;
            }()] { leaveRoomFor(before); });
            leaveRoomFor(3);
            writeFile(path, "afterwards");
        });
        QCOMPARE(readFile(path), "before");
        QCOMPARE(code, "file-access");
    }

    void aReadOnlyStoreCanBeReadAndIsLeftAlone() {
        const FreshHome home;
        const Scratch repository(project(shellTest("t", "true")));
        const QStringList run{"run", repository.path()};
        const CliAnswer earlier = askCli(run);
        const QByteArray before = readFile(home.store());
        QVERIFY(QFile::setPermissions(home.store(), QFile::ReadOwner));
        QCOMPARE(askAsAnyUser(run).gist(), "3 error store-failed");
        QVERIFY(askAsAnyUser({"show", earlier.id()}).json == earlier.json);
        QCOMPARE(readFile(home.store()), before);
        for (const char* suffix : {"", "-wal", "-shm"}) {
            QFile::setPermissions(home.store() + suffix, QFile::ReadOwner | QFile::WriteOwner);
        }
        QCOMPARE(askAsAnyUser(run).gist(), "0 passed");
        QCOMPARE(askCli({"runs"}).json["runs"].size(), 2U);
    }

    void aReadOnlyDataFolderIsNamed() {
        const FreshHome home;
        const Scratch repository(project(shellTest("t", "true")));
        const QFile::Permissions before = QFile::permissions(home.path());
        QVERIFY(QFile::setPermissions(home.path(), QFile::ReadOwner | QFile::ExeOwner));
        const CliAnswer refused = askAsAnyUser({"run", repository.path()});
        QFile::setPermissions(home.path(), before);
        QCOMPARE(refused.gist(), "3 error file-access");
        VERIFY_CONTAINS(jsonText(refused.json), QFileInfo(home.path()).fileName());
    }
};

SHAKEDOWN_SUITE(DiskFaultsPosixTest)
#include "disk_faults_posix_test.moc"

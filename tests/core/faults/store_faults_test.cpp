#include "core/faults/cli_run.h"
#include "process/files.h"
#include "store/connection.h"
#include "store/damage.h"
#include "store/store.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QSqlQuery>

#include <list>

using namespace shakedown;

namespace {

constexpr int pageBytes = 4096;

void spoilPage(const FreshHome& home, qsizetype page) {
    QFile file(home.store());
    QVERIFY(file.open(QIODevice::ReadWrite) && file.seek((page - 1) * pageBytes));
    QCOMPARE(file.write(QByteArray(pageBytes, 'x')), pageBytes);
}

void spoilTable(const FreshHome& home, const QString& name) {
    spoilPage(home,
              home.ask("SELECT rootpage FROM sqlite_master WHERE name = '" + name + "'").toInt());
}

/// Leaves `statement` in the -wal file only, as a killed process would.
void leaveInWal(const FreshHome& home, const QString& statement) {
    QMap<QString, QByteArray> files;
    {
        Connection connection(home.store(), {});
        QVERIFY(connection.database().open() && QSqlQuery(connection.database()).exec(statement));
        for (const char* suffix : {"", "-wal", "-shm"}) {
            files[home.store() + suffix] = readFile(home.store() + suffix);
        }
    }
    for (const auto& [path, bytes] : files.asKeyValueRange()) {
        writeFile(path, bytes);
    }
}

/// SQLite rebuilds the -shm file whenever it opens a store.
QByteArrayList storedBytesIn(const QString& folder) {
    return {readFile(storeFile(folder)), readFile(storeFile(folder) + "-wal")};
}

} // namespace

class StoreFaultsTest : public QObject {
    Q_OBJECT

    const Scratch m_repository{project(shellTest("t", "true"))};
    const QStringList m_run{"run", m_repository.path()};

private slots:
    void aDamagedStoreIsSetAsideAndTheRunGoesOn_data() {
        QTest::addColumn<qsizetype>("keptBytes");
        QTest::addColumn<QByteArray>("added");
        QTest::newRow("not a database") << qsizetype(0) << QByteArray(9000, 'x');
        QTest::newRow("emptied") << qsizetype(0) << QByteArray();
        QTest::newRow("only its header") << qsizetype(100) << QByteArray(200'000, 'x');
    }

    void aDamagedStoreIsSetAsideAndTheRunGoesOn() {
        QFETCH(qsizetype, keptBytes);
        QFETCH(QByteArray, added);
        const FreshHome home;
        QCOMPARE(askCli(m_run).gist(), "0 passed");
        leaveInWal(home, "UPDATE runs SET subject = 'last'");
        writeFile(home.store(), readFile(home.store()).left(keptBytes) + added);
        const QByteArrayList before = storedBytesIn(home.path());

        const CliAnswer run = askCli(m_run);
        QCOMPARE(run.gist(), "0 passed");
        const QStringList aside = damagedStores(home.path());
        QCOMPARE(aside.size(), 1);
        QVERIFY(storedBytesIn(aside[0]) == before);
        QVERIFY(QFile::exists(storeFile(aside[0]) + "-shm"));
        QCOMPARE(textOf(run.json["notes"][0], "code"), "store-set-aside");
        VERIFY_CONTAINS(jsonText(run.json["notes"]), aside[0]);
        QVERIFY(askCli({"show", run.id()}).json == run.json);
        QVERIFY(askCli(m_run).json["notes"].empty());
        askCli({"clean"});
        VERIFY_CONTAINS(jsonText(askCli({"disk"}).json), aside[0]);
    }

    void anyCommandSaysWhereItWentAndNoneIsOverwritten() {
        const FreshHome home;
        for (const char filling : {'a', 'b'}) {
            writeFile(home.store(), QByteArray(pageBytes, filling));
            const CliAnswer listed = askCli({"runs"});
            QCOMPARE(listed.exit, 0);
            VERIFY_CONTAINS(listed.errors, home.path() + "/damaged-");
        }
        QSet<QByteArray> kept;
        for (const QString& folder : damagedStores(home.path())) {
            kept << readFile(storeFile(folder));
        }
        QVERIFY(kept == QSet({QByteArray(pageBytes, 'a'), QByteArray(pageBytes, 'b')}));
    }

    void processesThatMeetTheDamageTogetherShareOneNewStore_data() {
        QTest::addColumn<bool>("onOpening");
        QTest::newRow("on opening") << true;
        QTest::newRow("on writing") << false;
    }

    void processesThatMeetTheDamageTogetherShareOneNewStore() {
        QFETCH(bool, onOpening);
        const FreshHome home;
        askCli({"runs"});
        onOpening ? spoilPage(home, 1) : spoilTable(home, "events");
        const QByteArray before = readFile(home.store());
        std::list<CliRun> runs;
        while (runs.size() < 4) {
            runs.emplace_back(m_run);
        }
        for (CliRun& run : runs) {
            QCOMPARE(run.answer().gist(), "0 passed");
        }
        QCOMPARE(damagedStores(home.path()).size(), 1);
        QVERIFY(readFile(storeFile(damagedStores(home.path())[0])) == before);
        QCOMPARE(home.ask("SELECT count(*) FROM runs WHERE verdict = 'passed'"), "4");
        QCOMPARE(home.ask("PRAGMA integrity_check"), "ok");
    }

    void aRecordThatBreaksOffIsAnErrorAndNotAShorterRecord() {
        const FreshHome home;
        const Scratch many(project("foreach(n RANGE 60)\nadd_test(NAME t${n} COMMAND true)\n"
                                   "endforeach()\nadd_test(NAME last COMMAND false)"));
        const QString id = askCli({"run", many.path()}).id();
        spoilPage(home, readFile(home.store()).lastIndexOf("run-finished") / pageBytes + 1);
        QCOMPARE(askCli({"show", id}).gist(), "3 error store-damaged");
        VERIFY_CONTAINS(askCli({"runs"}).errors, "/damaged-");
    }

    void aStoreStaysWhileItIsOpenAndForGoodIfItIsRestored() {
        const FreshHome home;
        const QString id = askCli(m_run).id();
        const QByteArray backup = readFile(home.store());
        spoilTable(home, "events");
        {
            const Store open(home.path());
            QCOMPARE(askCli({"show", id}).gist(), "3 error store-damaged");
            QCOMPARE(askCli({"runs"}).json["runs"].size(), 1U);
        }
        writeFile(home.store(), backup);
        QCOMPARE(askCli({"show", id}).gist(), "0 passed");
        QCOMPARE(damagedStores(home.path()), QStringList());
    }

    void aNewerStoreIsRefusedAndNotAByteChanges() {
        const FreshHome home;
        askCli({"runs"});
        leaveInWal(home, "PRAGMA user_version = 999");
        const QByteArrayList before = storedBytesIn(home.path());
        for (const QStringList& command : {m_run, {"runs"}, {"clean"}}) {
            QCOMPARE(askCli(command).gist(), "3 error store-too-new");
            QVERIFY(storedBytesIn(home.path()) == before);
        }
    }
};

SHAKEDOWN_SUITE(StoreFaultsTest)
#include "store_faults_test.moc"

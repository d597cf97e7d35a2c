#include "core/transfer/samples.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/http_server.h"
#include "support/suite.h"
#include "transfer/archive.h"

#include <QScopeGuard>

#include <csignal>
#include <sys/resource.h>
#include <sys/stat.h>

using namespace shakedown;

class DiskPosixTest : public QObject {
    Q_OBJECT

    const QByteArray m_content = noise(600000);

    static Diagnosis withRoomFor(rlim_t bytes, const std::function<void()>& action) {
        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const auto restore = qScopeGuard([&, handler = std::signal(SIGXFSZ, SIG_IGN)] {
            setrlimit(RLIMIT_FSIZE, &before);
            std::signal(SIGXFSZ, handler);
        });
        const rlimit small{bytes, before.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        return diagnosisOf(action);
    }

private slots:
    void aDownloadGoesOnOnceThereIsRoom() {
        HttpServer server;
        server.serve("/f", m_content);
        const TransferFolder folder;
        const Download request = folder.request(server.url("/f"));
        QCOMPARE(withRoomFor(599999, [&] { download(request, {}, {}); }).code, "disk-full");
        QCOMPARE(server.requestCount(), 1);
        QCOMPARE(download(request, {}, {}), sha256Of(m_content));
        QCOMPARE(server.requests().last().headers["range"], "bytes=599999-");
    }

    void aDiskWithNoSpaceIsFull() {
        const TransferFolder folder;
        writeFile(folder.path("source"), "text");
        QVERIFY(QFile::link("/dev/full", folder.path("file")));
        QCOMPARE(folder.failureOf(QUrl::fromLocalFile(folder.path("source"))).code, "disk-full");
    }

    void unpackingNoticesThatTheLastByteHasNoRoom() {
        const TransferFolder folder;
        writeFile(folder.path("archive"), packed("zip", {{"a", m_content}}));
        makeFolder(folder.path("out"));
        const auto action = [&] {
            unpack(folder.path("archive"), folder.path("out"), {}, {});
        };
        QCOMPARE(withRoomFor(599999, action).code, "disk-full");
    }

    void noFileIsSetuidOrOpenToAll() {
        const TransferFolder folder;
        QCOMPARE(folder.unpacked(packed("tar", {{"a", "", Packed::As::File, 07777}})).code, "");
        struct stat status{};
        QCOMPARE(stat(QFile::encodeName(folder.path("out/a")), &status), 0);
        QCOMPARE(status.st_mode & 07722, 0700U);
    }

    void theFolderMayBeBehindALink() {
        const TransferFolder folder;
        makeFolder(folder.path("real/out"));
        QVERIFY(QFile::link(folder.path("real"), folder.path("link")));
        writeFile(folder.path("archive"),
                  packed("tar", {{"a/b", "text"}, {"c", "a/b", Packed::As::SymbolicLink}}));
        unpack(folder.path("archive"), folder.path("link/out"), {}, {});
        QCOMPARE(readFile(folder.path("real/out/c")), "text");
    }

    void readsHolesAndOldNamesFromGnuTar() {
        const TransferFolder folder;
        const QString script =
            "truncate -s 1M holes && echo text >>holes && truncate -s 3M holes &&"
            " latin1=$(printf 'caf\\351') && echo old >$latin1 &&"
            " tar --sparse -cf made holes $latin1 && rm $latin1";
        QVERIFY(capture({"sh", {"-c", script}, folder.path(".")}, {}).end.succeeded());
        QCOMPARE(folder.unpacked(readFile(folder.path("made"))).evidence, QStringList());
        QCOMPARE(readFile(folder.path("out/holes")), readFile(folder.path("holes")));
        QCOMPARE(readFile(folder.path("out/caf�")), "old\n");
    }

    void oldNamesThatWouldBecomeOneAreRefused() {
        const TransferFolder folder;
        const QString script = "a=$(printf 'caf\\351') b=$(printf 'caf\\350') && touch $a $b &&"
                               " tar -cf made $a $b && rm $a $b";
        QVERIFY(capture({"sh", {"-c", script}, folder.path(".")}, {}).end.succeeded());
        VERIFY_CONTAINS(folder.unpacked(readFile(folder.path("made"))).evidence.join(' '),
                        "not UTF-8");
    }
};

SHAKEDOWN_SUITE(DiskPosixTest)
#include "disk_posix_test.moc"

#include "core/transfer/samples.h"
#include "environment/downloads.h"
#include "process/files.h"
#include "support/checks.h"
#include "support/http_server.h"
#include "support/suite.h"

#include <future>

using namespace shakedown;

namespace {

QByteArray libraryArchive(const QByteArray& content) {
    return packed("tar.gz", {{"llvm-7/include/a.h", content}, {"llvm-7/lib/big", noise(300'000)}});
}

/// A server with one archive, and a cache of its own.
struct Shop {
    Shop() { server.serve("/a.tar.gz", archive); }

    [[nodiscard]] QByteArray header(const QStringList& accepted = {}) const {
        return readFile(provideArchive(cache, wanted, accepted).root + "/include/a.h");
    }
    [[nodiscard]] QString failure() const {
        return errorCodeOf([this] { std::ignore = header(); });
    }

    TransferFolder folder;
    Cache cache{folder.path("home")};
    HttpServer server;
    QByteArray archive = libraryArchive("one");
    WantedArchive wanted{"llvm", server.url("/a.tar.gz").toString(), sha256Of(archive)};
};

const CacheKey someKey{CacheKind::Python, "some content", "an environment"};

void writeOneFile(const QString& folder) {
    writeFile(folder + "/file", "whole");
}

} // namespace

class CacheTest : public QObject {
    Q_OBJECT

private slots:
    void whatIsCachedNeedsNoNetworkAndServesAnyUrl() {
        Shop shop;
        QVERIFY(!isCached(shop.cache, shop.wanted));
        QCOMPARE(shop.header(), "one");
        shop.server.stop();
        shop.wanted.url = shop.server.url("/mirror.tar.gz").toString();
        QVERIFY(isCached(shop.cache, shop.wanted));
        QCOMPARE(shop.header(), "one");
    }

    void aWrongChecksumIsNeverUsedUntilItIsAccepted() {
        Shop shop;
        const QByteArray other = libraryArchive("two");
        shop.server.serve("/a.tar.gz", other);
        QCOMPARE(shop.failure(), "checksum-mismatch");
        QCOMPARE(shop.failure(), "checksum-mismatch");
        QVERIFY(!isCached(shop.cache, shop.wanted));
        const qsizetype requests = shop.server.requestCount();
        QCOMPARE(shop.header({sha256Of(other)}), "two");
        QCOMPARE(shop.header(), "two");
        QCOMPARE(shop.server.requestCount(), requests);
    }

    void aServerThatIsPutRightIsAskedAgain() {
        Shop shop;
        shop.server.serve("/a.tar.gz", libraryArchive("two"));
        QCOMPARE(shop.failure(), "checksum-mismatch");
        shop.server.serve("/a.tar.gz", shop.archive);
        QCOMPARE(shop.header(), "one");
    }

    void withNoChecksumTheFirstArchiveSetsItAndOutlivesCleaning() {
        Shop shop;
        shop.wanted.sha256.clear();
        shop.server.serve("/a.tar.gz", "<html>Please sign in</html>");
        QCOMPARE(shop.failure(), "bad-archive");
        shop.server.serve("/a.tar.gz", shop.archive);
        QCOMPARE(shop.header(), "one");
        for (const DiskItem& item : shop.cache.items()) {
            QVERIFY(shop.cache.remove(item.path));
        }
        shop.server.serve("/a.tar.gz", libraryArchive("two"));
        QCOMPARE(shop.failure(), "checksum-mismatch");
    }

    void aCancelledDownloadDoesNotCountAndIsResumed() {
        Shop shop;
        shop.server.stallAfter(100'000);
        std::stop_source cancel;
        const Cache stopping(shop.cache.home(), cancel.get_token(), [&cancel](const Progress& now) {
            if (now.inBytes && now.done > 0) {
                cancel.request_stop();
            }
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, provideArchive(stopping, shop.wanted, {}));
        QVERIFY(!isCached(shop.cache, shop.wanted));
        QCOMPARE(shop.header(), "one");
        QVERIFY(shop.server.requests().last().headers.contains("range"));
    }

    void aRefusedArchiveLeavesNothingUnpacked() {
        Shop shop;
        shop.wanted.sha256.clear();
        shop.server.serve("/a.tar.gz", packed("tar.gz", {{"include/a.h", "one"}, {"../out", "x"}}));
        QCOMPARE(shop.failure(), "unsafe-archive");
        QCOMPARE(shop.failure(), "unsafe-archive");
        QCOMPARE(shop.cache.items().size(), 1);
    }

    void aSingleProgramGoesWhereTheRecipeSays() {
        Shop shop;
        shop.server.serve("/bazel", "#!/bin/sh");
        const Archive got = provideArchive(
            shop.cache, {"bazel", shop.server.url("/bazel").toString(), {}, "bin/bazel.exe"}, {});
        QVERIFY(QFileInfo(got.root + "/bin/bazel.exe").isExecutable());
    }

    void aChangedEntryIsUnpackedAgainWithNoNetwork() {
        Shop shop;
        writeFile(provideArchive(shop.cache, shop.wanted, {}).root + "/include/a.h", "edited");
        shop.server.stop();
        QCOMPARE(shop.header(), "one");
    }

    void twoAtOnceDownloadOnce() {
        const Shop shop;
        const auto outcome = [&shop] {
            QString got;
            const Diagnosis why = diagnosisOf([&] { got = shop.header(); });
            return got + why.summary + why.evidence.join(' ');
        };
        auto first = std::async(std::launch::async, outcome);
        auto second = std::async(std::launch::async, outcome);
        QCOMPARE(first.get() + second.get(), "oneone");
        QCOMPARE(shop.server.requestCount(), 1);
    }

    void whatAFailedOrKilledMakerLeftDoesNotCount() {
        const Shop shop;
        const auto fillDisk = [](const QString& folder) {
            writeFile(folder + "/file", "half");
            throw Error::blocked({.code = "disk-full"});
        };
        QCOMPARE(errorCodeOf([&] { std::ignore = shop.cache.provide(someKey, fillDisk); }),
                 "disk-full");
        QVERIFY(shop.cache.items().isEmpty());
        writeFile(shop.cache.folderOf(someKey) + "/stray", "half");
        QVERIFY(!shop.cache.find(someKey));
        QCOMPARE(shop.cache.items().first().title, "Unfinished");
        QCOMPARE(entriesOf(shop.cache.provide(someKey, writeOneFile).folder).size(), 1);
    }

    void anEntryInUseIsNeitherRemovedNorReplaced() {
        Shop shop;
        std::optional<CacheEntry> held = shop.cache.provide(someKey, writeOneFile);
        const QString folder = held->folder;
        QVERIFY(!shop.cache.remove(folder));
        makeFolder(shop.folder.path("other"));
        QCOMPARE(errorCodeOf([&] { shop.cache.moveTo(shop.folder.path("other")); }),
                 "cache-not-moved");
        writeFile(folder + "/installed", "by a build");
        QVERIFY(shop.cache.provide(someKey, writeOneFile).folder != folder);
        QVERIFY(QFile::exists(folder + "/installed"));
        held.reset();
        QVERIFY(shop.cache.provide(someKey, writeOneFile).wasChanged);
        QVERIFY(!QFile::exists(folder + "/installed"));
    }

    void movingKeepsArchivesAndDropsWhatHoldsItsPath() {
        Shop shop;
        QCOMPARE(shop.header(), "one");
        std::ignore = shop.cache.provide(someKey, writeOneFile);
        shop.server.stop();
        writeFile(shop.folder.path("big disk/mine.txt"), "the user's");
        shop.cache.moveTo(shop.folder.path("big disk"));
        const Cache again(shop.cache.home());
        VERIFY_CONTAINS(provideArchive(again, shop.wanted, {}).root, "big disk/shakedown-cache/");
        QVERIFY(!again.has(someKey));
        shop.cache.moveTo({});
        QCOMPARE(shop.header(), "one");
        QCOMPARE(readFile(shop.folder.path("big disk/mine.txt")), "the user's");
    }
};

SHAKEDOWN_SUITE(CacheTest)
#include "cache_test.moc"

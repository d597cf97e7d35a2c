#include "core/transfer/samples.h"
#include "model/error.h"
#include "process/files.h"
#include "support/http_server.h"
#include "support/suite.h"

#include <QThreadPool>

#include <future>

using namespace shakedown;

class DownloadTest : public QObject {
    Q_OBJECT

    const QByteArray m_content = noise(3 << 20);

private slots:
    void streamsAFileAndReportsProgress() {
        HttpServer server;
        server.serve("/a b.zip", m_content);
        const TransferFolder folder;
        QList<Progress> seen;
        const QString hash = download(folder.request(server.url("/a b.zip")), {},
                                      [&](const Progress& progress) { seen << progress; });
        QCOMPARE(hash, sha256Of(m_content));
        QCOMPARE(readFile(folder.path("file")), m_content);
        QCOMPARE(entriesOf(folder.path(".")).size(), 1);
        QVERIFY(seen.first().done < m_content.size());
        QCOMPARE(seen.first().total, m_content.size());
        QCOMPARE(seen.last().done, m_content.size());
    }

    void anEmptyFileIsAFile() {
        HttpServer server;
        server.serve("/empty", {});
        const TransferFolder folder;
        writeFile(folder.path("file"), "old");
        QCOMPARE(folder.fetch(server.url("/empty")),
                 "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
        QCOMPARE(readFile(folder.path("file")), "");
    }

    void runsOnPlainAndPooledThreads() {
        HttpServer server;
        server.serve("/f", m_content);
        const auto fetch = [&] {
            return TransferFolder().fetch(server.url("/f"));
        };
        auto plain = std::async(std::launch::async, fetch);
        QStringList pooled;
        QThreadPool pool;
        pool.setMaxThreadCount(1);
        pool.start([&] { pooled << fetch(); });
        pool.start([&] { pooled << fetch(); });
        pool.waitForDone();
        QCOMPARE(pooled << plain.get(), QStringList(3, sha256Of(m_content)));
    }

    void keepsTheBytesOfAnEncodedAnswer() {
        const QByteArray archive = packed("tar.gz", {{"a", "text"}});
        HttpServer server;
        server.handle("/f", [&](const HttpRequest&) {
            return HttpAnswer{200, archive, {{"Content-Encoding", "gzip"}}};
        });
        QCOMPARE(TransferFolder().fetch(server.url("/f")), sha256Of(archive));
        QCOMPARE(server.requests()[0].headers["accept-encoding"], "identity");
    }

    void copiesALocalFile() {
        const TransferFolder folder;
        const QUrl url = QUrl::fromLocalFile(folder.path("source"));
        QCOMPARE(folder.failureOf(url).code, "download-failed");
        writeFile(url.toLocalFile(), m_content);
        QCOMPARE(folder.fetch(url), sha256Of(m_content));
        QCOMPARE(readFile(folder.path("file")), m_content);
    }

    void refusesOtherUrls() {
        for (const char* url : {"", "a.zip", "http:///a.zip", "data:,text", "qrc:/a"}) {
            VERIFY_CONTAINS(TransferFolder().failureOf(QUrl(url)).remedy, "https://");
        }
    }

    void triesAgainOnlyWhatMayPass_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<int>("requests");
        for (const int status : {408, 429, 500, 503}) {
            QTest::addRow("%d", status) << status << 5;
        }
        for (const int status : {204, 206, 304, 400, 404, 410, 416}) {
            QTest::addRow("%d", status) << status << 1;
        }
    }

    void triesAgainOnlyWhatMayPass() {
        QFETCH(int, status);
        HttpServer server;
        server.handle("/f", [&](const HttpRequest&) { return HttpAnswer{status}; });
        const Diagnosis failure = TransferFolder().failureOf(server.url("/f"));
        QCOMPARE(failure.code, "download-failed");
        VERIFY_CONTAINS(failure.evidence.join('\n'), QString::number(status));
        QTEST(int(server.requestCount()), "requests");
    }

    void outlastsABusyServer() {
        HttpServer server;
        server.handle("/f", [&](const HttpRequest& request) {
            return server.requestCount() < 3 ? HttpAnswer{503, "Busy"} : fileAnswer(request, "ok");
        });
        QCOMPARE(TransferFolder().fetch(server.url("/f")), sha256Of("ok"));
    }

    void saysThatAServerCannotBeReached() {
        HttpServer server;
        server.stop();
        const Diagnosis failure = TransferFolder().failureOf(server.url("/f"));
        QCOMPARE(failure.evidence.value(0), "127.0.0.1 cannot be reached.");
        VERIFY_CONTAINS(failure.remedy, "online");
    }

    void givesUpOnASilentServer() {
        HttpServer server;
        server.serve("/f", m_content);
        server.stallAfter(0, 100);
        const TransferFolder folder;
        Download request = folder.request(server.url("/f"));
        request.stallMs = 20;
        const Diagnosis failure = diagnosisOf([&] { download(request, {}, {}); });
        VERIFY_CONTAINS(failure.evidence.join('\n'), "silent for 20 ms");
    }

    // Were it not woken, each wait would outlast the suite's time limit.
    void cancelEndsAWait() {
        for (const int status : {200, 503}) {
            std::stop_source source;
            HttpServer server;
            server.handle("/f", [&](const HttpRequest&) { return HttpAnswer{status, "text"}; });
            server.stallAfter(0);
            const TransferFolder folder;
            const Download request{server.url("/f"), folder.path("file"), {}, 3600000, 3600000};
            auto result = std::async(std::launch::async,
                                     [&] { return download(request, source.get_token(), {}); });
            QVERIFY(QTest::qWaitFor([&] { return server.requestCount() == 1; }, 60000));
            source.request_stop();
            QVERIFY_THROWS_EXCEPTION(Cancelled, result.get());
        }
    }

    void followsRedirects() {
        HttpServer server;
        HttpServer mirror;
        server.redirect("/latest/f", QUrl("../v2/f"));
        server.redirect("/v2/f", mirror.url("/f?signature=a%2Bb%3D"));
        mirror.serve("/f", m_content);
        QCOMPARE(TransferFolder().fetch(server.url("/latest/f")), sha256Of(m_content));
        QCOMPARE(mirror.requests()[0].target.toEncoded(), "/f?signature=a%2Bb%3D");
    }

    void refusesRedirectsInCirclesOrToFiles() {
        const TransferFolder folder;
        writeFile(folder.path("private"), "text");
        HttpServer server;
        server.redirect("/circle", QUrl("/circle"));
        server.redirect("/file", QUrl::fromLocalFile(folder.path("private")));
        server.redirect("/nowhere", {});
        VERIFY_CONTAINS(folder.failureOf(server.url("/circle")).evidence.value(0), "20 times");
        VERIFY_CONTAINS(folder.failureOf(server.url("/file")).evidence.value(0), "not safe");
        VERIFY_CONTAINS(folder.failureOf(server.url("/nowhere")).evidence.value(0), "no place");
        QVERIFY(!QFile::exists(folder.path("file")));
    }

    void aFileThatCannotBeWrittenIsNotAFullDisk() {
        HttpServer server;
        server.serve("/f", "text");
        const TransferFolder folder;
        makeFolder(folder.path("file"));
        QCOMPARE(folder.failureOf(server.url("/f")).code, "file-access");
    }
};

SHAKEDOWN_SUITE(DownloadTest)
#include "download_test.moc"

#include "core/transfer/samples.h"
#include "model/error.h"
#include "process/files.h"
#include "support/http_server.h"
#include "support/suite.h"

using namespace shakedown;

class ResumeTest : public QObject {
    Q_OBJECT

    const QByteArray m_old = noise(300000, 1);
    const QByteArray m_new = noise(300000, 2);

    /// As an earlier Shakedown that was cancelled after 1000 bytes or fewer.
    static void leavePart(HttpServer& server, const TransferFolder& folder, const QString& path) {
        server.stallAfter(1000);
        std::stop_source source;
        const auto cancel = [&](const Progress&) {
            source.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, download(folder.request(server.url(path)), source.get_token(), cancel));
        QVERIFY(!readFile(folder.path("file")).isEmpty());
    }

    static QByteArrayList sent(const HttpServer& server, const char* header) {
        QByteArrayList values;
        for (const HttpRequest& request : server.requests()) {
            values << request.headers.value(header);
        }
        values.removeAll(QByteArray());
        return values;
    }

    static QByteArray lastRange(const HttpServer& server) {
        return server.requests().last().headers.value("range");
    }

private slots:
    void goesOnAfterEveryCutThatMadeProgress() {
        HttpServer server;
        server.serve("/f", m_old);
        server.cutAfter(20000, 14);
        const TransferFolder folder;
        QCOMPARE(folder.fetch(server.url("/f")), sha256Of(m_old));
        QCOMPARE(readFile(folder.path("file")), m_old);
        QVERIFY(server.requestCount() >= 15);
        QVERIFY(sent(server, "range").contains("bytes=40000-"));
    }

    void goesOnFromAnEarlierCallThroughARedirect() {
        HttpServer server;
        server.redirect("/latest", QUrl("/f?signature=1"));
        server.serve("/f", m_old);
        const TransferFolder folder;
        leavePart(server, folder, "/latest");
        const qint64 held = QFileInfo(folder.path("file")).size();
        server.redirect("/latest", QUrl("/f?signature=2"));
        QCOMPARE(folder.fetch(server.url("/latest")), sha256Of(m_old));
        QCOMPARE(readFile(folder.path("file")), m_old);
        QCOMPARE(lastRange(server), "bytes=" + QByteArray::number(held) + '-');
        QVERIFY(server.requests().last().headers.contains("if-range"));
    }

    void aCutBodyIsNoFile_data() {
        QTest::addColumn<bool>("chunked");
        QTest::addColumn<int>("cut");
        QTest::newRow("before the body") << false << 0;
        QTest::newRow("one byte short") << false << 299999;
        QTest::newRow("before the chunks") << true << 0;
        QTest::newRow("in the first chunk") << true << 100;
        QTest::newRow("in a later chunk") << true << 200000;
        QTest::newRow("between chunks") << true << 70 * (6 + 0x1000 + 2);
    }

    void aCutBodyIsNoFile() {
        QFETCH(bool, chunked);
        QFETCH(int, cut);
        HttpServer server;
        server.handle("/f",
                      [&](const HttpRequest&) { return HttpAnswer{200, m_old, {}, chunked}; });
        server.cutAfter(cut, 1000);
        const TransferFolder folder;
        VERIFY_CONTAINS(folder.failureOf(server.url("/f")).evidence.join('\n'), "before the end");
        server.cutAfter(cut, 1);
        QCOMPARE(folder.fetch(server.url("/f")), sha256Of(m_old));
    }

    void neverSplicesTwoFiles_data() {
        QTest::addColumn<int>("size");
        QTest::addColumn<bool>("ignoresIfRange");
        QTest::newRow("200 for If-Range") << 300000 << false;
        QTest::newRow("206 with another tag") << 300000 << true;
        QTest::newRow("416") << 1 << true;
    }

    void neverSplicesTwoFiles() {
        QFETCH(int, size);
        QFETCH(bool, ignoresIfRange);
        HttpServer server;
        server.serve("/f", m_old);
        const TransferFolder folder;
        leavePart(server, folder, "/f");
        server.handle("/f", [&](HttpRequest request) {
            if (ignoresIfRange) {
                request.headers.remove("if-range");
            }
            return fileAnswer(request, m_new.left(size));
        });
        QCOMPARE(folder.fetch(server.url("/f")), sha256Of(m_new.left(size)));
        QCOMPARE(readFile(folder.path("file")), m_new.left(size));
    }

    void startsAgainAfterAWrongRange() {
        for (const char* range : {"bytes 7-299999/300000", "bytes %1-299999/300001", "", "x"}) {
            HttpServer server;
            server.handle("/f", [&](const HttpRequest& request) {
                HttpAnswer answer = fileAnswer(request, m_old);
                if (answer.status == 206) {
                    const qsizetype first = m_old.size() - answer.body.size();
                    answer.headers["Content-Range"] =
                        QByteArray(range).replace("%1", QByteArray::number(first));
                    answer.body.fill('x');
                }
                return answer;
            });
            server.cutAfter(1000);
            QCOMPARE(TransferFolder().fetch(server.url("/f")), sha256Of(m_old));
            QVERIFY(!sent(server, "range").isEmpty());
        }
    }

    void aPartWithTheStatus200IsNotTheWhole() {
        HttpServer server;
        server.handle("/f", [&](const HttpRequest& request) {
            HttpAnswer answer = fileAnswer(request, m_old);
            answer.status = 200;
            return answer;
        });
        server.cutAfter(1000);
        QCOMPARE(TransferFolder().fetch(server.url("/f")), sha256Of(m_old));
    }

    void resumesOnlyWithAStrongValidator_data() {
        const QByteArray noon = "Mon, 01 Jan 2024 12:00:00 GMT";
        QTest::addColumn<QByteArray>("tag");
        QTest::addColumn<QByteArray>("modified");
        QTest::addColumn<QByteArray>("sent");
        QTest::newRow("none") << QByteArray() << QByteArray() << QByteArray();
        QTest::newRow("weak tag") << QByteArray("W/\"1\"") << noon << QByteArray();
        QTest::newRow("date") << QByteArray() << noon << noon;
        QTest::newRow("just changed")
            << QByteArray() << QByteArray("Tue, 02 Jan 2024 12:00:00 GMT") << QByteArray();
    }

    void resumesOnlyWithAStrongValidator() {
        QFETCH(QByteArray, tag);
        QFETCH(QByteArray, modified);
        HttpServer server;
        server.handle("/f", [&](HttpRequest request) {
            request.headers.remove("if-range");
            HttpAnswer answer = fileAnswer(request, m_old);
            answer.headers.insert({{"ETag", tag},
                                   {"Last-Modified", modified},
                                   {"Date", "Tue, 02 Jan 2024 12:00:00 GMT"}});
            return answer;
        });
        server.cutAfter(1000);
        QCOMPARE(TransferFolder().fetch(server.url("/f")), sha256Of(m_old));
        QTEST(sent(server, "if-range").value(0), "sent");
    }

    void aTagHoldsOnlyForItsOwnUrl() {
        HttpServer server;
        server.serve("/v1", m_old);
        server.serve("/v2", m_new);
        server.redirect("/latest", QUrl("/v1"));
        const TransferFolder folder;
        leavePart(server, folder, "/latest");
        server.redirect("/latest", QUrl("/v2"));
        QCOMPARE(folder.fetch(server.url("/latest")), sha256Of(m_new));
        QCOMPARE(lastRange(server), "");
    }

    void bytesOfUnknownOriginAreDropped() {
        HttpServer server;
        server.serve("/f", "short");
        const TransferFolder folder;
        writeFile(folder.path("file"), m_old);
        QCOMPARE(folder.fetch(server.url("/f")), sha256Of("short"));
        QCOMPARE(readFile(folder.path("file")), "short");
    }
};

SHAKEDOWN_SUITE(ResumeTest)
#include "resume_test.moc"

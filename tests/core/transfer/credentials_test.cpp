#include "core/transfer/samples.h"
#include "model/platform.h"
#include "process/files.h"
#include "support/checks.h"
#include "support/http_server.h"
#include "support/suite.h"

using namespace shakedown;

class CredentialsTest : public QObject {
    Q_OBJECT

    static QString fetchSignedIn(const TransferFolder& folder, const QUrl& url) {
        Download request = folder.request(url);
        request.credentials = storedCredentials(folder.path("own"));
        return download(request, {}, {});
    }

    static QString storedFor(const TransferFolder& folder, const char* url) {
        const auto found = storedCredentials(folder.path("own"))(QUrl(url));
        return found ? QString(found->user + '/' + found->secret) : QString("none");
    }

    const ScopedVariable m_noNetrc{"NETRC", qEnvironmentVariable("SHAKEDOWN_HOME") + "/none"};

private slots:
    void signsInByPasswordOrToken() {
        for (const Credentials& given : {Credentials{"zoë", "p:ä ss"}, Credentials{"", "token"}}) {
            HttpServer server;
            server.serve("/f", "text");
            server.requireCredentials(given.user, given.secret);
            const TransferFolder folder;
            saveCredentials(folder.path("own"), server.url("/other"), given);
            QCOMPARE(fetchSignedIn(folder, server.url("/f")), sha256Of("text"));
            QCOMPARE(server.requestCount(), 1);
        }
    }

    void aTokenCannotAddAHeader() {
        HttpServer server;
        server.serve("/f", "text");
        const TransferFolder folder;
        saveCredentials(folder.path("own"), server.url("/"), {"", "token\r\nextra: 1\n"});
        fetchSignedIn(folder, server.url("/f"));
        QVERIFY(!server.requests()[0].headers.contains("extra"));
    }

    void namesTheServerThatRefusedFirst() {
        HttpServer server;
        HttpServer mirror;
        server.redirect("/f", mirror.url("/g?signature=hidden"));
        mirror.requireCredentials("me", "right");
        const TransferFolder folder;
        Diagnosis failure = folder.failureOf(server.url("/f"));
        QCOMPARE(failure.code, "download-unauthorized");
        QCOMPARE(failure.evidence.value(0), mirror.url("/g").toString());
        VERIFY_CONTAINS(failure.summary, "wants you to sign in");
        saveCredentials(folder.path("own"), mirror.url("/"), {"me", "wrong"});
        failure = diagnosisOf([&] { fetchSignedIn(folder, server.url("/f")); });
        VERIFY_CONTAINS(failure.summary, "did not accept");
        QCOMPARE(mirror.requestCount(), 2);
    }

    void everyKindOfRefusalAsksForSignIn() {
        const QList<HttpAnswer> refusals{{403},
                                         {401},
                                         {401, "", {{"WWW-Authenticate", "Bearer"}}},
                                         {401, "", {{"WWW-Authenticate", "NTLM"}}}};
        for (const HttpAnswer& refusal : refusals) {
            HttpServer server;
            server.handle("/f", [&](const HttpRequest&) { return refusal; });
            QCOMPARE(TransferFolder().failureOf(server.url("/f")).code, "download-unauthorized");
            QCOMPARE(server.requestCount(), 1);
        }
    }

    void credentialsStayWithTheirServer() {
        HttpServer server;
        HttpServer other;
        server.requireCredentials("me", "p@ss");
        server.redirect("/f", other.url("/f"));
        other.redirect("/f", server.url("/g"));
        server.serve("/g", "text");
        const TransferFolder folder;
        QUrl withUser = server.url("/f");
        withUser.setUserInfo("me:p%40ss");
        QCOMPARE(folder.fetch(withUser), sha256Of("text"));
        saveCredentials(folder.path("own"), server.url("/"), {"me", "p@ss"});
        QCOMPARE(fetchSignedIn(folder, server.url("/f")), sha256Of("text"));
        QCOMPARE(other.requestCount(), 2);
        for (const HttpRequest& request : other.requests()) {
            QVERIFY(!request.headers.contains("authorization"));
        }
    }

    void savedOnesFollowThoseOfTheUrl() {
        HttpServer server;
        server.serve("/f", "text");
        server.requireCredentials("me", "new");
        const TransferFolder folder;
        saveCredentials(folder.path("own"), server.url("/"), {"me", "new"});
        QUrl url = server.url("/f");
        url.setUserInfo("me:expired");
        QCOMPARE(fetchSignedIn(folder, url), sha256Of("text"));
    }

    void noErrorOrLeftoverHoldsASecret() {
        HttpServer server;
        server.handle("/refused", [](const HttpRequest&) { return HttpAnswer{401}; });
        server.serve("/cut", "text");
        server.cutAfter(0, 100);
        server.redirect("/moved", QUrl("/missing?hidden"));
        const TransferFolder folder;
        for (const char* path : {"/missing", "/refused", "/moved", "/cut"}) {
            QUrl url = server.url(QString(path) + "?key=hidden#hidden");
            url.setUserInfo("hidden:hidden");
            const Diagnosis failure = folder.failureOf(url);
            const QString text = failure.summary + failure.evidence.join('\n') + failure.remedy;
            QVERIFY2(text.contains(server.url(path).toString()), qPrintable(text));
            QVERIFY2(!text.contains("hidden"), qPrintable(text));
        }
        QVERIFY(!readFile(folder.path("file.resume")).contains("hidden"));
    }

    void savesBySchemeHostAndPort() {
        const TransferFolder folder;
        const QString own = folder.path("own");
        saveCredentials(own, QUrl("https://A.test/x"), {"me", "one"});
        saveCredentials(own, QUrl("https://b.test/x"), {"", "two"});
        QCOMPARE(storedFor(folder, "https://a.test:443/y?z"), "me/one");
        for (const char* url :
             {"http://a.test", "http://a.test:443", "https://a.test:8443", "https://x.a.test"}) {
            QCOMPARE(storedFor(folder, url), "none");
        }
        saveCredentials(own, QUrl("https://a.test"), {"me", ""});
        QCOMPARE(storedFor(folder, "https://a.test"), "none");
        QCOMPARE(storedFor(folder, "https://b.test"), "/two");
        QVERIFY(onWindows ||
                !QFile::permissions(own).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
    }

    void readsNetrc() {
        const TransferFolder folder;
        const ScopedVariable netrc("NETRC", folder.path("netrc"));
        writeFile(folder.path("netrc"), "# machine comment.test login x password y\n"
                                        "machine A.test login me password a#1\r\n"
                                        "machine a.test login second password entry\n"
                                        "macdef start\nmachine macro.test password x\n\n"
                                        "machine b.test\n password \"b \\\"2\\\"\"\n account x\n"
                                        "machine b.test:8443 login default password machine\n"
                                        "machine 127.0.0.1 login me password here\n"
                                        "default login anyone password anywhere\n");
        QCOMPARE(storedFor(folder, "https://a.test/f"), "me/a#1");
        QCOMPARE(storedFor(folder, "https://b.test"), "/b \"2\"");
        QCOMPARE(storedFor(folder, "https://b.test:8443"), "default/machine");
        QCOMPARE(storedFor(folder, "http://127.0.0.1:81"), "me/here");
        for (const char* url : {"http://a.test", "https://comment.test", "https://macro.test",
                                "https://other.test"}) {
            QCOMPARE(storedFor(folder, url), "none");
        }
        saveCredentials(folder.path("own"), QUrl("https://a.test"), {"own", "first"});
        QCOMPARE(storedFor(folder, "https://a.test"), "own/first");
    }

    void findsNetrcAtHome() {
        const TransferFolder folder;
        const ScopedVariable unset("NETRC", "");
        const ScopedVariable home(onWindows ? "USERPROFILE" : "HOME", folder.path("home"));
        writeFile(folder.path(onWindows ? "home/_netrc" : "home/.netrc"),
                  "machine a.test password x");
        QCOMPARE(storedFor(folder, "https://a.test"), "/x");
    }

    void aDamagedFileIsNotOverwritten() {
        const TransferFolder folder;
        writeFile(folder.path("own"), "{ broken");
        QVERIFY_THROWS_EXCEPTION(
            Error, saveCredentials(folder.path("own"), QUrl("http://localhost/"), {"me", "new"}));
        QCOMPARE(readFile(folder.path("own")), "{ broken");
    }
};

SHAKEDOWN_SUITE(CredentialsTest)
#include "credentials_test.moc"

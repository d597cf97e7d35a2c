#include "core/transfer/samples.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/checks.h"
#include "support/http_server.h"
#include "support/suite.h"

#include <QSslConfiguration>

using namespace shakedown;

class NetworkPosixTest : public QObject {
    Q_OBJECT

    const TransferFolder m_keys;

    /// A key and its certificate, made now so that none is kept in the repository.
    [[nodiscard]] QString identity(const QString& name, const QString& address) const {
        capture(
            {"openssl",
             {"req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=" + name, "-addext",
              "subjectAltName=IP:" + address, "-keyout", "key", "-out", "certificate"},
             m_keys.path(".")},
            {});
        writeFile(m_keys.path(name),
                  readFile(m_keys.path("key")) + readFile(m_keys.path("certificate")));
        return m_keys.path(name);
    }

    static QString trusted(const QString& identity) {
        QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
        tls.addCaCertificate(QSslCertificate(readFile(identity)));
        QSslConfiguration::setDefaultConfiguration(tls);
        return identity;
    }

    /// Qt uses no proxy for loopback. This address is not that to Qt, and leads to the same server.
    static QUrl asIfRemote(QUrl url) {
        url.setHost("0.0.0.0");
        return url;
    }

private slots:
    void refusesACertificateThatIsUnknownOrForAnotherHost() {
        for (const QString& given :
             {identity("unknown", "127.0.0.1"), trusted(identity("other", "127.0.0.2"))}) {
            const HttpServer server(given);
            const Diagnosis failure = TransferFolder().failureOf(server.url("/f"));
            VERIFY_CONTAINS(failure.evidence.value(0), "No secure connection");
            QCOMPARE(server.requestCount(), 0);
        }
    }

    void resumesOverTlsAndNoticesCutChunks() {
        const QByteArray content = noise(3 << 20);
        HttpServer server(trusted(identity("resumes", "127.0.0.1")));
        server.serve("/f", content);
        server.handle("/chunks",
                      [&](const HttpRequest&) { return HttpAnswer{200, content, {}, true}; });
        for (const char* path : {"/f", "/chunks"}) {
            server.cutAfter(2 << 20);
            QCOMPARE(TransferFolder().fetch(server.url(path)), sha256Of(content));
        }
        QVERIFY(server.requestCount() >= 4);
        QVERIFY(server.requests()[1].headers.contains("range"));
    }

    void redirectsOnlyTowardsHttps() {
        HttpServer secure(trusted(identity("redirects", "127.0.0.1")));
        HttpServer plain;
        secure.redirect("/down", plain.url("/f"));
        VERIFY_CONTAINS(TransferFolder().failureOf(secure.url("/down")).evidence.value(0),
                        "not safe");
        QCOMPARE(plain.requestCount(), 0);
        plain.redirect("/up", secure.url("/f"));
        secure.serve("/f", "text");
        QCOMPARE(TransferFolder().fetch(plain.url("/up")), sha256Of("text"));
    }

    void goesStraightWithoutAProxy() {
        const ScopedVariable unset("http_proxy", "");
        HttpServer server;
        server.serve("/f", "direct");
        QCOMPARE(TransferFolder().fetch(asIfRemote(server.url("/f"))), sha256Of("direct"));
    }

    void usesTheProxyOfTheEnvironment() {
        HttpServer server;
        HttpServer proxy;
        server.serve("/f", "direct");
        proxy.serve("/f", "by proxy");
        const QUrl url = asIfRemote(server.url("/f"));
        const ScopedVariable chosen("http_proxy", proxy.url("").toString());
        const ScopedVariable none("no_proxy", "other.test");
        QCOMPARE(TransferFolder().fetch(url), sha256Of("by proxy"));
        QCOMPARE(proxy.requests()[0].target, url);
        QCOMPARE(TransferFolder().fetch(server.url("/f")), sha256Of("direct"));
        proxy.stop();
        QCOMPARE(TransferFolder().failureOf(url).evidence.value(0), "The proxy cannot be reached.");
        const ScopedVariable bypassed("no_proxy", "other.test,0.0.0.0");
        QCOMPARE(TransferFolder().fetch(url), sha256Of("direct"));
    }

    void signsInToAProxy() {
        const HttpServer server;
        HttpServer proxy;
        proxy.handle("/f", [](const HttpRequest& request) {
            const bool known = request.headers["proxy-authorization"] == "Basic bWU6cGFzcw==";
            return known ? HttpAnswer{200, "text"}
                         : HttpAnswer{407, "", {{"Proxy-Authenticate", "Basic realm=\"proxy\""}}};
        });
        const QUrl url = asIfRemote(server.url("/f"));
        const ScopedVariable none("no_proxy", "other.test");
        const ScopedVariable anonymous("http_proxy", proxy.url("").toString());
        VERIFY_CONTAINS(TransferFolder().failureOf(url).evidence.value(0), "proxy wants a user");
        const ScopedVariable signedIn("http_proxy", "http://me:pass@" + proxy.url("").authority());
        QCOMPARE(TransferFolder().fetch(url), sha256Of("text"));
    }

    void asksTheProxyForATunnelWithoutTheServersSecret() {
        const HttpServer server(identity("tunnel", "127.0.0.1"));
        const HttpServer proxy;
        const ScopedVariable none("no_proxy", "other.test");
        const ScopedVariable chosen("https_proxy", proxy.url("").toString());
        QUrl url = asIfRemote(server.url("/f"));
        url.setUserInfo("me:pass");
        QCOMPARE(TransferFolder().failureOf(url).code, "download-failed");
        QVERIFY(proxy.requestCount() > 0);
        QVERIFY(!proxy.requests()[0].headers.contains("authorization"));
    }
};

SHAKEDOWN_SUITE(NetworkPosixTest)
#include "network_posix_test.moc"

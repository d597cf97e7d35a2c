// An HTTP server on loopback. It has a thread of its own, so a test may block while it answers, and
// every function may be called from any thread.
#pragma once

#include <QMap>
#include <QThread>
#include <QUrl>

#include <functional>
#include <mutex>

class QTcpSocket;

namespace shakedown {

struct HttpRequest {
    QUrl target;                          ///< A path with its query. A proxy gets a whole URL.
    QMap<QByteArray, QByteArray> headers; ///< By name in lower case.
};

struct HttpAnswer {
    int status = 200;
    QByteArray body;
    QMap<QByteArray, QByteArray> headers;
    bool chunked = false;
};

/// As a server of files answers: with an ETag, and with a part for Range and If-Range.
HttpAnswer fileAnswer(const HttpRequest& request, const QByteArray& content);

/// Paths start with a slash. One that was not named is answered with 404.
class HttpServer {
public:
    using Handler = std::function<HttpAnswer(const HttpRequest&)>;

    /// Given a PEM file with a key and its certificate, it speaks https.
    explicit HttpServer(const QString& identity = {});
    ~HttpServer() { stop(); }
    Q_DISABLE_COPY_MOVE(HttpServer)

    [[nodiscard]] QUrl url(const QString& path) const { return {m_origin + path}; }

    void serve(const QString& path, const QByteArray& content);
    void redirect(const QString& path, const QUrl& to);
    /// `handler` runs on the server's thread.
    void handle(const QString& path, const Handler& handler);

    /// Answers 401 to any request without them. With no user, `secret` is a bearer token.
    void requireCredentials(const QString& user, const QString& secret);
    /// The next `times` bodies that are longer end after `bytes`, with the connection closed. Qt
    /// sometimes repeats such a request by itself, so no exact count of requests holds after a cut.
    void cutAfter(qint64 bytes, int times = 1) { interrupt({bytes, times, true}); }
    /// The same, but the connection stays open and silent.
    void stallAfter(qint64 bytes, int times = 1) { interrupt({bytes, times, false}); }
    /// Closes every connection, and refuses new ones.
    void stop();

    [[nodiscard]] QList<HttpRequest> requests() const;
    [[nodiscard]] qsizetype requestCount() const { return requests().size(); }

private:
    struct Interruption {
        qint64 bytes = 0;
        int times = 0;
        bool closes = true;
    };

    void interrupt(const Interruption& interruption);
    void accept(QTcpSocket* socket);
    HttpAnswer answerTo(const HttpRequest& request);
    void send(QTcpSocket* socket, const HttpAnswer& answer);

    QThread m_thread;
    QString m_origin;
    mutable std::mutex m_mutex;
    QMap<QString, Handler> m_handlers;
    QList<HttpRequest> m_requests;
    QByteArray m_authorization;
    Interruption m_interruption;
};

} // namespace shakedown

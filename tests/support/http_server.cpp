#include "support/http_server.h"

#include "process/files.h"

#include <QSslKey>
#include <QSslServer>
#include <QTcpSocket>

namespace shakedown {
namespace {

QTcpServer* newListener(const QString& identity) {
    if (identity.isEmpty()) {
        return new QTcpServer;
    }
    QSslConfiguration tls = QSslConfiguration::defaultConfiguration();
    tls.setLocalCertificate(QSslCertificate(readFile(identity)));
    tls.setPrivateKey(QSslKey(readFile(identity), QSsl::Rsa));
    tls.setPeerVerifyMode(QSslSocket::VerifyNone);
    auto* listener = new QSslServer;
    listener->setSslConfiguration(tls);
    return listener;
}

HttpRequest parsedRequest(const QByteArray& head) {
    QByteArrayList lines = head.trimmed().split('\n');
    HttpRequest request{.target = QUrl::fromEncoded(lines.takeFirst().split(' ').value(1))};
    for (const QByteArray& line : lines) {
        const qsizetype colon = line.indexOf(':');
        request.headers[line.left(colon).toLower()] = line.mid(colon + 1).trimmed();
    }
    return request;
}

QByteArray inChunks(const QByteArray& body) {
    constexpr qsizetype size = 0x1000;
    QByteArray chunks;
    for (qsizetype at = 0; at < body.size(); at += size) {
        const QByteArray chunk = body.mid(at, size);
        chunks += QByteArray::number(chunk.size(), 16) + "\r\n" + chunk + "\r\n";
    }
    return chunks + "0\r\n\r\n";
}

} // namespace

HttpAnswer fileAnswer(const HttpRequest& request, const QByteArray& content) {
    const QByteArray tag = '"' + digestOf(content).toLatin1() + '"';
    const QByteArray range = request.headers.value("range");
    if (range.isEmpty() || request.headers.value("if-range", tag) != tag) {
        return {.body = content, .headers = {{"ETag", tag}}};
    }
    const qint64 first = range.split('=').last().chopped(1).toLongLong();
    if (first >= content.size()) {
        return {.status = 416};
    }
    const QString part =
        QString("bytes %1-%2/%3").arg(first).arg(content.size() - 1).arg(content.size());
    return {206, content.mid(first), {{"ETag", tag}, {"Content-Range", part.toLatin1()}}};
}

HttpServer::HttpServer(const QString& identity) {
    QTcpServer* listener = newListener(identity);
    listener->moveToThread(&m_thread);
    QObject::connect(&m_thread, &QThread::finished, listener, &QObject::deleteLater);
    QObject::connect(listener, &QTcpServer::pendingConnectionAvailable, listener,
                     [this, listener] { accept(listener->nextPendingConnection()); });
    m_thread.start();
    const auto listen = [&] {
        if (!listener->listen(QHostAddress::LocalHost)) {
            qFatal("The test server cannot listen: %s", qPrintable(listener->errorString()));
        }
        m_origin = QString("%1://127.0.0.1:%2")
                       .arg(identity.isEmpty() ? "http" : "https")
                       .arg(listener->serverPort());
    };
    QMetaObject::invokeMethod(listener, listen, Qt::BlockingQueuedConnection);
}

void HttpServer::serve(const QString& path, const QByteArray& content) {
    handle(path, [content](const HttpRequest& request) { return fileAnswer(request, content); });
}

void HttpServer::redirect(const QString& path, const QUrl& to) {
    handle(path, [to](const HttpRequest&) {
        return HttpAnswer{302, "Moved", {{"Location", to.toEncoded()}}};
    });
}

void HttpServer::handle(const QString& path, const Handler& handler) {
    const std::scoped_lock lock(m_mutex);
    m_handlers[path] = handler;
}

void HttpServer::requireCredentials(const QString& user, const QString& secret) {
    const std::scoped_lock lock(m_mutex);
    m_authorization = user.isEmpty()
                          ? QByteArray("Bearer " + secret.toUtf8())
                          : QByteArray("Basic " + (user + ':' + secret).toUtf8().toBase64());
}

void HttpServer::stop() {
    m_thread.quit();
    m_thread.wait();
}

QList<HttpRequest> HttpServer::requests() const {
    const std::scoped_lock lock(m_mutex);
    return m_requests;
}

void HttpServer::interrupt(const Interruption& interruption) {
    const std::scoped_lock lock(m_mutex);
    m_interruption = interruption;
}

void HttpServer::accept(QTcpSocket* socket) {
    const auto readRequest = [this, socket] {
        if (socket->peek(socket->bytesAvailable()).contains("\r\n\r\n")) {
            send(socket, answerTo(parsedRequest(socket->readAll())));
        }
    };
    QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
    QObject::connect(socket, &QTcpSocket::readyRead, socket, readRequest);
    readRequest();
}

HttpAnswer HttpServer::answerTo(const HttpRequest& request) {
    std::unique_lock lock(m_mutex);
    m_requests << request;
    if (!m_authorization.isEmpty() && request.headers.value("authorization") != m_authorization) {
        return {401, "Sign in", {{"WWW-Authenticate", "Basic realm=\"tests\""}}};
    }
    const Handler handler = m_handlers.value(request.target.path());
    lock.unlock();
    return handler ? handler(request) : HttpAnswer{404, "No such file"};
}

void HttpServer::send(QTcpSocket* socket, const HttpAnswer& answer) {
    QByteArray head =
        "HTTP/1.1 " + QByteArray::number(answer.status) + " \r\nConnection: close\r\n";
    for (const auto& [name, value] : answer.headers.asKeyValueRange()) {
        head += name + ": " + value + "\r\n";
    }
    if (answer.chunked) {
        head += "Transfer-Encoding: chunked\r\n";
    } else {
        head += "Content-Length: " + QByteArray::number(answer.body.size()) + "\r\n";
    }
    const QByteArray body = answer.chunked ? inChunks(answer.body) : answer.body;
    const std::scoped_lock lock(m_mutex);
    const bool interrupted = m_interruption.times > 0 && body.size() > m_interruption.bytes;
    m_interruption.times -= interrupted ? 1 : 0;
    socket->write(head + "\r\n" + (interrupted ? body.left(m_interruption.bytes) : body));
    if (!interrupted || m_interruption.closes) {
        socket->disconnectFromHost();
    }
}

} // namespace shakedown

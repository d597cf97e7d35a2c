// Which URLs share a server, and so its credentials.
#pragma once

#include <QHostAddress>
#include <QUrl>

namespace shakedown {

inline bool isOnThisMachine(const QUrl& url) {
    return url.host() == "localhost" || QHostAddress(url.host()).isLoopback();
}

inline int serverPortOf(const QUrl& url) {
    return url.port(url.scheme() == "https" ? 443 : 80);
}

/// "https://example.org:443".
inline QString serverNameOf(const QUrl& url) {
    QUrl server;
    server.setScheme(url.scheme());
    server.setHost(url.host());
    server.setPort(serverPortOf(url));
    return server.toString(QUrl::FullyEncoded);
}

} // namespace shakedown

#include "transfer/download_errors.h"

#include "model/text.h"
#include "transfer/download.h"

namespace shakedown {
namespace {

QStringList withRedirect(QStringList evidence, const QUrl& asked, const QUrl& at) {
    if (displayed(asked) != displayed(at)) {
        evidence << tr("It was redirected to %1.").arg(displayed(at));
    }
    return evidence;
}

QString answerText(const HttpReply& reply) {
    return tr("The server answered %1.").arg(reply.statusText());
}

} // namespace

Error downloadError(const QUrl& asked, const QStringList& evidence, const QString& remedy) {
    return Error::blocked({.code = "download-failed",
                           .summary = tr("Shakedown could not download %1.").arg(displayed(asked)),
                           .evidence = evidence,
                           .remedy = remedy});
}

Error connectionError(const QUrl& asked, const QUrl& at, const ConnectionFault& fault) {
    const auto told = [&](const QString& what, const QString& remedy) {
        return downloadError(asked, withRedirect({what, fault.text}, asked, at), remedy);
    };
    switch (fault.kind) {
    case ConnectionFault::Kind::Unreachable:
        return told(tr("%1 cannot be reached.").arg(at.host()),
                    tr("Check the URL, that this machine is online, and its proxy settings."));
    case ConnectionFault::Kind::Tls:
        return told(tr("No secure connection to %1 could be made.").arg(at.host()),
                    tr("Check this machine's clock. If your organisation signs its own "
                       "certificates, add its authority to the system's trusted ones."));
    case ConnectionFault::Kind::Proxy:
        return told(tr("The proxy cannot be reached."),
                    tr("Check the system's proxy settings. On Linux they are the variables "
                       "http_proxy, https_proxy and no_proxy."));
    case ConnectionFault::Kind::ProxySignIn:
        return told(tr("The proxy wants a user name and password."),
                    tr("Give them in the system's proxy settings. On Linux that is "
                       "https_proxy=http://USER:PASSWORD@HOST:PORT, and the same for http_proxy."));
    case ConnectionFault::Kind::Lost:
        break;
    }
    return told(tr("The connection to %1 kept failing.").arg(at.host()),
                tr("Try again. The download goes on from where it stopped, if the server allows."));
}

Error httpStatusError(const QUrl& asked, const QUrl& at, const HttpReply& reply) {
    return downloadError(asked, withRedirect({answerText(reply)}, asked, at),
                         reply.mayPass()
                             ? tr("The server is busy or out of order. Try again later.")
                             : tr("Check the URL. Some servers also hide a private file from "
                                  "anyone who has not signed in."));
}

Error signInError(const QUrl& at, const HttpReply& reply, bool sentCredentials) {
    const QString summary = sentCredentials ? tr("%1 did not accept your credentials.")
                                            : tr("%1 wants you to sign in.");
    return Error::blocked(
        {.code = "download-unauthorized",
         .summary = summary.arg(at.host()),
         .evidence = {displayed(at), answerText(reply)},
         .remedy = tr("Give Shakedown a token, or a user name and password, that may read this "
                      "file. For an https server, an entry in your netrc file will do.")});
}

} // namespace shakedown

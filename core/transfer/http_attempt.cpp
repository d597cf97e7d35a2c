#include "transfer/http_attempt.h"

#include "model/text.h"
#include "process/files.h"
#include "transfer/download_errors.h"
#include "transfer/server_name.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

constexpr int mostRedirects = 20;
constexpr int longestAskedPauseSeconds = 30;

QByteArray authorizationOf(const Credentials& credentials) {
    if (credentials.user.isEmpty()) {
        // A line end in a pasted token would end the header.
        return "Bearer " + credentials.secret.simplified().toUtf8();
    }
    return "Basic " + (credentials.user + ':' + credentials.secret).toUtf8().toBase64();
}

/// A weak tag allows other bytes, and so does a date in the second that the answer was made.
QByteArray validatorOf(const HttpReply& reply) {
    const QByteArray tag = reply.header("ETag");
    if (!tag.isEmpty()) {
        return tag.startsWith("W/") ? QByteArray() : tag;
    }
    const QByteArray modified = reply.header("Last-Modified");
    return modified == reply.header("Date") ? QByteArray() : modified;
}

/// Some servers send a part with the status 200.
bool isPart(const HttpReply& reply) {
    const QByteArray range = reply.header("Content-Range");
    return reply.status() == 206 ||
           (reply.status() == 200 && !range.isEmpty() && !range.startsWith("bytes 0-"));
}

/// The size of the whole file, if this part is what follows the bytes in `file`.
std::optional<qint64> totalIfContinued(const HttpReply& reply, const PartialFile& file) {
    static const QRegularExpression form(R"(^bytes (\d+)-\d+/(\d+)$)");
    const auto range = form.match(QString::fromLatin1(reply.header("Content-Range")));
    const qint64 total = range.captured(2).toLongLong();
    const FileVersion& held = file.version();
    // The validator is compared here too, as some servers ignore If-Range.
    const bool same =
        validatorOf(reply) == held.validator && (held.total < 0 || held.total == total);
    if (!range.hasMatch() || !same || range.captured(1).toLongLong() != file.size()) {
        return std::nullopt;
    }
    return total;
}

class HttpAttempt {
public:
    HttpAttempt(const Download& what, PartialFile& file, ByteMeter& meter, std::stop_token stop)
        : m_what(what), m_file(file), m_meter(meter), m_stop(std::move(stop)) {
        moveTo(what.url);
    }

    std::optional<Setback> run() {
        for (int redirects = 0;;) {
            const bool resuming = m_file.canResumeFrom(source());
            HttpReply reply(m_url, headers(resuming), m_what.stallMs, m_stop);
            const int status = reply.status();
            if (status == 200 && !isPart(reply)) {
                m_file.restart({source(), validatorOf(reply), reply.length()});
                return receive(reply, reply.length());
            }
            if (resuming && (isPart(reply) || status == 416)) {
                if (const auto total = totalIfContinued(reply, m_file); total && status != 416) {
                    return receive(reply, *total);
                }
                m_file.restart({});
            } else if (QList{301, 302, 303, 307, 308}.contains(status)) {
                moveTo(redirectOf(reply, ++redirects));
            } else if (status == 401 || status == 403) {
                dropCredentials(reply);
            } else {
                return setbackOf(reply);
            }
        }
    }

private:
    void moveTo(const QUrl& url) {
        m_url = url.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveFragment);
        const QString server = serverNameOf(url);
        if (!url.userInfo().isEmpty()) {
            m_inUrls[server] = {url.userName(QUrl::FullyDecoded), url.password(QUrl::FullyDecoded)};
        }
        m_credentials.clear();
        if (m_inUrls.contains(server)) {
            m_credentials << m_inUrls.value(server);
        }
        if (const auto stored = m_what.credentials ? m_what.credentials(m_url) : std::nullopt) {
            m_credentials << *stored;
        }
    }

    /// The query that a redirect adds is left out: it is a signature that changes each time.
    [[nodiscard]] QString source() const {
        return digestOf(m_what.url.toEncoded(QUrl::RemoveUserInfo) + ' ' +
                        displayed(m_url).toUtf8());
    }

    [[nodiscard]] HttpHeaders headers(bool resuming) const {
        HttpHeaders result;
        if (!m_credentials.isEmpty()) {
            result["Authorization"] = authorizationOf(m_credentials.first());
        }
        if (resuming) {
            result["Range"] = "bytes=" + QByteArray::number(m_file.size()) + '-';
            result["If-Range"] = m_file.version().validator;
        }
        return result;
    }

    void dropCredentials(const HttpReply& refusal) {
        if (m_credentials.size() <= 1) {
            throw signInError(m_url, refusal, !m_credentials.isEmpty());
        }
        m_credentials.removeFirst();
    }

    [[nodiscard]] QUrl redirectOf(const HttpReply& reply, int count) const {
        const QUrl location(QString::fromUtf8(reply.header("Location")));
        const QUrl next = m_url.resolved(location);
        QString why;
        if (location.isEmpty() || !location.isValid()) {
            why = tr("The server answered %1, but gave no place to go.").arg(reply.statusText());
        } else if (next.scheme() != "https" && next.scheme() != m_url.scheme()) {
            why = tr("It redirects to %1, which is not safe to follow.").arg(displayed(next));
        } else if (count > mostRedirects) {
            why = tr("It redirects more than %1 times.").arg(mostRedirects);
        } else {
            return next;
        }
        throw downloadError(m_what.url, {why}, tr("Use a URL that leads straight to the file."));
    }

    std::optional<Setback> receive(HttpReply& reply, qint64 total) {
        qint64 reached = 0;
        for (QByteArray bytes = reply.read(); !bytes.isEmpty(); bytes = reply.read()) {
            m_file.append(bytes);
            reached = m_file.size();
            m_meter.update(reached, std::max<qint64>(total, 0));
        }
        if (reply.isWhole() && (total < 0 || m_file.size() == total)) {
            return std::nullopt;
        }
        return Setback{.error = connectionError(m_what.url, m_url, reply.fault()),
                       .reached = reached};
    }

    [[nodiscard]] Setback setbackOf(const HttpReply& reply) const {
        using Kind = ConnectionFault::Kind;
        const int status = reply.status();
        if (status == 407) {
            throw connectionError(m_what.url, m_url, {Kind::ProxySignIn, reply.statusText()});
        }
        if (status == 0) {
            const ConnectionFault fault = reply.fault();
            if (fault.kind == Kind::Tls || fault.kind == Kind::ProxySignIn) {
                throw connectionError(m_what.url, m_url, fault);
            }
            return {.error = connectionError(m_what.url, m_url, fault),
                    .unreachable = fault.kind != Kind::Lost};
        }
        if (!reply.mayPass()) {
            throw httpStatusError(m_what.url, m_url, reply);
        }
        const int seconds = reply.header("Retry-After").toInt();
        return {.error = httpStatusError(m_what.url, m_url, reply),
                .askedPauseMs = std::clamp(seconds, 0, longestAskedPauseSeconds) * 1000};
    }

    const Download& m_what;
    PartialFile& m_file;
    ByteMeter& m_meter;
    std::stop_token m_stop;
    QUrl m_url;
    QMap<QString, Credentials> m_inUrls; ///< By server.
    QList<Credentials> m_credentials;    ///< For m_url, in the order to try.
};

} // namespace

std::optional<Setback> attemptDownload(const Download& what, PartialFile& file, ByteMeter& meter,
                                       const std::stop_token& stop) {
    return HttpAttempt(what, file, meter, stop).run();
}

} // namespace shakedown

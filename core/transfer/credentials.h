// What a server wants before it gives a file. It is kept by the user, never in a recipe, and
// reaches no child, log or report.
#pragma once

#include <QUrl>

#include <functional>
#include <optional>

namespace shakedown {

struct Credentials {
    QString user; ///< Empty sends `secret` as a bearer token.
    QString secret;

    bool operator==(const Credentials&) const = default;
};

using CredentialSource = std::function<std::optional<Credentials>(const QUrl&)>;

/// Those that saveCredentials() put in `ownFile` for a URL's server, or else those of the user's
/// netrc file. That names no scheme, so it serves only https and this machine's own servers.
CredentialSource storedCredentials(const QString& ownFile);

/// For the server of `url`, in a file that only its owner can read. An empty secret forgets them.
void saveCredentials(const QString& ownFile, const QUrl& url, const Credentials& credentials);

} // namespace shakedown

// Archives by URL: downloaded once, held to their checksum, and unpacked into the cache.
#pragma once

#include "environment/cache.h"
#include "model/error.h"

namespace shakedown {

struct WantedArchive {
    QString title;
    QString url;
    QString sha256; ///< If empty, the first download of this URL sets it.
    QString file;   ///< Where a download that is no archive goes, as a program.
};

struct Archive {
    CacheEntry entry;
    QString root; ///< The single top folder, if it has one.
    QString sha256;
};

/// The file at a URL is not the one that was expected. It is cached as what it is.
class ChecksumMismatch : public Error {
public:
    ChecksumMismatch(Diagnosis diagnosis, QString actual)
        : Error(ErrorKind::Blocked, std::move(diagnosis)), m_actual(std::move(actual)) {}

    [[nodiscard]] const QString& actual() const { return m_actual; }

private:
    QString m_actual;
};

/// The SHA-256 that the download must have. Empty if nothing says yet.
QString expectedSha256(const Cache& cache, const WantedArchive& wanted);

/// Whether it can be had with no network.
bool isCached(const Cache& cache, const WantedArchive& wanted);

/// A file with one of the `accepted` sums takes the place of the expected one, from now on.
Archive provideArchive(const Cache& cache, const WantedArchive& wanted,
                       const QStringList& accepted);

/// `url` without what may be a secret in it.
QString publicUrl(const QString& url);

/// For downloads from the server of `url`. With no `user`, `secret` is a token.
void keepSignIn(const QString& home, const QString& url, const QString& user,
                const QString& secret);

} // namespace shakedown

// One file from an HTTP server, streamed to disk. It blocks, so call it on a job's thread.
#pragma once

#include "model/stage.h"
#include "transfer/credentials.h"

#include <QUrl>

#include <stop_token>

namespace shakedown {

struct Download {
    QUrl url; ///< `https:`, `http:` or `file:`.
    /// Written in place. What an earlier attempt left in it, and in files whose names start with
    /// its name, is resumed if the server still has the same content.
    QString file;
    CredentialSource credentials; ///< May be empty. It is asked for each server on the way.
    int firstPauseMs = 500;       ///< Before a retry. Each further pause is twice as long.
    int stallMs = 30000;          ///< A server that is silent for this long has failed.
};

/// Returns the SHA-256 of the whole file, in lower-case hex. Progress counts bytes. Throws
/// Cancelled, or an Error with the code `download-failed`, `download-unauthorized` or `disk-full`,
/// or `file-access` if the file cannot be written for another reason. The first evidence of
/// `download-unauthorized` is displayed() of the URL that was refused. The caller keeps others from
/// writing the same file meanwhile.
QString download(const Download& what, const std::stop_token& stop, const ProgressSink& progress);

/// Without a user name, password or query, any of which may be a secret.
QString displayed(const QUrl& url);

} // namespace shakedown

// What a user is told when a download fails. `asked` is the URL that the caller gave, and `at` the
// one that redirects had led to.
#pragma once

#include "model/error.h"
#include "transfer/http_reply.h"

namespace shakedown {

Error downloadError(const QUrl& asked, const QStringList& evidence, const QString& remedy);

Error connectionError(const QUrl& asked, const QUrl& at, const ConnectionFault& fault);

Error httpStatusError(const QUrl& asked, const QUrl& at, const HttpReply& reply);

Error signInError(const QUrl& at, const HttpReply& reply, bool sentCredentials);

} // namespace shakedown

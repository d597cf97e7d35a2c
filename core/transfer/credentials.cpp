#include "transfer/credentials.h"

#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "transfer/server_name.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>
#include <QRegularExpression>
#include <QSaveFile>

namespace shakedown {
namespace {

QByteArray contentIfAny(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QJsonObject savedServers(const QString& ownFile) {
    return QJsonDocument::fromJson(contentIfAny(ownFile)).object();
}

QString netrcPath() {
    const QString chosen = qEnvironmentVariable("NETRC");
    if (!chosen.isEmpty()) {
        return chosen;
    }
    const QDir home(qEnvironmentVariable(onWindows ? "USERPROFILE" : "HOME", QDir::homePath()));
    const QString underscored = home.filePath("_netrc");
    return onWindows && QFile::exists(underscored) ? underscored : home.filePath(".netrc");
}

/// By machine, in lower case. The first entry for each counts, and `default` is for none.
QMap<QString, Credentials> netrcEntries(const QString& text) {
    // A comment, a macro up to its blank line, `default`, or a keyword with its value.
    static const QRegularExpression item(
        R"re(#.*|macdef\s(?s:.*?)(?:\n\r?\n|\z)|(default)(?!\S)|(\S+)\s+(?:"((?:[^"\\]|\\.)*+)"|(\S+)))re");
    static const QRegularExpression escaped(R"(\\(.))");
    QMap<QString, Credentials> entries;
    QString machine;
    for (const QRegularExpressionMatch& match : item.globalMatch(text)) {
        const QString keyword = match.captured(1) + match.captured(2);
        const QString value = match.captured(3).replace(escaped, "\\1") + match.captured(4);
        if (keyword == "machine" || keyword == "default") {
            machine = entries.contains(value.toLower()) ? QString() : value.toLower();
        } else if (keyword == "login" && !machine.isEmpty()) {
            entries[machine].user = value;
        } else if (keyword == "password" && !machine.isEmpty()) {
            entries[machine].secret = value;
        }
    }
    return entries;
}

std::optional<Credentials> netrcCredentials(const QUrl& url) {
    const QString host = url.host(QUrl::FullyEncoded);
    // An entry names no scheme, so any URL could otherwise ask for its password in the clear.
    if (url.scheme() != "https" && !isOnThisMachine(url)) {
        return std::nullopt;
    }
    const auto entries = netrcEntries(QString::fromUtf8(contentIfAny(netrcPath())));
    for (const QString& machine : {host + ':' + QString::number(serverPortOf(url)), host}) {
        if (!entries.value(machine).secret.isEmpty()) {
            return entries.value(machine);
        }
    }
    return std::nullopt;
}

} // namespace

CredentialSource storedCredentials(const QString& ownFile) {
    return [ownFile](const QUrl& url) -> std::optional<Credentials> {
        const QJsonValue saved = savedServers(ownFile).value(serverNameOf(url));
        if (!saved.isObject()) {
            return netrcCredentials(url);
        }
        return Credentials{saved["user"].toString(), saved["secret"].toString()};
    };
}

void saveCredentials(const QString& ownFile, const QUrl& url, const Credentials& credentials) {
    makeFolder(QFileInfo(ownFile).absolutePath());
    QLockFile lock(ownFile + ".lock");
    if (!lock.lock()) {
        throwFileError(ownFile, tr("It could not be locked."));
    }
    if (const QByteArray saved = contentIfAny(ownFile);
        !saved.isEmpty() && !QJsonDocument::fromJson(saved).isObject()) {
        throwFileError(ownFile, tr("It is not valid JSON. Mend it or delete it."));
    }
    QJsonObject servers = savedServers(ownFile);
    servers.remove(serverNameOf(url));
    if (!credentials.secret.isEmpty()) {
        servers.insert(serverNameOf(url),
                       QJsonObject{{"user", credentials.user}, {"secret", credentials.secret}});
    }
    QSaveFile file(ownFile);
    // On Windows the folder decides who may read.
    if (!file.open(QIODevice::WriteOnly) ||
        !(onWindows || file.setPermissions(QFile::ReadOwner | QFile::WriteOwner)) ||
        file.write(QJsonDocument(servers).toJson()) < 0 || !file.flush() || !file.commit()) {
        throwFileError(ownFile, file.errorString());
    }
}

} // namespace shakedown

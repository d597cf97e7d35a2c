#include "jobs/checklist/bundle_format.h"

#include "formats/json.h"
#include "jobs/checklist/bundles.h"
#include "store/event_codec.h"

#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace shakedown::qa {
namespace bundle {
namespace {

/// By their stored form, so that the spans of an event that is added later are found too.
void gatherLogNames(const Json& value, QSet<QString>& names) {
    if (!value.is_structured()) {
        return;
    }
    names << textOf(value, value.contains("begin") ? "file" : "log");
    for (const Json& inner : value) {
        gatherLogNames(inner, names);
    }
}

} // namespace

bool isPlainName(const QString& name) {
    static const QRegularExpression plain(
        R"(\A(?!(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|\z))\w[\w.+-]{0,119}(?<!\.)\z)",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(plain) &&
           std::ranges::all_of(name, [](QChar letter) { return letter.unicode() < 128; });
}

bool isPlainLog(const QString& path) {
    const QStringList parts = path.split('/');
    return parts.size() <= 4 && std::ranges::all_of(parts, isPlainName) &&
           !parts.first().startsWith("recording.lock", Qt::CaseInsensitive);
}

QSet<QString> logsNamedBy(const std::vector<Event>& events) {
    QSet<QString> names;
    for (const Event& event : events) {
        Json body = parseJson(encode(event).body.toUtf8());
        // Their keys are the user's own.
        for (const char* holder : {"request", "command", "outcome", "environment", "facts", "pin",
                                   "fixes", "diagnosis", "error", "target"}) {
            body.erase(holder);
        }
        gatherLogNames(body, names);
    }
    names.remove({});
    return names;
}

} // namespace bundle

bool isBundle(const QString& file) {
    constexpr qint64 firstNameAt = 30;
    constexpr qint64 lastNameWithin = 128;
    QFile zip(file);
    if (file.endsWith(QString(".") + bundleSuffix, Qt::CaseInsensitive)) {
        return true;
    }
    if (!QFileInfo(file).isFile() || !zip.open(QIODevice::ReadOnly)) {
        return false;
    }
    const QByteArray start = zip.read(firstNameAt + 64);
    zip.seek(std::max<qint64>(zip.size() - lastNameWithin, 0));
    const QByteArray end = zip.readAll();
    return start.mid(firstNameAt).startsWith(bundle::manifestName) ||
           (start.startsWith("PK") && end.contains(bundle::contentsName));
}

} // namespace shakedown::qa

#include "reports/quoted_output.h"

#include "formats/xml_text.h"
#include "model/log_line.h"

#include <QFile>

#include <algorithm>

namespace shakedown::report {

QString printable(const QString& text) {
    // Clipping can leave half a surrogate pair, and no expression matches in such a text.
    return xmlText(QString::fromUtf8(text.toUtf8()));
}

QString tailOf(const LogSpan& span, const QString& folder, qint64 mostBytes) {
    QFile file(folder + "/" + span.file);
    if (folder.isEmpty() || span.file.isEmpty() || !file.open(QIODevice::ReadOnly)) {
        return {};
    }
    const qint64 end = span.end == LogSpan::toEnd ? file.size() : span.end;
    const qint64 begin = std::max(span.begin, end - mostBytes);
    if (begin >= end || !file.seek(begin)) {
        return {};
    }
    return (begin > span.begin ? "…" : "") + plainText(file.read(end - begin));
}

} // namespace shakedown::report

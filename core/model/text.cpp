#include "model/text.h"

#include <QCoreApplication>
#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace shakedown {
namespace {

QLocale english() {
    return {QLocale::English};
}

} // namespace

QString tr(const char* text) {
    return QCoreApplication::translate("shakedown", text);
}

QString counted(qint64 count, const char* one, const char* many) {
    return tr(count == 1 ? one : many).replace("%1", english().toString(count));
}

QString durationText(double seconds) {
    if (seconds < 0.9995) {
        return tr("%1 ms").arg(std::lround(seconds * 1000));
    }
    if (seconds < 9.95) {
        return tr("%1 s").arg(seconds, 0, 'f', 1);
    }
    const long whole = std::lround(seconds);
    if (whole < 60) {
        return tr("%1 s").arg(whole);
    }
    return tr("%1 min %2 s").arg(whole / 60).arg(whole % 60);
}

QString bytesText(qint64 bytes) {
    return QLocale::c().formattedDataSize(bytes, 1);
}

QString valueText(double value) {
    if (value == 0 || !std::isfinite(value)) {
        return english().toString(value);
    }
    const int magnitude = static_cast<int>(std::floor(std::log10(std::abs(value))));
    const double step = std::pow(10.0, magnitude - 3);
    return english().toString(std::round(value / step) * step, 'f', std::max(0, 3 - magnitude));
}

QString changeText(double change) {
    const double percent = std::round(change * 1000) / 10;
    return QString("%1%2%")
        .arg(percent < 0 ? "-" : "+")
        .arg(std::abs(percent), 0, 'f', percent < 100 ? 1 : 0);
}

QString dotted(QStringList parts) {
    parts.removeAll({});
    return parts.join(" · ");
}

QString clipped(const QString& text, qsizetype limit) {
    return text.size() <= limit ? text : text.left(limit) + "…";
}

QString withoutCredentials(QString text) {
    static const QRegularExpression userInfo(R"((https?://)[^/\s]*@)");
    return text.replace(userInfo, "\\1");
}

QString substituted(const QString& text, const QRegularExpression& pattern,
                    const std::function<QString(const QRegularExpressionMatch&)>& replacement) {
    QString result;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        result += text.mid(done, match.capturedStart() - done) + replacement(match);
        done = match.capturedEnd();
    }
    return result + text.mid(done);
}

} // namespace shakedown

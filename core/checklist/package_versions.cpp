#include "checklist/package_versions.h"

#include <QMap>
#include <QRegularExpression>

#include <optional>

namespace shakedown::qa {
namespace {

struct NormalVersion {
    QString published;
    QString local;
};

std::optional<NormalVersion> normalVersionOf(const QString& text) {
    static const QRegularExpression form(
        R"(\Av?(?:(?<epoch>\d+)!)?(?<release>\d+(?:\.\d+)*))"
        R"((?:[-_.]?(?<stage>alpha|a|beta|b|preview|pre|rc|c)[-_.]?(?<pre>\d*))?)"
        R"((?<posted>-(?=\d)|[-_.]?(?:post|rev|r)[-_.]?)?(?(<posted>)(?<post>\d*)))"
        R"((?<early>[-_.]?dev[-_.]?(?<dev>\d*))?(?:\+(?<local>[a-z\d]+(?:[-_.][a-z\d]+)*))?\z)");
    static const QMap<QString, QString> stages{
        {"alpha", "a"}, {"beta", "b"}, {"c", "rc"}, {"pre", "rc"}, {"preview", "rc"}};
    static const QRegularExpression padding(R"((?<![a-z\d])0+(?=\d+(?![a-z\d])))");
    static const QRegularExpression lastZeros(R"((?:\.0+)+\z)");
    const QRegularExpressionMatch match = form.match(text.trimmed().toLower());
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const auto numbered = [&match](const QString& label, const char* group) {
        return " " + label + " 0" + match.captured(group);
    };
    QString published = numbered({}, "epoch") + "!" + match.captured("release").remove(lastZeros);
    if (const QString stage = match.captured("stage"); !stage.isEmpty()) {
        published += numbered(stages.value(stage, stage), "pre");
    }
    if (!match.captured("posted").isEmpty()) {
        published += numbered("post", "post");
    }
    if (!match.captured("early").isEmpty()) {
        published += numbered("dev", "dev");
    }
    QString local = match.captured("local").replace('-', '.').replace('_', '.');
    return NormalVersion{published.remove(padding), local.remove(padding)};
}

} // namespace

bool isExpectedVersion(const QString& installed, const QString& expected) {
    const std::optional<NormalVersion> have = normalVersionOf(installed);
    const std::optional<NormalVersion> want = normalVersionOf(expected);
    if (!have || !want) {
        return !installed.isEmpty() && installed == expected.trimmed();
    }
    return have->published == want->published &&
           (want->local.isEmpty() || want->local == have->local);
}

QDate dateInVersion(const QString& version) {
    // A time or a counter may follow the day. Digits within a commit's hash are no date.
    static const QList<QRegularExpression> forms{
        QRegularExpression(R"((?<!\d)(?<!\+g)20(\d\d)(\d\d)(\d\d)\d{0,6}(?![\da-f]))"),
        QRegularExpression(R"((?<!\d)20(\d\d)[._-](\d\d?)[._-](\d\d?)(?!\d))"),
        QRegularExpression(R"(dev(\d\d)(\d\d)(\d\d)(?!\d))")};
    for (const QRegularExpression& form : forms) {
        for (const QRegularExpressionMatch& match : form.globalMatch(version)) {
            const QDate date(2000 + match.captured(1).toInt(), match.captured(2).toInt(),
                             match.captured(3).toInt());
            if (date.isValid()) {
                return date;
            }
        }
    }
    return {};
}

} // namespace shakedown::qa

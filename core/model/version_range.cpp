#include "model/version_range.h"

#include <QRegularExpression>

#include <algorithm>

namespace shakedown {
namespace {

int comparedInPartsOf(const QVersionNumber& bound, const QVersionNumber& version) {
    for (int i = 0; i < bound.segmentCount(); ++i) {
        if (version.segmentAt(i) != bound.segmentAt(i)) {
            return version.segmentAt(i) < bound.segmentAt(i) ? -1 : 1;
        }
    }
    return 0;
}

QVersionNumber nextAfter(const QVersionNumber& version) {
    QList<int> parts = version.segments();
    ++parts.last();
    return QVersionNumber(parts);
}

} // namespace

std::optional<VersionRange> VersionRange::parse(const QString& text) {
    static const QRegularExpression bound(
        R"(\G\s*(>=|<=|==|!=|>|<|=|)\s*v?(\d{1,9}(?:\.\d{1,9})*)(?:\.[*x])?(?:\s*,|\s+|\s*\z))");
    VersionRange range;
    const QString written = text.trimmed();
    qsizetype read = 0;
    for (const QRegularExpressionMatch& match : bound.globalMatch(written)) {
        const QString relation = match.captured(1);
        range.m_bounds.push_back({relation.isEmpty() || relation == "=" ? "==" : relation,
                                  QVersionNumber::fromString(match.captured(2))});
        read = match.capturedEnd();
    }
    // "1.2, 1.3" reads as a list of alternatives, but would admit nothing.
    const bool contradicts = std::ranges::count(range.m_bounds, "==", &Bound::relation) > 1;
    return read == written.size() && !contradicts ? std::optional(range) : std::nullopt;
}

bool VersionRange::admits(const QString& version) const {
    const QVersionNumber number = QVersionNumber::fromString(version);
    return std::ranges::all_of(m_bounds, [&number](const Bound& bound) {
        const int order = comparedInPartsOf(bound.version, number);
        if (bound.relation == "!=") {
            return !number.isNull() && order != 0;
        }
        return !number.isNull() && bound.relation.contains(QStringView(u"<=>")[order + 1]);
    });
}

QString VersionRange::exact() const {
    const auto found = std::ranges::find(m_bounds, "==", &Bound::relation);
    return found == m_bounds.end() ? QString() : found->version.toString();
}

QString VersionRange::specifier() const {
    QStringList parts;
    for (const auto& [relation, version] : m_bounds) {
        if (relation == "<=" || relation == ">") {
            parts << (relation == ">" ? ">=" : "<") + nextAfter(version).toString();
        } else {
            const bool byPrefix = relation == "==" || relation == "!=";
            parts << relation + version.toString() + (byPrefix ? ".*" : "");
        }
    }
    return parts.join(',');
}

bool isWithin(const QString& version, const QString& range) {
    const std::optional<VersionRange> parsed = VersionRange::parse(range);
    return parsed && parsed->admits(version);
}

QString versionIn(const QString& text) {
    static const QRegularExpression dottedNumber(R"((?<![\d.])\d+(?:\.\d+)+)");
    return dottedNumber.match(text).captured();
}

} // namespace shakedown

// The versions of something that a project accepts: `0.26.1`, `>=3.22`, `>=3.9, <3.13`.
#pragma once

#include <QList>
#include <QVersionNumber>

#include <optional>

namespace shakedown {

/// A bound looks only at as many parts as it has: 3.11.4 is `3.11` and `<=3.11`, and not `>3.11`.
class VersionRange {
public:
    /// Empty if `text` is no range. An empty text admits every version.
    static std::optional<VersionRange> parse(const QString& text);

    /// A version that is not known is admitted only by a range with no bound.
    [[nodiscard]] bool admits(const QString& version) const;

    /// The one version that it names, or empty.
    [[nodiscard]] QString exact() const;

    /// As pip and conda both take it after a package's name: `>=3.9,<3.13`, `==3.11.*`.
    [[nodiscard]] QString specifier() const;

private:
    struct Bound {
        QString relation;
        QVersionNumber version;
    };

    QList<Bound> m_bounds;
};

/// Whether `range` is one, and admits `version`.
bool isWithin(const QString& version, const QString& range);

/// The first dotted number in what a program printed. Empty if there is none.
QString versionIn(const QString& text);

} // namespace shakedown

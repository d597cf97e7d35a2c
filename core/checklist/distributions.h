// What a venv or a conda environment holds, by its own metadata. Nothing in it is run.
#pragma once

#include <QDateTime>
#include <QStringList>

#include <optional>

namespace shakedown::qa {

struct Distribution {
    QString name;
    QString version;
    QString record;    ///< The file that tells of it.
    QDateTime written; ///< When that was, which tells a new install of the same version.
    QStringList files; ///< Absolute.
    QStringList needs; ///< Names, whatever their conditions.
    std::optional<QStringList> tags; ///< If it was installed from a wheel.
    bool requested = false;          ///< pip was asked for it, and not for something that needs it.
    bool editable = false;

    bool operator==(const Distribution&) const = default;
};

/// What pip installed comes first, as it replaces the files of a conda package of the same name.
QList<Distribution> distributionsIn(const QString& prefix);

/// `Foo_Bar` and `foo-bar` are one name.
QString normalPackageName(const QString& name);

/// Null if there is none.
const Distribution* distributionNamed(const QList<Distribution>& all, const QString& name);

/// Those of `all` that it needs, directly or not.
QList<Distribution> dependenciesOf(const Distribution& package, const QList<Distribution>& all);

/// The first of `added` that an installation line asks for. Empty if it asks for none.
QString firstAskedFor(const QString& line, const QList<Distribution>& added);

} // namespace shakedown::qa

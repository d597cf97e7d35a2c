// A reusable checkout of Shakedown's own: a real repository that borrows the mirror's objects.
#pragma once

#include "git/mirror.h"

#include <QMap>

namespace shakedown {

struct Checkout {
    /// Differs from the last checkout's if anything was written or removed, or HEAD or a tag moved.
    QString generation;
    QMap<QString, QString> files; ///< Each tracked file's content id by path, submodules' too.
    QString folder;
};

enum class Submodules { Included, LeftOut };

/// Makes `folder` hold exactly `commit` and its submodules, rewriting only the files that differ.
Checkout checkOut(const Mirror& mirror, const QString& commit, const QString& folder,
                  Submodules submodules = Submodules::Included);

/// The commit that `folder` holds. Empty if it holds none, or one in part.
QString checkedOutCommit(const QString& folder);

/// The checkout's files whose line ends no .gitattributes fixes, so that they depend on the system.
QStringList filesWithLooseLineEnds(const Checkout& checkout);

/// For a folder whose files are changed in a way that git would not see. It is written anew.
void forgetCheckout(const QString& folder);

} // namespace shakedown

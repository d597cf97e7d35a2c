// Sources that Python would import in place of what is installed, as it looks beside a script and
// in the working folder first.
#pragma once

#include "checklist/distributions.h"

namespace shakedown::qa {

/// The modules and packages directly in `folders` that have the name of one of `installed`.
QStringList shadowsOf(const QList<Distribution>& installed, const QStringList& folders);

/// Gives files and folders names that Python cannot import, for as long as it lives.
class SourcesAside {
public:
    explicit SourcesAside(const QStringList& paths);
    ~SourcesAside();
    Q_DISABLE_COPY_MOVE(SourcesAside)

private:
    QStringList m_moved;
};

} // namespace shakedown::qa

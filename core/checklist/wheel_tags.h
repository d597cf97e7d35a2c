// Whether a wheel's tags fit a system, and are true of the binaries in it.
#pragma once

#include <QStringList>

namespace shakedown::qa {

struct WheelBinary {
    QString name;
    QByteArrayList versions; ///< Those that it needs of its libraries: `GLIBC_2.28`.
};

/// A sentence for each fault. `tags` are those of its WHEEL file, and `supported` the
/// interpreter's.
QStringList wheelTagFaults(const QStringList& tags, const QStringList& supported,
                           const QList<WheelBinary>& binaries);

} // namespace shakedown::qa

// Makes damaged inputs from whole ones.
#pragma once

#include <QByteArrayList>

namespace shakedown::fuzz {

/// One of `samples` with a few changes. The same seed gives the same bytes on every system.
QByteArray mutated(const QByteArrayList& samples, quint32 seed);

} // namespace shakedown::fuzz

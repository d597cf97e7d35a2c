// The readers behind numbers.h, and what they share. Private to this folder.
#pragma once

#include "formats/numbers.h"

namespace shakedown {

constexpr QByteArrayView npyMagic("\x93NUMPY");

NumberArray parseNpy(const QByteArray& bytes, const QString& fileName);
NumberArray parseNumberTable(const QByteArray& bytes, const QString& fileName);
std::vector<NumberArray> parseJsonNumbers(const QByteArray& utf8, const QString& fileName);

[[noreturn]] void refuseNumbers(const QString& summary);

/// Throws an Error if a double cannot hold it: two that differ would then compare as equal.
double exactInteger(qint64 value, const QString& fileName);
double exactInteger(quint64 value, const QString& fileName);

} // namespace shakedown

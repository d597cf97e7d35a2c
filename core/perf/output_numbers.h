// The numbers in a program's output, and the pattern benchmark that measures one of them.
#pragma once

#include "model/benchmark.h"

#include <QList>

namespace shakedown {

/// A range of characters.
struct TextRange {
    qsizetype begin = 0;
    qsizetype end = 0;

    bool operator==(const TextRange&) const = default;
};

/// Those that stand by themselves: not the digits of `resnet50`, a version, a date or a path.
/// Here and below, lines end with `\n` alone.
QList<TextRange> numbersIn(const QString& output);

/// What a pattern benchmark would take from `output`: the first group of the last match.
std::optional<TextRange> capturedBy(const QString& pattern, const QString& output);

struct Metric {
    QString name; ///< The words that lead up to the number, if there are any.
    QString pattern;
    QString unit;
    Better better = Better::Lower;
};

/// Its pattern captures `number`, and still does when the measured numbers change. The rest is
/// guessed. Empty if no pattern was found that tells it from the others.
std::optional<Metric> metricAt(const QString& output, TextRange number);

} // namespace shakedown

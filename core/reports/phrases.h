// What every report says alike about a run's results.
#pragma once

#include "model/run.h"

namespace shakedown::report {

/// head / base - 1.
std::optional<double> changeOf(const BuildMetric& metric);

/// In full. For a merge, whose own commit is in no repository of the user's, its two parents.
QString commitText(const Revision& revision);

/// The difference of the two shares.
std::optional<double> changeOf(const LineCount& now, const std::optional<LineCount>& before);

/// The verdict's sentence. That of a run under way says so.
QString sentenceOf(const Run& run);

/// Joined, without advice and without the cause of what stopped the run.
std::vector<Cause> causesOfFailures(const Run& run);

/// "src/a.cpp:12", or empty.
QString placeText(const QString& file, int line);

/// "2%", "0.5%".
QString percentText(double fraction);

/// A numerical error or a tolerance, to three significant digits.
QString errorText(double error);

/// A dash if there is no value.
QString sideText(const std::optional<double>& value, const QString& unit);

QString noiseText(const MachineNoise& noise);

/// The reference, the tolerance, the shapes and the worst error, as far as they are known.
QString factsOf(const AccuracyResult& result);

/// Against the recipe's minimum: skipped if there were no changed lines to hold to it.
Status statusOf(const Coverage& coverage);

/// How the changed lines stand against the recipe's minimum. Empty if it has none.
QString minimumText(const Coverage& coverage);

/// "3-5, 9".
QString rangesText(const QList<int>& lines);

} // namespace shakedown::report

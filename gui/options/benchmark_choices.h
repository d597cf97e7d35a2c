// What the options say of each benchmark format, and which fields each one takes.
#pragma once

#include "recipe/recipe.h"

namespace shakedown {

struct FormatChoice {
    BenchmarkFormat format = BenchmarkFormat::Unsaid;
    QString title;
    QString example; ///< A command.
    QString hint;
};

QList<FormatChoice> formatChoices();

/// Never Unsaid.
BenchmarkFormat formatOf(const RecipeBenchmark& benchmark);

/// Whether it takes a file, keys and values: a pattern or a table.
bool picksNumbers(const RecipeBenchmark& benchmark);
bool takesUnit(const RecipeBenchmark& benchmark);

/// Its name, or else its command.
QString titleOf(const RecipeBenchmark& benchmark);

/// Without the fields that its format does not take. Throws an Error for one that it needs.
RecipeBenchmark completed(RecipeBenchmark benchmark);

/// A threshold as a number of percent, and back. Throws an Error that names `owner`.
QString thresholdText(double threshold);
double thresholdIn(const QString& text, const QString& owner);

} // namespace shakedown

#include "options/benchmark_choices.h"

#include "model/text.h"
#include "options/fields.h"
#include "options/recipe_tables.h"

#include <QRegularExpression>

namespace shakedown {

QList<FormatChoice> formatChoices() {
    using enum BenchmarkFormat;
    const QString program = "${build}/bench";
    return {{Command, tr("The whole command's time and memory"), "${build}/app input.dat",
             tr("Measures how long the command runs, and the most memory that it holds.")},
            {Pattern, tr("A number in its output"), "${build}/driver perf",
             tr("The last match of the first group counts. For several numbers, name groups, as in "
                "(?<p99>[0-9.]+), and list them under Values.")},
            {Table, tr("A CSV or JSON table"), "${python} perf.py",
             tr("With no Values, every column of numbers is compared, and those that are named as "
                "a time or a rate decide.")},
            {GoogleBenchmark, "Google Benchmark", program,
             tr("Compares each benchmark's real time and its counters.")},
            {Catch2, "Catch2 BENCHMARK", program,
             tr("Runs the visible cases and those tagged as benchmarks, unless the command "
                "chooses some.")},
            {QtTest, "QtTest QBENCHMARK", program,
             tr("Runs the functions that the command names, or all that have a benchmark.")},
            {NvBench, "NVBench", program, tr("Compares each state's mean GPU time.")},
            {PytestBenchmark, "pytest-benchmark", "${python} -m pytest benchmarks",
             tr("Compares the median of each test that uses the benchmark fixture.")}};
}

BenchmarkFormat formatOf(const RecipeBenchmark& benchmark) {
    if (benchmark.format != BenchmarkFormat::Unsaid) {
        return benchmark.format;
    }
    return benchmark.pattern.isEmpty() ? BenchmarkFormat::GoogleBenchmark
                                       : BenchmarkFormat::Pattern;
}

bool picksNumbers(const RecipeBenchmark& benchmark) {
    const BenchmarkFormat format = formatOf(benchmark);
    return format == BenchmarkFormat::Pattern || format == BenchmarkFormat::Table;
}

bool takesUnit(const RecipeBenchmark& benchmark) {
    return formatOf(benchmark) == BenchmarkFormat::Pattern ||
           (picksNumbers(benchmark) && !benchmark.values.isEmpty());
}

QString titleOf(const RecipeBenchmark& benchmark) {
    const QString title =
        benchmark.name.isEmpty() ? commandText(benchmark.command) : benchmark.name;
    return title.isEmpty() ? tr("New benchmark") : title;
}

RecipeBenchmark completed(RecipeBenchmark benchmark) {
    const BenchmarkFormat format = formatOf(benchmark);
    const QString title = titleOf(benchmark);
    if (benchmark.command.isEmpty()) {
        refuse(tr("“%1” needs a command.").arg(title));
    }
    if (benchmark.name.isEmpty() &&
        (format == BenchmarkFormat::Pattern || format == BenchmarkFormat::Command)) {
        refuse(tr("“%1” needs a name.").arg(title));
    }
    if (format != BenchmarkFormat::Pattern) {
        benchmark.pattern.clear();
    } else if (const QRegularExpression pattern(benchmark.pattern); !pattern.isValid()) {
        refuse(tr("The pattern of “%1” is not a regular expression: %2.")
                   .arg(title, pattern.errorString()));
    } else if (pattern.captureCount() < 1) {
        refuse(tr("The pattern of “%1” needs the number in parentheses, as in Rate: ([0-9.]+).")
                   .arg(title));
    }
    if (!takesUnit(benchmark)) {
        benchmark.unit.clear();
        benchmark.better = Better::Lower;
    }
    if (!picksNumbers(benchmark)) {
        benchmark.output.clear();
        benchmark.keys.clear();
        benchmark.values.clear();
    }
    return benchmark;
}

QString thresholdText(double threshold) {
    return QString::number(threshold * 100, 'g', 12);
}

double thresholdIn(const QString& text, const QString& owner) {
    const double percent = numberIn(text, Benchmark::defaultThreshold * 100);
    if (percent < 0 || percent >= 100) {
        refuse(tr("The threshold of “%1” must be from 0 to under 100%.").arg(owner));
    }
    return QString::number(percent / 100, 'g', 12).toDouble(); // As if the fraction were typed.
}

} // namespace shakedown

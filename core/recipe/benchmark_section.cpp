#include "recipe/benchmark_section.h"

#include "recipe/fields.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

void checkPattern(const JsonField& item) {
    const JsonField field = item["pattern"];
    if (!field.isPresent()) {
        item.fail(tr(R"(needs a "pattern", or a "format" such as "google-benchmark")"));
    }
    const QRegularExpression pattern(field.text());
    if (!pattern.isValid()) {
        field.fail(tr("is not a regular expression: %1").arg(pattern.errorString()));
    }
    if (pattern.captureCount() < 1) {
        field.fail(tr("must capture the measured number"),
                   tr("Put it in parentheses, as in \"Rate: ([0-9.]+)\"."));
    }
    for (const char* list : {"keys", "values"}) {
        for (const QString& group : item[list].texts()) {
            if (!pattern.namedCaptureGroups().contains(group)) {
                item[list].fail(tr("names “%1”, which is no group of the pattern").arg(group),
                                tr("Name a group by starting it with (?<%1>").arg(group));
            }
        }
    }
    if (!item["keys"].texts().isEmpty() && item["values"].texts().isEmpty()) {
        item["keys"].fail(tr(R"(needs "values", the groups that capture the numbers)"));
    }
}

/// A table's columns may point different ways, and a rate taken for a time would pass as faster.
void checkTable(const JsonField& item) {
    const bool chosen = !item["values"].texts().isEmpty();
    if (chosen && !item["better"].isPresent()) {
        item["better"].fail(tr("is missing"), tr("Say whether lower or higher values are better."));
    }
    for (const char* key : {"better", "unit"}) {
        if (!chosen && item[key].isPresent()) {
            item[key].fail(tr(R"(needs "values", the columns that it is about)"));
        }
    }
}

void checkKeys(const JsonField& item, BenchmarkFormat format) {
    const QStringList common{"name", "command", "format", "threshold"};
    const QStringList ofNumbers{"unit", "better", "output", "keys", "values"};
    const QStringList all = common + ofNumbers + QStringList("pattern");
    item.allowOnly(all);
    QStringList allowed = common;
    if (format == BenchmarkFormat::Pattern) {
        allowed = all;
    } else if (format == BenchmarkFormat::Table) {
        allowed += ofNumbers;
    }
    for (const QString& key : item.keys()) {
        if (!allowed.contains(key)) {
            item[key].fail(tr("does not go with the format “%1”").arg(nameOf(format)),
                           key == "better" ? tr(R"(Say it in "benchmark_rules".)")
                                           : tr("Remove it, or change the format."));
        }
    }
    for (const char* list : {"keys", "values"}) {
        if (item[list].texts().contains("")) {
            item[list].fail(tr("holds an empty name"));
        }
    }
}

double thresholdOf(const JsonField& field) {
    const double threshold = field.number(Benchmark::defaultThreshold);
    if (threshold < 0 || threshold >= 1) {
        field.fail(tr("must be a fraction below 1"), tr("For 3%, write 0.03."));
    }
    return threshold;
}

BenchmarkFormat formatIn(const JsonField& field) {
    const QString name = field.oneOf(allNames<BenchmarkFormat>().mid(1));
    return fromName<BenchmarkFormat>(name.toStdString()).value_or(BenchmarkFormat::Unsaid);
}

} // namespace

std::vector<RecipeBenchmark> benchmarksOf(const JsonField& list) {
    using enum BenchmarkFormat;
    std::vector<RecipeBenchmark> benchmarks;
    for (const JsonField& item : list.items()) {
        const BenchmarkFormat said = formatIn(item["format"]);
        const BenchmarkFormat format = said == Unsaid ? Pattern : said;
        checkKeys(item, format);
        if (format == Pattern) {
            checkPattern(item);
        } else if (format == Table) {
            checkTable(item);
        }
        if (format == Pattern || format == Command) {
            requireNewName(item["name"], benchmarks);
        }
        refuseMisspeltPlaceholders(item["output"], {item["output"].text()});
        benchmarks.push_back({.name = item["name"].text(),
                              .command = commandOf(item),
                              .pattern = item["pattern"].text(),
                              .unit = item["unit"].text(),
                              .better = item["better"].choice<Better>(),
                              .threshold = thresholdOf(item["threshold"]),
                              .format = said,
                              .output = item["output"].text(),
                              .keys = item["keys"].texts(),
                              .values = item["values"].texts()});
    }
    return benchmarks;
}

Json jsonOf(const RecipeBenchmark& benchmark) {
    Json item{{"command", benchmark.command}};
    putIfSet(item, "name", benchmark.name);
    putIfSet(item, "format", benchmark.format);
    if (benchmark.format == BenchmarkFormat::Unsaid && benchmark.pattern.isEmpty()) {
        item["format"] = BenchmarkFormat::GoogleBenchmark;
    }
    putIfSet(item, "pattern", benchmark.pattern);
    putIfSet(item, "output", benchmark.output);
    putIfSet(item, "keys", benchmark.keys);
    putIfSet(item, "values", benchmark.values);
    putIfSet(item, "unit", benchmark.unit);
    if (!benchmark.pattern.isEmpty() || !benchmark.values.isEmpty() ||
        benchmark.better != Better::Lower) {
        item["better"] = benchmark.better;
    }
    putIfSet(item, "threshold", benchmark.threshold, Benchmark::defaultThreshold);
    return item;
}

std::vector<BenchmarkRule> benchmarkRulesOf(const JsonField& list) {
    std::vector<BenchmarkRule> rules;
    for (const JsonField& item : list.items()) {
        item.allowOnly({"name", "threshold", "better"});
        BenchmarkRule rule{.name = item["name"].text()};
        if (rule.name.trimmed().isEmpty()) {
            item["name"].fail(tr("is missing"),
                              tr("Give a benchmark's whole name, where * is any text."));
        }
        rule.threshold = ifPresent(item["threshold"], thresholdOf);
        rule.better = ifPresent(item["better"], &JsonField::choice<Better>);
        if (!rule.threshold && !rule.better) {
            item.fail(tr(R"(needs a "threshold" or "better")"));
        }
        rules.push_back(rule);
    }
    return rules;
}

Json jsonOf(const BenchmarkRule& rule) {
    Json item{{"name", rule.name}};
    putIfSet(item, "threshold", rule.threshold);
    putIfSet(item, "better", rule.better);
    return item;
}

} // namespace shakedown

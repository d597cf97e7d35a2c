#include "formats/benchmarks/metric_names.h"

#include <QMap>
#include <QRegularExpression>

namespace shakedown {
namespace {

QString timeUnitOf(const QString& word) {
    static const QMap<QString, QString> units{
        {"ns", "ns"},    {"nsec", "ns"}, {"nanoseconds", "ns"},  {"us", "µs"},  {"µs", "µs"},
        {"μs", "µs"},    {"usec", "µs"}, {"microseconds", "µs"}, {"ms", "ms"},  {"msec", "ms"},
        {"s", "s"},      {"sec", "s"},   {"milliseconds", "ms"}, {"secs", "s"}, {"second", "s"},
        {"seconds", "s"}};
    return units.value(word);
}

/// Where "per" comes before a unit of time, or -1.
qsizetype perTimeIn(const QStringList& words) {
    const qsizetype per = words.lastIndexOf("per");
    return per >= 0 && !timeUnitOf(words.value(per + 1)).isEmpty() ? per : -1;
}

} // namespace

QStringList wordsOfMetric(const QString& name) {
    static const QRegularExpression between(R"([^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu}\p{Ll}))");
    QStringList words = QString(name).replace('/', " per ").split(between, Qt::SkipEmptyParts);
    for (QString& word : words) {
        word = word.toLower();
    }
    return words;
}

std::optional<Better> directionOfMetric(const QString& name) {
    static const QRegularExpression unclear(
        R"(\b(?:err\w*|miss\w*|fail\w*|fault\w*|drop\w*|loss|alloc\w*|learning|std\w*|sd|dev\w*|)"
        R"(var|variance|noise|iqr|saved|stamp|date|start|end|limit|diff|delta|change|ratio)\b)");
    static const QRegularExpression rate(
        R"(\b(?:rate|throughput|bandwidth|speed|[fqrt]ps|iops|[kmgtp]?flops|[kmg]bps)\b)");
    static const QRegularExpression time(
        R"(\b(?:(?:run|wall|cpu|gpu)?time|latency|duration|elapsed|cycles)\b)");
    const QStringList words = wordsOfMetric(name);
    const QString text = words.join(' ');
    if (text.contains(unclear)) {
        return std::nullopt;
    }
    if (perTimeIn(words) >= 0) {
        return Better::Higher;
    }
    const bool isTime = text.contains(time) || nanosecondsIn(unitOfMetric(name)) > 0;
    if (isTime == text.contains(rate)) {
        return std::nullopt;
    }
    return isTime ? Better::Lower : Better::Higher;
}

QString unitOfMetric(const QString& name) {
    const QStringList words = wordsOfMetric(name);
    if (const qsizetype per = perTimeIn(words); per >= 0) {
        // As it was written, since Mb is not MB.
        const QString what = words.value(per - 1);
        return name.mid(name.lastIndexOf(what, -1, Qt::CaseInsensitive), what.size()) + "/" +
               timeUnitOf(words[per + 1]);
    }
    const qsizetype per = words.indexOf("per");
    const QString last = words.value((per < 0 ? words.size() : per) - 1);
    return last == "bytes" ? last : timeUnitOf(last);
}

double nanosecondsIn(const QString& unit) {
    static const QMap<QString, double> scales{{"ns", 1}, {"µs", 1e3}, {"ms", 1e6}, {"s", 1e9}};
    return scales.value(timeUnitOf(unit));
}

} // namespace shakedown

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

const QRegularExpression& timeWord() {
    static const QRegularExpression time(
        R"(\b(?:(?:run|wall|cpu|gpu)?time|latency|duration|elapsed|cycles)\b)");
    return time;
}

/// Where "per" comes before a unit of time, or -1.
qsizetype perTimeIn(const QStringList& words) {
    const qsizetype per = words.lastIndexOf("per");
    return per >= 0 && !timeUnitOf(words.value(per + 1)).isEmpty() ? per : -1;
}

/// What comes before `_s` or `_sec` at the end of a name, where that may stand for "per second".
QString countedPerSecond(const QStringList& words) {
    static const QStringList seconds{"s", "sec"};
    const bool may = seconds.contains(words.value(words.size() - 1)) && !words.contains("per") &&
                     !words.join(' ').contains(timeWord());
    return may ? words.value(words.size() - 2) : QString();
}

/// Spells out `tokens_s` and `MB_s` as rates.
QStringList withRateSpelt(QStringList words) {
    static const QRegularExpression amount(
        "^(?:[kmgt]i?(?:b|bit|bytes?)|[kmgt]?(?:fl)?ops|bytes|bits|tok|tokens|img|imgs|images|"
        "frames|samples|items|it|iters|iterations|steps|req|requests|queries|msgs|messages|rows|"
        "events|packets|inferences)$");
    if (countedPerSecond(words).contains(amount)) {
        words.insert(words.size() - 1, "per");
    }
    return words;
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
    static const QRegularExpression plural("[^siu]s$"); // Seconds for them, or so many a second?
    const QStringList words = withRateSpelt(wordsOfMetric(name));
    const QString text = words.join(' ');
    if (text.contains(unclear) || countedPerSecond(words).contains(plural)) {
        return std::nullopt;
    }
    if (perTimeIn(words) >= 0) {
        return Better::Higher;
    }
    const bool isTime = text.contains(timeWord()) || nanosecondsIn(unitOfMetric(name)) > 0;
    if (isTime == text.contains(rate)) {
        return std::nullopt;
    }
    return isTime ? Better::Lower : Better::Higher;
}

QString unitOfMetric(const QString& name) {
    const QStringList words = withRateSpelt(wordsOfMetric(name));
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

// The QBENCHMARK results in QtTest's own XML report.
#include "formats/benchmarks/readers.h"
#include "model/text.h"

#include <QXmlStreamReader>

#include <cmath>

namespace shakedown {
namespace {

QString withTag(const QString& function, const QString& tag) {
    return tag.isEmpty() ? function : function + "(" + tag + ")";
}

void addTime(ReportedValue& time, double milliseconds, double iterations) {
    constexpr double fewestTicks = 10;
    const double total = milliseconds * iterations;
    // Unless the test stated a finer time itself, the clock counted whole milliseconds.
    const bool counted = std::abs(total - std::round(total)) <= total * 1e-5;
    if (counted && total < fewestTicks) {
        time.fail(tr("It ran for %1 ms, too short for QtTest's clock of whole milliseconds. Use "
                     "QBENCHMARK without _ONCE, or the option -tickcounter")
                      .arg(std::round(total)));
        time.skipped = true;
    } else {
        time.add(milliseconds * 1e6);
        time.resolution = counted ? 1 / total : 0;
    }
}

void addResult(NamedValues& values, const QXmlStreamAttributes& result, const QString& function) {
    static const QMap<QString, QString> units{
        {"WalltimeMilliseconds", "ns"}, {"WalltimeNanoseconds", "ns"},
        {"BytesAllocated", "bytes"},    {"FramesPerSecond", "frames/s"},
        {"BitsPerSecond", "bits/s"},    {"BytesPerSecond", "bytes/s"}};
    const QString metric = result.value("metric").toString();
    const QString row = withTag(function, result.value("tag").toString());
    const double number = result.value("value").toDouble();
    const bool isTime = metric.startsWith("Walltime");
    if (!isTime && number == 0) {
        return; // No events or allocations, which no ratio can be taken of.
    }
    ReportedValue& value =
        values[{.name = isTime ? row : row + ": " + metric,
                .unit = units.value(metric, metric),
                .better = metric.endsWith("PerSecond") ? Better::Higher : Better::Lower}];
    if (metric == "WalltimeMilliseconds") {
        addTime(value, number, result.value("iterations").toDouble());
    } else {
        value.add(number);
    }
}

void addIncident(NamedValues& values, QXmlStreamReader& xml, const QString& function) {
    const QXmlStreamAttributes incident = xml.attributes();
    const QStringView type = incident.value("type");
    if (type != u"fail" && type != u"xpass" && type != u"skip") {
        return;
    }
    QMap<QString, QString> parts;
    while (xml.readNextStartElement()) {
        const QString name = xml.name().toString();
        parts.insert(name, xml.readElementText());
    }
    const QString why = clipped(parts.value("Description").simplified(), 500);
    const QStringView file = incident.value("file");
    ReportedValue& value = values[{.name = withTag(function, parts.value("DataTag"))}];
    if (type != u"skip") {
        value.fail(file.isEmpty() ? why
                                  : QString("%1:%2: %3").arg(file, incident.value("line"), why));
    } else if (value.problem.isEmpty()) {
        value.fail(tr("It skipped itself: %1").arg(why));
        value.skipped = true;
    }
}

} // namespace

BenchmarkReport readQtTestBenchmarks(QXmlStreamReader& xml, const QString& fileName) {
    const QString testClass = xml.attributes().value("name").toString();
    NamedValues values(fileName);
    QString function;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement) {
            continue;
        }
        if (xml.name() == u"TestFunction") {
            function = testClass + "::" + xml.attributes().value("name").toString();
        } else if (xml.name() == u"BenchmarkResult") {
            addResult(values, xml.attributes(), function);
        } else if (xml.name() == u"Incident" || xml.name() == u"Message") { // Qt 5's skip is one.
            addIncident(values, xml, function);
        }
    }
    return {.values = values.take()};
}

} // namespace shakedown

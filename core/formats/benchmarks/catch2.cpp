// The BENCHMARK results in the XML report of Catch2 2 and 3.
#include "formats/benchmarks/readers.h"
#include "formats/catch_xml.h"
#include "model/text.h"
#include "model/unique_names.h"

#include <QXmlStreamReader>

namespace shakedown {
namespace {

/// How each case that did not pass ended, by its name.
QHash<QString, TestResult> setbacksIn(const QString& text) {
    QHash<QString, TestResult> setbacks;
    CatchXml cases([&setbacks](const CaseReport& one) {
        if (one.result.status != Status::Passed) {
            setbacks.insert(UniqueNames::withoutNumber(one.result.id.name), one.result);
            setbacks.insert(one.result.id.name, one.result);
        }
    });
    cases.read({text});
    if (const std::optional<TestResult> unfinished = cases.unfinishedCase()) {
        setbacks.insert(unfinished->id.name, *unfinished);
    }
    return setbacks;
}

QString problemOf(const TestResult& result) {
    const Failure& failure = result.failure;
    const QString why = failure.message.isEmpty() ? tr("Its test case failed or never ended")
                                                  : clipped(failure.message.simplified(), 500);
    return failure.file.isEmpty()
               ? why
               : QString("%1:%2: %3").arg(failure.file, QString::number(failure.line), why);
}

/// A time is worth nothing if what was timed gave a wrong result.
void addSetbacks(BenchmarkReport& report, const QHash<QString, TestResult>& setbacks) {
    for (const QString& name : std::as_const(report.testCases)) {
        const auto setback = setbacks.constFind(name);
        if (setback == setbacks.cend()) {
            continue;
        }
        const bool failed = setback->status == Status::Failed;
        bool held = false;
        for (ReportedValue& value : report.values) {
            held = held || value.testCase == name;
            if (failed && value.testCase == name) {
                value.fail(problemOf(*setback));
            }
        }
        if (!held) {
            report.values.push_back(
                {.name = name,
                 .unit = "ns",
                 .problem = failed ? problemOf(*setback)
                                   : tr("It skipped itself: %1").arg(setback->failure.message),
                 .skipped = !failed,
                 .testCase = name});
        }
    }
}

} // namespace

BenchmarkReport readCatch2Benchmarks(QXmlStreamReader& xml, const QString& text) {
    BenchmarkReport report;
    UniqueNames names;
    QStringList path; // The case, then its sections.
    while (!xml.atEnd()) {
        xml.readNext();
        const QStringView element = xml.name();
        if (xml.isEndElement() && element == u"Section" && path.size() > 1) {
            path.removeLast();
        }
        if (!xml.isStartElement()) {
            continue;
        }
        const QXmlStreamAttributes attributes = xml.attributes();
        const QString name = attributes.value("name").trimmed().toString();
        if (element == u"TestCase") {
            path = {name};
            report.testCases << name;
        } else if (element == u"Section") {
            path << name;
        } else if (element == u"BenchmarkResults") {
            report.values.push_back({.name = names.take(path.join(" / ") + " / " + name),
                                     .unit = "ns",
                                     .testCase = path.value(0)});
        } else if (element == u"mean" && !report.values.empty()) {
            report.values.back().add(attributes.value("value").toDouble());
        } else if (element == u"failed" && !report.values.empty()) {
            report.values.back().fail(attributes.value("message").toString());
        }
    }
    addSetbacks(report, setbacksIn(text));
    for (ReportedValue& value : report.values) {
        if (value.samples.empty() && value.problem.isEmpty()) {
            value.fail(tr("It began, but reported no time"));
        }
    }
    return report;
}

} // namespace shakedown

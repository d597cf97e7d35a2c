#include "formats/junit_cases.h"

#include "formats/failure_text.h"
#include "model/text.h"

#include <QXmlStreamReader>

namespace shakedown {
namespace {

QString attribute(const QXmlStreamReader& xml, const char* name) {
    return xml.attributes().value(name).toString();
}

QString caseName(const QXmlStreamReader& xml) {
    const QString name = attribute(xml, "name");
    const QString group = attribute(xml, "classname");
    return group.isEmpty() || name.startsWith(group) ? name : group + "." + name;
}

void fail(TestResult& result, const QString& message, const QString& body) {
    if (result.status == Status::Failed) {
        return;
    }
    const Failure found = findFailure(body.split('\n'));
    const Failure& place = found.file.isEmpty() ? result.failure : found;
    const QString text = body.contains(message) ? body : message + '\n' + body;
    result.failure = failureFrom(text, place.file, place.line);
    result.status = Status::Failed;
    result.reason = Reason::Assertion;
}

CaseReport readCase(QXmlStreamReader& xml) {
    const QString status = attribute(xml, "status");
    CaseReport report{
        {.id = {.name = caseName(xml)},
         .status = Status::Passed,
         .seconds = attribute(xml, "time").toDouble(),
         .failure = {.file = attribute(xml, "file"), .line = attribute(xml, "line").toInt()}}};
    TestResult& result = report.result;
    if (status == "notrun" || status == "disabled") {
        result.status = Status::Skipped;
        result.reason = Reason::Disabled;
    }
    while (xml.readNextStartElement()) {
        const QString element = xml.name().toString();
        const QString message = attribute(xml, "message");
        const QString body = xml.readElementText(QXmlStreamReader::IncludeChildElements).trimmed();
        // CTest writes a missing program or a failed fixture as a skip.
        const bool couldNotRun = status == "notrun" && !message.startsWith("SKIP_");
        if (element == "failure" || element == "error" || (element == "skipped" && couldNotRun)) {
            fail(result, message, body);
        } else if (element == "skipped" && result.status != Status::Failed) {
            result.status = Status::Skipped;
            result.reason = Reason::Requested;
            result.failure.message = clipped(message.isEmpty() ? body : message, 1000);
        } else if (element.startsWith("flaky")) {
            result.caveat = tr("Its own runner passed it only on a retry.");
        }
        report.printed += element == "properties" || body.isEmpty() ? QString() : body + '\n';
    }
    if (status.startsWith("fail") || status == "error") {
        fail(result, tr("Its status is “%1”").arg(status), {});
    }
    if (result.status != Status::Failed) {
        result.failure = {.message = result.failure.message};
    }
    return report;
}

} // namespace

JUnitCases readJUnit(QIODevice& file) {
    JUnitCases read;
    QXmlStreamReader xml(&file);
    if (xml.readNextStartElement() && !xml.name().startsWith(u"testsuite")) {
        read.problem = tr("It is not JUnit: its root is <%1>").arg(xml.name());
        return read;
    }
    QString suite;
    bool claimsFailure = false;
    while (!xml.atEnd()) {
        if (xml.isStartElement() && xml.name() == u"testcase") {
            if (CaseReport report = readCase(xml); !xml.hasError()) {
                read.cases.push_back(std::move(report));
            }
        } else if (xml.isStartElement() && xml.name() == u"testsuite") {
            suite = attribute(xml, "name");
            claimsFailure = claimsFailure || attribute(xml, "failures").toInt() > 0 ||
                            attribute(xml, "errors").toInt() > 0;
        } else if (xml.isStartElement() && (xml.name() == u"error" || xml.name() == u"failure")) {
            CaseReport whole{{.id = {.name = suite}, .status = Status::Passed}};
            const QString message = attribute(xml, "message");
            whole.printed = xml.readElementText(QXmlStreamReader::IncludeChildElements).trimmed();
            fail(whole.result, message, whole.printed);
            read.cases.push_back(std::move(whole));
        }
        xml.readNext();
    }
    if (xml.hasError()) {
        read.problem = tr("Line %1: %2").arg(xml.lineNumber()).arg(xml.errorString());
    } else if (claimsFailure && std::ranges::none_of(read.cases, [](const CaseReport& one) {
                   return one.result.status == Status::Failed;
               })) {
        read.problem = tr("Its totals count failures, but it holds no failing case");
    }
    return read;
}

} // namespace shakedown

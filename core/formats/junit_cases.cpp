#include "formats/junit_cases.h"

#include "formats/failure_text.h"
#include "model/text.h"

#include <QXmlStreamReader>

namespace shakedown {
namespace {

QString attribute(const QXmlStreamReader& xml, const char* name) {
    return xml.attributes().value(name).toString();
}

QString bodyOf(QXmlStreamReader& xml) {
    return xml.readElementText(QXmlStreamReader::IncludeChildElements).trimmed();
}

void fail(JUnitCase& one, const QString& message, const QString& body) {
    TestResult& result = one.report.result;
    if (result.status == Status::Failed) {
        return;
    }
    const Failure found = findFailure(body.split('\n'));
    const Failure& place = found.file.isEmpty() ? result.failure : found;
    const QString text = body.contains(message) ? body : message + '\n' + body;
    result.failure = failureFrom(text, place.file, place.line);
    result.status = Status::Failed;
    result.reason = Reason::Assertion;
    one.message = message;
    one.details = body;
}

JUnitCase openedCase(const QXmlStreamReader& xml) {
    JUnitCase one{.name = attribute(xml, "name"),
                  .className = attribute(xml, "classname"),
                  .file = attribute(xml, "file"),
                  .status = attribute(xml, "status")};
    const bool whole = one.className.isEmpty() || one.name.startsWith(one.className);
    TestResult& result = one.report.result;
    result = {.id = {.name = whole ? one.name : one.className + "." + one.name},
              .status = Status::Passed,
              .seconds = attribute(xml, "time").toDouble(),
              .failure = {.file = one.file, .line = attribute(xml, "line").toInt()}};
    if (one.status == "notrun" || one.status == "disabled") {
        result.status = Status::Skipped;
        result.reason = Reason::Disabled;
    } else if (one.status == "skipped" || attribute(xml, "result") == "skipped") {
        result.status = Status::Skipped;
        result.reason = Reason::Requested;
    }
    return one;
}

JUnitCase readCase(QXmlStreamReader& xml) {
    JUnitCase one = openedCase(xml);
    TestResult& result = one.report.result;
    while (xml.readNextStartElement()) {
        const QString element = xml.name().toString();
        const QString message = attribute(xml, "message");
        const double seconds = attribute(xml, "time").toDouble();
        const QString body = bodyOf(xml);
        // CTest writes a missing program or a failed fixture as a skip.
        const bool couldNotRun = one.status == "notrun" && !message.startsWith("SKIP_");
        if (element == "failure" || element == "error" || (element == "skipped" && couldNotRun)) {
            fail(one, message, body);
        } else if (element == "skipped" && result.status != Status::Failed) {
            result.status = Status::Skipped;
            result.reason = Reason::Requested;
            result.failure.message = clipped(message.isEmpty() ? body : message, 1000);
        } else if (element.startsWith("flaky") || element.startsWith("rerun")) {
            one.retries << Attempt{Status::Failed, Reason::Assertion, seconds};
        }
        one.report.printed += element == "properties" || body.isEmpty() ? QString() : body + '\n';
    }
    if (one.status.startsWith("fail") || one.status == "error") {
        fail(one, tr("Its status is “%1”").arg(one.status), {});
    }
    if (result.status != Status::Failed) {
        result.failure = {.message = result.failure.message};
    }
    if (result.status == Status::Passed && !one.retries.isEmpty()) {
        result.caveat = tr("Its own runner passed it only on a retry.");
    }
    return one;
}

/// A failure outside any case.
JUnitCase readFailureOf(const JUnitSuite& suite, QXmlStreamReader& xml) {
    JUnitCase whole{.name = suite.attributes.value("name")};
    const QString message = attribute(xml, "message");
    whole.report = {{.id = {.name = whole.name}, .status = Status::Passed}, bodyOf(xml)};
    fail(whole, message, whole.report.printed);
    return whole;
}

JUnitSuite openedSuite(const QXmlStreamReader& xml) {
    JUnitSuite suite;
    for (const QXmlStreamAttribute& one : xml.attributes()) {
        suite.attributes.insert(one.name().toString(), one.value().toString());
    }
    return suite;
}

bool claimsFailure(const JUnitSuite& suite) {
    return suite.attributes.value("failures").toDouble() > 0 ||
           suite.attributes.value("errors").toDouble() > 0;
}

void readSuitePart(QXmlStreamReader& xml, JUnitDocument& read, std::size_t position) {
    JUnitSuite& suite = read.suites[position];
    const QString element = xml.name().toString();
    if (element == "testcase" || element == "error" || element == "failure") {
        JUnitCase one = element == "testcase" ? readCase(xml) : readFailureOf(suite, xml);
        one.suite = position;
        if (!xml.hasError()) {
            read.cases.push_back(std::move(one));
        }
    } else if (element == "system-out" || element == "system-err") {
        suite.printed += bodyOf(xml) + '\n';
    } else if (element == "property" && !suite.attributes.contains(attribute(xml, "name"))) {
        suite.attributes.insert(attribute(xml, "name"), attribute(xml, "value"));
    }
}

} // namespace

JUnitDocument readJUnitDocument(QXmlStreamReader& xml) {
    JUnitDocument read;
    if (xml.readNextStartElement() && !xml.name().startsWith(u"testsuite")) {
        read.problem = tr("It is not JUnit: its root is <%1>").arg(xml.name());
        return read;
    }
    std::vector<std::size_t> open;
    for (; !xml.atEnd(); xml.readNext()) {
        const bool isSuite = xml.name().startsWith(u"testsuite");
        if (xml.isStartElement() && isSuite) {
            open.push_back(read.suites.size());
            read.suites.push_back(openedSuite(xml));
        } else if (xml.isEndElement() && isSuite) {
            open.pop_back();
        } else if (xml.isStartElement() && !open.empty()) {
            readSuitePart(xml, read, open.back());
        }
    }
    const auto failed = [](const JUnitCase& one) {
        return one.report.result.status == Status::Failed;
    };
    if (xml.hasError()) {
        read.problem = tr("Line %1: %2").arg(xml.lineNumber()).arg(xml.errorString());
    } else if (std::ranges::any_of(read.suites, claimsFailure) &&
               std::ranges::none_of(read.cases, failed)) {
        read.problem = tr("Its totals count failures, but it holds no failing case");
    }
    return read;
}

JUnitCases readJUnit(QIODevice& file) {
    QXmlStreamReader xml(&file);
    JUnitDocument document = readJUnitDocument(xml);
    JUnitCases read{.problem = document.problem};
    for (JUnitCase& one : document.cases) {
        read.cases.push_back(std::move(one.report));
    }
    return read;
}

} // namespace shakedown

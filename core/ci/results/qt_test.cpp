// QtTest's own XML report. A function has one or more incidents for each of its data rows.
#include "ci/results/formats.h"
#include "ci/results/xml_element.h"
#include "formats/failure_text.h"
#include "model/text.h"

namespace shakedown::results {
namespace {

TestResult resultOfIncident(const XmlElement& incident) {
    const QString type = incident["type"];
    const QString message = incident.child("Description").text;
    if (type == "pass" || type == "xfail") {
        return {.status = Status::Passed};
    }
    // What the project's blacklist names decides nothing.
    if (type == "skip" || type.startsWith('b')) {
        return {.status = Status::Skipped,
                .reason = type == "skip" ? Reason::Requested : Reason::Disabled,
                .failure = {.message = clipped(message, 1000)}};
    }
    const int line = incident["line"].toInt();
    return {.reason = message == "Received a fatal error." ? Reason::Crash : Reason::Assertion,
            .failure = failureFrom(message, line > 0 ? incident["file"] : QString(), line)};
}

void addFunction(ResultFile& file, const XmlElement& function, const QString& testClass) {
    const std::size_t first = file.tests.size();
    QString printed;
    for (const XmlElement& part : function.children) {
        printed += part.child("Description").text + '\n';
        // Qt 5 writes a skip as a message.
        if (part.name != "Incident" && part["type"] != "skip") {
            continue;
        }
        const QString tag = part.child("DataTag").text;
        TestResult result = resultOfIncident(part);
        result.id.name =
            testClass + "::" + function["name"] + (tag.isEmpty() ? QString() : '(' + tag + ')');
        if (result.reason == Reason::Crash) {
            file.unfinished = tr("A case crashed, so those after it did not run");
        }
        SeenTest test = seenTest(result, Framework::QtTest, std::exchange(printed, {}));
        if (file.tests.size() == first || file.tests.back().result.id != result.id) {
            file.tests.push_back(std::move(test));
        } else if (!file.tests.back().failed()) {
            file.tests.back() = std::move(test);
        }
    }
    if (file.tests.size() == first + 1) {
        file.tests.back().result.seconds = function.child("Duration")["msecs"].toDouble() / 1000;
    }
}

} // namespace

ResultFile readQtTestFile(const ResultText& source) {
    const XmlElement root = xmlTree(source.text);
    ResultFile file;
    for (const XmlElement& function : root.children) {
        if (function.name == "TestFunction") {
            addFunction(file, function, root["name"]);
        }
    }
    if (const QString version = root.child("Environment").child("QtVersion").text;
        !version.isEmpty()) {
        file.facts.insert("Qt", version);
    }
    return file;
}

} // namespace shakedown::results

#include "formats/catch_xml.h"

#include "formats/failure_text.h"
#include "formats/xml_text.h"

namespace shakedown {
namespace {

constexpr qsizetype mostPrinted = 1 << 20;

bool isFinding(QStringView element) {
    static const QStringList all{"Expression", "Exception", "FatalErrorCondition",
                                 "Failure",    "Message",   "Skip"};
    return all.contains(element);
}

} // namespace

void CatchXml::read(const LogLine& line) {
    const bool piece = line.end - line.begin >= LogLine::longest;
    m_xml.addData((xmlText(line.text) + (piece ? "" : "\n")).toUtf8());
    for (bool more = true; more;) {
        switch (m_xml.readNext()) {
        case QXmlStreamReader::StartElement:
            ++m_depth;
            m_text.clear();
            open();
            break;
        case QXmlStreamReader::EndElement:
            m_state = --m_depth == 0 ? ReportState::Complete : m_state;
            close();
            break;
        case QXmlStreamReader::Characters:
            m_text += m_xml.text().left(std::max<qsizetype>(0, mostPrinted - m_text.size()));
            break;
        default:
            more = !m_xml.atEnd();
        }
    }
}

void CatchXml::open() {
    const QStringView element = m_xml.name();
    const QXmlStreamAttributes attributes = m_xml.attributes();
    const auto text = [&attributes](const char* name) {
        return attributes.value(name).toString();
    };
    if (m_depth == 1) {
        m_state = ReportState::CutOff;
    } else if (element == u"TestCase") {
        m_case = {.id = {.name = m_names.take(text("name").trimmed())},
                  .failure = {.file = text("filename"), .line = text("line").toInt()}};
        m_passed = m_skipped = text("skipped") == "true";
        m_case->reason = m_skipped ? Reason::Disabled : Reason::None;
        m_sections.clear();
        m_printed.clear();
        m_context.clear();
    } else if (!m_case) {
        return;
    } else if (element == u"Section" || element == u"SubCase") {
        m_sections << text("name");
    } else if (element == u"OverallResult" || element == u"OverallResultsAsserts") {
        // doctest before 2.4.7 gives only the count of failures.
        const QString success = text("success") + text("test_case_success");
        m_passed = success.isEmpty() ? text("failures") == "0" && m_case->reason == Reason::None
                                     : success == "true";
        m_skipped = text("skips").toInt() > 0;
        m_case->seconds = (text("durationInSeconds") + text("duration")).toDouble();
    } else if (!m_inExpression && isFinding(element)) {
        m_inExpression = element == u"Expression";
        const QString kind = text("type");
        const bool harmless =
            text("success") == "true" || kind.startsWith("WARN") || element == u"Skip";
        m_finding = {text("filename"), text("line").toInt(), kind, {}, !harmless};
        if (element == u"FatalErrorCondition" || text("crash") == "true") {
            m_crashed = true;
            m_case->reason = Reason::Crash;
        }
    }
}

void CatchXml::close() {
    const QStringView element = m_xml.name();
    const QString text = std::exchange(m_text, {}).trimmed();
    if (!m_case) {
        return;
    }
    if (element == u"TestCase") {
        endCase();
    } else if (element == u"Section" || element == u"SubCase") {
        m_sections = m_sections.mid(0, m_sections.size() - 1);
    } else if (element == u"StdOut" || element == u"StdErr" || element == u"Warning") {
        m_printed += text + '\n';
    } else if (element == u"Info") {
        m_context += '\n' + text;
    } else if (element == u"Original") {
        m_finding.text += QString("%1( %2 )").arg(m_finding.kind, text);
    } else if (element == u"Expanded") {
        m_finding.text += "\nwith expansion:\n  " + text;
    } else if (element == u"Text" || (m_inExpression && element != u"Expression")) {
        m_finding.text += '\n' + text;
    } else if (isFinding(element)) {
        m_inExpression = false;
        m_finding.text += '\n' + text;
        if (element == u"Skip" && m_case->reason == Reason::None) {
            m_case->failure.message = text;
        }
        noteFinding();
    }
}

void CatchXml::noteFinding() {
    QString message = m_finding.text.trimmed() + std::exchange(m_context, {});
    if (!m_sections.isEmpty()) {
        message += "\nin " + m_sections.join(" / ");
    }
    if (!m_case || !m_finding.failed) {
        return;
    }
    Failure& failure = m_case->failure;
    const Failure found = m_finding.file.isEmpty()
                              ? failureFrom(message, failure.file, failure.line)
                              : failureFrom(message, m_finding.file, m_finding.line);
    if (m_printed.size() < mostPrinted) {
        m_printed += QString("%1:%2: %3\n\n").arg(found.file, QString::number(found.line), message);
    }
    if (m_case->reason != Reason::Assertion) {
        failure = found;
        m_case->reason = m_case->reason == Reason::Crash ? Reason::Crash : Reason::Assertion;
    }
}

void CatchXml::endCase() {
    TestResult result = std::exchange(m_case, std::nullopt).value_or(TestResult());
    if (!m_passed || result.reason == Reason::Crash) {
        result.reason = result.reason == Reason::None ? Reason::Assertion : result.reason;
    } else if (m_skipped) {
        result.status = Status::Skipped;
        result.reason = result.reason == Reason::Disabled ? Reason::Disabled : Reason::Requested;
        result.failure = {.message = result.failure.message};
    } else {
        result.status = Status::Passed;
        result.reason = Reason::None;
        result.failure = {};
    }
    deliver(std::move(result), m_printed);
}

ReportState CatchXml::state() const {
    return m_crashed ? ReportState::CutOff : m_state; // Its signal handler closes the report.
}

std::optional<TestResult> CatchXml::unfinishedCase() const {
    return m_case;
}

} // namespace shakedown

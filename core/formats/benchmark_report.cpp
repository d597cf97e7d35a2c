#include "formats/benchmark_report.h"

#include "formats/benchmarks/readers.h"
#include "formats/benchmarks/table.h"
#include "formats/line_ends.h"
#include "formats/xml_text.h"
#include "model/error.h"
#include "model/text.h"

#include <QTextStream>
#include <QXmlStreamReader>

#include <cmath>

namespace shakedown {
namespace {

constexpr int deepestNesting = 32;

struct ProgramJson {
    QByteArray text;
    QByteArray wholeRecords; ///< Up to the last record of its list that ended, and closed there.
};

/// Programs write NaN and Infinity although JSON has neither, so those become null.
ProgramJson scanned(const QString& text, const QString& fileName) {
    static const QRegularExpression token(
        R"("(?:[^"\\]++|\\.)*+"(*SKIP)(*FAIL)|[][{}]|-?\b(?:NaN|Infinity|nan|inf)\b)");
    QByteArray bytes;
    QByteArray closers;
    std::pair<qsizetype, QByteArray> lastRecord;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(text)) {
        const QString found = match.captured();
        bytes += QStringView(text).sliced(done, match.capturedStart() - done).toUtf8();
        bytes += found.size() > 1 ? "null" : found.toUtf8();
        done = match.capturedEnd();
        if (found == "[" || found == "{") {
            closers.prepend(found == "[" ? ']' : '}');
        } else if (found.size() == 1) {
            closers.remove(0, 1);
            if (closers == "]" || closers == "]}") {
                lastRecord = {bytes.size(), closers};
            }
        }
        if (closers.size() > deepestNesting) {
            refuseReport(tr("%1 is nested over 32 levels deep.").arg(fileName));
        }
    }
    return {bytes + QStringView(text).sliced(done).toUtf8(),
            bytes.left(lastRecord.first) + lastRecord.second};
}

BenchmarkReport readDocument(const Json& document, const QString& fileName,
                             const TableChoice& choice) {
    for (const auto reader : {readGoogleBenchmark, readNvBench, readPytestBenchmark}) {
        if (std::optional<BenchmarkReport> report = reader(document, fileName)) {
            return std::move(*report);
        }
    }
    return valuesOf(tableFromJson(document, fileName), choice);
}

BenchmarkReport readJson(const QString& text, const QString& fileName, const TableChoice& choice) {
    static const QRegularExpression betweenRecords(R"(\}[ \t]*\n(?=\s*\{))");
    const bool recordPerLine = text.trimmed().startsWith('{') && text.contains(betweenRecords);
    const auto [bytes, wholeRecords] = scanned(
        recordPerLine ? "[" + QString(text).replace(betweenRecords, "},\n") + "]" : text, fileName);
    qsizetype fault = 0;
    try {
        return readDocument(Json::parse(bytes.cbegin(), bytes.cend(), nullptr, true, true),
                            fileName, choice);
    } catch (const Json::parse_error& error) {
        fault = static_cast<qsizetype>(error.byte) - 1;
    } catch (const Json::out_of_range& error) {
        refuseReport(tr("%1 holds a number that is too large: %2")
                         .arg(fileName, clipped(error.what(), 200)));
    }
    const QString line = QString::number(bytes.left(fault).count('\n') + 1);
    if (fault < bytes.size()) {
        refuseReport(tr("%1 is not valid JSON at line %2.").arg(fileName, line));
    }
    BenchmarkReport report;
    try {
        if (const Json part = parseJson(wholeRecords); !part.is_discarded()) {
            report = readDocument(part, fileName, choice);
        }
    } catch (const Error&) {
        report = {}; // What is left is no report, for the reason below.
    }
    report.problem = tr("%1 is cut off at line %2.").arg(fileName, line);
    return report;
}

BenchmarkReport readXml(const QString& text, const QString& fileName) {
    QXmlStreamReader xml(text);
    xml.readNextStartElement();
    const QString root = xml.name().toString();
    BenchmarkReport report;
    if (root == "Catch" || root == "Catch2TestRun") {
        report = readCatch2Benchmarks(xml, text);
    } else if (root == "TestCase") {
        report = readQtTestBenchmarks(xml, fileName);
    } else if (!xml.hasError()) {
        refuseReport(tr("%1 is not the XML of Catch2 or QtTest: its root is <%2>.")
                         .arg(fileName, clipped(root, 80)));
    }
    if (xml.hasError()) {
        report.problem = (xml.error() == QXmlStreamReader::PrematureEndOfDocumentError
                              ? tr("%1 is cut off at line %2.")
                              : tr("%1 is not valid XML at line %2."))
                             .arg(fileName, QString::number(xml.lineNumber()));
    }
    return report;
}

/// With the lines before it left blank, so that the others keep their numbers.
QString jsonAmongOutput(const QString& text) {
    static const QRegularExpression opening(R"(^(?:\{\s*"|\[\s*\{))",
                                            QRegularExpression::MultilineOption);
    static const QRegularExpression closing(R"([]}][ \t]*$)", QRegularExpression::MultilineOption);
    const qsizetype begin = text.indexOf(opening);
    if (begin < 0) {
        return text;
    }
    const qsizetype last = text.lastIndexOf(closing);
    return QString(text.left(begin).count('\n'), '\n') +
           text.mid(begin, last < begin ? -1 : last + 1 - begin);
}

BenchmarkReport readText(const QString& text, const QString& fileName, const TableChoice& choice) {
    static const QRegularExpression json(R"(\A\s*+(?:\{|\[\s*+[][{"]))");
    if (text.trimmed().isEmpty()) {
        refuseReport(tr("%1 is empty.").arg(fileName));
    }
    if (text.trimmed().startsWith('<')) {
        return readXml(xmlText(text), fileName);
    }
    if (text.contains(QChar::Null)) {
        refuseReport(tr("%1 is not text. Save it as CSV or JSON, in UTF-8.").arg(fileName));
    }
    const QString document = choice.printed ? jsonAmongOutput(text) : text;
    return document.contains(json) ? readJson(document, fileName, choice)
                                   : valuesOf(tableFromCsv(text, fileName, choice.printed), choice);
}

} // namespace

void ReportedValue::add(double sample, const QString& place) {
    if (sample <= 0 || !std::isfinite(sample)) {
        const QString why = tr("It measured %1; only values above 0 can be compared").arg(sample);
        fail(place.isEmpty() ? why : place + ": " + why);
    } else if (problem.isEmpty()) {
        samples.push_back(sample);
    }
}

void ReportedValue::addCount(double sample, const QString& place) {
    if (problem.isEmpty()) {
        add(sample, place);
        none = skipped = sample <= 0;
    }
}

void ReportedValue::fail(const QString& why) {
    if (problem.isEmpty() || skipped) {
        problem = why.isEmpty() ? tr("It failed without saying why") : why;
    }
    none = skipped = false;
    samples.clear();
}

void refuseReport(const QString& why) {
    throw Error::input({.code = "bad-benchmark-report", .summary = why});
}

ReportedValue& NamedValues::operator[](const ReportedValue& blank) {
    const QString key = (blank.earlier ? "-" : "+") + blank.name;
    if (!m_positions.contains(key)) {
        if (m_positions.size() == mostReportedValues) {
            refuseReport(tr("%1 holds over 10,000 benchmarks.").arg(m_fileName));
        }
        m_positions.insert(key, m_values.size());
        m_values.push_back(blank);
    }
    return m_values[m_positions.value(key)];
}

BenchmarkReport readBenchmarkReport(const QByteArray& bytes, const QString& fileName,
                                    const TableChoice& choice) {
    if (bytes.size() > largestReport) {
        return {.problem = tr("%1 is larger than %2.").arg(fileName, bytesText(largestReport))};
    }
    try {
        return readText(withLineFeeds(QTextStream(bytes).readAll()), fileName, choice);
    } catch (const Error& error) {
        return {.problem = error.diagnosis().summary};
    }
}

} // namespace shakedown

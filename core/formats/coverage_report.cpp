#include "formats/coverage_report.h"

#include "formats/line_ends.h"
#include "model/error.h"
#include "model/text.h"

#include <QFile>
#include <QStringTokenizer>
#include <QTextStream>
#include <QXmlStreamReader>

#include <algorithm>
#include <utility>

namespace shakedown {
namespace {

[[noreturn]] void refuse(const QString& summary, const QStringList& evidence = {}) {
    throw Error::input({.code = "bad-coverage-report",
                        .summary = summary,
                        .evidence = evidence,
                        .remedy = tr("It must be a whole lcov tracefile or Cobertura XML file. See "
                                     "the log of what wrote it.")});
}

[[noreturn]] void refuseAt(const QString& name, qint64 line, const QString& why) {
    refuse(tr("The coverage report %1 cannot be read at line %2.").arg(name, QString::number(line)),
           {clipped(why, 200)});
}

QString pathFrom(QStringView text) {
    return text.trimmed().toString().replace('\\', '/');
}

/// False unless both are numbers. Tools write counts past 64 bits, and with exponents.
bool addLine(LineHits& lines, QStringView number, QStringView count) {
    bool isCount = false;
    const double times = count.toDouble(&isCount);
    const int line = number.toInt(); // Some tools put a file's own code on line 0.
    if (line > 0 && isCount) {
        lines[line] |= times > 0;
    }
    return isCount && (line > 0 || number == u"0");
}

/// Such as FN:, BRDA: and LF:, which say nothing of single lines.
bool isOtherLcovLine(QStringView line) {
    const qsizetype colon = line.indexOf(':');
    return line.isEmpty() || line.startsWith('#') ||
           (colon > 0 &&
            std::ranges::all_of(line.first(colon), [](QChar letter) { return letter.isUpper(); }));
}

CoverageReport parseLcov(const QString& text, const QString& name) {
    CoverageReport report;
    QString file;
    LineHits lines;
    qint64 number = 0;
    qint64 lastWritten = 0;
    for (const QStringView whole : QStringTokenizer(text, u'\n')) {
        const QStringView line = whole.trimmed();
        ++number;
        lastWritten = line.isEmpty() ? lastWritten : number;
        if (line.startsWith(u"SF:")) {
            if (!file.isEmpty()) {
                refuseAt(name, number, tr("The record of %1 has no end_of_record.").arg(file));
            }
            file = pathFrom(line.mid(3));
        } else if (line.startsWith(u"DA:")) {
            const QList<QStringView> fields = line.mid(3).split(',');
            if (file.isEmpty()) {
                refuseAt(name, number, tr("No SF: names the file that this line belongs to."));
            }
            if (!addLine(lines, fields.value(0), fields.value(1))) {
                refuseAt(name, number, tr("“%1” is not DA:line,count.").arg(line.left(80)));
            }
        } else if (line == u"end_of_record") {
            addHits(report.files[std::exchange(file, {})], std::exchange(lines, {}));
        } else if (!isOtherLcovLine(line)) {
            refuseAt(name, number, tr("“%1” is not part of lcov's format.").arg(line.left(80)));
        }
    }
    if (!file.isEmpty()) {
        refuseAt(name, lastWritten, tr("It is cut off in the record of %1.").arg(file));
    }
    report.files.remove({});
    return report;
}

CoverageReport parseCobertura(const QString& text, const QString& name) {
    CoverageReport report;
    QXmlStreamReader xml(text);
    if (xml.readNextStartElement() && xml.name() != u"coverage") {
        xml.raiseError(tr("It starts with <%1>, not with <coverage>.").arg(xml.name()));
    }
    LineHits* lines = nullptr;
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::EndElement && xml.name() == u"class") {
            lines = nullptr;
        }
        if (!xml.isStartElement()) {
            continue;
        }
        const QXmlStreamAttributes attributes = xml.attributes();
        if (xml.name() == u"source") {
            report.roots << pathFrom(xml.readElementText());
        } else if (xml.name() == u"class" && !attributes.value("filename").isEmpty()) {
            lines = &report.files[pathFrom(attributes.value("filename"))];
        } else if (xml.name() == u"line" && lines == nullptr) {
            xml.raiseError(tr("This <line> is in no <class> with a filename."));
        } else if (xml.name() == u"line" &&
                   !addLine(*lines, attributes.value("number"), attributes.value("hits"))) {
            xml.raiseError(tr("This <line> needs numbers for “number” and “hits”."));
        }
    }
    if (xml.hasError()) {
        const bool cutOff = xml.error() == QXmlStreamReader::PrematureEndOfDocumentError;
        refuseAt(name, xml.lineNumber(), cutOff ? tr("It is cut off there.") : xml.errorString());
    }
    return report;
}

} // namespace

CoverageReport readCoverageReport(const QString& path, const QString& shownName) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly)) {
        refuse(tr("The coverage report %1 cannot be opened.").arg(shownName), {file.errorString()});
    }
    if (file.size() > largestCoverageReport) {
        throw Error::input({.code = "bad-coverage-report",
                            .summary = tr("The coverage report %1 is over the limit of %2.")
                                           .arg(shownName, bytesText(largestCoverageReport)),
                            .remedy = tr("Leave other people's code out of it, or split it.")});
    }
    const QString text = withLineFeeds(QTextStream(&file).readAll());
    const QStringView content = QStringView(text).trimmed();
    if (content.isEmpty()) {
        refuse(tr("The coverage report %1 is empty.").arg(shownName));
    }
    return content.startsWith('<') ? parseCobertura(text, shownName) : parseLcov(text, shownName);
}

void addHits(LineHits& sum, const LineHits& more) {
    for (const auto& [line, ran] : more.asKeyValueRange()) {
        sum[line] |= ran;
    }
}

} // namespace shakedown

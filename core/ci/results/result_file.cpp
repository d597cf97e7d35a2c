#include "ci/results/result_file.h"

#include "ci/results/formats.h"
#include "ci/results/xml_element.h"
#include "formats/case_reader.h"
#include "formats/failure_text.h"
#include "formats/line_ends.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

#include <QFile>
#include <QStringDecoder>

namespace shakedown::results {
namespace {

struct Format {
    ResultFormat kind;
    QStringList roots; ///< Of its XML.
    ResultFile (*read)(const ResultText&);
};

const Format* formatOf(const QString& start) {
    static const std::array xmlFormats{
        Format{ResultFormat::JUnit, {"testsuites", "testsuite"}, readJUnitFile},
        Format{ResultFormat::Trx, {"TestRun"}, readTrxFile},
        Format{ResultFormat::CDash, {"Site"}, readCDashFile},
        Format{ResultFormat::QtTest, {"TestCase"}, readQtTestFile},
        Format{ResultFormat::Catch2, {"Catch", "Catch2TestRun", "doctest"}, readCatchFile},
    };
    static const Format tap{ResultFormat::Tap, {}, readTapFile};
    const QString root = rootOfXml(start);
    for (const Format& format : xmlFormats) {
        if (format.roots.contains(root)) {
            return &format;
        }
    }
    return startsTap(start) ? &tap : nullptr;
}

QString decodedText(const QByteArray& bytes) {
    QStringDecoder decode(
        QStringConverter::encodingForData(bytes, u'<').value_or(QStringDecoder::Utf8));
    return withLineFeeds(decode(bytes));
}

void markGarbledNames(ResultFile& file) {
    for (SeenTest& test : file.tests) {
        if (test.result.id.name.contains(QChar::ReplacementCharacter)) {
            test.result.caveat =
                tr("Its name is not UTF-8 text in the file, so it may match no test here.");
        }
    }
}

} // namespace

void refuseResults(const QString& why, const QString& remedy) {
    throw Error::input({.code = "unreadable-results", .summary = why, .remedy = remedy});
}

SeenTest seenTest(TestResult result, Framework framework, const QString& printed) {
    KeptLines kept;
    if (result.status == Status::Failed || !result.attempts.isEmpty()) {
        for (const QStringView view : qTokenize(printed, u'\n')) {
            const QString line = view.left(2000).toString().remove('\r');
            kept.add(line, opensGoogleTestFailure(line));
        }
    }
    result.output = {.end = 0};
    return {.result = std::move(result), .framework = framework, .printed = kept.text()};
}

QString startOfFile(const QString& path, qint64 most) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? decodedText(file.read(most)) : QString();
}

bool startsResultFile(const QString& start) {
    return formatOf(start) != nullptr;
}

ResultFile readResultFile(const QString& path, const QString& shown, const std::stop_token& stop) {
    if (QFileInfo(path).size() > largestResultFile) {
        refuseResults(tr("%1 is larger than %2.").arg(shown, bytesText(largestResultFile)));
    }
    ResultText source{decodedText(readFile(path)), QFileInfo(path).completeBaseName(), stop};
    const Format* format = formatOf(source.text);
    if (format == nullptr || !format->roots.isEmpty()) {
        source.text = checkedXml(std::move(source.text), shown, stop);
    }
    if (format == nullptr) {
        refuseResults(tr("%1 is no result file that Shakedown knows: its root is <%2>.")
                          .arg(shown, clipped(rootOfXml(source.text), 80)),
                      tr("It reads JUnit, TRX, TAP, CDash, QtTest, Catch2 and doctest."));
    }
    ResultFile file = format->read(source);
    file.format = format->kind;
    if (file.tests.empty()) {
        refuseResults(tr("%1 holds no test cases.").arg(shown), file.unfinished);
    }
    markGarbledNames(file);
    if (!file.unfinished.isEmpty() && std::ranges::none_of(file.tests, &SeenTest::failed)) {
        file.tests.push_back(seenTest({.id = {.name = source.name},
                                       .reason = Reason::Incomplete,
                                       .failure = {.message = file.unfinished}},
                                      file.tests.back().framework, {}));
    }
    return file;
}

} // namespace shakedown::results

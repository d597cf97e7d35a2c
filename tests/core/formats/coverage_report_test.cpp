// Reading lcov and Cobertura files, and finding their sources. coverage_test runs the real tools.
#include "formats/coverage_paths.h"
#include "process/files.h"
#include "recipe/recipe_file.h"
#include "reports/text_report.h"
#include "support/checks.h"
#include "support/suite.h"

#include <QStringEncoder>
#include <QTemporaryDir>

using namespace shakedown;

namespace {

const QString lcov = "TN:\nSF:src/é.c\nFN:1,f\nFNDA:2,f\nDA:1,2\nDA:2,0,checksum\nBRDA:2,0,0,-\n"
                     "DA:3,0\nLF:3\nLH:1\nend_of_record\n"
                     "TN:other\nSF:src\\é.c\nDA:1,0\nDA:3,18446744073709551616\nend_of_record\n";

const QString cobertura =
    "<?xml version='1.0' encoding='UTF-8'?>\n"
    "<!DOCTYPE coverage SYSTEM 'http://cobertura.sourceforge.net/xml/coverage-04.dtd'>\n"
    "<coverage lines-covered='99'><sources><source>.</source></sources><packages><package>\n"
    "<classes><class filename='src/é.c'><methods><method><lines><line number='1' hits='2'/>\n"
    "</lines></method></methods><lines><line number='2' hits='0'/><line number='3' hits='0'/>\n"
    "</lines></class><class filename='src/é.c'><lines><line number='3' hits='1'/></lines></class>\n"
    "</classes></package></packages></coverage>\n";

/// "a.c: +1 -2" for a file whose first line ran and whose second did not.
QString outline(const FileHits& files) {
    QStringList parts;
    for (const auto& [path, lines] : files.asKeyValueRange()) {
        parts << path + ":";
        for (const auto& [line, ran] : lines.asKeyValueRange()) {
            parts << QString::number(line).prepend(ran ? '+' : '-');
        }
    }
    return parts.join(' ');
}

QString orComplaint(const std::function<QString()>& read) {
    try {
        return read();
    } catch (const Error& error) {
        return diagnosisText(error.diagnosis());
    }
}

QString readingOf(const QByteArray& bytes) {
    const QTemporaryDir folder;
    writeFile(folder.filePath("r"), bytes);
    return orComplaint(
        [&] { return outline(readCoverageReport(folder.filePath("r"), "r").files); });
}

QString placesOf(const QStringList& names, const QStringList& roots = {}) {
    CoverageReport report{.roots = roots};
    for (const QString& name : names) {
        report.files[name] = {};
    }
    const SourceTree tree{"/w/head",
                          {"util.h", "src/a.c", "src/b.c", "lib/a.c", "web/src/a.c", "web/src/c.c"},
                          {"/w/head", "/w/head/web", "/w/head-cov"}};
    return placeInRepository(report, tree).keys().join(' ');
}

} // namespace

class CoverageReportTest : public QObject {
    Q_OBJECT

private slots:
    void bothFormatsGiveTheSameLinesHoweverTheyAreSaved() {
        for (const QString& text : {lcov, cobertura}) {
            QStringEncoder utf16(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom);
            const QByteArray plain = text.toUtf8();
            for (const QByteArray& bytes :
                 QByteArrayList{plain, plain.trimmed(), "\xEF\xBB\xBF" + plain + "\n\n",
                                QByteArray(plain).replace("\n", "\r\n"),
                                QByteArray(plain).replace('\n', '\r'), utf16(text)}) {
                QCOMPARE(readingOf(bytes), "src/é.c: +1 -2 +3");
            }
        }
    }

    void aFaultIsNamedWithItsLine_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("empty") << "\n" << "r is empty";
        QTest::newRow("cut lcov") << lcov.section('\n', 0, 4) + "\n" << "at line 5";
        QTest::newRow("cut in a word") << lcov.chopped(4) << "at line 16";
        QTest::newRow("joined") << "SF:a\nDA:1,1\n" + lcov << "record of a has no end_of_record";
        QTest::newRow("no count") << "SF:a\nDA:1\nend_of_record" << "at line 2";
        QTest::newRow("no file") << "DA:1,1\nend_of_record" << "No SF:";
        QTest::newRow("json") << "{\"data\": []}" << "at line 1";
        QTest::newRow("cut xml") << cobertura.section('\n', 0, 4) << "at line 5";
        QTest::newRow("junit") << "<testsuite/>" << "not with <coverage>";
        QTest::newRow("clover") << "<coverage><file><line num='1'/></file></coverage>" << "<class>";
        QTest::newRow("hits") << QString(cobertura).replace("hits='1'", "hits='x'") << "at line 6";
    }

    void aFaultIsNamedWithItsLine() {
        QFETCH(QString, text);
        QFETCH(QString, complaint);
        VERIFY_CONTAINS(readingOf(text.toUtf8()), complaint);
    }

    void aReportPastTheLimitIsRefused() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("r");
        writeFile(path, lcov.toUtf8());
        QVERIFY(QFile::resize(path, largestCoverageReport + 1));
        VERIFY_CONTAINS(orComplaint([&] { return outline(readCoverageReport(path, "r").files); }),
                        "over the limit of 256");
    }

    void pathsAreFoundInTheRepository() {
        QCOMPARE(placesOf({"/w/head/src/a.c", "/opt/none/util.h", "/w/head-cov/b.c"}), "src/a.c");
        QCOMPARE(placesOf({"../head/src/b.c"}), "src/b.c");
        QCOMPARE(placesOf({"src/a.c", "src/c.c"}), "web/src/a.c web/src/c.c");
        QCOMPARE(placesOf({"a.c"}, {"/w/head/lib"}), "lib/a.c");
        QCOMPARE(placesOf({"a.c", "b.c"}, {"/w/head/lib", "/w/head/src"}), "src/b.c");
    }

    void aReportFromAnotherMachineHasOneTopFolder() {
        QCOMPARE(placesOf({"D:/a/p/src/a.c", "D:/a/p/src/b.c", "C:/sdk/util.h"}),
                 "src/a.c src/b.c");
    }

    void anInstalledCopyIsNotTheRepositorysFile() {
        const QTemporaryDir installed;
        writeFile(installed.filePath("util.h"), {});
        QCOMPARE(placesOf({"util.h"}, {installed.path()}), "");
    }

    void theRecipesSectionReadsBackAndNamesItsFaults() {
        const Recipe recipe{.coverage = {{"make", "cov"}, {"${build}/*.info"}, {"tests"}, 0.0}};
        QVERIFY(parseRecipe(recipeText(recipe), "r") == recipe);
        const auto complaintAbout = [](const QByteArray& section) {
            return orComplaint([&] {
                return recipeText(
                    parseRecipe("{\"format\": 1, \"coverage\": " + section + "}", "r"));
            });
        };
        VERIFY_CONTAINS(complaintAbout("{\"changed_minimum\": 80}"), "write 0.8");
        VERIFY_CONTAINS(complaintAbout("{\"command\": [\"x\"]}"), "“coverage.reports” is missing");
        VERIFY_CONTAINS(complaintAbout("{\"report\": []}"), "is not a known key");
    }
};

SHAKEDOWN_SUITE(CoverageReportTest)
#include "coverage_report_test.moc"

// The Markdown and HTML reports, as a renderer reads them.
#include "core/reports/readers.h"
#include "core/reports/sample_run.h"
#include "model/verdict.h"
#include "process/files.h"
#include "reports/html_report.h"
#include "reports/markdown_report.h"
#include "support/suite.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace shakedown;

namespace {

bool inOrder(const QString& text, const QStringList& parts) {
    qsizetype at = 0;
    for (const QString& part : parts) {
        at = at < 0 ? at : text.indexOf(part, at);
    }
    return at >= 0;
}

double numberOf(const PagePiece& shape, const QString& attribute) {
    const QRegularExpression name("^" + attribute + "=");
    return shape.attributes.filter(name).value(0).section('=', 1).toDouble();
}

QList<PagePiece> shapesOf(const Page& page, const QString& style) {
    QList<PagePiece> shapes = page.elements("rect");
    shapes.removeIf(
        [&](const PagePiece& one) { return !one.attributes.contains("class=" + style); });
    return shapes;
}

} // namespace

class PagesTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    /// The run's folder, in which its failing tests printed `output`.
    QString printing(const QByteArray& output) {
        writeFile(m_folder.filePath("out.log"), output);
        return m_folder.path();
    }

private slots:
    void theVerdictComesFirstAndWhatIsFineIsFolded() {
        const Run run = failingRun();
        const QString folder = printing("it \x1b[31mprinted\x1b[0m this");
        for (const Page& page :
             {pageOfMarkdown(markdownReport(run, folder)), pageOfHtml(htmlReport(run, folder))}) {
            const QString open = page.textOutside({"details", "head", "svg"});
            QVERIFY2(open.indexOf(headlineOf(run).sentence) == 2, qPrintable(open));
            QVERIFY2(inOrder(open, {"Bad.One", "t.cpp:7", "4 is not 5", "differ by 0.6%",
                                    "Weaker evidence", "crash", "slow", "+11.5% to +13.5%", "once",
                                    "quick", "resnet", "[3, 17]", "below the minimum of 80%",
                                    "5-6, 9", "src/new.cpp"}),
                     qPrintable(open));
            QVERIFY(!page.text().contains("+13.0% to")); // One sample has no interval.
            for (const char* fine : {"Good.One", "steady", "mobilenet", "it printed this"}) {
                QVERIFY2(!open.contains(fine), fine);
                VERIFY_CONTAINS(page.text("details"), fine);
            }
        }
    }

    void markdownHoldsOnlyWhatAReviewerCanUse() {
        Run run = passingRun();
        run.head->merge = Merge{"main", run.base->commit, "77aa"};
        run.noise = MachineNoise{0.0001, 6};
        run.buildMetrics = {{"same.so", "bytes", 2048, 2048}, {"grown.so", "bytes", 2048, 3072}};
        run.apply(Fact{"Build folder", QDir::homePath() + "/build"});
        run.apply(
            Note{StageName::Benchmarks,
                 {.code = "no-benchmarks", .summary = "Not compared.", .remedy = "See the tab."}});
        const QString markdown = markdownReport(run, {});
        for (const char* kept : {"Not compared.", "grown.so", "`~/build`", "less than 0.1%",
                                 "`77aa merged into main 9c01d2e`"}) {
            VERIFY_CONTAINS(markdown, kept);
        }
        for (const char* gone : {"See the tab", "same.so", "against main"}) {
            QVERIFY2(!markdown.contains(gone), gone);
        }
    }

    void aSectionThatFailsGoesBeforeThoseThatPass() {
        Run run = passingRun();
        run.accuracy = failingRun().accuracy;
        run.apply(Note{.diagnosis = {.summary = "On battery.", .remedy = "Plug it in."}});
        const QString markdown = markdownReport(run, {});
        QVERIFY2(inOrder(markdown, {"Accuracy", "On battery.", "Plug it in.", "Tests"}),
                 qPrintable(markdown));
    }

    void onlyAPassHasATick() {
        Run run = passingRun();
        QVERIFY(markdownReport(run, {}).startsWith("## ✅"));
        for (const Verdict verdict : {Verdict::Running, Verdict::Error, Verdict::Cancelled,
                                      Verdict::Interrupted, Verdict::Measured}) {
            run.verdict = verdict;
            QVERIFY(!markdownReport(run, {}).contains("✅"));
            QVERIFY(!htmlReport(run, {}).contains("✓"));
        }
    }

    void everyConflictingFileIsNamed() {
        Run run = passingRun();
        run.apply(RunFinished{.error = Diagnosis{"merge-conflict", "It conflicts."}});
        for (int file = 0; file < 200; ++file) {
            run.error->evidence << QString("src/some/folder/file%1.cpp").arg(file);
        }
        VERIFY_CONTAINS(pageOfMarkdown(markdownReport(run, {})).text("code"), "file199.cpp");
    }

    void theBenchmarksAloneKeepTheVerdictAndTheWarnings() {
        Run run = failingRun();
        run.apply(Note{StageName::Benchmarks, {.summary = "On battery.", .remedy = "Plug it in."}});
        const QString text = pageOfMarkdown(benchmarksMarkdown(run)).text();
        QVERIFY2(inOrder(text, {headlineOf(run).sentence, "On battery.", "+12.5%"}),
                 qPrintable(text));
        QVERIFY(!text.contains("Bad.One") && !text.contains("resnet"));
    }

    void namesAndOutputStayText_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : awkwardNames()) {
            QTest::newRow(qPrintable(name.simplified().right(30))) << name;
        }
    }

    void namesAndOutputStayText() {
        QFETCH(const QString, name);
        const QString output = "log\n" + name + "\n" + QString(300, '`') + "\n<b>end</b>";
        const QString folder = printing(output.toUtf8() + "\x01\xff");
        static const Run plain = runThatSays("plain");
        static const Page plainMarkdown = pageOfMarkdown(markdownReport(plain, folder));
        static const Page plainHtml = pageOfHtml(htmlReport(plain, folder));
        const QString lines = QString(name).replace('\r', '\n');

        const Page markdown = pageOfMarkdown(markdownReport(runThatSays(name), folder));
        QCOMPARE(markdown.structure({"code"}), plainMarkdown.structure({"code"}));
        VERIFY_CONTAINS(markdown.text("td"), QString(lines).replace('\n', "↵"));
        VERIFY_CONTAINS(markdown.text("pre"), "log\n" + lines + "\n");
        VERIFY_CONTAINS(markdown.text("pre"), "<b>end</b>");
        // GitHub looks for these after rendering, everywhere but in code.
        QVERIFY(!markdown.textOutside({"code"}).contains(QRegularExpression("[@#$]|GH-|:smile:")));

        const Page html = pageOfHtml(htmlReport(runThatSays(name), folder));
        QCOMPARE(html.structure(), plainHtml.structure());
        VERIFY_CONTAINS(html.text("code").replace('\r', '\n'), lines);
        VERIFY_CONTAINS(html.text("pre").replace('\r', '\n'), "log\n" + lines + "\n");
    }

    void aHugeRunFitsInOneCommentAndSaysWhatIsLeftOut() {
        Run run = failingRun();
        const QString wide(2000, QChar(0x4e16));
        for (int at = 0; at < 1000; ++at) {
            const QString name = QString::number(at) + wide;
            run.apply(TestResult{.id = {wide, name}, .failure = {wide}, .output = {"out.log"}});
            run.benchmarks.push_back(benchmarkThatIs(name, BenchmarkVerdict::Slower, 0.1));
            run.accuracy.push_back({.name = name, .detail = wide});
            run.coverage->unmeasured << name;
        }
        const QString markdown = markdownReport(run, printing(QByteArray(100'000, '`')));
        QVERIFY(markdown.toUtf8().size() <= mostMarkdownBytes);
        QVERIFY(benchmarksMarkdown(run).toUtf8().size() <= mostMarkdownBytes);
        const Page page = pageOfMarkdown(markdown);
        const qsizetype shown = page.text().count("in 世") + 1;
        QVERIFY(inOrder(page.text(), {"Bad.One", QString("%1 more are not shown").arg(1001 - shown),
                                      "crash", "resnet", "below the minimum"}));
    }

    void theHtmlLoadsNothingAndDrawsToScale() {
        const QByteArray html = htmlReport(failingRun(), {});
        const Page page = pageOfHtml(html);
        QVERIFY(!QString(html).contains(QRegularExpression("<script|src=|href=|url[(]|@import")));
        VERIFY_CONTAINS(page.text("style"), "prefers-color-scheme: dark");
        QVERIFY(!html.left(html.indexOf("</style>")).contains('&')); // A style is not unescaped.

        const QList<PagePiece> intervals =
            shapesOf(page, "interval"); // slow, quick, counter, steady
        QCOMPARE(intervals.size(), 4);
        const PagePiece band = shapesOf(page, "band").first();
        const auto right = [](const PagePiece& bar) {
            return numberOf(bar, "x") + numberOf(bar, "width");
        };
        QVERIFY(numberOf(intervals[0], "x") > right(band));
        QVERIFY(right(intervals[1]) < numberOf(band, "x"));
        QVERIFY(numberOf(intervals[3], "x") > numberOf(band, "x"));
        QVERIFY(right(intervals[3]) < right(band));

        VERIFY_CONTAINS(page.text("svg"), "3 outside tolerance");
        QVERIFY(numberOf(shapesOf(page, "outside").at(0), "width") > 10);
        const QList<PagePiece> covered =
            shapesOf(page, "within"); // A bin, changed lines, all lines.
        QCOMPARE(numberOf(covered.at(1), "width") * 2, numberOf(covered.at(2), "width"));
    }
};

SHAKEDOWN_SUITE(PagesTest)
#include "pages_test.moc"

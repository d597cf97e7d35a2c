#include "core/reports/readers.h"
#include "jobs/checklist/decisions.h"
#include "support/checklists.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

constexpr const char* awkwardText = "=1+1 <script>alert(1)</script> | \"a\", *b*";

QByteArray reportOfRound(const QString& round, const QString& format) {
    return commandLine({"export", round, "--format", format}).output;
}

/// "t=error m=", by Python's parser.
QString junitOutline(const QString& round) {
    return outputOf(QDir::tempPath(), "python3",
                    {"-c",
                     "import sys, xml.etree.ElementTree as E\nprint(*(c.get('name') + '=' + "
                     "''.join(e.tag for e in c[:1]) for c in "
                     "E.fromstring(sys.argv[1].encode()).iter('testcase')))",
                     reportOfRound(round, "junit")})
        .trimmed();
}

} // namespace

class RoundReportsTest : public QObject {
    Q_OBJECT

private slots:
    void usersTextStaysText() {
        const Scratch repository(
            withChecklist({namedEntry(awkwardText)}, {shellCheck("t", "false"), manualCheck("m")}));
        const QString id = runRound(repository);
        qa::waive(id, {{awkwardText, "t"}}, awkwardText, "Known");
        qa::answerManualStep(id, {awkwardText, "m"}, {qa::CellStatus::Passed, "Ada", awkwardText});
        for (const Page& page : {pageOfHtml(reportOfRound(id, "html")),
                                 pageOfMarkdown(reportOfRound(id, "markdown"))}) {
            VERIFY_CONTAINS(page.text("table"), awkwardText);
            VERIFY_CONTAINS(page.text(), "1 required cell passes, and 1 is waived");
            VERIFY_CONTAINS(page.text(), "Not signed off");
            QVERIFY(page.elements("script").isEmpty());
        }
        const QList<QStringList> rows = rowsOfCsv(reportOfRound(id, "csv"));
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows[1].mid(0, 4),
                 (QStringList{QString("'") + awkwardText, "t", "yes", "waived"}));
    }

    void junitIsGreenOnlyForAPassedAndCurrentRound() {
        const Scratch repository(
            withChecklist({namedEntry("a")}, {shellCheck("t", "true"), manualCheck("m")}));
        const QString id = runRound(repository);
        QCOMPARE(junitOutline(id), "t= m=error");
        qa::answerManualStep(id, {"a", "m"}, {qa::CellStatus::Failed, "Ada"});
        QCOMPARE(junitOutline(id), "t= m=failure");
        qa::waive(id, {{"a", "m"}}, "Ada", "Known");
        QCOMPARE(junitOutline(id), "t= m=skipped");
        signAs("Ada", id);
        repository.commit({{"later", "x"}});
        VERIFY_CONTAINS(junitOutline(id), "The round is current=error");
        VERIFY_CONTAINS(pageOfHtml(reportOfRound(id, "html")).text(), "Stale sign-off by Ada");
    }
};

SHAKEDOWN_SUITE(RoundReportsTest)
#include "round_reports_test.moc"

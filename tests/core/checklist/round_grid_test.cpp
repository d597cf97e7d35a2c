#include "model/round_grid.h"
#include "support/suite.h"

using namespace shakedown;

namespace {

using qa::CellStatus;
using qa::RoundVerdict;

/// The entries `a` and `b`, with the check `t`. Each record is a second later than the last.
class RecordedRound {
public:
    qa::Round round{.checklist = {.checks = {{"t", qa::step::Smoke()}}}, .entries = {{"a"}, {"b"}}};

    qa::CellResult& add(const QString& entry, CellStatus status, const QString& site = "here",
                        const QString& detail = {}) {
        round.results << qa::CellResult{.id = qa::newRecordId(),
                                        .time = next(),
                                        .entry = entry,
                                        .check = "t",
                                        .status = status,
                                        .detail = detail,
                                        .machine = {.site = site}};
        return round.results.last();
    }

    void waive(const QString& entry, const QString& reason) {
        const qa::GridCell before = cell(entry);
        round.waivers << qa::Waiver{qa::newRecordId(), next(),          entry, "t", "Ada", reason,
                                    before.status,     detailOf(before)};
    }

    [[nodiscard]] qa::RoundGrid grid() const { return gridOf(round); }
    [[nodiscard]] qa::GridCell cell(const QString& entry) const {
        return grid().lines.at(entry == "a" ? 0 : 1).cells.at(0);
    }

private:
    QDateTime next() { return QDateTime::fromSecsSinceEpoch(++m_seconds); }

    qint64 m_seconds = 0;
};

} // namespace

class RoundGridTest : public QObject {
    Q_OBJECT

private slots:
    void onlyEveryRequiredCellPassingIsGreen() {
        RecordedRound one;
        one.add("a", CellStatus::Passed);
        QCOMPARE(one.grid().sentence, "Incomplete: 1 required cell is open");
        one.add("b", CellStatus::Blocked);
        QCOMPARE(one.grid().verdict, RoundVerdict::Incomplete);
        one.add("b", CellStatus::Failed);
        QCOMPARE(one.grid().verdict, RoundVerdict::Failed);
        one.add("b", CellStatus::Passed);
        QCOMPARE(one.grid().verdict, RoundVerdict::Passed);
        QCOMPARE(one.grid().detail, "1 passed only after it had failed.");
    }

    void aRoundThatProvesNothingIsNotGreen() {
        RecordedRound waived;
        waived.waive("a", "No machine");
        waived.waive("b", "No machine");
        QCOMPARE(waived.grid().sentence, "Incomplete: no required cell has passed");

        RecordedRound optional;
        optional.round.checklist.checks[0].optional = true;
        optional.add("a", CellStatus::Passed);
        optional.add("b", CellStatus::Failed);
        QCOMPARE(optional.grid().verdict, RoundVerdict::Incomplete);
        QCOMPARE(optional.grid().detail, "1 optional cell fails.");
    }

    void oneMachinesPassDoesNotHideAnothersFailure() {
        RecordedRound one;
        one.add("a", CellStatus::Failed, "there");
        one.add("a", CellStatus::Passed);
        one.add("b", CellStatus::Passed, "there");
        one.add("b", CellStatus::Blocked);
        QCOMPARE(wordFor(one.cell("a")), "Failed");
        QCOMPARE(wordFor(one.cell("b")), "Passed");
    }

    void aLostRerunTakesNothingBackAndAnInconclusiveOneDoes() {
        RecordedRound one;
        one.add("a", CellStatus::Failed);
        one.add("a", CellStatus::Blocked).obstacle = qa::Obstacle::Lost;
        one.add("b", CellStatus::Passed);
        one.add("b", CellStatus::Blocked).obstacle = qa::Obstacle::Inconclusive;
        QCOMPARE(wordFor(one.cell("a")), "Failed");
        QCOMPARE(wordFor(one.cell("b")), "Inconclusive");
    }

    void aWaiverCoversOnlyWhatWasSeen() {
        RecordedRound one;
        one.add("a", CellStatus::Failed, "here", "Too slow");
        one.add("b", CellStatus::Blocked);
        one.waive("a", "Known");
        one.waive("b", "No GPU");
        one.add("a", CellStatus::Failed, "here", "Too slow");
        QCOMPARE(detailOf(one.cell("a")), "Waived by Ada: Known");
        one.add("a", CellStatus::Failed, "here", "Crashed");
        one.add("b", CellStatus::Failed, "there");
        QCOMPARE(one.grid().sentence, "2 required cells fail");
        one.waive("a", "Also known");
        one.waive("a", {});
        QCOMPARE(wordFor(one.cell("a")), "Failed");
    }

    void cellsMustHaveTestedOneVersionInEachChannel() {
        RecordedRound one;
        one.add("a", CellStatus::Passed).packageVersion = "2.4.0+cpu";
        one.add("b", CellStatus::Passed).packageVersion = "2.4.0+cu126";
        QCOMPARE(one.grid().verdict, RoundVerdict::Passed);
        one.add("b", CellStatus::Passed).packageVersion = "2.4.1+cu126";
        QCOMPARE(one.grid().sentence,
                 "Incomplete: the cells tested different versions, 2.4.0, 2.4.1");
        one.round.entries[1].fields.insert("channel", "test");
        QCOMPARE(one.grid().verdict, RoundVerdict::Passed);
    }

    void anotherVersionThanTheChecklistsIsNotGreen() {
        RecordedRound one;
        one.round.checklist.package = "six";
        one.round.checklist.version = "1.17";
        one.add("a", CellStatus::Passed).packageVersion = "1.17.0";
        one.add("b", CellStatus::Passed).packageVersion = "1.17.0+cpu";
        QCOMPARE(one.grid().verdict, RoundVerdict::Passed);
        one.round.checklist.version = "1.18.0";
        QCOMPARE(one.grid().sentence,
                 "Incomplete: the checklist is for 1.18.0, and 1.17.0 was installed");
    }

    void aSignOffRestsOnTheVeryResultsThatWereSigned() {
        RecordedRound one;
        one.add("a", CellStatus::Passed);
        one.add("b", CellStatus::Passed);
        one.round.signOffs << qa::SignOff{.person = "Ada", .evidence = one.grid().evidence};
        one.add("b", CellStatus::Blocked, "there");
        QCOMPARE((qa::Standing{one.round, one.grid()}.whyStale()), QStringList());
        one.add("b", CellStatus::Passed);
        QCOMPARE((qa::Standing{one.round, one.grid()}.whyStale()),
                 QStringList("Required cells have changed since."));
    }
};

SHAKEDOWN_SUITE(RoundGridTest)
#include "round_grid_test.moc"

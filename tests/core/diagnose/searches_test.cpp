#include "diagnose/halving.h"
#include "diagnose/suspects.h"
#include "formats/value_diff.h"
#include "support/suite.h"

#include <QRandomGenerator>

using namespace shakedown;

namespace {

/// A history with merges, and each commit's ancestors with itself.
struct RandomHistory {
    explicit RandomHistory(int size, QRandomGenerator& random) {
        QList<int> tips;
        for (int commit = 0; commit < size; ++commit) {
            QStringList parents;
            QSet<int> history{commit};
            const int wanted = commit == size - 1 ? size : random.bounded(3);
            while (parents.size() < wanted && !tips.isEmpty()) {
                const int parent = tips.takeAt(random.bounded(tips.size()));
                parents << QString::number(parent);
                history += histories[parent];
            }
            tips << commit;
            histories << history;
            suspects.add(QString::number(commit), parents);
        }
    }

    Suspects suspects;
    QList<QSet<int>> histories;
};

/// Returns the number of steps.
int bisectAll(Suspects& suspects, const std::function<CommitMark(int)>& markOf) {
    int steps = 0;
    for (QString commit = suspects.next(); !commit.isEmpty(); commit = suspects.next(), ++steps) {
        suspects.mark(commit, markOf(commit.toInt()));
    }
    return steps;
}

Suspects straightHistory(int size) {
    Suspects suspects;
    for (int commit = 0; commit < size; ++commit) {
        suspects.add(QString::number(commit), {QString::number(commit - 1)});
    }
    return suspects;
}

QString diffTextOf(const QString& expected, const QString& actual) {
    QStringList lines;
    for (DiffLine& line : diffOfValues(expected, actual)) {
        if (line.changeEnd > line.changeBegin) {
            line.text.insert(line.changeEnd, ']').insert(line.changeBegin, '[');
        }
        lines << QStringList{" ", "-", "+"}[static_cast<int>(line.side)] + line.text;
    }
    return lines.join('|');
}

} // namespace

class SearchesTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstBadCommitIsFoundWhereverItIsAmongMerges() {
        QRandomGenerator random(1);
        for (int trial = 0; trial < 200; ++trial) {
            RandomHistory history(1 + trial % 40, random);
            const int culprit = random.bounded(1 + trial % 40);
            bisectAll(history.suspects, [&](int commit) {
                return history.histories[commit].contains(culprit) ? CommitMark::Bad
                                                                   : CommitMark::Good;
            });
            QCOMPARE(history.suspects.remaining(), QStringList(QString::number(culprit)));
        }
    }

    void eachStepHalvesAndSkippedCommitsCostFewMore() {
        Suspects plain = straightHistory(1024);
        QCOMPARE(bisectAll(
                     plain,
                     [](int commit) { return commit >= 700 ? CommitMark::Bad : CommitMark::Good; }),
                 10);
        Suspects broken = straightHistory(1024);
        QVERIFY(bisectAll(broken, [](int commit) {
                    return commit > 400 && commit < 600
                               ? CommitMark::Skipped
                               : (commit >= 700 ? CommitMark::Bad : CommitMark::Good);
                }) <= 14);
        QCOMPARE(broken.remaining(), QStringList("700"));
    }

    void skippedCommitsBeforeTheBadOneLeaveARange() {
        Suspects suspects = straightHistory(10);
        bisectAll(suspects, [](int commit) {
            return commit < 4 ? CommitMark::Good
                              : (commit < 6 ? CommitMark::Skipped : CommitMark::Bad);
        });
        QCOMPARE(suspects.remaining(), (QStringList{"4", "5", "6"}));
    }

    void halvingFindsOnePolluterOrTwoThatTakeEachOther() {
        QList<TestId> tests;
        for (int number = 0; number < 1000; ++number) {
            tests << TestId{"e", QString::number(number)};
        }
        for (const QList<TestId>& guilty :
             {QList{tests[0]}, QList{tests[617]}, QList{tests[3], tests[998]}}) {
            int questions = 0;
            QVERIFY(fewestThatSuffice(tests, [&](const QList<TestId>& some) {
                        ++questions;
                        return std::ranges::all_of(
                            guilty, [&some](const TestId& one) { return some.contains(one); });
                    }) == guilty);
            QVERIFY(questions <= 20 * guilty.size());
        }
    }

    void aDiffMarksWhatDiffers() {
        QCOMPARE(diffTextOf("3.142", "3.152"), "-3.1[4]2|+3.1[5]2");
        QCOMPARE(diffTextOf("aa", "aaa"), "-aa|+aa[a]");
        QCOMPARE(diffTextOf(R"("a\nb\nc\n")", R"("a\nx\nb\nc\n")"), R"( "a\n|+x\n| b\n| c\n")");
        const QString start = "{ " + QString("1000000, ").repeated(8);
        QVERIFY(
            diffTextOf(start + "5, 6 }", start + "7, 6 }").endsWith("| 1000000,|-[5],|+[7],| 6 }"));
    }
};

SHAKEDOWN_SUITE(SearchesTest)
#include "searches_test.moc"

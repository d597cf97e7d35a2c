// Times the History page of the real window on a store of many runs.
//   history_speed [RUNS [TESTS]]
#include "gui/timing.h"
#include "jobs/project.h"
#include "support/saved_runs.h"

#include <QApplication>
#include <QRandomGenerator>
#include <QTreeView>

#include <iostream>

namespace {

using namespace shakedown;

constexpr int benchmarks = 27;

/// Two targets take turns. One test flakes, and every fourth benchmark steps up by 10%.
void fillStore(const QString& project, int runs, int tests) {
    QRandomGenerator dice(1);
    for (int number = 0; number < runs; ++number) {
        SavedRun run{QString::number(number), number / 2, number % 2 == 0 ? "cpu" : "cuda:0"};
        for (int test = 0; test < tests; ++test) {
            const QString name = QString("Suite%1.Case%2").arg(test / 20).arg(test);
            const bool fails = test < 5 && dice.bounded(40) == 0;
            run.events.emplace_back(fails ? failing(name, test == 0 ? Reason::Flaky : Reason::Crash)
                                          : passing(name, test * dice.bounded(0.01)));
        }
        for (int one = 0; one < benchmarks; ++one) {
            const double level = one % 4 == 0 && number > runs * (one + 9) / 40 ? 110 : 100;
            run.events.emplace_back(
                measured(QString("kernel/%1").arg(one), level + dice.bounded(2.0)));
        }
        saveRun(dataHome(), project, run);
    }
}

void timePage(Driver& user, int runs) {
    user.find("historyPage");
    QThreadPool::globalInstance()->waitForDone();
    const HistoryPage& page = user.window().project()->historyPage();
    const auto rowsOf = [&page](const char* table) {
        return page.findChild<QTreeView*>(table)->model()->rowCount();
    };
    printTime(
        "Opening History", user, [&] { user.click("historyPage"); },
        [&] { return rowsOf("runs") == runs; });
    printTime(
        "Trends", user, [&] { user.clickTab("Trends"); },
        [&] { return rowsOf("trendValues") > 0; });
    printTime(
        "Flaky and slow tests", user, [&] { user.clickTab("Flaky"); },
        [&] { return rowsOf("slowTests") > 0 && user.shows("flakyTests"); });
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    applyTheme(Theme::Light);
    // With fewer runs no test may flake, and there would be nothing to wait for.
    const int runs = std::max(200, QApplication::arguments().value(1, "2000").toInt());
    const int tests = std::max(5, QApplication::arguments().value(2, "200").toInt());
    const Scratch repository(project({}));
    Driver user;
    std::cout << "Storing " << runs << " runs of " << tests << " tests and " << benchmarks
              << " benchmarks" << std::endl;
    fillStore(locateProject(repository.path()).location, runs, tests);
    user.open(repository);
    for (int round = 0; round < 3; ++round) {
        timePage(user, runs);
        user.restart();
    }
    user.find("historyPage");
    QThreadPool::globalInstance()->waitForDone();
    executeSql(dataHome(), "UPDATE runs SET indexed = 0");
    const auto* activity = user.window().findChild<QLabel*>("historyActivity");
    bool begun = false;
    printTime(
        "Indexing them as if an earlier version had stored them", user,
        [&] { user.click("historyPage"); },
        [&] {
            begun = begun || !activity->text().isEmpty();
            return begun && activity->text().isEmpty();
        });
    return 0;
}

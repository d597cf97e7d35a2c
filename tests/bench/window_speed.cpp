// Times the real window on large inputs. Run it on a display, such as Xvfb's.
//   window_speed start | branches | tests [COUNT] | entries [COUNT] | log | line
#include "gui/timing.h"
#include "process/files.h"
#include "process/programs.h"
#include "results/tests_tab.h"
#include "widgets/log_view.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QHeaderView>

#include <ctime>
#include <iostream>

namespace {

using namespace shakedown;

bool atOnce() {
    return true;
}

void printMemory(const char* what) {
    QFile status("/proc/self/status");
    const QString text = status.open(QIODevice::ReadOnly) ? status.readAll() : QByteArray();
    const int kibibytes = text.section("VmHWM:", 1).section("kB", 0, 0).toInt();
    std::cout << "Most memory " << what << ": " << kibibytes / 1024 << " MiB" << std::endl;
}

void printIdleTime() {
    QThreadPool::globalInstance()->waitForDone();
    QEventLoop loop;
    for (const int seconds : {1, 10}) {
        const std::clock_t before = std::clock();
        QTimer::singleShot(seconds * 1000, &loop, &QEventLoop::quit);
        loop.exec();
        if (seconds > 1) {
            std::cout << "Idle for 10 s: " << (std::clock() - before) * 1000 / CLOCKS_PER_SEC
                      << " ms of CPU\n";
        }
    }
}

/// Each start is a process of its own, with a GPU driver that hangs.
void timeStarts(const Scratch& repository) {
    for (int start = 0; start < 4; ++start) {
        const QString now = QString::number(QDateTime::currentMSecsSinceEpoch());
        const Command again{QApplication::applicationFilePath(),
                            {"started", now, repository.path()},
                            {},
                            standInDriver("hang")};
        std::cout << (start == 0 ? "First start: " : "Start: ")
                  << capture(again, {}).output.toStdString();
    }
}

void reportOwnStart(qint64 since, const QString& repository) {
    MainWindow window({repository});
    window.show();
    while (window.project() == nullptr || !window.project()->isVisible()) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    window.repaint();
    std::cout << QDateTime::currentMSecsSinceEpoch() - since << " ms" << std::endl;
}

void timeBranches() {
    const Scratch repository(project({}));
    const QString script =
        R"(for n in $(seq 10000); do printf 'commit refs/heads/topic-%s\ncommitter A <a@localhost> %s +0000\ndata <<E\nChange %s\nE\nfrom refs/heads/main^0\n' $n $((1700000000 + n)) $n; done | git fast-import --quiet; git pack-refs --all)";
    outputOf(repository.path(), "sh", {"-c", script});
    Driver user;
    timeStarts(repository);
    user.open(repository);
    for (int round = 0; round < 3; ++round) {
        QThreadPool::globalInstance()->waitForDone();
        QCoreApplication::processEvents();
        printTime(
            "Opening the picker", user, [&] { user.click("branch"); },
            [&] { return user.shows("revisions"); });
        printTime(
            "Typing a letter", user, [&] { QTest::keyClick(&user.find("revisionSearch"), 't'); },
            atOnce);
        QTest::keyClick(&user.find("revisionSearch"), Qt::Key_Escape);
    }
}

/// Every tenth case fails. With `discovered` each is a CTest entry of its own.
Files largeSuite(int count, bool discovered) {
    Files files = project(
        QString("find_package(GTest REQUIRED)\ninclude(GoogleTest)\nadd_executable(many many.cpp)\n"
                "target_link_libraries(many GTest::gtest_main)\n") +
            (discovered ? "gtest_discover_tests(many DISCOVERY_TIMEOUT 600)"
                        : "add_test(NAME many COMMAND many)"),
        "CXX");
    files["many.cpp"] =
        QString("#include <gtest/gtest.h>\nstruct Numbers : testing::TestWithParam<int> {};\n"
                "TEST_P(Numbers, AreNotRound) { EXPECT_NE(GetParam() % 10, 0); }\n"
                "INSTANTIATE_TEST_SUITE_P(Many, Numbers, testing::Range(0, %1));\n")
            .arg(count);
    return files;
}

void timeTests(int count, bool discovered) {
    const Scratch repository(largeSuite(count, discovered));
    Driver user;
    user.open(repository);
    printTime(
        "The run", user, [&] { user.click("run"); },
        [&] { return !user.window().project()->runPage().isRunning(); });
    std::cout << user.text("verdict").toStdString() << '\n';
    printTime(
        "Its recent outcomes", user, [] {},
        [] { return QThreadPool::globalInstance()->activeThreadCount() == 0; });
    printMemory("with the run");
    const auto scopes = user.find("testScopes").findChildren<QPushButton*>();
    auto& tree = *user.window().project()->runPage().findChild<QTreeView*>("tests");
    printTime("Regrouping for all tests", user, [&] { scopes.last()->click(); }, atOnce);
    printTime(
        "Sorting by name", user,
        [&] { tree.sortByColumn(TestTreeModel::Name, Qt::DescendingOrder); }, atOnce);
    printTime(
        "Sorting by time", user,
        [&] { tree.sortByColumn(TestTreeModel::Time, Qt::DescendingOrder); }, atOnce);
    for (const char* text : {"round", "/1234", "nothing"}) {
        printTime(
            "Filtering", user, [&] { user.find<QLineEdit>("testFilter").setText(text); }, atOnce);
    }
    printIdleTime();
    user.restart();
    user.click("historyPage");
    SOON(user.find<QTreeView>("runs").model()->rowCount() > 0);
    const RunState& reopened = user.window().project()->historyPage().view().state();
    printTime(
        "Reopening it", user, [&] { user.clickRow("runs", 0); },
        [&] { return reopened.run().totals.total() == count; });
}

void timeLog(const QByteArray& line, qint64 bytes) {
    const QTemporaryDir folder;
    QFile file(folder.filePath("large.log"));
    const QByteArray block = line.repeated((1 << 20) / line.size());
    for (bool open = file.open(QIODevice::WriteOnly); open && file.size() < bytes;) {
        open = file.write(block) > 0;
    }
    file.write("the needle\n");
    file.close();
    Driver user;
    auto* view = new LogView;
    user.window().centralWidget()->hide();
    view->setParent(&user.window());
    view->resize(user.window().size());
    view->show();
    auto& text = user.find<LogText>("log");
    printMemory("before");
    printTime(
        "The first screen", user, [&] { view->showLog(folder.path(), {"large.log"}); },
        [&] { return !text.page().rows.isEmpty(); });
    int steps = 0;
    printTime(
        "600 steps of the wheel", user, [] {},
        [&] {
            text.verticalScrollBar()->setValue(text.verticalScrollBar()->value() - 9);
            text.repaint();
            return ++steps == 600;
        });
    printTime(
        "To the start", user, [&] { user.find<QScrollBar>("logPosition").setValue(0); },
        [&] { return text.page().startsLog; });
    printTime(
        "Finding its last word", user, [&] { user.type("logSearch", "needle"); },
        [&] { return text.textCursor().selectedText() == "needle"; });
    printMemory("after");
}

} // namespace

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    applyTheme(Theme::Light);
    const QStringList arguments = QApplication::arguments();
    const QString work = arguments.value(1);
    if (work == "started") {
        reportOwnStart(arguments.value(2).toLongLong(), arguments.value(3));
    } else if (work == "start") {
        const Scratch repository(project({}));
        const Driver home;
        timeStarts(repository);
    } else if (work == "branches") {
        timeBranches();
    } else if (work == "tests" || work == "entries") {
        timeTests(arguments.value(2, "150000").toInt(), work == "entries");
    } else if (work == "log") {
        timeLog("\x1b[32m[  OK  ]\x1b[0m src/matrix.cpp:12: multiplied 256 by 256 in 3 ms\n",
                1'000'000'000);
    } else if (work == "line") {
        timeLog("0.125, ", 100'000'000);
    } else {
        std::cerr << "Name one of: start, branches, tests, entries, log, line\n";
        return 2;
    }
    return 0;
}

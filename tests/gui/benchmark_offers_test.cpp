#include "gui/driver.h"
#include "jobs/project.h"
#include "support/suite.h"
#include "widgets/number_view.h"

#include <QComboBox>
#include <QTreeWidget>

using namespace shakedown;

namespace {

/// Runs `next` against `main`, and goes to the Performance tab, which has nothing to show.
void runToEmptyTab(Driver& user, const Scratch& repository) {
    user.open(repository);
    user.chooseRevision("branch", "next");
    user.chooseRevision("compareWith", "main");
    user.runBy("run");
    QVERIFY(user.run().benchmarks.empty());
    user.clickTab("Performance");
}

void clickNumber(Driver& user, const QString& number) {
    SOON(user.text("numberView").contains(number));
    auto& view = user.find<NumberView>("numberView");
    QTextCursor cursor(view.document());
    cursor.setPosition(int(view.output().indexOf(number)) + 1);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.cursorRect(cursor).center());
}

/// "name: base head verdict" of the one benchmark.
QString measured(const Run& run) {
    if (run.benchmarks.size() != 1) {
        return QString("%1 benchmarks; %2").arg(run.benchmarks.size()).arg(outline(run));
    }
    const Benchmark& one = run.benchmarks.front();
    return one.name + QString(" = %1 %2 ").arg(one.base.value_or(0)).arg(one.head.value_or(0)) +
           nameOf(one.verdict) + one.detail.left(one.head ? 0 : 200);
}

} // namespace

class BenchmarkOffersTest : public QObject {
    Q_OBJECT

private slots:
    void switchIsSavedOnlyIfItConfigures() {
        Files files = project("option(USE_SYSTEM_BENCHMARK \"\" OFF)\n"
                              "option(A_BENCH \"Needs more\" OFF)\n"
                              "option(OWN_BENCHMARKS \"Ours\" OFF)\n"
                              "if(A_BENCH)\nfind_package(NoSuchThing REQUIRED)\nendif()\n"
                              "if(OWN_BENCHMARKS)\nenable_language(CXX)\n"
                              "add_executable(speed speed.cpp)\n"
                              "target_link_libraries(speed benchmark)\nendif()\n" +
                              shellTest("t", "true"));
        files["speed.cpp"] = "#include <benchmark/benchmark.h>\n"
                             "void f(benchmark::State& s) { for (auto _ : s) "
                             "s.SetIterationTime(0.125); }\n"
                             "BENCHMARK(f)->UseManualTime();\nBENCHMARK_MAIN();";
        const Scratch repository(files);
        repository.branch("next", {{"README", "words"}});
        Driver user;
        runToEmptyTab(user, repository);
        QCOMPARE(user.find("turnOnBenchmarks").property("text"), "Set A_BENCH=ON and measure");
        user.click("turnOnBenchmarks");
        SOON(user.shows("cancelSwitch"));
        SOON(!user.shows("cancelSwitch"));
        QVERIFY(Project(repository.path()).settings() == Recipe());
        QVERIFY(!user.window().project()->runPage().isRunning());

        const QString first = user.run().id;
        QTest::mouseClick(user.window().findChildren<QWidget*>("turnOnBenchmarks").last(),
                          Qt::LeftButton);
        SOON(user.run().id != first && !user.window().project()->runPage().isRunning());
        QCOMPARE(measured(user.run()), "f/manual_time = 1.25e+08 1.25e+08 unchanged");
    }

    void clickedNumberOfATestIsMeasuredInItsFolderAndEnvironment() {
        Files files = project(
            "configure_file(rate.txt sub/rate.txt COPYONLY)\n"
            "add_test(NAME conv COMMAND sh ${CMAKE_SOURCE_DIR}/conv.sh WORKING_DIRECTORY sub)\n"
            "set_tests_properties(conv PROPERTIES ENVIRONMENT UNIT=MB/s)");
        files["conv.sh"] = "echo \"pid $$\"; for part in small large; do echo \"== $part ==\"\n"
                           "read rate; echo \"speed: $rate $UNIT\"; done < rate.txt";
        files["rate.txt"] = "840.5\n12.5\n";
        const Scratch repository(files);
        repository.branch("next", {{"rate.txt", "720.5\n12.5\n"}});
        Driver user;
        runToEmptyTab(user, repository);
        clickNumber(user, "720.5");
        QVERIFY(!user.shows("turnOnBenchmarks"));
        QCOMPARE(user.text("metricPreview"), "✓ Captures 720.5 MB/s on line 3.");
        QCOMPARE(user.find<QComboBox>("metricBetter").currentText(), "Higher is better");

        user.type("metricPattern", "speed: (");
        VERIFY_CONTAINS(user.text("metricPreview"), "not a regular expression");
        QVERIFY(!user.shows("addMetric"));
        QTest::keyClick(&user.find("numberView"), Qt::Key_Down);
        VERIFY_CONTAINS(user.text("metricPreview"), "12.5");
        QTest::keyClick(&user.find("numberView"), Qt::Key_Left);
        user.runBy("addMetric");
        QCOMPARE(measured(user.run()), "conv: small speed = 840.5 720.5 slower");
    }

    void builtProgramIsRunOnceForItsNumbers() {
        Files files = project("add_executable(tool tool.c)\n" + shellTest("t", "true"), "C");
        const QString source = "#include <stdio.h>\nint main(int n, char** words) {\n"
                               "if (n < 2) return 2;\nprintf(\"%s took COST ms\\n\", words[1]);\n"
                               "return 0; }";
        files["tool.c"] = QString(source).replace("COST", "30.5");
        const Scratch repository(files);
        repository.branch("next", {{"tool.c", QString(source).replace("COST", "20.5")}});
        Driver user;
        runToEmptyTab(user, repository);
        user.click("runOnce");
        SOON(user.text("runOnce") == "Run once");
        QVERIFY(!user.shows("numberView"));
        user.type("onceArguments", "load");
        user.click("runOnce");
        clickNumber(user, "20.5");
        user.type("metricName", "<b>load</b>");
        user.runBy("addMetric");
        QCOMPARE(measured(user.run()), "<b>load</b> = 30.5 20.5 faster");
        QCOMPARE(Project(repository.path()).settings().benchmarks.at(0).command,
                 QStringList({"${build}/tool", "load"}));
    }

    void tickedTestIsTimedOnBothSides() {
        const Scratch repository(project(shellTest("other", "true") + shellTest("sleeps", "true")));
        repository.branch("next", {{"README", "words"}});
        Driver user;
        runToEmptyTab(user, repository);
        auto& list = user.find<QTreeWidget>("timedTests");
        QCOMPARE(list.topLevelItemCount(), 2);
        QVERIFY(!user.shows("addTimedTests"));
        user.type("timedSearch", "sle");
        user.clickRow("timedTests", 0);
        QTest::keyClick(&list, Qt::Key_Space);
        user.type("timedSearch", "");
        user.runBy("addTimedTests");
        QCOMPARE(Project(repository.path()).settings().timedTests, QStringList("sleeps"));
        QCOMPARE(user.run().benchmarks.size(), 1);
        QVERIFY(user.run().benchmarks.front().hasInterval());
    }
};

SHAKEDOWN_SUITE(BenchmarkOffersTest)
#include "benchmark_offers_test.moc"

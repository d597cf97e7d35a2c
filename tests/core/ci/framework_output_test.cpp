#include "printed_output.h"
#include "support/suite.h"

using namespace shakedown;

class FrameworkOutputTest : public QObject {
    Q_OBJECT

    static QString rule(char mark, int width = 79) { return QString(width, mark) + '\n'; }

    static QString catchFailure(const QString& heading) {
        return rule('-') + heading + '\n' + rule('-') + "a.cpp:3\n" + rule('.') +
               "\na.cpp:5: FAILED:\n  CHECK( sum == 4 )\nwith expansion:\n  5 == 4\n\n";
    }

private slots:
    void googleTestIgnoresARunThatACasePrinted() {
        const PrintedOutput read("[==========] Running 1 test from 1 test suite.\n"
                                 "[----------] 1 test from Outer\n"
                                 "[ RUN      ] Outer.Case\n"
                                 "[==========] Running 1 test from 1 test suite.\n"
                                 "[ RUN      ] Inner.Case\n"
                                 "[  FAILED  ] Inner.Case (0 ms)\n"
                                 "[==========] 1 test from 1 test suite ran. (0 ms total)\n"
                                 "[  PASSED  ] 0 tests.\n"
                                 "[       OK ] Outer.Case (1 ms)\n"
                                 "[==========] 1 test from 1 test suite ran. (1 ms total)\n"
                                 "[  PASSED  ] 1 test.\n");
        QCOMPARE(read.outcomes(), QStringList({"Outer.Case passed"}));
        QVERIFY(!read.cutShort);
    }

    void aRunAfterACrashCounts() {
        const PrintedOutput read("[==========] Running 2 tests from 1 test suite.\n"
                                 "[ RUN      ] First.Crashes\n"
                                 "Segmentation fault (core dumped)\n"
                                 "[==========] Running 1 test from 1 test suite.\n"
                                 "[ RUN      ] Second.Case\n"
                                 "[       OK ] Second.Case (0 ms)\n"
                                 "[==========] 1 test from 1 test suite ran. (0 ms total)\n"
                                 "[  PASSED  ] 1 test.\n");
        QCOMPARE(read.outcomes(),
                 QStringList({"First.Crashes failed:crash", "Second.Case passed"}));
        QVERIFY(read.cutShort);
    }

    void briefGoogleTestFromMsvcIsNoBuildError() {
        const PrintedOutput read("C:\\s\\a.cpp(18): error: Expected equality of these values:\n"
                                 "  sum\n"
                                 "    Which is: 5\n"
                                 "  4\n"
                                 "[  FAILED  ] Small/Sizes.Even/1, where GetParam() = 3 (0 ms)\n"
                                 "[==========] 42 tests from 2 test suites ran. (0 ms total)\n"
                                 "[  PASSED  ] 41 tests.\n");
        QCOMPARE(read.outcomes(),
                 QStringList({"41 other cases passed", "Small/Sizes.Even/1 failed:assertion"}));
        QCOMPARE(read.placeAndValues("Small/Sizes.Even/1"), "C:\\s\\a.cpp:18 5/4");
        QCOMPARE(read.named("41 other cases").standsFor, 41);
        QVERIFY(read.errors.empty());
        QVERIFY(!read.cutShort);
    }

    void aGoogleTestEnvironmentThatFailsIsAFailure() {
        const PrintedOutput read("[==========] Running 1 test from 1 test suite.\n"
                                 "main.cpp:9: Failure\n"
                                 "no device\n"
                                 "[==========] 1 test from 1 test suite ran. (0 ms total)\n"
                                 "[  PASSED  ] 1 test.\n"
                                 "[  FAILED  ] 0 tests, listed below:\n");
        QCOMPARE(read.named("Set-up or tear-down").result.failure.message, "no device");
        QVERIFY(read.cutShort);
    }

    void catch2JoinsAWrappedNameAndLeavesOutSections() {
        const QString start = QString("word ").repeated(15).trimmed();
        const PrintedOutput read("Randomness seeded to: 5\n" +
                                 catchFailure(start + "\nending\n  a section") + rule('=') +
                                 "test cases: 4 | 3 passed | 1 failed\n");
        QCOMPARE(read.outcomes(),
                 QStringList({"3 other cases passed", start + " ending failed:assertion"}));
        QCOMPARE(read.placeAndValues(start + " ending"), "a.cpp:5 5/4");
        QCOMPARE(read.seeds, QList<ShuffleSeed>({{Framework::Catch2, {}, "5"}}));
        QVERIFY(!read.cutShort);
    }

    void catch2FailuresAgreeWithItsCount() {
        const QString failure = catchFailure("Case") + rule('=');
        QCOMPARE(PrintedOutput(failure + "test cases: 1 | 1 failed as expected").outcomes(),
                 QStringList({"Case passed"}));
        const PrintedOutput more(failure + "test cases: 3 | 3 failed");
        QCOMPARE(more.outcomes(),
                 QStringList({"2 unnamed failures failed:assertion", "Case failed:assertion"}));
        QVERIFY(more.cutShort);
        const PrintedOutput passing(rule('=') + "All tests passed (9 assertions in 2 test cases)");
        QCOMPARE(passing.outcomes(), QStringList({"2 other cases passed"}));
        QVERIFY(!passing.tests[0].result.caveat.isEmpty());
    }

    void doctestForgivesWhatMayFail() {
        const PrintedOutput read("[doctest] doctest version is \"2.4.9\"\n" + rule('=') +
                                 "a.cpp:9:\n"
                                 "TEST SUITE: sums\n"
                                 "TEST CASE:  Fails\n"
                                 "  first\n"
                                 "\n"
                                 "a.cpp:13: ERROR: CHECK( sum == 4 ) is NOT correct!\n"
                                 "  values: CHECK( 5 == 4 )\n"
                                 "\n" +
                                 rule('=') +
                                 "a.cpp(20):\n"
                                 "  Scenario: may fail\n"
                                 "\n"
                                 "a.cpp(21): ERROR: no\n"
                                 "\n"
                                 "Allowed to fail so marking it as not failed\n" +
                                 rule('=') +
                                 "[doctest] test cases: 4 | 3 passed | 1 failed | 4 skipped\n");
        QCOMPARE(read.outcomes(), QStringList({"2 other cases passed", "Fails failed:assertion",
                                               "Scenario: may fail passed"}));
        QCOMPARE(read.placeAndValues("Fails"), "a.cpp:13 5/4");
        QVERIFY(!read.cutShort);
    }

    void boostNamesCasesByPath() {
        const PrintedOutput read(
            "Running 4 test cases...\n"
            "Test cases order is shuffled using seed: 12\n"
            "a.cpp(17): error: in \"Suite/Fails\": check sum == 4 has failed [5 != 4]\n"
            "a.cpp(18): error: in \"Suite/Fails\": check false has failed\n"
            "\n"
            "*** 2 failures are detected in the test module \"Cases\"\n");
        QCOMPARE(read.outcomes(),
                 QStringList({"3 other cases passed", "Suite/Fails failed:assertion"}));
        QCOMPARE(read.placeAndValues("Suite/Fails"), "a.cpp:17 5/4");
        QCOMPARE(read.seeds.value(0).seed, "12");
        QVERIFY(read.errors.empty());
    }

    void qtTestThatEndsEarlyFails() {
        const PrintedOutput read("********* Start testing of Suite *********\n"
                                 "PASS   : Suite::initTestCase()\n"
                                 "PASS   : Suite::rows(one)\n"
                                 "FAIL!  : Suite::sum() Compared values are not the same\n"
                                 "   Actual   (sum): 5\n"
                                 "   Expected (4)  : 4\n"
                                 "   Loc: [a.cpp(20)]\n");
        QCOMPARE(read.outcomes(),
                 QStringList({"Suite::rows(one) passed", "Suite::sum failed:assertion",
                              "The case after Suite::sum failed:incomplete"}));
        QCOMPARE(read.placeAndValues("Suite::sum"), "a.cpp:20 5/4");
        QVERIFY(read.cutShort);
    }

    void pytestNamesAreTheSameInEveryMode_data() {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const QString summary = "=== short test summary info ===\n"
                                "FAILED t/test_a.py::TestK::test_p[a - b] - assert...\n";
        const QString start = "=== test session starts ===\n";
        QTest::newRow("default") << start + "t/test_a.py .F   [100%]\n" << summary;
        QTest::newRow("quiet") << ".F   [100%]\n" << summary;
        QTest::newRow("no summary") << start + "t/test_a.py .F   [100%]\n" << "";
        QTest::newRow("verbose") << start + "t/test_a.py::TestK::test_p[a - b] FAILED  [100%]\n"
                                 << "";
        QTest::newRow("xdist") << start + "t/test_a.py::TestK::test_p[a - b] \n"
                                          "[gw1] [100%] FAILED t/test_a.py::TestK::test_p[a - b] \n"
                               << "";
    }

    void pytestNamesAreTheSameInEveryMode() {
        QFETCH(QString, before);
        QFETCH(QString, after);
        const PrintedOutput read(before +
                                 "=== FAILURES ===\n"
                                 "___ TestK.test_p[a - b] ___\n"
                                 "\n"
                                 ">       assert v == 4\n"
                                 "E       assert 5 == 4\n"
                                 "\n"
                                 "/s/t/test_a.py:11: AssertionError\n"
                                 "--- Captured stdout call ---\n"
                                 "=== test session starts ===\n"
                                 "inner.py::test_ghost FAILED\n"
                                 "=== 1 failed in 0.01s ===\n" +
                                 after + "1 failed, 1 passed in 0.03s\n");
        QCOMPARE(read.outcomes(),
                 QStringList({"1 other case passed",
                              "t/test_a.py::TestK::test_p[a - b] failed:assertion"}));
        QCOMPARE(read.placeAndValues("t/test_a.py::TestK::test_p[a - b]"), "/s/t/test_a.py:11 5/4");
        QVERIFY(!read.cutShort);
    }

    void pytestCrashFailsTheRunningCase() {
        const PrintedOutput read("=== test session starts ===\n"
                                 "Using --randomly-seed=9\n"
                                 "a.py::test_skips SKIPPED (needs a GPU)   [ 33%]\n"
                                 "a.py::test_prints hello\n"
                                 "PASSED\n"
                                 "a.py::test_crashes Fatal Python error: Segmentation fault\n");
        QCOMPARE(read.outcomes(),
                 QStringList({"a.py::test_crashes failed:crash", "a.py::test_prints passed",
                              "a.py::test_skips skipped:requested"}));
        QCOMPARE(read.seeds, QList<ShuffleSeed>({{Framework::Pytest, {}, "9"}}));
        QVERIFY(read.cutShort);
    }

    void unittestSubtestsAreOneCase() {
        const QString traceback = rule('-', 70) + "Traceback (most recent call last):\n"
                                                  "  File \"/s/u.py\", line 6, in test_sum\n"
                                                  "    self.assertEqual(5, 4)\n"
                                                  "AssertionError: 5 != 4\n"
                                                  "\n";
        const PrintedOutput read(
            ".FFs\n" + rule('=', 70) + "FAIL: test_sum (u.T) (i=1)\n" + traceback + rule('=', 70) +
            "FAIL: test_sum (u.T.test_sum) (i=2)\n" + traceback + rule('-', 70) +
            "Ran 3 tests in 0.001s\n\nFAILED (failures=2, skipped=1)");
        QCOMPARE(read.outcomes(),
                 QStringList({"1 other case passed", "u.T.test_sum failed:assertion"}));
        QCOMPARE(read.placeAndValues("u.T.test_sum"), "/s/u.py:6 5/4");
        QVERIFY(!read.cutShort);
    }

    void cargoNamesFailuresEvenWhenQuiet() {
        const QString end =
            "\n"
            "failures:\n"
            "\n"
            "---- sums::bad stdout ----\n"
            "thread 'sums::bad' panicked at src/lib.rs:2:18:\n"
            "assertion `left == right` failed\n"
            "  left: 5\n"
            " right: 4\n"
            "\n"
            "failures:\n"
            "    sums::bad\n"
            "\n"
            "test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out\n"
            "\n"
            "error: test failed, to rerun pass `--lib`\n";
        const PrintedOutput plain("running 2 tests\ntest good ... ok\ntest sums::bad ... FAILED\n" +
                                  end);
        QCOMPARE(plain.outcomes(), QStringList({"good passed", "sums::bad failed:assertion"}));
        const PrintedOutput quiet("running 2 tests\n.F\n" + end);
        QCOMPARE(quiet.outcomes(),
                 QStringList({"1 other case passed", "sums::bad failed:assertion"}));
        for (const PrintedOutput* read : {&plain, &quiet}) {
            QCOMPARE(read->placeAndValues("sums::bad"), "src/lib.rs:2 5/4");
            QVERIFY(!read->cutShort && read->errors.empty());
        }
    }

    void aHugeCountOfFailuresIsStillAFailure_data() {
        QTest::addColumn<QString>("output");
        QTest::newRow("meson") << "1/1 a   OK   0.01s\n\nOk: 1\nFail: %1\nTimeout: %1\n";
        QTest::newRow("automake") << "Testsuite summary for a\n# FAIL: %1\n# ERROR: %1\n";
        QTest::newRow("bazel") << "Executed 1 out of 1 test: %1 fail to build, %1 fail locally.";
        QTest::newRow("doctest") << "[doctest] test cases: %1 | 1 passed | %1 failed | 0 skipped";
        QTest::newRow("pytest")
            << "=== test session starts ===\n=== %1 failed, %1 errors in 1s ===";
    }

    void aHugeCountOfFailuresIsStillAFailure() {
        QFETCH(QString, output);
        for (const char* count : {"2147483647", "4294967296"}) {
            VERIFY_CONTAINS(PrintedOutput(output.arg(count)).outcomes().join('\n'),
                            "unnamed failures failed");
        }
    }

    void tapMustMeetItsPlan() {
        const QString points = "ok 1 - a\nnot ok 2 - b\n#   at t/a.t line 4.\n";
        const PrintedOutput whole("1..2\n" + points);
        QCOMPARE(whole.outcomes(), QStringList({"a passed", "b failed:assertion"}));
        QCOMPARE(whole.named("b").result.failure.line, 4);
        QVERIFY(!whole.cutShort);
        QVERIFY(!PrintedOutput(points + "1..2\n").cutShort);
        QVERIFY(PrintedOutput("1..3\n" + points).cutShort);
    }
};

SHAKEDOWN_SUITE(FrameworkOutputTest)
#include "framework_output_test.moc"

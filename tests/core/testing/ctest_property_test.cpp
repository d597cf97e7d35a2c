// Generates projects from seeds, and compares each entry's verdict with ctest's.
// SHAKEDOWN_SEEDS says how many.
#include "process/programs.h"
#include "support/ctest_oracle.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QRandomGenerator>

using namespace shakedown;

namespace {

constexpr int testsInAProject = 24;

class Generator {
public:
    explicit Generator(int seed) : m_random(seed) {}

    /// Shakedown reads CTest's files itself unless a program must be searched for.
    QString projectBody(const QString& shell) {
        QString body;
        for (int number = 0; number < testsInAProject; ++number) {
            const bool framework = oneIn(4);
            body += QString("add_test(NAME t%1 COMMAND %2)\n")
                        .arg(number)
                        .arg(framework ? googleCase() : shell + " -c [=[" + script() + "]=]");
            body +=
                QString("set_tests_properties(t%1 PROPERTIES LABELS %2 %3)\n")
                    .arg(number)
                    .arg(pick({"red", "green", "\"red;blue\""}),
                         framework && !oneIn(3) ? QString() : verdictRules() + orderRules(number));
        }
        return body;
    }

private:
    bool oneIn(int chances) { return m_random.bounded(chances) == 0; }
    QString pick(const QStringList& choices) {
        return choices[m_random.bounded(static_cast<int>(choices.size()))];
    }
    QString sometimes(int chances, const QString& text) {
        return oneIn(chances) ? " " + text : QString();
    }

    QString googleCase() {
        const QString name =
            pick({"Good.First", "Good.Second", "Mixed.Passes", "Mixed.Fails", "Mixed.Skips",
                  "Crash.Here", "State.Spoils", "State.NeedsFresh", "State.FailsAtExit"});
        return QString("\"%1\" --gtest_filter=%2").arg(companionProgram("gtest_cases"), name);
    }

    QString script() {
        QString text;
        for (int lines = m_random.bounded(3); lines > 0; --lines) {
            text += pick({"echo", "printf %s", "echo >&2"}) + " " +
                    pick({"ok", "bad", "a.b", "aab", "'x+1'", "'[7]'", "\"$A\"", "\"$B\""}) + "\n";
        }
        return text + pick({"exit 0", "exit 0", "exit 0", "exit 1", "exit 77", "kill -SEGV $$",
                            "test -z \"$A\"", "test -f CMakeLists.txt"});
    }

    QString pattern() {
        QString text = oneIn(5) ? "^" : "";
        for (int parts = 1 + m_random.bounded(2); parts > 0; --parts) {
            text += pick({"ok", "bad", "a", ".", "a+", "a*b", "(ok|x)", "[0-9]", "[^a-z]", "\\.",
                          "\\[", "\\d", "a{2}", "b?", "x\\+", "one", ":two"});
        }
        return "[=[" + text + (oneIn(6) ? "$" : "") + "]=]";
    }

    QString verdictRules() {
        QString text = sometimes(6, "WILL_FAIL " + pick({"ON", "TRUE", "1", "OFF", "2"}));
        for (const QString kind : {"PASS", "FAIL", "SKIP"}) {
            text += sometimes(5, kind + "_REGULAR_EXPRESSION " + pattern());
        }
        text += sometimes(4, "SKIP_RETURN_CODE " + pick({"77", "1", "0"}));
        text += sometimes(12, "DISABLED " + pick({"ON", "OFF"}));
        text += sometimes(4, "ENVIRONMENT " + pick({"A=one", "\"A=ok;B=bad\"", "A="}));
        text += sometimes(5, "ENVIRONMENT_MODIFICATION " +
                                 pick({"A=set:bad", "A=unset:", "A=path_list_append:two",
                                       "\"A=set:x;A=reset:\"", "B=string_prepend:ok"}));
        text += sometimes(8, "WORKING_DIRECTORY \"${CMAKE_SOURCE_DIR}\"");
        return text + sometimes(10, "REQUIRED_FILES " +
                                        pick({"absent", "\"${CMAKE_BINARY_DIR}/CMakeCache.txt\""}));
    }

    /// Set-ups come first and clean-ups last, so that nothing waits in a circle.
    QString orderRules(int number) {
        const QString fixture = pick({"f", "g", "\"f;g\""});
        QString text = sometimes(8, "RUN_SERIAL ON") + sometimes(6, "RESOURCE_LOCK l");
        text += sometimes(8, "PROCESSORS " + pick({"2", "9"})) + sometimes(8, "COST 5");
        if (number < 3) {
            return text + " FIXTURES_SETUP " + fixture;
        }
        if (number >= testsInAProject - 2) {
            return text + " FIXTURES_CLEANUP " + fixture;
        }
        text += sometimes(4, "FIXTURES_REQUIRED " + fixture);
        return text + sometimes(5, QString("DEPENDS t%1").arg(m_random.bounded(number)));
    }

    QRandomGenerator m_random;
};

} // namespace

class CTestPropertyTest : public QObject {
    Q_OBJECT

private slots:
    void verdictsAreCTests_data() {
        QTest::addColumn<int>("seed");
        const int seeds = qEnvironmentVariableIntValue("SHAKEDOWN_SEEDS");
        for (int seed = 1; seed <= (seeds > 0 ? seeds : 20); ++seed) {
            QTest::addRow("seed %d", seed) << seed;
        }
    }

    void verdictsAreCTests() {
        QFETCH(const int, seed);
        const QString body = Generator(seed).projectBody(seed % 2 == 0 ? "sh" : "/bin/sh");
        const Scratch repository(project(body));
        const QTemporaryDir build;
        outputOf(build.path(), "cmake", {repository.path()});
        const auto compare = [&](const RunRequest& request, const QStringList& arguments) {
            // With an earlier run's failures to start from, CTest 3.25 can end with tests not run.
            QDir(build.filePath("Testing")).removeRecursively();
            const QStringList expected = askCTest(build.path(), arguments);
            const QStringList actual = entryVerdicts(repository.run(request));
            QVERIFY(!expected.isEmpty());
            QVERIFY2(actual == expected, qPrintable(actual.join(' ') + "\n" + expected.join(' ')));
        };
        compare({.jobs = 3}, {"-j3"});
        compare({.jobs = 3, .exact = true}, {"-j3"});
        compare({.label = "red"}, {"-L", "red"});
        compare({.filter = "t1?"}, {"-R", "^t1.$"});
    }
};

SHAKEDOWN_SUITE(CTestPropertyTest)
#include "ctest_property_test.moc"

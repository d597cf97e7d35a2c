#include "checklist/checklist_file.h"
#include "checklist/matrix.h"
#include "checklist/templates.h"
#include "model/error.h"
#include "process/files.h"
#include "support/suite.h"

#include <QRegularExpression>
#include <QStringEncoder>

using namespace shakedown;

namespace {

/// Single quotes stand for double ones.
qa::Checklist checklistOfText(QByteArray text) {
    return qa::parseChecklist(text.replace('\'', '"'), "c.json");
}

QString checklistComplaintOf(const QByteArray& text) {
    try {
        checklistOfText(text);
    } catch (const Error& error) {
        return error.diagnosis().code + ": " + error.what() + "\n" + error.diagnosis().remedy;
    }
    return "accepted";
}

const QByteArray checklistOfEveryKind =
    "{'format': 1, 'name': 'Rëlease', 'package': 'p', 'version': 2.10, 'environment': 'venv',\n"
    " 'matrix': {'z': [3.10], 'a': ['x', 'y'], 'exclude': [{'a': 'y'}], 'include': [{'k': ''}]},\n"
    " 'checks': [\n"
    "  {'name': 'i', 'install': 'pip install p', 'timeout': 1.5},\n"
    "  {'name': 'c', 'command': ['x', '', 3.10], 'uses_gpu': true},\n"
    "  {'name': 'r', 'run': {'ref': 2.40, 'filter': 'A*', 'defines': {'A': true, 'V': 1.10}}},\n"
    "  {'name': 'p', 'compare': {'base': 'v0', 'ref': 'v1'}, 'optional': true},\n"
    "  {'name': 's', 'smoke': true, 'only': {'a': ['x', 'y'], 'z': 3.10}, 'except': [{'k': 1}]},\n"
    "  {'name': 'a', 'accuracy': {'command': ['y'], 'reference': 'r.npy',\n"
    "                             'tolerance': {'absolute': 1.25e-7, 'relative': 0.1}}},\n"
    "  {'name': 'v', 'version': 1.20},\n"
    "  {'name': 'f', 'fresh': {'package': 'q', 'days': 0}},\n"
    "  {'name': 'l', 'libraries': true},\n"
    "  {'name': 'm', 'manual': 'One\\n  two'}]}\n";

} // namespace

class ChecklistFileTest : public QObject {
    Q_OBJECT

private slots:
    void readsEveryKind() {
        namespace step = qa::step;
        const qa::Checklist checklist = checklistOfText(checklistOfEveryKind);
        QCOMPARE(checklist.name, "Rëlease");
        QCOMPARE(checklist.version, "2.10");
        QCOMPARE(checklist.environment, qa::EnvironmentKind::Venv);
        QCOMPARE(std::get<qa::WrittenMatrix>(checklist.matrix).axes.first().field, "z");
        const QList<qa::Step> steps{step::Install{"pip install p"},
                                    step::Program{{"x", "", "3.10"}, true},
                                    step::Tests{"2.40", "A*", {{"A", "ON"}, {"V", "1.10"}}},
                                    step::Compare{"v0", "v1", {}},
                                    step::Smoke{},
                                    step::Accuracy{{}, {"y"}, "r.npy", {1.25e-7, 0.1}},
                                    step::Version{{}, "1.20"},
                                    step::Age{"q", 0},
                                    step::Libraries{},
                                    step::Manual{"One\n  two"}};
        QCOMPARE(checklist.checks.size(), steps.size());
        for (qsizetype i = 0; i < steps.size(); ++i) {
            QVERIFY2(checklist.checks[i].step == steps[i], qPrintable(checklist.checks[i].name));
            QCOMPARE(checklist.checks[i].optional, i == 3);
            QCOMPARE(checklist.checks[i].once, i == 9);
        }
        QCOMPARE(checklist.checks[0].timeout, 1.5);
        QCOMPARE(checklist.checks[4].only,
                 QList<Variables>({{{"a", "x"}, {"z", "3.10"}}, {{"a", "y"}, {"z", "3.10"}}}));
    }

    void aManualStepWithAConditionIsForEachEntry() {
        const auto checks =
            checklistOfText("{'checks': [{'name': 'a', 'manual': 'x', 'only': {'os': 'linux'}}]}")
                .checks;
        QVERIFY(!checks.first().once);
    }

    void whatIsWrittenReadsBack_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("every kind") << checklistOfEveryKind;
        QTest::newRow("short forms") << QByteArray(
            "{'version': '1', 'matrix': 'm.json', 'checks': [{'name': 'i', 'install': true},"
            "{'name': 'r', 'run': true}, {'name': 'a', 'accuracy': true, 'timeout': 604800},"
            "{'name': 'v', 'version': true}, {'name': 'f', 'fresh': 2},"
            "{'name': 'm', 'manual': 'x', 'once': false}]}");
        QTest::newRow("long forms") << QByteArray(
            "{'matrix': {'generator': ['g', '']}, 'checks': [{'name': 'i', 'install': true},"
            "{'name': 'a', 'accuracy': {'ref': 'v'}}, {'name': 'l', 'libraries': {'package': 'q'}},"
            "{'name': 'v', 'version': {'package': 'q', 'expected': '1'}},"
            "{'name': 'm', 'manual': '\\\\ \\u0022 %1', 'once': true, 'except': {'a': ''}}]}");
        QTest::newRow("entries") << QByteArray(
            "{'matrix': [{'a': 1, 'build_name': 'b'}], 'checks': [{'name': 's', 'smoke': true}]}");
    }

    void whatIsWrittenReadsBack() {
        QFETCH(QByteArray, text);
        const qa::Checklist checklist = checklistOfText(text);
        const QByteArray written = qa::checklistText(checklist);
        QVERIFY2(qa::parseChecklist(written, "other.json") == checklist, written);
        QVERIFY(!qa::hasComments(written));
    }

    void readsFilesAsPeopleSaveThem() {
        const qa::Checklist plain = checklistOfText(checklistOfEveryKind);
        const QString text = QString(checklistOfEveryKind).replace('\'', '"').replace("\n", "\r\n");
        for (const auto encoding :
             {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text);
            QVERIFY(qa::parseChecklist(bytes, "c.json") == plain);
            QVERIFY(!qa::hasComments(bytes));
        }
        const QByteArray commented = "// 1.50\n" + text.toUtf8().replace("[3.10", "[/* a */3.10");
        QVERIFY(qa::parseChecklist(commented, "c.json") == plain);
        QVERIFY(qa::hasComments(commented));
    }

    void refusesABadFile_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* text, const char* message) {
            QTest::newRow(text) << text << message;
        };
        add(" ", "is empty");
        add("{\n'name' 'a'}", "line 2");
        add("{'format': 2, 'stages': []}", "is 2, and this Shakedown reads format 1");
        add("{'format': 'one'}", "must be 1");
        add("{'include': []}", "is a matrix, not a checklist");
        add("{'name': 'a'}", "has no check");
        add("{'checks': []}", "has no check");
        add("{'cheks': []}", "Did you mean “checks”");
        add("{'checks': [], 'checks': []}", "twice");
        add("{'environment': 'docker'}", "Use one of: detect, venv, conda");
        add("{'matrix': []}", "the matrix is empty");
        add("{'matrix': ''}", "names no file");
        add("{'matrix': [1]}", "“matrix[0]” is not an entry");
        add("{'matrix': {'generator': []}}", "must be a program");
        add("{'matrix': {'generator': ['g'], 'os': ['a']}}", "only be the whole matrix");
        add("{'checks': ['a']}", "“checks[0]” must be an object");
        add("{'checks': [{'smoke': true}]}", "needs a name");
        add("{'checks': [{'name': 'a', 'fresh': 1}, {'name': 'b', 'install': true}]}",
            "no install check before it");
    }

    void refusesABadFile() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const QString complaint = checklistComplaintOf(text.toUtf8());
        VERIFY_CONTAINS(complaint, "bad-checklist: ");
        VERIFY_CONTAINS(complaint, "c.json");
        VERIFY_CONTAINS(complaint, message);
    }

    void refusesABadCheckByName_data() {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("message");
        const auto add = [](const char* keys, const char* message) {
            QTest::newRow(keys) << keys << message;
        };
        add("'optional': true", "does not say what to check");
        add("'smoke': true, 'run': true", "is both “run” and “smoke”");
        add("'comand': ['a']", "Did you mean “command”");
        add("'smoke': false", "cannot be false");
        add("'run': null", "cannot be null");
        add("'install': 'true'", "without quotes");
        add("'install': ''", "cannot be “”");
        add("'smoke': 'smoke.py'", "is a “command” check");
        add("'command': 'a b'", "Write it as [");
        add("'command': ['a', null]", "command[1]” must be text");
        add("'command': ['${pyton}']", "Did you mean ${python}");
        add("'command': ['a', '${matirx.os}']", "Did you mean ${matrix.os}");
        add("'command': ['cmd', '/c', 'echo \\u0022']", "batch file");
        add("'once': true, 'smoke': true", "says nothing of an entry's device");
        add("'once': true, 'command': ['x'], 'uses_gpu': true",
            "says nothing of an entry's device");
        add("'once': true, 'run': true, 'only': {'os': 'windows'}",
            "says nothing of an entry's device");
        add("'command': ['sh', 'ok.sh', '&&', 'false']", "runs without a shell");
        add("'manual': 'Boot ${matrix.os}'", "is done once");
        add("'manual': true", "must say what to do");
        add("'manual': 'a', 'timeout': 5", "not used by a manual step");
        add("'run': 'v1'", "must be true, or an object");
        add("'run': {'reff': 'a'}", "Did you mean “ref”");
        add("'run': true, 'uses_gpu': true", "only for a “command”");
        add("'run': true, 'timeout': -1", "not below 0");
        add("'run': true, 'timeout': 1e9", "over a week");
        add("'run': true, 'only': []", "empty list");
        add("'run': true, 'only': {'os': []}", "empty list");
        add("'run': true, 'except': {}", "names no field");
        add("'compare': true", "base” is missing");
        add("'compare': {'base': 'a', 'ref': 'a'}", "with itself");
        add("'accuracy': {'command': ['a']}", "reference” is missing");
        add("'accuracy': {'reference': 'a'}", "must be a program");
        add("'accuracy': {'command': ['a'], 'reference': 'b', 'ref': 'c'}", "not used with");
        add("'accuracy': {'command': ['a'], 'reference': 'b', 'tolerance': {'relative': 1}}",
            "below 1");
        add("'version': true", "no version to expect");
        add("'fresh': 1.5", "whole number");
        add("'fresh': true", "must be a number");
        for (const char* keys : {"'once': true, 'install': true", "'once': true, 'version': 1",
                                 "'once': true, 'fresh': 1", "'once': true, 'libraries': true"}) {
            add(keys, "its own installation");
        }
    }

    void refusesABadCheckByName() {
        QFETCH(QString, keys);
        QFETCH(QString, message);
        const QString complaint =
            checklistComplaintOf("{'checks': [{'name': 'i', 'install': true}, {'name': 'Mine', " +
                                 keys.toUtf8() + "}]}");
        VERIFY_CONTAINS(complaint, "bad-checklist: In c.json, check “Mine”, “checks[1]");
        VERIFY_CONTAINS(complaint, message);
    }

    void refusesRepeatedAndTooManyChecks() {
        const QByteArray check = "{'name': 'a', 'smoke': true}";
        VERIFY_CONTAINS(checklistComplaintOf("{'checks': [" + check + "," + check + "]}"),
                        "is that of an earlier check");
        VERIFY_CONTAINS(
            checklistComplaintOf("{'checks': [" + (check + ",").repeated(100) + check + "]}"),
            "over 100 checks");
    }

    void knowsAChecklistByItsName() {
        QVERIFY(qa::isChecklistName("checklist.json"));
        QVERIFY(qa::isChecklistName("qa/Night.Checklist.json"));
        QVERIFY(!qa::isChecklistName("mychecklist.json"));
        QVERIFY(!qa::isChecklistName("checklist.json/notes.txt"));
    }

    void eachTemplateIsValidAndNeedsAnAutomaticPass() {
        for (const QString& name : allNames<qa::Template>()) {
            for (const char* project : {"My Project", "", "ø\"%1"}) {
                const qa::Checklist checklist =
                    qa::fromTemplate(*fromName<qa::Template>(name.toStdString()), project);
                QVERIFY(qa::parseChecklist(qa::checklistText(checklist), "c.json") == checklist);
                const auto* matrix = std::get_if<qa::WrittenMatrix>(&checklist.matrix);
                const auto all =
                    matrix != nullptr ? qa::entriesOf(*matrix, name) : QList{qa::soleEntry()};
                QVERIFY(qa::chosenEntries(checklist, all, {}) == all);
                QVERIFY(!checklist.checks.first().optional && !checklist.checks.first().isManual());
            }
        }
    }

    void theManualsExamplesAreValid() {
        const QString manual = readFile(SHAKEDOWN_SOURCE_DIR "/docs/checklist-format.md");
        const QRegularExpression example("(?s)```json(.*?)```");
        QList<qsizetype> sizes;
        for (const auto& match : example.globalMatch(manual)) {
            const QByteArray text = match.captured(1).toUtf8();
            sizes << (text.contains("\"checks\"")
                          ? qa::parseChecklist(text, "manual").checks.size()
                          : qa::entriesOf(qa::parseMatrix(text, "manual"), "manual").size());
        }
        QCOMPARE(sizes, QList<qsizetype>({7, 4}));
    }
};

SHAKEDOWN_SUITE(ChecklistFileTest)
#include "checklist_file_test.moc"

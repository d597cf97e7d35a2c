#include "checklist/checklist_file.h"
#include "checklist/matrix.h"
#include "model/error.h"
#include "process/files.h"
#include "support/suite.h"

#include <clocale>

using namespace shakedown;

namespace {

/// Single quotes stand for double ones.
QList<qa::MatrixEntry> entriesOfMatrixText(QByteArray text) {
    return qa::entriesOf(qa::parseMatrix(text.replace('\'', '"'), "m.json"), "m.json");
}

QString matrixNamesOf(const QList<qa::MatrixEntry>& entries) {
    QStringList names;
    for (const qa::MatrixEntry& entry : entries) {
        names << entry.name;
    }
    return names.join(" | ");
}

QString matrixComplaintOf(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.diagnosis().code + ": " + error.what() + "\n" + error.diagnosis().remedy;
    }
    return "accepted";
}

QByteArray numberedMatrixItems(const char* pattern, int count) {
    QStringList items;
    for (int i = 0; i < count; ++i) {
        items << QString(pattern).arg(i);
    }
    return items.join(',').toUtf8();
}

QString namesChosenBy(QByteArray checks, const QString& channel) {
    const qa::Checklist checklist = qa::parseChecklist(
        checks.prepend("{'checks': [").append("]}").replace('\'', '"'), "c.json");
    const auto all =
        entriesOfMatrixText("{'channel': ['nightly', 'test'], 'os': ['linux', 'mac']}");
    return matrixNamesOf(qa::chosenEntries(checklist, all, channel));
}

} // namespace

class ChecklistMatrixTest : public QObject {
    Q_OBJECT

private slots:
    void expands_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("names");
        QTest::newRow("written order, last fastest")
            << "{'z': [2, 1], 'a': ['x', 'y']}" << "2, x | 2, y | 1, x | 1, y";
        QTest::newRow("unquoted versions")
            << "{'python_version': [3.9, 3.10, 3.1, 12.0, 1e3]}" << "3.9 | 3.10 | 3.1 | 12.0 | 1e3";
        QTest::newRow("exclude matches partly")
            << "{'a': [1, 2], 'b': [3.1, 3.10], 'exclude': [{'a': 1}, {'b': 3.10}]}" << "2, 3.1";
        QTest::newRow("exclude by glob and alternatives")
            << "{'a': ['cu12', 'cu13', 'cpu', 'xpu'], 'exclude': {'a': ['cu*', 'xpu']}}" << "cpu";
        QTest::newRow("include brings back what is excluded")
            << "{'include': [{'a': 1, 'x': 'y'}], 'a': [1, 2], 'exclude': [{'a': 1}]}"
            << "2 | 1, y";
        QTest::newRow("include names a combination")
            << "{'a': [1, 2], 'include': [{'a': 2, 'build_name': 'two'}]}" << "1 | two";
        QTest::newRow("bare list") << "[{'build_name': 'a'}, {'build_name': 'b'}]" << "a | b";
        QTest::newRow("under include") << "{'include': [{'os': 'x'}, {'os': 'y'}]}" << "x | y";
        QTest::newRow("named without the installation")
            << "[{'python_version': 3.10, 'installation': 'pip install a'}]" << "3.10";
        QTest::newRow("one name in two channels")
            << "[{'build_name': 'a', 'channel': 'test'}, {'build_name': 'a', 'channel': 'release'},"
               " {'build_name': 'b', 'channel': 'test'}]"
            << "a (test) | a (release) | b";
    }

    void expands() {
        QFETCH(QString, text);
        QFETCH(QString, names);
        QCOMPARE(matrixNamesOf(entriesOfMatrixText(text.toUtf8())), names);
    }

    void anIncludeJoinsOriginalCombinationsOnly() {
        const auto entries = entriesOfMatrixText(
            "{'os': ['l', 'w'], 'include': [{'tag': 'all'}, {'os': 'w', 'tag': 'own'},"
            " {'os': 'm'}, {'os': 'm', 'tag': 'late'}]}");
        QCOMPARE(matrixNamesOf(entries), "l | w | m | m, late");
        QCOMPARE(entries[0].fields, Variables({{"os", "l"}, {"tag", "all"}}));
        QCOMPARE(entries[1].fields, Variables({{"os", "w"}, {"tag", "own"}}));
        QCOMPARE(entries[2].fields, Variables({{"os", "m"}}));
    }

    void everyKindOfValueReachesCommandsAsText() {
        const auto entries =
            entriesOfMatrixText("[{'build_name': 'a', 'split': false, 'none': null, 'cuda': 12.10,"
                                " 'jobs': 4, 'runs-on': ['gpu', 'x64']}]");
        QCOMPARE(qa::matrixVariables(entries.first()),
                 Variables({{"MATRIX_BUILD_NAME", "a"},
                            {"MATRIX_SPLIT", "false"},
                            {"MATRIX_NONE", ""},
                            {"MATRIX_CUDA", "12.10"},
                            {"MATRIX_JOBS", "4"},
                            {"MATRIX_RUNS_ON", "[\"gpu\",\"x64\"]"}}));
    }

    void aVersionKeepsItsPointWhereDecimalsHaveAComma() {
        const QByteArray before = std::setlocale(LC_NUMERIC, nullptr);
        if (std::setlocale(LC_NUMERIC, "de_DE.UTF-8") == nullptr) {
            QSKIP("The locale de_DE.UTF-8 is not installed.");
        }
        const QString names = matrixNamesOf(entriesOfMatrixText("{'v': [3.10]}"));
        std::setlocale(LC_NUMERIC, before);
        QCOMPARE(names, "3.10");
    }

    void refusesByName_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto add = [](const QByteArray& text, const char* message) {
            QTest::newRow(text.left(60)) << text << message;
        };
        add(" ", "m.json is empty");
        add("[]", "the matrix is empty");
        add("{'include': []}", "the matrix is empty");
        add("{'a': [1], 'exclude': [{'a': 1}]}", "takes every combination away");
        add("null", "must be a list of entries");
        add("[{'a': 1},\n]", "not valid JSON at line 2");
        add("{'include': [{'a': 1}, 'cpu']}", "“include[1]” is not an entry");
        add("[{'a': 1}, null]", "“[1]” is not an entry");
        add("[{'a': 1}, {}]", "entry 2 has no fields");
        add("[{'a': ''}]", "entry 1 has no value");
        add("[{'build_name': 'x'}, {'a': 1}, {'build_name': 'x'}]", "1 and 3 are both named “x”");
        add("{'a': [1, 1]}", "both named “1”");
        add("[{'a=b': 1}]", "“a=b” of entry 1 cannot be");
        add("[{'a-b': 1}, {'A_B': 2}]", "would both be MATRIX_A_B");
        add("{'python-version': ['3.9']}", "Write “python_version”");
        add("[{'gpu_arch_type': ['cuda']}]", "“[0].gpu_arch_type” must be text");
        add("[{'a': 'x\\u0000'}]", "null character");
        add("{'a': []}", "axis “a” has no values");
        add("{'os': 'linux'}", "“os” is an axis");
        add("{'a': [{'os': 'linux'}]}", "“a[0]” must be a single value");
        add("{'arch': [1], 'exclude': [{'arhc': 1}]}", "Did you mean “arch”");
        add("{'a': [1], 'exclude': [{}]}", "names no field");
        add("{'generator': ['x']}", "only be the whole matrix of a checklist");
        add("{" + numberedMatrixItems("'a%1': [1, 2]", 70) + "}", "over 2000 entries");
        add("[" + numberedMatrixItems("{'a': %1}", 2001) + "]", "over 2000 entries");
        add("[" + numberedMatrixItems("{'b': %1}", 200'000) + "]", "too many values");
        add("[{" + numberedMatrixItems("'a%1': 1", 101) + "}]", "over 100 fields");
        add(QByteArray(100'000, '['), "nested");
        add(QByteArray(qa::mostFileBytes + 1, 'x'), "is larger than");
    }

    void refusesByName() {
        QFETCH(QByteArray, text);
        QFETCH(QString, message);
        const QString complaint = matrixComplaintOf([&] { entriesOfMatrixText(text); });
        VERIFY_CONTAINS(complaint, "bad-matrix: ");
        VERIFY_CONTAINS(complaint, "m.json");
        VERIFY_CONTAINS(complaint, message);
    }

    void theLargestMatrixIsAccepted() {
        QCOMPARE(entriesOfMatrixText("[" + numberedMatrixItems("{'a': %1.0}", 2000) + "]").size(),
                 qa::mostEntries);
    }

    void entriesAreChosenByChannelAndByWhatApplies() {
        const QByteArray onLinux = "{'name': 'a', 'smoke': true, 'only': {'os': 'linux'}}";
        QCOMPARE(namesChosenBy(onLinux, {}), "nightly, linux | test, linux");
        QCOMPARE(namesChosenBy(onLinux + ", {'name': 'b', 'run': true, 'only': {'channel': 'n*'}},"
                                         "{'name': 'c', 'run': true, 'only': {'os': 'bsd'},"
                                         " 'optional': true}",
                               "test"),
                 "test, linux");
    }

    void aChoiceThatWouldCheckTooLittleIsRefused() {
        const auto complaint = [](const QByteArray& checks, const QString& channel) {
            return matrixComplaintOf([&] { namesChosenBy(checks, channel); });
        };
        VERIFY_CONTAINS(complaint("{'name': 'a', 'smoke': true}", "rc"), "one of: nightly, test");
        VERIFY_CONTAINS(complaint("{'name': 'a', 'smoke': true},"
                                  "{'name': 'b', 'run': true, 'only': {'os': 'linx'}}",
                                  {}),
                        "“b” applies to no entry.\nos: linux, mac");
        VERIFY_CONTAINS(complaint("{'name': 'a', 'run': true, 'only': {'channel': 'n*'}}", "test"),
                        "No check applies");
        VERIFY_CONTAINS(complaint("{'name': 'a', 'install': true, 'only': {'os': 'linux'}},"
                                  "{'name': 'b', 'libraries': true}",
                                  {}),
                        "“nightly, mac”, but no install");
    }

    void aMisspeltSelectorIsRefused() {
        const auto complaint = [](const QByteArray& only) {
            return matrixComplaintOf(
                [&] { namesChosenBy("{'name': 'a', 'run': true, 'only': " + only + "}", {}); });
        };
        VERIFY_CONTAINS(complaint("{'channel': ['test', 'nigthly']}"), "that have “nightly”");
        VERIFY_CONTAINS(complaint("{'os': ['mac', 'Linux']}"), "that have “linux”");
        QCOMPARE(complaint("{'channel': ['test', 'release']}"), "accepted");

        const qa::Checklist checklist =
            qa::parseChecklist(R"({"checks": [{"name": "a", "run": true}]})", "c.json");
        const auto all = entriesOfMatrixText("{'channel': ['nightly', 'nighly']}");
        VERIFY_CONTAINS(matrixComplaintOf([&] { qa::chosenEntries(checklist, all, "nightly"); }),
                        "that have “nighly”");
    }

    void readsPyTorchsMatrices() {
        const QString start = SHAKEDOWN_SOURCE_DIR "/../shared/matrices/build_matrix_";
        if (!QFileInfo::exists(start + "macos_wheel.json")) {
            QSKIP("PyTorch's matrices are not beside the source folder.");
        }
        const auto read = [&start](const QString& name) {
            return qa::entriesOf(qa::parseMatrix(readFile(start + name), name), name);
        };
        const auto entries = read("linux_wheel_cuda.json");
        QCOMPARE(entries.size(), 56);
        QCOMPARE(entries[1].name, "manywheel-py3_10-cuda12_6");
        QCOMPARE(qa::matrixVariables(entries[1])["MATRIX_PYTHON_VERSION"], "3.10");
        QCOMPARE(read("windows_wheel_cuda.json").size(), 40);
        QCOMPARE(read("macos_wheel.json").size(), 8);
        VERIFY_CONTAINS(matrixComplaintOf([&] { read("linux_conda_cuda.json"); }),
                        "linux_conda_cuda.json, the matrix is empty");
    }
};

SHAKEDOWN_SUITE(ChecklistMatrixTest)
#include "matrix_test.moc"

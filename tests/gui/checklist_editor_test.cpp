#include "checklist/checklist_file.h"
#include "checklist/templates.h"
#include "checklists/checklist_editor.h"
#include "gui/driver.h"
#include "process/files.h"
#include "support/suite.h"

#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSignalSpy>
#include <QTableWidget>

using namespace shakedown;

namespace {

/// Defined last, as moc loses its way in a raw string.
QByteArray checklistWithEveryField();

const QByteArray commentedChecklist =
    "{\n// Ask the release team first.\n"
    "\"name\": \"Small\", \"checks\": [{\"name\": \"Device\", \"smoke\": true}]}";

/// The editor over the window, on a file of its own.
struct ChecklistEditing {
    explicit ChecklistEditing(const QByteArray& content) {
        writeFile(path, content);
        start(read());
    }

    ChecklistEditing(qa::Template which, const QByteArray& inTheWay) {
        if (!inTheWay.isEmpty()) {
            writeFile(path, inTheWay);
        }
        start(qa::fromTemplate(which, "widget"));
    }

    void start(const qa::Checklist& checklist) {
        editor = new ChecklistEditor(checklist, path, &user.window());
        editor->open();
    }

    [[nodiscard]] qa::Checklist read() const { return qa::parseChecklist(readFile(path), path); }

    QString textIn(const char* notice) {
        return user.find(notice).findChild<QLabel*>("noticeSummary")->text();
    }

    /// Adds a row, and types in its first cells. The last is left open for editing.
    void addRow(const char* name, const QStringList& texts) {
        QTest::mouseClick(user.find(name).findChild<QPushButton*>("add"), Qt::LeftButton);
        auto* table = user.find(name).findChild<QTableWidget*>();
        for (int i = 0; i < texts.size(); ++i) {
            table->setCurrentCell(table->rowCount() - 1, i);
            QTest::keyClicks(table->indexWidget(table->currentIndex()), texts[i]);
        }
    }

    void leaveTable(const char* name) {
        user.find(name).findChild<QTableWidget*>()->setCurrentCell(-1, -1);
    }

    void chooseMatrix(const char* kind) {
        user.clickTab("Matrix");
        user.find<QComboBox>("matrixKind").setCurrentText(kind);
    }

    QStringList preview() {
        QStringList names;
        for (const auto* item :
             user.find<QListWidget>("matrixPreview").findItems("", Qt::MatchContains)) {
            names << item->text();
        }
        return names;
    }

    [[nodiscard]] QString question() const {
        for (const auto* box : editor->findChildren<QMessageBox*>()) {
            if (box->isVisible()) {
                return box->text();
            }
        }
        return {};
    }

    void decline() const {
        for (auto* box : editor->findChildren<QMessageBox*>()) {
            box->reject();
        }
    }

    QTemporaryDir folder;
    QString path = folder.filePath("release.checklist.json");
    Driver user;
    ChecklistEditor* editor = nullptr;
};

} // namespace

class ChecklistEditorTest : public QObject {
    Q_OBJECT

private slots:
    void renamingLosesNothingElse() {
        ChecklistEditing it(checklistWithEveryField());
        qa::Checklist expected = it.read();
        const QSignalSpy saved(it.editor, &ChecklistEditor::saved);
        for (int row = 0; row < expected.checks.size(); ++row) {
            it.user.clickRow("checkList", row);
        }
        it.user.type("checklistName", expected.name = "Renamed");
        it.user.click("saveChecklist");
        QVERIFY(!it.editor->isVisible());
        QCOMPARE(saved.value(0).value(0).toString(), it.path);
        QVERIFY2(it.read() == expected, readFile(it.path));
    }

    void commentsStayUnlessSomethingChangesAndItSaysSo() {
        ChecklistEditing it(commentedChecklist);
        VERIFY_CONTAINS(it.user.text("checklistPathHint"), "has comments");
        it.user.click("saveChecklist");
        QVERIFY(!it.editor->isVisible());
        QCOMPARE(readFile(it.path), commentedChecklist);
    }

    void theSchemaStaysThroughAChange() {
        const QByteArray schema = "\"$schema\": \"../checklist.schema.json\",";
        ChecklistEditing it(QByteArray(commentedChecklist).insert(1, schema));
        it.user.type("checklistVersion", "2.4");
        it.user.click("saveChecklist");
        QCOMPARE(it.read().version, "2.4");
        QVERIFY(readFile(it.path).contains(schema));
    }

    void checksAreAddedOrderedAndRemoved() {
        ChecklistEditing it(commentedChecklist);
        Driver& user = it.user;
        user.chooseFromMenu("addCheck", "fresh");
        user.type("checkDays", "3");
        user.click("checkRequired");
        user.chooseFromMenu("addCheck", "install");
        user.type("checkLine", "pip install widget");
        user.click("saveChecklist");
        VERIFY_CONTAINS(it.textIn("checklistProblem"), "no install check before it");
        QCOMPARE(user.text("checkDays"), "3");
        QCOMPARE(readFile(it.path), commentedChecklist);
        user.click("moveCheckDown");
        user.clickRow("checkList", 0);
        user.click("removeCheck");
        user.chooseFromMenu("addCheck", "command");
        user.type("checkCommand", "${python} -c \"import widget\"");
        user.type("checkTimeout", "soon");
        user.clickRow("checkList", 0);
        user.click("saveChecklist");
        VERIFY_CONTAINS(it.textIn("checklistProblem"), "“soon” is not a number");
        user.type("checkTimeout", "90");
        user.chooseFromMenu("addCheck", "manual");
        user.type("checkInstructions", "Look.");
        user.click("saveChecklist");
        const QByteArray expected =
            "{\"name\": \"Small\", \"checks\": ["
            "{\"name\": \"Install\", \"install\": \"pip install widget\"},"
            "{\"name\": \"Nightly is fresh\", \"fresh\": 3, \"optional\": true},"
            "{\"name\": \"Command\", \"command\": [\"${python}\", \"-c\", \"import widget\"],"
            " \"timeout\": 90}, {\"name\": \"Manual step\", \"manual\": \"Look.\"}]}";
        QCOMPARE(readFile(it.path), qa::checklistText(qa::parseChecklist(expected, "expected")));
    }

    void thePreviewFollowsTheAxes() {
        ChecklistEditing it(commentedChecklist);
        it.chooseMatrix("Axes");
        VERIFY_CONTAINS(it.textIn("matrixProblem"), "is empty");
        it.addRow("matrixAxes", {"python_version", "3.9, 3.10"});
        it.addRow("matrixAxes", {"os", "linux,windows"});
        it.leaveTable("matrixAxes");
        SOON(it.preview().size() == 4);
        it.addRow("matrixExclude", {"os=windows python_version=3.9"});
        it.leaveTable("matrixExclude");
        SOON(it.preview() == QStringList({"3.9, linux", "3.10, linux", "3.10, windows"}));
        it.addRow("matrixInclude", {"newest", "3.13"});
        it.user.click("saveChecklist");
        const auto matrix = std::get<qa::WrittenMatrix>(it.read().matrix);
        QCOMPARE(matrix.axes.at(0).values, QStringList({"3.9", "3.10"}));
        QCOMPARE(matrix.exclude.size(), 1);
        QCOMPARE(matrix.include.value(0),
                 Variables({{"build_name", "newest"}, {"python_version", "3.13"}}));
    }

    void entriesTakeFieldsOfTheUsersOwn() {
        ChecklistEditing it(commentedChecklist);
        it.chooseMatrix("A list of entries");
        it.user.find<QComboBox>("newField").setCurrentText("flavour");
        it.user.click("addField");
        it.addRow("matrixEntries", {"one", "", "", "", "mint"});
        it.addRow("matrixEntries", {"one"});
        it.user.clickTab("Checks");
        it.user.click("saveChecklist");
        VERIFY_CONTAINS(it.textIn("checklistProblem"), "both named “one”");
        it.user.find("matrixEntries").findChild<QTableWidget*>()->setCurrentCell(1, 0);
        it.user.click("remove");
        it.user.click("saveChecklist");
        QCOMPARE(std::get<qa::WrittenMatrix>(it.read().matrix).include,
                 QList<Variables>({{{"build_name", "one"}, {"flavour", "mint"}}}));
    }

    void aMatrixFileIsPreviewedAndAGeneratorIsNotRun() {
        ChecklistEditing it(commentedChecklist);
        writeFile(it.folder.filePath("ci/m.json"), "[{\"build_name\": \"cpu\"}]");
        it.chooseMatrix("A file");
        it.user.type("matrixFile", "absent.json");
        SOON(it.textIn("matrixProblem").contains("absent.json"));
        it.user.click("browseMatrix");
        it.user.chooseFile(it.folder.filePath("ci/m.json"));
        SOON(it.preview() == QStringList{"cpu"});
        QCOMPARE(it.user.text("matrixFile"), "ci/m.json");
        it.chooseMatrix("A generator command");
        const QString trace = it.folder.filePath("ran");
        it.user.type("matrixGenerator", "cmake -E touch \"" + trace + "\"");
        VERIFY_CONTAINS(it.user.text("matrixCount"), "once the checklist runs");
        it.user.click("saveChecklist");
        QCOMPARE(std::get<qa::MatrixGenerator>(it.read().matrix).command,
                 QStringList({"cmake", "-E", "touch", trace}));
        QVERIFY(!QFileInfo::exists(trace));
    }

    void aConditionThatWouldSkipTheCheckIsRefused_data() {
        QTest::addColumn<QString>("typed");
        QTest::addColumn<QString>("message");
        QTest::newRow("misspelt") << "gpu_arch_type=cdua" << "applies to no entry";
        QTest::newRow("twice") << "gpu_arch_type=cuda gpu_arch_type=vulkan" << "two values";
        QTest::newRow("no field") << "cuda" << "is not NAME=VALUE";
    }

    void aConditionThatWouldSkipTheCheckIsRefused() {
        QFETCH(QString, typed);
        QFETCH(QString, message);
        ChecklistEditing it(qa::Template::DriverQualification, {});
        it.addRow("checkOnly", {typed});
        it.user.click("saveChecklist");
        VERIFY_CONTAINS(it.textIn("checklistProblem"), message);
        QVERIFY(!QFileInfo::exists(it.path));
    }

    void aTemplateAsksBeforeItReplacesAFile() {
        ChecklistEditing it(qa::Template::PythonPackage, commentedChecklist);
        it.user.click("saveChecklist");
        VERIFY_CONTAINS(it.question(), "already exists");
        it.decline();
        QCOMPARE(readFile(it.path), commentedChecklist);
        it.user.type("checklistPath", "qa/new.checklist.json");
        it.user.click("saveChecklist");
        QCOMPARE(readFile(it.path), commentedChecklist);
        it.path = it.folder.filePath("qa/new.checklist.json");
        QVERIFY(it.read() == qa::fromTemplate(qa::Template::PythonPackage, "widget"));
    }

    void aFileThatChangedMeanwhileIsReplacedOnlyOnAgreement() {
        ChecklistEditing it(commentedChecklist);
        it.user.type("checklistVersion", "2.10");
        writeFile(it.path, checklistWithEveryField());
        it.user.click("saveChecklist");
        VERIFY_CONTAINS(it.question(), "has changed since");
        QCOMPARE(readFile(it.path), checklistWithEveryField());
        it.user.click("confirmRemoval");
        QCOMPARE(it.read().name, "Small");
        QCOMPARE(it.read().version, "2.10");
    }

    void aPathThatCannotBeWrittenKeepsTheEdits() {
        ChecklistEditing it(commentedChecklist);
        const QSignalSpy saved(it.editor, &ChecklistEditor::saved);
        it.user.type("checklistName", "Kept");
        for (const QString& path : {QString(), it.folder.path(), it.path + "/checklist.json"}) {
            it.user.type("checklistPath", path);
            it.user.click("saveChecklist");
            QVERIFY(it.user.shows("checklistProblem"));
        }
        QCOMPARE(it.user.text("checklistName"), "Kept");
        QCOMPARE(saved.size(), 0);
    }

    void closingAsksOnlyAfterAnEdit() {
        ChecklistEditing it(checklistWithEveryField());
        it.editor->close();
        QVERIFY(!it.editor->isVisible());
        it.editor->open();
        it.user.type("checkLine", "other");
        it.editor->close();
        VERIFY_CONTAINS(it.question(), "Discard");
        it.decline();
        QCOMPARE(it.user.text("checkLine"), "other");
        it.user.click("cancelChecklist");
        it.user.click("confirmRemoval");
        QVERIFY(!it.editor->isVisible());
        QCOMPARE(readFile(it.path), checklistWithEveryField());
    }

    void tabGoesThroughNamedFieldsToSaveOnASmallScreen() {
        ChecklistEditing it(checklistWithEveryField());
        it.user.chooseFromMenu("addCheck", "libraries");
        QVERIFY(it.editor->minimumSizeHint().width() <= 1280);
        QVERIFY(it.editor->height() <= 680);
        it.editor->activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(it.editor));
        it.user.find("checklistName").setFocus();
        QStringList reached;
        while (!reached.contains("saveChecklist") && reached.size() < 40) {
            QWidget* focus = it.editor->focusWidget();
            QVERIFY2(focus->inherits("QAbstractButton") || focus->inherits("QTabBar") ||
                         !focus->accessibleName().isEmpty(),
                     focus->metaObject()->className());
            reached << focus->objectName();
            QTest::keyClick(focus, Qt::Key_Tab);
        }
        const QStringList wanted{
            "checklistEnvironment", "addCheck",      "checkList",     "checkName",
            "checkPackage",         "checkRequired", "checklistPath", "saveChecklist"};
        reached.removeIf([&wanted](const QString& name) { return !wanted.contains(name); });
        QCOMPARE(reached, wanted);
    }
};

namespace {

QByteArray checklistWithEveryField() {
    return R"json({
  "name": "All", "package": "p", "version": "2.10", "environment": "conda",
  "matrix": {"python_version": ["3.10", "3.9"], "driver": [">=535, <560", "", " \"q\" "],
             "exclude": [{"python_version": "3.9", "driver": ""}],
             "include": [{"python_version": "3.10", "blank": "", "script": "a\nb "}, {"driver": "1"}]},
  "checks": [
    {"name": "i", "install": "pip install a\npip install \"b\"", "timeout": 0.123456789012},
    {"name": "c", "command": ["x", "", "two words", "q\""], "uses_gpu": true},
    {"name": "r", "run": {"ref": "v1", "filter": "A*", "defines": {"A": "b c", "E": ""}}},
    {"name": "p", "compare": {"base": "v0", "ref": "v1", "defines": {"B": true}}, "optional": true},
    {"name": "s", "smoke": true, "only": {"python_version": ["3.1*", "3.9"]}, "except": {"a b": "c"}},
    {"name": "a", "accuracy": {"command": ["y"], "reference": "r.npy",
                               "tolerance": {"absolute": 1.23456789e-7, "relative": 0.1}}},
    {"name": "b", "accuracy": {"ref": "v1"}},
    {"name": "v", "version": {"package": "q", "expected": "1"}},
    {"name": "f", "fresh": {"package": "q", "days": 0}},
    {"name": "l", "libraries": {"package": "q"}},
    {"name": "m", "manual": "One\r\n  two\u00a0<b>\n", "once": false}]
})json";
}

} // namespace

SHAKEDOWN_SUITE(ChecklistEditorTest)
#include "checklist_editor_test.moc"

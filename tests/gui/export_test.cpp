#include "gui/driver.h"
#include "process/files.h"
#include "process/programs.h"
#include "support/scratch.h"
#include "support/suite.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

using namespace shakedown;

namespace {

void exportFromMenu(Driver& user, const QString& format, const QString& path) {
    user.chooseFromMenu("export", format);
    // Set at once, which leaves the dialog's completer out of it.
    user.chooseFile(path);
}

Captured exportFromCommandLine(const QString& id, const QString& format) {
    return capture({companionProgram("shakedown-cli"), {"export", id, "--format", format}}, {});
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void theMenuWritesWhatTheCommandLineDoes() {
        const Scratch repository(project(shellTest("a|b", "echo it broke && false")));
        Driver user;
        user.open(repository);
        user.runBy("run");
        const QTemporaryDir folder;
        const QMap<QString, QString> files{
            {"markdown", "r.md"}, {"html", "r.html"}, {"csv", "r.csv"}, {"junit", "r.xml"}};
        for (const auto& [format, name] : files.asKeyValueRange()) {
            exportFromMenu(user, format, folder.filePath("r"));
            const QString path = folder.filePath(name);
            SOON(QFile::exists(path));
            VERIFY_CONTAINS(readFile(path), "a|b");
            VERIFY_CONTAINS(readFile(path), format == "csv" ? "exit-code" : "it broke");
            QCOMPARE(readFile(path), exportFromCommandLine(user.run().id, format).output);
        }
        user.chooseFromMenu("export", "copyMarkdown");
        SOON(QGuiApplication::clipboard()->text().toUtf8() == readFile(folder.filePath("r.md")));

        const Captured refusal = exportFromCommandLine(user.run().id, "pdf");
        QCOMPARE(refusal.end.code, 2);
        VERIFY_CONTAINS(refusal.errors, "markdown, html, csv, junit");
    }
};

SHAKEDOWN_SUITE(ExportTest)
#include "export_test.moc"

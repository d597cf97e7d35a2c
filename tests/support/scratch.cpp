#include "support/scratch.h"

#include "jobs/run_job.h"
#include "process/files.h"
#include "process/programs.h"

#include <QDirIterator>
#include <QProcess>
#include <QUrl>

namespace shakedown {

QString outputOf(const QString& folder, const QString& program, const QStringList& arguments) {
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
    if (!process.waitForFinished(-1) || process.exitCode() != 0) {
        qFatal("%s %s: %s", qPrintable(program), qPrintable(arguments.join(' ')),
               process.readAllStandardError().constData());
    }
    return process.readAllStandardOutput().trimmed();
}

Scratch::Scratch(const Files& files) {
    makeFolder(path());
    git("init --initial-branch=main");
    if (!files.isEmpty()) {
        commit(files);
    }
}

Scratch::Scratch(const Scratch& origin, const QStringList& cloneOptions) {
    outputOf(m_folder.path(), "git", QStringList{"clone", origin.url(), path()} + cloneOptions);
}

QString Scratch::url() const {
    return QUrl::fromLocalFile(path()).toEncoded();
}

QString Scratch::git(const QString& arguments, const QStringList& more) const {
    return outputOf(path(), "git", arguments.split(' ') + more);
}

void Scratch::write(const Files& files) const {
    for (const auto& [name, text] : files.asKeyValueRange()) {
        removePath(path() + "/" + name);
        if (!text.isNull()) {
            writeFile(path() + "/" + name, text.toUtf8());
        }
    }
}

QString Scratch::commit(const Files& files) const {
    write(files);
    git("add --all");
    git("commit --allow-empty --message=Change");
    return git("rev-parse HEAD");
}

void Scratch::branch(const QString& name, const Files& files) const {
    git("checkout -b", {name, "main"});
    commit(files);
    git("checkout main");
}

QMap<QString, QString> Scratch::state() const {
    QMap<QString, QString> all;
    const auto anything = QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot;
    for (QDirIterator it(path(), anything, QDirIterator::Subdirectories); it.hasNext();) {
        const QFileInfo info = it.nextFileInfo();
        all[info.filePath()] = info.lastModified().toString(Qt::ISODateWithMs) +
                               (info.isFile() ? digestOf(readFile(info.filePath())) : "");
    }
    return all;
}

Run Scratch::run(RunRequest request) const {
    request.project = path();
    return runJob(request, [](const Event& /*event*/) {}, {});
}

Files project(const QString& body, const QString& language) {
    return {{"CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(scratch " + language +
                                   ")\nenable_testing()\n" + body + "\n"}};
}

Files timedProject(const QString& script) {
    Files files = project(shellTest("t", "true"));
    files.insert(
        {{"bench", script},
         {"shakedown.json", R"j({"benchmarks": [{"name": "time", "command": ["sh", "bench"],
                  "pattern": "([0-9]+)"}], "targets": {"slow": {"device": "cpu", "env": {"COST": "150"}}}})j"}});
    return files;
}

QString shellTest(const QString& name, const QString& script, const QString& properties) {
    QString text = QString("add_test(NAME [=[%1]=] COMMAND sh -c [=[%2]=])\n").arg(name, script);
    if (!properties.isEmpty()) {
        text += QString("set_tests_properties([=[%1]=] PROPERTIES %2)\n").arg(name, properties);
    }
    return text;
}

QString gpuTest(const QString& name, const QString& api, const QString& use) {
    return QString("add_test(NAME %1 COMMAND \"%2\" %3 %4)\n")
        .arg(name, companionProgram("gpu_user"), api, use);
}

QString googleTest(const QString& name, const QString& filter, const QString& more) {
    return QString("add_test(NAME %1 COMMAND \"%2\" --gtest_filter=%3 %4)\n")
        .arg(name, companionProgram("gtest_cases"), filter, more);
}

} // namespace shakedown

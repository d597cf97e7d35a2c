#include "process/programs.h"

#include "model/environment.h"
#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace shakedown {

namespace {

/// On Windows, with each suffix of PATHEXT that can be started without a file association.
QStringList fileNamesOf(const QString& program, const Variables& environment) {
    const QStringList startable{".com", ".exe", ".bat", ".cmd"};
    if (!onWindows || startable.contains(program.right(4), Qt::CaseInsensitive)) {
        return {program};
    }
    const QString suffixes = variableOf(environment, "PATHEXT").toLower();
    QStringList names;
    for (const QString& suffix : suffixes.isEmpty() ? startable : suffixes.split(';')) {
        if (startable.contains(suffix)) {
            names << program + suffix;
        }
    }
    return names;
}

} // namespace

namespace {

/// Qt remembers this on first use without a lock, and several threads may be the first.
void learnOwnFolder() {
    QCoreApplication::applicationDirPath();
}

} // namespace

Q_COREAPP_STARTUP_FUNCTION(learnOwnFolder)

QString companionProgram(const QString& name) {
    const QString folder = QCoreApplication::applicationDirPath();
    QString path = findProgram(folder + "/" + name, {{"PATHEXT", ".exe"}});
    if (path.isEmpty()) {
        throw Error::blocked({.code = "incomplete-install",
                              .summary = tr("%1 is missing from %2.").arg(name, folder),
                              .remedy = tr("Build or install Shakedown again.")});
    }
    return path;
}

QString findProgram(const QString& name, const Variables& environment) {
    QStringList folders =
        variableOf(environment, "PATH").split(QDir::listSeparator(), Qt::SkipEmptyParts);
    if (onWindows) {
        folders.replaceInStrings("\"", QString());
    }
    const QStringList names = fileNamesOf(name, environment);
    for (const QString& folder : QDir::isAbsolutePath(name) ? QStringList("/") : folders) {
        for (const QString& file : names) {
            if (const QFileInfo info(QDir(folder), file);
                info.isFile() && (onWindows || info.isExecutable())) {
                return info.absoluteFilePath();
            }
        }
    }
    return {};
}

QString pythonProgram(const Variables& environment) {
    // On Windows python3 is, as a rule, a stub that opens the Store.
    const QString found = findProgram(onWindows ? "python" : "python3", environment);
    return found.isEmpty() ? "python" : found;
}

QString ctestBeside(const QString& cmake) {
    return QFileInfo(QFileInfo(cmake).canonicalFilePath()).dir().filePath("ctest");
}

Variables withInstalledTools(Variables environment) {
    const QMap<QString, QString> folders{{"cmake", "CMake/bin"}, {"git", "Git/cmd"}};
    for (const auto& [program, below] : folders.asKeyValueRange()) {
        const QString folder = variableOf(environment, "ProgramFiles") + "/" + below;
        if (onWindows && findProgram(program, environment).isEmpty() && QFile::exists(folder)) {
            const QString path =
                variableOf(environment, "PATH") + ";" + QDir::toNativeSeparators(folder);
            environment = overlaidEnvironment(environment, {{"PATH", path}});
        }
    }
    return environment;
}

QStringList Captured::evidence() const {
    const QStringList lines = errors.split(QRegularExpression("[\r\n]"), Qt::SkipEmptyParts);
    return lines.mid(std::max<qsizetype>(0, lines.size() - 8)) << describe(end);
}

Captured capture(const Command& command, const std::stop_token& stop, double timeout,
                 const LineSink& onErrorLine) {
    const QTemporaryDir scratch;
    if (!scratch.isValid()) {
        throwFileError(QDir::tempPath(), scratch.errorString());
    }
    const QString output = scratch.filePath("out");
    const QString errors = scratch.filePath("err");
    // Progress meters redraw one line with carriage returns, so only the newest piece matters.
    const auto showProgress = [&] {
        if (onErrorLine && QFile::exists(errors)) {
            static const QRegularExpression lineBreak("[\r\n]");
            onErrorLine({tailOf(errors, 0, 256).trimmed().section(lineBreak, -1)});
        }
    };
    const ProcessEnd end = Process(command, {output, errors}).wait(stop, timeout, showProgress);
    return {end, readFile(output), QString::fromUtf8(readFile(errors))};
}

} // namespace shakedown

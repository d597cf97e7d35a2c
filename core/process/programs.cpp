#include "process/programs.h"

#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/line_reader.h"

#include <QCoreApplication>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace shakedown {

QString companionProgram(const QString& name) {
    const QString folder = QCoreApplication::applicationDirPath();
    QString path = QStandardPaths::findExecutable(name, {folder});
    if (path.isEmpty()) {
        throw Error::blocked({.code = "incomplete-install",
                              .summary = tr("%1 is missing from %2.").arg(name, folder),
                              .remedy = tr("Build or install Shakedown again.")});
    }
    return path;
}

QString findProgram(const QString& name, const Variables& environment) {
    const QString path = environment.value("PATH");
    return QStandardPaths::findExecutable(name,
                                          path.split(QDir::listSeparator(), Qt::SkipEmptyParts));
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

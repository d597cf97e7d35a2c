#include "environment/project_files.h"

#include "process/files.h"

#include <QDir>
#include <QTextStream>

namespace shakedown {

ProjectFiles filesIn(const QString& folder) {
    return [folder](const QString& path) {
        const QString file = folder + "/" + path;
        return QFileInfo(file).isFile() ? std::optional(readFile(file)) : std::nullopt;
    };
}

ProjectFiles filesBelow(const ProjectFiles& files, const QString& folder) {
    return [files, folder](const QString& path) {
        return files(folder.isEmpty() ? path : QDir::cleanPath(folder + "/" + path));
    };
}

QString textOfFile(const ProjectFiles& files, const QString& path) {
    return QTextStream(files(path).value_or(QByteArray())).readAll().remove('\r');
}

} // namespace shakedown

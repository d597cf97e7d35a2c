#include "jobs/source_files.h"

#include "jobs/project.h"
#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>

namespace shakedown {

SourceFile findSourceFile(const QString& project, const Revision& revision, const QString& file) {
    constexpr qint64 mostBytes = 16 << 20;
    const Project known(project);
    const QString workspace = known.workspace(Side::Head);
    // A relative path in a compiler's output starts from the build folder, beside the workspace.
    const bool fromBuild = QDir::fromNativeSeparators(file).startsWith("../");
    const QString path = relativeIfInside(workspace, fromBuild ? workspace + "/" + file : file);
    if (const auto content = known.mirror().file(revision.content(), path)) {
        QStringList copies{known.source().location + "/" + path, workspace + "/" + path};
        copies.removeIf([](const QString& copy) { return !QFile::exists(copy); });
        const bool edited = !copies.isEmpty() && readFile(copies.first()).replace('\r', "") !=
                                                     QByteArray(*content).replace('\r', "");
        return {path, QString::fromUtf8(content->left(mostBytes)), copies.value(0), edited};
    }
    if (const QFileInfo info(path); info.isAbsolute() && info.isFile() && info.size() < mostBytes) {
        return {path, QString::fromUtf8(readFile(path)), path};
    }
    throw Error::input(
        {.code = "no-such-source", .summary = tr("%1 is not in the tested commit.").arg(path)});
}

} // namespace shakedown

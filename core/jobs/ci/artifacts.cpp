#include "jobs/ci/artifacts.h"

#include "model/text.h"
#include "process/files.h"
#include "process/folder_trees.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

/// Matches what the glob names, and all below that.
QRegularExpression uploadPatternOf(const QString& glob) {
    const QString pattern = QRegularExpression::escape(glob)
                                .replace(R"(\*\*\/)", "(?:.+/)?")
                                .replace(R"(\*\*)", ".+")
                                .replace(R"(\*)", "[^/]*")
                                .replace(R"(\?)", "[^/]");
    return QRegularExpression("\\A" + pattern + R"((?:/|\z))");
}

QString commonFolderOf(const QStringList& folders) {
    QString common = folders.value(0);
    for (const QString& folder : folders) {
        while (!common.isEmpty() && !(folder + '/').startsWith(common + '/')) {
            common = common.section('/', 0, -2);
        }
    }
    return common;
}

/// The files that the lines of an upload's `path` name, by their paths inside the artifact.
QMap<QString, QString> filesToUpload(const QString& patterns, const QString& workspace) {
    QStringList roots;
    QStringList files;
    for (const QString& line : patterns.split('\n', Qt::SkipEmptyParts)) {
        const bool excludes = line.trimmed().startsWith('!');
        const QString glob =
            QDir::cleanPath(QDir(workspace).filePath(line.trimmed().mid(excludes ? 1 : 0)));
        const QRegularExpression wanted = uploadPatternOf(glob);
        if (excludes) {
            files.removeIf([&wanted](const QString& file) { return file.contains(wanted); });
            continue;
        }
        const qsizetype wild = glob.indexOf(QRegularExpression("[*?]"));
        const QString root =
            wild < 0 && QFileInfo(glob).isDir() ? glob : glob.left(glob.lastIndexOf('/', wild));
        roots << root;
        walkFolder(root, [&](const QFileInfo& one) {
            if (one.isFile() && one.filePath().contains(wanted)) {
                files << one.filePath();
            }
            return wild >= 0 || root == glob;
        });
    }
    const QString common = commonFolderOf(roots);
    QMap<QString, QString> named;
    for (const QString& file : files) {
        named.insert(file.mid(common.size() + 1), file);
    }
    return named;
}

void copyFileOver(const QString& from, const QString& to) {
    makeFolder(QFileInfo(to).path());
    removePath(to);
    copyPath(from, to);
}

QString artifactNameOf(const CiStep& step) {
    static const QRegularExpression odd(R"([^\w .*?()+-]|\A\.)");
    return step.inputs.value("name").replace(odd, "_");
}

} // namespace

StepOutcome uploadArtifact(const CiStep& step, const JobSite& site, const Transcript& log) {
    const QString artifact = artifactNameOf(step);
    const QString folder = site.artifacts() + "/" + (artifact.isEmpty() ? "artifact" : artifact);
    removePath(folder);
    const auto files = filesToUpload(step.inputs.value("path"), site.folders().workspace);
    for (const auto& [name, file] : files.asKeyValueRange()) {
        throwIfCancelled(log.stop());
        copyFileOver(file, folder + "/" + name);
    }
    log.write(counted(files.size(), "Kept 1 file in %2", "Kept %1 files in %2").arg(folder));
    return {};
}

StepOutcome downloadArtifacts(const CiStep& step, const JobSite& site, const Transcript& log) {
    const QString workspace = site.folders().workspace;
    const QString to = QDir::cleanPath(QDir(workspace).filePath(
        step.inputs.value("path").replace(QRegularExpression("^~"), site.folders().home)));
    if (!to.startsWith(QFileInfo(site.folders().home).path() + "/")) {
        throw Error::input({.code = "bad-ci-definition",
                            .summary = tr("The path %1 is outside the workspace.").arg(to)});
    }
    const QString name = artifactNameOf(step);
    const QString glob = name.isEmpty() ? step.inputs.value("pattern", "*").remove('/') : name;
    const QStringList kept = foldersMatching(site.artifacts(), glob);
    if (kept.isEmpty()) {
        throw Error::blocked(
            {.code = "missing-artifact",
             .summary = tr("No job has kept the artifact “%1” for this commit.").arg(glob),
             .remedy = tr("Run the job that uploads it first.")});
    }
    const bool apart = name.isEmpty() && step.inputs.value("merge-multiple") != "true";
    for (const QString& folder : kept) {
        const QString root = apart ? QFileInfo(folder).path() : folder;
        walkFolder(folder, [&](const QFileInfo& one) {
            if (one.isFile()) {
                copyFileOver(one.filePath(), to + one.filePath().mid(root.size()));
            }
            return true;
        });
        log.write(tr("Copied %1 to %2").arg(folder, to));
    }
    return {.outputs = {{"download-path", to}}};
}

} // namespace shakedown

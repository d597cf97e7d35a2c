#include "ci/github/hash_files.h"

#include "process/files.h"

#include <QCryptographicHash>
#include <QDir>
#include <QRegularExpression>

#include <vector>

namespace shakedown::github_actions {
namespace {

struct FilePattern {
    QRegularExpression start; ///< Of a relative path with `/` after it.
    bool selects = true;
};

FilePattern filePattern(QString glob, const QString& workspace) {
    const bool selects = !glob.startsWith('!');
    glob = QDir::cleanPath(glob.mid(selects ? 0 : 1));
    if (glob.startsWith(workspace + "/")) {
        glob = glob.mid(workspace.size() + 1);
    }
    QString pattern = "\\A";
    for (const QString& part : glob.split('/')) {
        if (part == "**") {
            pattern += "(?:[^/]+/)*";
        } else if (part != ".") {
            pattern += QRegularExpression::wildcardToRegularExpression(
                           part, QRegularExpression::UnanchoredWildcardConversion) +
                       "/";
        }
    }
    return {QRegularExpression(pattern), selects};
}

void addDigests(const QString& folder, const QString& prefix,
                const std::vector<FilePattern>& patterns, QByteArray& digests) {
    const auto kinds = QDir::Dirs | QDir::Files | QDir::Hidden | QDir::NoDotAndDotDot;
    for (const QFileInfo& entry : QDir(folder).entryInfoList(kinds, QDir::Name)) {
        const QString path = prefix + entry.fileName() + "/";
        bool selected = false;
        bool mayHoldSome = false;
        for (const FilePattern& pattern : patterns) {
            const auto match =
                pattern.start.match(path, 0, QRegularExpression::PartialPreferCompleteMatch);
            selected = match.hasMatch() ? pattern.selects : selected;
            mayHoldSome = mayHoldSome || (pattern.selects && match.hasPartialMatch());
        }
        if (entry.isDir()) {
            if ((selected || mayHoldSome) && isRealFolder(entry)) {
                addDigests(entry.filePath(), path, patterns, digests);
            }
        } else if (QFile file(entry.filePath()); selected && file.open(QIODevice::ReadOnly)) {
            QCryptographicHash hash(QCryptographicHash::Sha256);
            hash.addData(&file);
            digests += hash.result();
        }
    }
}

} // namespace

QString hashFiles(const QString& workspace, const QStringList& patterns) {
    std::vector<FilePattern> parsed;
    for (const QString& pattern : patterns) {
        if (!pattern.trimmed().isEmpty()) {
            parsed.push_back(filePattern(pattern.trimmed(), workspace));
        }
    }
    QByteArray digests;
    addDigests(workspace, {}, parsed, digests);
    if (digests.isEmpty()) {
        return {};
    }
    return QCryptographicHash::hash(digests, QCryptographicHash::Sha256).toHex();
}

} // namespace shakedown::github_actions

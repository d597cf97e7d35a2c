#include "fuzz/parsers.h"

#include "process/files.h"

#include <QDir>
#include <QTemporaryDir>

namespace shakedown::fuzz {

QByteArrayList filesIn(const QString& folder, const QStringList& globs) {
    const QDir tests(SHAKEDOWN_SOURCE_DIR "/tests/" + folder);
    QByteArrayList all;
    for (const QString& name : tests.entryList(globs, QDir::Files, QDir::Name)) {
        all << readFile(tests.filePath(name));
    }
    return all;
}

QByteArrayList samplesIn(const QString& folder, const QStringList& globs) {
    return filesIn("fuzz/samples/" + folder, globs);
}

QString saved(const QString& name, const QByteArray& content) {
    static const QTemporaryDir folder;
    QString path = folder.filePath(name);
    QFile::remove(path);
    appendToFile(path, content); // writeFile() would wait for the disk.
    return path;
}

} // namespace shakedown::fuzz

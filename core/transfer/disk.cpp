#include "transfer/disk.h"

#include "model/error.h"
#include "model/text.h"
#include "process/files.h"

#include <filesystem>

namespace shakedown {

void throwWriteError(const QString& path, const QString& why) {
    if (!meansDiskFull(why)) {
        throwFileError(path, why);
    }
    throw Error::blocked({.code = "disk-full",
                          .summary = tr("There is no room on the disk for %1.").arg(path),
                          .evidence = {why},
                          .remedy = tr("Free some space on that disk, then try again.")});
}

void writeWhole(QFile& file, QByteArrayView bytes) {
    // A write that fills the disk is only short. The next one says why.
    while (!bytes.isEmpty()) {
        const qint64 written = file.write(bytes.data(), bytes.size());
        if (written <= 0) {
            throwWriteError(file.fileName(), file.errorString());
        }
        bytes = bytes.sliced(written);
    }
}

void closeWhole(QFile& file) {
    file.close();
    if (file.error() != QFile::NoError) {
        throwWriteError(file.fileName(), file.errorString());
    }
}

void makeHardLink(const QString& existing, const QString& path) {
    QFile file(existing);
    std::error_code error;
    std::filesystem::create_hard_link(existing.toStdU16String(), path.toStdU16String(), error);
    if (error && !file.copy(path)) {
        throwWriteError(path, file.errorString());
    }
}

} // namespace shakedown

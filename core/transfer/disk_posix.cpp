#include "transfer/disk.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <unistd.h>

namespace shakedown {

bool meansDiskFull(const QString& why) {
    return std::ranges::any_of(std::array{ENOSPC, EDQUOT, EFBIG},
                               [&](int code) { return why.endsWith(qt_error_string(code)); });
}

bool openNew(QFile& file, bool executable) {
    const auto plain = QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::ReadOther;
    const auto program = plain | QFile::ExeOwner | QFile::ExeGroup | QFile::ExeOther;
    return file.open(QIODevice::NewOnly | QIODevice::Unbuffered, executable ? program : plain);
}

void makeSymbolicLinks(const QString& root, const QMap<QString, QString>& targets) {
    for (const auto& [name, target] : targets.asKeyValueRange()) {
        const QString path = root + '/' + name;
        if (symlink(QFile::encodeName(target), QFile::encodeName(path)) != 0) {
            throwWriteError(path, qt_error_string());
        }
    }
}

} // namespace shakedown

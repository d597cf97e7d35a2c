#include "process/files.h"
#include "process/removal.h"

#include <QFile>

#include <cstdio>

namespace shakedown {

void removeEntry(const QString& path) {
    if (std::remove(QFile::encodeName(path).constData()) != 0) {
        throwFileError(path, qt_error_string());
    }
}

} // namespace shakedown

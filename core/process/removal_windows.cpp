#include "model/error.h"
#include "model/text.h"
#include "process/files.h"
#include "process/removal.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QThread>

#include <windows.h>

namespace shakedown {
namespace {

DWORD tryRemoving(const wchar_t* path) {
    const DWORD attributes = GetFileAttributesW(path);
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return GetLastError();
    }
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) {
        SetFileAttributesW(path, FILE_ATTRIBUTE_NORMAL);
    }
    // Either call removes a link itself, never what it points to.
    const bool folder = (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    return (folder ? RemoveDirectoryW(path) : DeleteFileW(path)) != 0 ? ERROR_SUCCESS
                                                                      : GetLastError();
}

/// Without this prefix a path ends at 260 characters, and `nul` names a device.
QString verbatim(const QString& path) {
    const QString native = QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath());
    return native.startsWith(R"(\\)") ? R"(\\?\UNC)" + native.mid(1) : R"(\\?\)" + native;
}

} // namespace

// An open file cannot be removed. Virus scanners and programs that have just ended soon let go.
void removeEntry(const QString& path) {
    const std::wstring native = verbatim(path).toStdWString();
    for (const QDeadlineTimer patience(5000); !patience.hasExpired(); QThread::msleep(50)) {
        switch (const DWORD error = tryRemoving(native.c_str())) {
        case ERROR_SUCCESS:
        case ERROR_FILE_NOT_FOUND:
            return;
        case ERROR_ACCESS_DENIED:
        case ERROR_DIR_NOT_EMPTY:
        case ERROR_SHARING_VIOLATION:
            break;
        default:
            throwFileError(path, qt_error_string(static_cast<int>(error)));
        }
    }
    throw Error::blocked(
        {.code = "file-in-use",
         .summary = tr("%1 cannot be removed while another program has it open.")
                        .arg(QDir::toNativeSeparators(path)),
         .remedy = tr("Close any debugger, editor or terminal that uses it, then run again.")});
}

} // namespace shakedown

#include "transfer/archive_names.h"

#include <archive_entry.h>

namespace shakedown {
namespace {

// Where an archive does not say that a name is Unicode, libarchive widens each byte. Telling it
// that all are UTF-8 would fail a tar whose short copy of a long name ends within a character.
QString wideName(const wchar_t* wide) {
    const QString name = wide != nullptr ? QString::fromWCharArray(wide) : QString();
    const QByteArray bytes = name.toLatin1();
    const bool widened = QString::fromLatin1(bytes) == name && bytes.isValidUtf8();
    return widened ? QString::fromUtf8(bytes) : name;
}

} // namespace

std::shared_ptr<void> readNamesAsUtf8() {
    return {};
}

EntryNames entryNamesOf(archive_entry* entry) {
    return {wideName(archive_entry_pathname_w(entry)), wideName(archive_entry_hardlink_w(entry)),
            wideName(archive_entry_symlink_w(entry))};
}

} // namespace shakedown

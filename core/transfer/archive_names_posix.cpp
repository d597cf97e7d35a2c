#include "transfer/archive_names.h"

#include <archive_entry.h>

#include <clocale>

namespace shakedown {
namespace {

/// An old archive does not say which code page it has. Latin-1 keeps its names apart.
QString decodedName(const char* bytes) {
    const QByteArrayView name(bytes);
    return name.isValidUtf8() ? QString::fromUtf8(name) : QString::fromLatin1(name);
}

} // namespace

// libarchive converts names to the thread's character set, and drops those that do not fit.
std::shared_ptr<void> readNamesAsUtf8() {
    const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    if (utf8 == nullptr) {
        return {};
    }
    return {utf8, [before = uselocale(utf8)](locale_t own) {
                uselocale(before);
                freelocale(own);
            }};
}

EntryNames entryNamesOf(archive_entry* entry) {
    return {decodedName(archive_entry_pathname(entry)), decodedName(archive_entry_hardlink(entry)),
            decodedName(archive_entry_symlink(entry))};
}

} // namespace shakedown

#include "transfer/archive_names.h"

#include <archive_entry.h>

#include <clocale>

namespace shakedown {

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
    return {QString::fromUtf8(archive_entry_pathname(entry)),
            QString::fromUtf8(archive_entry_hardlink(entry)),
            QString::fromUtf8(archive_entry_symlink(entry))};
}

} // namespace shakedown

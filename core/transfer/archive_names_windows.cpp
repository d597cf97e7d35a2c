#include "transfer/archive_names.h"

#include <archive.h>
#include <archive_entry.h>

namespace shakedown {
namespace {

QString wideName(const wchar_t* name) {
    return name != nullptr ? QString::fromWCharArray(name) : QString();
}

} // namespace

std::shared_ptr<void> readNamesAsUtf8(archive* reader) {
    // A 7z has no such option, as its names are always UTF-16.
    archive_read_set_format_option(reader, nullptr, "hdrcharset", "UTF-8");
    return {};
}

EntryNames entryNamesOf(archive_entry* entry) {
    return {wideName(archive_entry_pathname_w(entry)), wideName(archive_entry_hardlink_w(entry)),
            wideName(archive_entry_symlink_w(entry))};
}

} // namespace shakedown

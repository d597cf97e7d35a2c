// Gets names out of libarchive whole, whatever the user's locale. It has a file for each system.
#pragma once

#include <QString>

#include <memory>

struct archive_entry;

namespace shakedown {

struct EntryNames {
    QString path;
    QString hardLink;
    QString symbolicLink;
};

/// Call it before libarchive meets a name. It holds for this thread, until the result is destroyed.
std::shared_ptr<void> readNamesAsUtf8();

EntryNames entryNamesOf(archive_entry* entry);

} // namespace shakedown

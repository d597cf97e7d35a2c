// Gets names out of libarchive whole, whatever the user's locale. It has a file for each system.
#pragma once

#include <QString>

#include <memory>

struct archive;
struct archive_entry;

namespace shakedown {

struct EntryNames {
    QString path;
    QString hardLink;
    QString symbolicLink;
};

/// Names that `reader` meets on this thread are read as UTF-8, until the result is destroyed.
std::shared_ptr<void> readNamesAsUtf8(archive* reader);

EntryNames entryNamesOf(archive_entry* entry);

} // namespace shakedown

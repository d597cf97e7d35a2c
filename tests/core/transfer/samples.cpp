#include "core/transfer/samples.h"

#include "model/error.h"
#include "model/platform.h"
#include "process/files.h"
#include "transfer/archive.h"
#include "transfer/archive_names.h"

#include <QCryptographicHash>
#include <QRandomGenerator>

#include <archive.h>
#include <archive_entry.h>

#include <array>

namespace shakedown {
namespace {

void expectWritten(archive* writer, la_ssize_t result) {
    if (result < ARCHIVE_OK) {
        qFatal("The archive cannot be made: %s", archive_error_string(writer));
    }
}

void pack(archive* writer, const Packed& item) {
    using As = Packed::As;
    constexpr std::array types{AE_IFREG, AE_IFDIR, AE_IFLNK, AE_IFREG, AE_IFCHR, AE_IFIFO};
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> owned(archive_entry_new(),
                                                                              archive_entry_free);
    archive_entry* entry = owned.get();
    if (archive_format(writer) == ARCHIVE_FORMAT_TAR_GNUTAR) {
        archive_entry_copy_pathname(entry, item.name.toUtf8());
    } else {
        archive_entry_copy_pathname_w(entry, item.name.toStdWString().c_str());
    }
    archive_entry_set_filetype(entry, types.at(static_cast<std::size_t>(item.as)));
    archive_entry_set_perm(entry, static_cast<unsigned short>(item.mode));
    archive_entry_set_mtime(entry, packedTime, 0);
    archive_entry_set_size(entry, item.as == As::File ? item.content.size() : 0);
    if (item.as == As::SymbolicLink) {
        archive_entry_copy_symlink(entry, item.content);
    } else if (item.as == As::HardLink) {
        archive_entry_copy_hardlink(entry, item.content);
    }
    expectWritten(writer, archive_write_header(writer, entry));
    if (item.as == As::File && !item.content.isEmpty()) {
        expectWritten(writer, archive_write_data(writer, item.content, item.content.size()));
    }
}

} // namespace

QByteArray noise(qsizetype size, quint32 seed) {
    QList<quint32> words(size / 4 + 1);
    QRandomGenerator(seed).fillRange(words.data(), words.size());
    return {reinterpret_cast<const char*>(words.constData()), size};
}

QString sha256Of(const QByteArray& content) {
    return QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex();
}

Diagnosis diagnosisOf(const std::function<void()>& action) {
    try {
        action();
        return {};
    } catch (const Error& error) {
        return error.diagnosis();
    }
}

QByteArray packed(const QString& format, const QList<Packed>& entries, const char* options) {
    const std::unique_ptr<archive, decltype(&archive_write_free)> owned(archive_write_new(),
                                                                        archive_write_free);
    archive* writer = owned.get();
    const auto utf8 = readNamesAsUtf8();
    if (format.startsWith("tar")) {
        // On Windows, the writer of pax takes no name beyond the locale.
        archive_write_set_format(writer, onWindows ? ARCHIVE_FORMAT_TAR_GNUTAR
                                                   : ARCHIVE_FORMAT_TAR_PAX_RESTRICTED);
        const QMap<QString, int> filters{{"tar.gz", ARCHIVE_FILTER_GZIP},
                                         {"tar.bz2", ARCHIVE_FILTER_BZIP2},
                                         {"tar.xz", ARCHIVE_FILTER_XZ},
                                         {"tar.zst", ARCHIVE_FILTER_ZSTD}};
        expectWritten(writer, archive_write_add_filter(writer, filters.value(format)));
    } else if (format == "zip") {
        archive_write_set_format_zip(writer);
        expectWritten(writer, archive_write_set_options(writer, "hdrcharset=UTF-8"));
    } else {
        archive_write_set_format_7zip(writer);
    }
    expectWritten(writer, archive_write_set_options(writer, options));
    archive_write_set_passphrase(writer, "for the option that encrypts");
    archive_write_set_bytes_in_last_block(writer, 1);
    QByteArray bytes(8 << 20, Qt::Uninitialized);
    std::size_t used = 0;
    expectWritten(writer, archive_write_open_memory(writer, bytes.data(), bytes.size(), &used));
    for (const Packed& item : entries) {
        pack(writer, item);
    }
    expectWritten(writer, archive_write_close(writer));
    return bytes.left(static_cast<qsizetype>(used));
}

Diagnosis TransferFolder::failureOf(const QUrl& url) const {
    return diagnosisOf([&] { download(request(url), {}, {}); });
}

Diagnosis TransferFolder::unpacked(const QByteArray& archive) const {
    writeFile(path("archive"), archive);
    removePath(path("out"));
    makeFolder(path("out"));
    return diagnosisOf([&] { unpack(path("archive"), path("out"), {}, {}); });
}

} // namespace shakedown

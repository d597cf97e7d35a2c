#include "transfer/zip_writer.h"

#include "process/files.h"
#include "transfer/disk.h"

#include <QDateTime>

#include <archive.h>
#include <archive_entry.h>

namespace shakedown {

ZipWriter::ZipWriter(const QString& path)
    : m_file(path), m_archive(archive_write_new(), archive_write_free) {
    makeFolder(QFileInfo(path).absolutePath());
    check(m_file.open(QIODevice::WriteOnly));
    archive* writer = m_archive.get();
    check(archive_write_set_format_zip(writer) == ARCHIVE_OK);
    // A zip is found from its end, which libarchive would pad to a tape's block.
    check(archive_write_set_bytes_in_last_block(writer, 1) == ARCHIVE_OK);
    const auto put = [](archive*, void* file, const void* bytes, std::size_t size) -> la_ssize_t {
        return static_cast<QSaveFile*>(file)->write(static_cast<const char*>(bytes),
                                                    static_cast<qint64>(size));
    };
    check(archive_write_open(writer, &m_file, nullptr, put, nullptr) == ARCHIVE_OK);
}

ZipWriter::~ZipWriter() {
    m_file.cancelWriting();
}

void ZipWriter::startEntry(const QString& name, qint64 size) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.toLatin1().constData());
    archive_entry_set_filetype(entry.get(), AE_IFREG);
    archive_entry_set_perm(entry.get(), 0644);
    archive_entry_set_size(entry.get(), size);
    archive_entry_set_mtime(entry.get(), QDateTime::currentSecsSinceEpoch(), 0);
    check(archive_write_header(m_archive.get(), entry.get()) == ARCHIVE_OK);
}

void ZipWriter::write(QByteArrayView bytes) {
    check(bytes.isEmpty() ||
          archive_write_data(m_archive.get(), bytes.data(), bytes.size()) == bytes.size());
}

void ZipWriter::commit() {
    check(archive_write_close(m_archive.get()) == ARCHIVE_OK);
    check(m_file.flush() && m_file.commit());
}

void ZipWriter::check(bool succeeded) const {
    if (!succeeded) {
        throwWriteError(m_file.fileName(),
                        m_file.error() == QFileDevice::NoError
                            ? QString::fromUtf8(archive_error_string(m_archive.get()))
                            : m_file.errorString());
    }
}

} // namespace shakedown

// The bytes of an archive, as libarchive is to read them.
#pragma once

#include <QFile>

#include <zlib.h>

namespace shakedown {

enum class ArchiveKind { None, Zip, SevenZip, Tar, GzipTar, OtherCompressedTar };

/// A gzip layer is taken off here, because libarchive does not compare its checksum.
class ArchiveInput {
public:
    explicit ArchiveInput(const QString& path);
    ~ArchiveInput();
    Q_DISABLE_COPY_MOVE(ArchiveInput)

    [[nodiscard]] const QByteArray& start() const { return m_start; }
    [[nodiscard]] ArchiveKind kind() const { return m_kind; }
    [[nodiscard]] qint64 size() const { return m_size; }
    /// Stays within size(), though parts of a zip are read twice.
    [[nodiscard]] qint64 bytesRead() const { return std::min(m_bytesRead, m_size); }
    /// Empty unless opening or reading failed.
    [[nodiscard]] const QString& fault() const { return m_fault; }

    /// Valid until the next call. Empty at the end, and after a fault.
    QByteArrayView read();
    /// As lseek(). Only for a zip or a 7z.
    qint64 seek(qint64 offset, int whence);

private:
    QByteArrayView readStored();
    QByteArrayView readInflated();

    QFile m_file;
    QByteArray m_start;
    ArchiveKind m_kind = ArchiveKind::None;
    qint64 m_size = 0;
    qint64 m_bytesRead = 0;
    QString m_fault;
    QByteArray m_stored;
    QByteArray m_inflated;
    z_stream m_gzip{};
    bool m_betweenMembers = false;
};

} // namespace shakedown

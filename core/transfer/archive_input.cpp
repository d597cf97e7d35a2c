#include "transfer/archive_input.h"

#include "model/text.h"

#include <cstdio>

namespace shakedown {
namespace {

constexpr qsizetype inputBlockBytes = 128 << 10;
constexpr int gzipWindowBits = 16 + MAX_WBITS;

ArchiveKind archiveKindOf(const QByteArray& start) {
    const auto startsWith = [&](const char* hex) {
        return start.left(10).toHex().startsWith(hex);
    };
    if (startsWith("504b0304") || startsWith("504b0506")) {
        return ArchiveKind::Zip;
    }
    if (startsWith("377abcaf271c")) {
        return ArchiveKind::SevenZip;
    }
    if (startsWith("1f8b08")) {
        return ArchiveKind::GzipTar;
    }
    const bool bzip2 = start.startsWith("BZh") && start.mid(4, 6) == "1AY&SY";
    const bool xz = startsWith("fd377a585a00");
    // pzstd puts a skippable frame first.
    const bool zstd = startsWith("28b52ffd") || startsWith("502a4d18");
    if (bzip2 || xz || zstd) {
        return ArchiveKind::OtherCompressedTar;
    }
    const QByteArray magic = start.mid(257, 6);
    return magic == QByteArray("ustar\0", 6) || magic == "ustar " ? ArchiveKind::Tar
                                                                  : ArchiveKind::None;
}

} // namespace

ArchiveInput::ArchiveInput(const QString& path)
    : m_file(path), m_stored(inputBlockBytes, Qt::Uninitialized) {
    if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        m_fault = m_file.errorString();
        return;
    }
    m_size = m_file.size();
    m_start = m_file.read(512);
    m_file.seek(0);
    m_kind = archiveKindOf(m_start);
    if (m_kind == ArchiveKind::GzipTar) {
        m_inflated.resize(2 * inputBlockBytes);
        if (inflateInit2(&m_gzip, gzipWindowBits) != Z_OK) {
            throw std::bad_alloc();
        }
    }
}

ArchiveInput::~ArchiveInput() {
    inflateEnd(&m_gzip);
}

QByteArrayView ArchiveInput::read() {
    return m_kind == ArchiveKind::GzipTar ? readInflated() : readStored();
}

qint64 ArchiveInput::seek(qint64 offset, int whence) {
    const qint64 from = whence == SEEK_END ? m_size : whence == SEEK_CUR ? m_file.pos() : 0;
    const bool inside = offset >= -from && offset <= m_size - from;
    return inside && m_file.seek(from + offset) ? from + offset : -1;
}

QByteArrayView ArchiveInput::readStored() {
    const qint64 count = m_file.read(m_stored.data(), m_stored.size());
    if (count < 0) {
        m_fault = m_file.errorString();
        return {};
    }
    m_bytesRead += count;
    return {m_stored.constData(), count};
}

QByteArrayView ArchiveInput::readInflated() {
    const auto room = static_cast<uInt>(m_inflated.size());
    m_gzip.next_out = reinterpret_cast<Bytef*>(m_inflated.data());
    m_gzip.avail_out = room;
    while (m_gzip.avail_out == room && m_fault.isEmpty()) {
        if (m_gzip.avail_in == 0) {
            m_gzip.avail_in = static_cast<uInt>(readStored().size());
            m_gzip.next_in = reinterpret_cast<Bytef*>(m_stored.data());
        }
        // Like gzip, take another member if one follows, and ignore padding.
        if (m_betweenMembers && (m_gzip.avail_in == 0 || *m_gzip.next_in != 0x1f)) {
            break;
        }
        const int result = inflate(&m_gzip, Z_NO_FLUSH);
        m_betweenMembers = result == Z_STREAM_END;
        if (m_betweenMembers) {
            inflateReset(&m_gzip);
        } else if (result == Z_BUF_ERROR) {
            m_fault = tr("The gzip data ends too soon.");
        } else if (result != Z_OK) {
            m_fault = tr("The gzip data is damaged: %1.")
                          .arg(QString::fromLatin1(m_gzip.msg ? m_gzip.msg : zError(result)));
        }
    }
    return {m_inflated.constData(), m_fault.isEmpty() ? qsizetype(room - m_gzip.avail_out) : 0};
}

} // namespace shakedown

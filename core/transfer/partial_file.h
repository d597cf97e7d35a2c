// The file that a download fills, its running hash, and a note beside it of whose bytes it holds.
#pragma once

#include <QCryptographicHash>
#include <QFile>

#include <stop_token>

namespace shakedown {

/// Two answers carry parts of one file only if they agree in all of this.
struct FileVersion {
    QString source;       ///< A digest of where it came from.
    QByteArray validator; ///< For If-Range. Empty if the server gave none that will do.
    qint64 total = -1;    ///< -1 when unknown.
};

class PartialFile {
public:
    /// Keeps what an earlier attempt left, if there is a note of it.
    PartialFile(const QString& path, const std::stop_token& stop);

    [[nodiscard]] qint64 size() const { return m_size; }
    [[nodiscard]] const FileVersion& version() const { return m_version; }
    [[nodiscard]] bool canResumeFrom(const QString& source) const;

    /// Empties the file, for the bytes of `version`.
    void restart(const FileVersion& version);
    void append(QByteArrayView bytes);
    /// Returns the SHA-256 in hex.
    QString finish();

private:
    void open(QIODevice::OpenMode mode);
    [[nodiscard]] QString notePath() const { return m_file.fileName() + ".resume"; }

    QFile m_file;
    QCryptographicHash m_hash{QCryptographicHash::Sha256};
    FileVersion m_version;
    qint64 m_size = 0;
};

} // namespace shakedown

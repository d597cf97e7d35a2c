#include "transfer/partial_file.h"

#include "model/error.h"
#include "process/files.h"
#include "transfer/disk.h"

namespace shakedown {

PartialFile::PartialFile(const QString& path, const std::stop_token& stop) : m_file(path) {
    makeFolder(QFileInfo(path).absolutePath());
    QFile note(notePath());
    // A note that was cut short lacks its last line end.
    const QByteArrayList lines =
        note.open(QIODevice::ReadOnly) ? note.readAll().split('\n') : QByteArrayList();
    if (lines.size() != 4) {
        return;
    }
    m_version = {QString::fromLatin1(lines[0]), lines[1], lines[2].toLongLong()};
    open(QIODevice::ReadWrite);
    while (m_size < m_file.size()) {
        throwIfCancelled(stop);
        const QByteArray bytes = m_file.read(1 << 20);
        if (bytes.isEmpty()) {
            throwFileError(path, m_file.errorString());
        }
        m_hash.addData(bytes);
        m_size += bytes.size();
    }
}

bool PartialFile::canResumeFrom(const QString& source) const {
    return m_size > 0 && m_version.source == source && !m_version.validator.isEmpty();
}

void PartialFile::restart(const FileVersion& version) {
    // In this order, no crash leaves a note beside another version's bytes.
    open(QIODevice::WriteOnly | QIODevice::Truncate);
    removePath(notePath());
    m_hash.reset();
    m_size = 0;
    m_version = version;
    if (version.validator.isEmpty()) {
        return;
    }
    QFile note(notePath());
    if (!openNew(note, false)) {
        throwWriteError(notePath(), note.errorString());
    }
    const QByteArrayList lines{version.source.toLatin1(), version.validator,
                               QByteArray::number(version.total), QByteArray()};
    writeWhole(note, lines.join('\n'));
}

void PartialFile::append(QByteArrayView bytes) {
    writeWhole(m_file, bytes);
    m_hash.addData(bytes);
    m_size += bytes.size();
}

QString PartialFile::finish() {
    closeWhole(m_file);
    removePath(notePath());
    return QString::fromLatin1(m_hash.result().toHex());
}

void PartialFile::open(QIODevice::OpenMode mode) {
    m_file.close();
    if (!m_file.open(mode | QIODevice::Unbuffered)) {
        throwWriteError(m_file.fileName(), m_file.errorString());
    }
}

} // namespace shakedown

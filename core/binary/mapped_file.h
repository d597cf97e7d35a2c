// A file's bytes without reading them: a GPU library can be gigabytes. Private to this folder.
#pragma once

#include <QFile>
#include <QFileInfo>

namespace shakedown::binary {

class MappedFile {
public:
    explicit MappedFile(const QString& path) : m_file(path) {
        if (QFileInfo(path).isFile() && m_file.open(QIODevice::ReadOnly)) {
            if (const uchar* start = m_file.map(0, m_file.size())) {
                m_bytes = {start, m_file.size()};
            }
        }
    }

    /// Empty if the file cannot be read.
    [[nodiscard]] QByteArrayView bytes() const { return m_bytes; }

private:
    QFile m_file;
    QByteArrayView m_bytes;
};

} // namespace shakedown::binary

// Writes a zip as a stream. The file is replaced whole by commit(), or not at all.
#pragma once

#include <QSaveFile>

#include <memory>

struct archive;

namespace shakedown {

/// Each member throws an Error with the code `disk-full` or `file-access`.
class ZipWriter {
public:
    explicit ZipWriter(const QString& path);
    ~ZipWriter();
    Q_DISABLE_COPY_MOVE(ZipWriter)

    /// `name` is ASCII, with `/` between its parts. Exactly `size` bytes must follow.
    void startEntry(const QString& name, qint64 size);
    void write(QByteArrayView bytes);
    void commit();

private:
    void check(bool succeeded) const;

    QSaveFile m_file;
    std::unique_ptr<archive, int (*)(archive*)> m_archive;
};

} // namespace shakedown

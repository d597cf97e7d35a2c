// What the suites of this folder share: content, archives made to order, and places to put them.
#pragma once

#include "model/diagnosis.h"
#include "transfer/download.h"

#include <QTemporaryDir>

namespace shakedown {

/// Bytes that do not compress, and are the same for the same seed.
QByteArray noise(qsizetype size, quint32 seed = 1);

QString sha256Of(const QByteArray& content);

/// Of the Error that `action` throws, or empty.
Diagnosis diagnosisOf(const std::function<void()>& action);

struct Packed {
    enum class As { File, Folder, SymbolicLink, HardLink, Device, Pipe };

    QString name;
    QByteArray content; ///< Or a link's target.
    As as = As::File;
    int mode = 0644;
};

constexpr qint64 packedTime = 1600000000;

/// `format` is an ending such as "tar.gz". `options` are those of libarchive's writer.
QByteArray packed(const QString& format, const QList<Packed>& entries, const char* options = "");

/// A folder with a space and an accent in its path, to download and unpack into.
class TransferFolder {
public:
    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    /// Into "file", with no pause to speak of.
    [[nodiscard]] Download request(const QUrl& url) const {
        return {.url = url, .file = path("file"), .firstPauseMs = 1};
    }
    [[nodiscard]] QString fetch(const QUrl& url) const { return download(request(url), {}, {}); }
    [[nodiscard]] Diagnosis failureOf(const QUrl& url) const;

    /// Into "out", which is emptied first. The diagnosis is empty if that worked.
    [[nodiscard]] Diagnosis unpacked(const QByteArray& archive) const;

private:
    QTemporaryDir m_folder{qEnvironmentVariable("SHAKEDOWN_HOME") + "/XXXXXX"};
};

} // namespace shakedown

// Writing files, where a full disk must be told from other faults.
#pragma once

#include <QFile>
#include <QMap>

namespace shakedown {

/// `why` is Qt's text for the system's error. The code is `disk-full`, or else `file-access`.
[[noreturn]] void throwWriteError(const QString& path, const QString& why);

/// `file` must be unbuffered, or the failure would come later.
void writeWhole(QFile& file, QByteArrayView bytes);

/// A network disk may only now say that it is full.
void closeWhole(QFile& file);

/// Gives a file a second name. A disk that cannot do so gets a copy.
void makeHardLink(const QString& existing, const QString& path);

// The rest has a file for each system.

bool meansDiskFull(const QString& why);

/// Opens a file that does not exist yet, for unbuffered writing.
bool openNew(QFile& file, bool executable);

/// Targets by the path of their link, which is relative to `root`. None may lead out of it.
void makeSymbolicLinks(const QString& root, const QMap<QString, QString>& targets);

} // namespace shakedown

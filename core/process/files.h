// File operations that either succeed or throw an Error that names the path.
#pragma once

#include <QFileInfo>
#include <QStringList>

namespace shakedown {

[[noreturn]] void throwFileError(const QString& path, const QString& why);

QByteArray readFile(const QString& path);

/// A file that does not exist reads as an empty one.
QByteArray readFileOrEmpty(const QString& path);

/// Replaces the file whole or not at all, creating its folder if need be.
void writeFile(const QString& path, const QByteArray& content);

/// Leaves a file that has this content alone, so that no build takes it for a changed input.
void writeIfDifferent(const QString& path, const QByteArray& content);

void appendToFile(const QString& path, const QByteArray& bytes);

void makeFolder(const QString& path);

/// A symbolic link or a junction. Unlike QFileInfo::isSymLink, not a Windows shortcut file.
bool isLink(const QFileInfo& info);

/// A folder itself, not a link or a shortcut to one.
bool isRealFolder(const QFileInfo& info);

/// All that is directly in a folder, hidden or not.
QFileInfoList entriesOf(const QString& folder);

/// Removes a file or a folder with all in it, read-only or not. Links are not followed.
void removePath(const QString& path);

/// Whether a file, which may be a large program, holds any of `needles`.
bool fileContainsAny(const QString& path, const QByteArrayList& needles);

/// False also if either cannot be read.
bool haveSameContent(const QString& path, const QString& other);

/// A short name that stands for `content`, for folders and change detection.
QString digestOf(const QByteArray& content);

/// `path` relative to `root` if it lies inside, else unchanged.
QString relativeIfInside(const QString& root, const QString& path);

} // namespace shakedown

// What a Windows (PE) or Linux (ELF) program or library imports and exports. Both formats are read
// on every system, and nothing in the file is run.
#pragma once

#include <QHash>
#include <QSet>
#include <QStringList>

#include <optional>

namespace shakedown {

enum class ImageFormat { Pe, Elf };

struct Import {
    QString library;
    /// PE: names, and ordinals as `#12`. ELF: versions, as its symbols name no library.
    QByteArrayList needs;
    bool delayed = false;
};

struct Image {
    ImageFormat format = ImageFormat::Elf;
    int bits = 64;
    QString processor; ///< `x86`, `ARM`, or the format's number for it.
    bool isProgram = false;
    QList<Import> imports;
    /// ELF: each as `name`, and as `name@version` with whatever version it has.
    QSet<QByteArray> exports;
    QString damage; ///< Why it could not be read to the end. Empty if it could.

    QHash<QByteArray, QByteArray> forwards; ///< PE: exports that stand for `library.name`.
    bool fromWine = false;                  ///< PE: one of Wine's own.

    QString soname;
    QString interpreter;
    QStringList rpath; ///< Empty if there is a `runpath`, which overrides it.
    QStringList runpath;
    bool skipsSystemFolders = false;
    QSet<QByteArray> versions; ///< Those that it defines.
    QByteArrayList undefined;  ///< Without the weak ones. `name`, or `name@version`.
    bool listsSymbols = true;  ///< False if the ELF section that does was stripped.

    /// "64-bit x86".
    [[nodiscard]] QString architecture() const;
};

/// Empty if `bytes` are neither format.
std::optional<Image> imageIn(QByteArrayView bytes);

/// Also empty if the file cannot be opened.
std::optional<Image> readImage(const QString& path);

/// Whether the file begins as either format does.
bool looksLikeImage(const QString& path);

} // namespace shakedown

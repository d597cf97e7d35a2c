#include "transfer/unpacked_tree.h"

#include "model/error.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"
#include "transfer/disk.h"

#include <QDir>
#include <QRegularExpression>

namespace shakedown {
namespace {

QString parentPathOf(const QString& path) {
    return path.left(std::max<qsizetype>(path.lastIndexOf('/'), 0));
}

bool isRooted(const QString& name) {
    const bool drive = name.size() > 1 && name[1] == ':' && name[0].isLetter();
    return drive || name.startsWith('/');
}

/// Windows takes these for a device or a stream, or drops their end, which turns ".. " into "..".
bool misleadsWindows(const QString& part) {
    static const QRegularExpression special(
        R"(:|[. ]$|^(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|$))",
        QRegularExpression::CaseInsensitiveOption);
    return onWindows && special.match(part).hasMatch();
}

QStringList partsOfName(const QString& name) {
    QStringList parts = name.split('/', Qt::SkipEmptyParts);
    parts.removeAll(u".");
    return parts;
}

} // namespace

UnpackedTree::UnpackedTree(QString root, QString archive)
    : m_root(std::move(root)), m_archive(std::move(archive)) {}

void UnpackedTree::addFolder(const QString& name) {
    makeFolders(inside(name));
}

void UnpackedTree::addFile(const QString& name, bool executable, QFile& file) {
    const QString path = placeFor(name);
    file.setFileName(absolute(path));
    if (openNew(file, executable)) {
        return;
    }
    // Writing over it would change its hard links too.
    removeEarlier(path);
    if (!openNew(file, executable)) {
        throwWriteError(file.fileName(), file.errorString());
    }
}

void UnpackedTree::addHardLink(const QString& name, const QString& target) {
    const QString existing = inside(target);
    if (m_links.contains(existing)) {
        addSymbolicLink(name, m_links.value(existing));
        return;
    }
    const QString path = placeFor(name);
    if (!QFileInfo(absolute(existing)).isFile()) {
        refuse(name, tr("is a hard link to %1, which is no file of the archive").arg(target));
    }
    if (path.compare(existing, systemCase) != 0) {
        removeEarlier(path);
        makeHardLink(absolute(existing), absolute(path));
    }
}

void UnpackedTree::addSymbolicLink(const QString& name, const QString& target) {
    if (target.isEmpty()) {
        reject(name, tr("is a link to nothing"));
    }
    m_links.insert(placeFor(name), target);
}

void UnpackedTree::finish() {
    for (const auto& [path, target] : m_links.asKeyValueRange()) {
        if (!staysInside(path, target)) {
            refuse(path, tr("is a link to %1, which may be outside the folder").arg(target));
        }
        if (isRealFolder(QFileInfo(absolute(path)))) {
            refuse(path, tr("is a link that other entries would be written through"));
        }
        removeEarlier(path);
    }
    makeSymbolicLinks(m_root, m_links);
}

QString UnpackedTree::inside(const QString& name) const {
    const QStringList parts = partsOfName(name);
    if (isRooted(name) || parts.contains(u"..")) {
        refuse(name, tr("would be outside the folder"));
    }
    if (name.contains(QChar::Null) || std::ranges::any_of(parts, misleadsWindows)) {
        refuse(name, tr("is not a plain file name on this system"));
    }
    return parts.join('/');
}

// Going down is safe if every link is. Going up is only known to be from a real folder: after a
// link, `..` is the parent of wherever that leads.
bool UnpackedTree::staysInside(const QString& link, const QString& target) const {
    QString at = parentPathOf(link);
    for (const QString& part : partsOfName(target)) {
        if (part == u"..") {
            if (at.isEmpty() || !m_folders.contains(at)) {
                return false;
            }
            at = parentPathOf(at);
        } else if (misleadsWindows(part)) {
            return false;
        } else {
            at += at.isEmpty() ? part : '/' + part;
        }
    }
    return !isRooted(target);
}

QString UnpackedTree::placeFor(const QString& name) {
    const QString path = inside(name);
    if (path.isEmpty()) {
        reject(name, tr("is no name for a file"));
    }
    makeFolders(parentPathOf(path));
    m_links.remove(path);
    return path;
}

void UnpackedTree::makeFolders(const QString& path) {
    if (m_folders.contains(path)) {
        return;
    }
    // Deeper than any system allows, and each level costs memory here.
    if (path.count('/') > 2048) {
        reject(path, tr("is nested too deeply"));
    }
    makeFolders(parentPathOf(path));
    if (!QDir().mkdir(absolute(path))) {
        const QString why = qt_error_string();
        const QFileInfo there(absolute(path));
        if (there.isFile()) {
            reject(path, tr("is both a file and a folder"));
        }
        // Where case does not matter, it may be there under another spelling.
        if (!isRealFolder(there)) {
            throwWriteError(absolute(path), why);
        }
    }
    m_folders.insert(path);
}

void UnpackedTree::removeEarlier(const QString& path) const {
    if (isRealFolder(QFileInfo(absolute(path)))) {
        reject(path, tr("is both a file and a folder"));
    }
    if (path.contains(QChar::ReplacementCharacter) && QFileInfo::exists(absolute(path))) {
        reject(path, tr("stands for two names that are not UTF-8"));
    }
    removePath(absolute(path));
}

void UnpackedTree::refuse(const QString& name, const QString& why) const {
    throw Error::blocked(
        {.code = "unsafe-archive",
         .summary = tr("Shakedown refused to unpack %1.").arg(m_archive),
         .evidence = {tr("%1 %2.").arg(clipped(name, 300), why)},
         .remedy = tr("Use an archive of plain files that all stay inside its folder. If this one "
                      "should be such, do not trust where it came from.")});
}

void UnpackedTree::reject(const QString& name, const QString& why) const {
    throw Error::blocked({.code = "bad-archive",
                          .summary = tr("Shakedown could not unpack %1.").arg(m_archive),
                          .evidence = {tr("%1 %2.").arg(clipped(name, 300), why)},
                          .remedy = tr("Ask whoever made the archive for a sound one.")});
}

} // namespace shakedown

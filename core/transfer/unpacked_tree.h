// The folder that an archive fills, and the rules that keep every entry inside it. Symbolic links
// are made last, so nothing is ever written through one.
//
// libarchive's own writer is not used: it sets the process's umask for each entry, and changes its
// working folder for a long path, while other threads run.
#pragma once

#include <QFile>
#include <QMap>
#include <QSet>

namespace shakedown {

/// Names are the archive's own, with `/` between their parts. A later entry replaces an earlier.
class UnpackedTree {
public:
    /// `archive` is for messages.
    UnpackedTree(QString root, QString archive);

    void addFolder(const QString& name);
    /// Opens `file` for the entry's content.
    void addFile(const QString& name, bool executable, QFile& file);
    void addHardLink(const QString& name, const QString& target);
    void addSymbolicLink(const QString& name, const QString& target);
    void finish();

    [[noreturn]] void refuse(const QString& name, const QString& why) const;

private:
    [[nodiscard]] QString inside(const QString& name) const;
    [[nodiscard]] QString absolute(const QString& path) const { return m_root + '/' + path; }
    [[nodiscard]] bool staysInside(const QString& link, const QString& target) const;
    QString placeFor(const QString& name);
    void makeFolders(const QString& path);
    void removeEarlier(const QString& path) const;
    [[noreturn]] void reject(const QString& name, const QString& why) const;

    QString m_root;
    QString m_archive;
    QSet<QString> m_folders{QString()}; ///< Real ones, that no entry can replace.
    QMap<QString, QString> m_links;
};

} // namespace shakedown

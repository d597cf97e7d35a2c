// Says why a program cannot load its libraries, and which folder would let it.
#pragma once

#include "diagnose/library_copies.h"
#include "diagnose/loader.h"

namespace shakedown {

/// The tree, with the system's libraries summed up in one line.
QList<LibraryLine> treeOf(const Loading& loading);

class LibraryDoctor {
public:
    /// `roots` are searched for copies, and then the usual folders of packages.
    LibraryDoctor(const QStringList& roots, const Variables& environment,
                  const std::stop_token& stop);

    /// Empty if it finds nothing wrong, or cannot read the program's format. A fault that does not
    /// keep the program from starting is advice.
    std::optional<Cause> examine(const Command& command);

    /// Adds the copies of a library that is known only by its name, unchecked.
    void offerCopies(Cause& cause, const QString& library);

    Loading load(const Command& command) { return m_loader.load(command); }

private:
    struct Copies {
        QList<QStringList>
            reachable;        ///< Each with the further folders that the program then needs.
        QStringList shadowed; ///< They would do, but the search never gets to them.
    };

    Copies copiesOf(const Loaded& fault, const Command& command, const QStringList& added);
    QStringList withWhatElseIsNeeded(QStringList folders, const Command& command);

    Loader m_loader;
    LibraryCopies m_copies;
};

} // namespace shakedown

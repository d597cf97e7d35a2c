// Finds known failures in lines of output.
#pragma once

#include "model/signature.h"

#include <QRegularExpression>

namespace shakedown {

struct Sighting {
    Cause cause;
    QString library;    ///< The one that the line names, if it does.
    qsizetype rank = 0; ///< Its signature's place in the list.
    bool named = false; ///< Its title tells what the line is about, not only the kind of failure.
    bool outlivesCase = false;
};

class Signatures {
public:
    explicit Signatures(const std::vector<Signature>& signatures);

    /// The ranks of those that may match a line of `text`. One search of much text is far cheaper
    /// than one of each line.
    [[nodiscard]] QList<qsizetype> candidatesIn(const QString& text) const;

    /// The first of `candidates` that `line` matches. `before` are the lines that led up to it.
    [[nodiscard]] std::optional<Sighting> match(const QString& line, const QStringList& before,
                                                const QList<qsizetype>& candidates) const;

private:
    struct Compiled {
        Signature signature;
        QRegularExpression pattern;
        QRegularExpression after;
        QRegularExpression unless;
    };

    QList<Compiled> m_compiled;
};

/// Whether `code` is one of those that the library doctor can say more about.
bool isAboutLibraries(const QString& code);

} // namespace shakedown

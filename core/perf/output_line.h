// A line of output taken apart into what stays from run to run and what does not.
#pragma once

#include <QList>
#include <QString>

namespace shakedown {

struct Piece {
    enum class Kind {
        Number,
        Word,
        Space,
        Sign,    ///< Any other character.
        Varying, ///< A path, an address, a hash or a time of day.
    };

    Kind kind = Kind::Sign;
    QString text;
    qsizetype begin = 0; ///< In its line.
    bool pinned = false; ///< A number that names its line, as a size does.
};

class OutputLine {
public:
    explicit OutputLine(const QString& text);

    [[nodiscard]] const QList<Piece>& pieces() const { return m_pieces; }
    void pin(qsizetype at, bool pinned) { m_pieces[at].pinned = pinned; }

    /// Whether this is a round number with no unit of measurement: more likely given than measured.
    [[nodiscard]] bool looksGiven(qsizetype at) const;

    /// Matches the line up to the first word after the piece `at`, or `whole`, and captures that
    /// piece. With an `at` of -1 it matches the whole line and captures nothing.
    [[nodiscard]] QString pattern(qsizetype at, bool whole) const;

    /// The words and pinned numbers before `at`.
    [[nodiscard]] QString labelBefore(qsizetype at) const;

    /// What the number `at` is counted in, from the words after it or else before it.
    [[nodiscard]] QString unitOf(qsizetype at) const;

private:
    [[nodiscard]] Piece piece(qsizetype at) const { return m_pieces.value(at); }
    /// The next piece in this direction that is not a space.
    [[nodiscard]] qsizetype beside(qsizetype at, int step) const;
    [[nodiscard]] bool isUnitOfOther(qsizetype at, qsizetype captured) const;
    [[nodiscard]] QString patternOf(qsizetype at, qsizetype captured) const;

    QList<Piece> m_pieces;
};

/// `ms`, `MiB`, `GB/s`, `fps`.
bool isMeasuringUnit(const QString& word);

} // namespace shakedown

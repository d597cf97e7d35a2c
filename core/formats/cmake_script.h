// Splits a CMake script into its commands, and a CMake list into its items. It evaluates nothing.
#pragma once

#include <QStringList>

#include <optional>

namespace shakedown {

struct CMakeCall {
    QByteArray name; ///< In lower case.
    QStringList arguments;
    bool literal = true; ///< False if only CMake can tell what the arguments come to.
};

class CMakeScript {
public:
    explicit CMakeScript(QByteArray text);

    /// Empty at the end, or at syntax that this reader does not know.
    std::optional<CMakeCall> next();

    [[nodiscard]] bool wasReadWhole() const { return m_at == m_text.size() && !m_stuck; }

private:
    void skipSpace();
    bool readBracketed(CMakeCall& call);
    void readQuoted(CMakeCall& call);
    void readUnquoted(CMakeCall& call);
    [[nodiscard]] char peek(qsizetype ahead = 0) const;

    QByteArray m_text;
    qsizetype m_at = 0;
    bool m_stuck = false;
};

/// Without the empty items. A semicolon after a backslash or between brackets does not separate.
QStringList cmakeList(const QString& value);

/// Whether a define or a property is true, as CMake reads it.
bool isOn(const QString& value);

} // namespace shakedown

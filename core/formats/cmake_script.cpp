#include "formats/cmake_script.h"

#include <cctype>

namespace shakedown {
namespace {

bool isSpace(char character) {
    return character == ' ' || character == '\t' || character == '\n';
}

} // namespace

CMakeScript::CMakeScript(QByteArray text) : m_text(std::move(text)) {
    m_text.replace("\r\n", "\n");
}

char CMakeScript::peek(qsizetype ahead) const {
    return m_at + ahead < m_text.size() ? m_text.at(m_at + ahead) : '\0';
}

void CMakeScript::skipSpace() {
    while (isSpace(peek()) || (peek() == '#' && peek(1) != '[')) {
        const qsizetype end = peek() == '#' ? m_text.indexOf('\n', m_at) : m_at;
        m_at = end < 0 ? m_text.size() : end + 1;
    }
}

std::optional<CMakeCall> CMakeScript::next() {
    skipSpace();
    const qsizetype start = m_at;
    while (std::isalnum(static_cast<unsigned char>(peek())) != 0 || peek() == '_') {
        ++m_at;
    }
    CMakeCall call{m_text.mid(start, m_at - start).toLower()};
    skipSpace();
    if (call.name.isEmpty() || peek() != '(') {
        m_stuck = !call.name.isEmpty();
        return std::nullopt;
    }
    ++m_at;
    for (skipSpace(); peek() != ')'; skipSpace()) {
        if (peek() == '"') {
            readQuoted(call);
        } else if (!readBracketed(call)) {
            readUnquoted(call);
        }
        if (m_stuck || (!isSpace(peek()) && peek() != ')')) {
            m_stuck = true;
            return std::nullopt;
        }
    }
    ++m_at;
    return call;
}

bool CMakeScript::readBracketed(CMakeCall& call) {
    qsizetype equals = 0;
    while (peek(1 + equals) == '=') {
        ++equals;
    }
    if (peek() != '[' || peek(1 + equals) != '[') {
        return false;
    }
    m_at += equals + (peek(equals + 2) == '\n' ? 3 : 2);
    const qsizetype end = m_text.indexOf("]" + QByteArray(equals, '=') + "]", m_at);
    m_stuck = end < 0;
    if (!m_stuck) {
        call.arguments << QString::fromUtf8(m_text.constData() + m_at, end - m_at);
        m_at = end + equals + 2;
    }
    return true;
}

void CMakeScript::readQuoted(CMakeCall& call) {
    QByteArray value;
    for (++m_at; peek() != '"' && peek() != '\0'; ++m_at) {
        if (peek() == '\\') {
            ++m_at;
            call.literal = call.literal && QByteArrayView("\"\\$").contains(peek());
        } else if (peek() == '$') {
            call.literal = call.literal && peek(1) == '"';
        }
        value += peek();
    }
    m_stuck = peek() != '"';
    ++m_at;
    call.arguments << QString::fromUtf8(value);
}

void CMakeScript::readUnquoted(CMakeCall& call) {
    const qsizetype start = m_at;
    for (char now = peek();
         !isSpace(now) && now != ')' && now != '(' && now != '"' && now != '#' && now != '\0';
         now = peek()) {
        call.literal = call.literal && now != '$' && now != '\\' && now != ';';
        ++m_at;
    }
    call.arguments << QString::fromUtf8(m_text.constData() + start, m_at - start);
}

QStringList cmakeList(const QString& value) {
    QStringList items(1);
    int depth = 0;
    for (qsizetype at = 0; at < value.size(); ++at) {
        const QChar character = value[at];
        depth += (character == '[' ? 1 : 0) - (character == ']' ? 1 : 0);
        if (character == '\\' && at + 1 < value.size() && value[at + 1] == ';') {
            items.last() += value[++at];
        } else if (character == ';' && depth == 0) {
            items.emplaceBack();
        } else {
            items.last() += character;
        }
    }
    items.removeAll(QString());
    return items;
}

bool isOn(const QString& value) {
    return QStringList{"1", "ON", "YES", "TRUE", "Y"}.contains(value, Qt::CaseInsensitive);
}

} // namespace shakedown

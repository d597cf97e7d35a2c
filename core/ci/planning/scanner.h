// A place in a script's text, and the small moves that each dialect's parser makes from it.
#pragma once

#include "ci/planning/syntax.h"

#include <QRegularExpression>
#include <QScopeGuard>

namespace shakedown::planning {

inline void addText(Word& word, const QString& text, bool quoted) {
    if (!word.empty() && word.back().kind == Piece::Kind::Text && word.back().quoted == quoted) {
        word.back().text += text;
    } else {
        word.push_back({.text = text, .quoted = quoted});
    }
}

inline Word literalWord(const QString& text) {
    return {{.text = text, .quoted = true}};
}

/// `node`'s only child, where it has no more.
inline Node simplified(Node node) {
    return node.children.size() == 1 ? std::move(node.children.front()) : std::move(node);
}

class Scanner {
public:
    explicit Scanner(QString text, int depth = 0) : m_text(std::move(text)), m_depth(depth) {}

protected:
    [[nodiscard]] bool atEnd() const { return m_at >= m_text.size(); }

    [[nodiscard]] QChar peek(qsizetype ahead = 0) const {
        return m_at + ahead < m_text.size() ? m_text[m_at + ahead] : QChar();
    }

    [[nodiscard]] bool atAnyOf(QStringView characters) const {
        return !atEnd() && characters.contains(peek());
    }

    [[nodiscard]] bool sees(QStringView text) const {
        return !atEnd() && QStringView(m_text).mid(m_at).startsWith(text);
    }

    bool take(QStringView text) {
        const bool seen = sees(text);
        m_at += seen ? text.size() : 0;
        return seen;
    }

    QString takeOne() { return atEnd() ? QString() : QString(m_text[m_at++]); }

    [[nodiscard]] QRegularExpressionMatch look(const QRegularExpression& pattern) const {
        return pattern.match(m_text, m_at, QRegularExpression::NormalMatch,
                             QRegularExpression::AnchorAtOffsetMatchOption |
                                 QRegularExpression::DontCheckSubjectStringMatchOption);
    }

    QRegularExpressionMatch take(const QRegularExpression& pattern) {
        QRegularExpressionMatch match = look(pattern);
        m_at += match.capturedLength();
        return match;
    }

    /// The text before `end`, which is passed too. The rest of the text if there is none.
    QString takeUntil(QStringView end) {
        const qsizetype found = m_text.indexOf(end, m_at);
        const QString text = m_text.mid(m_at, found < 0 ? -1 : found - m_at);
        m_at = found < 0 ? m_text.size() : found + end.size();
        return text;
    }

    /// What `pipeline` reads, any number of times with `&&` or `||` between. `skip` passes what
    /// may follow such a sign.
    Node chainOf(const auto& pipeline, const auto& skip) {
        Node node{.kind = Node::Kind::Chain, .children = {pipeline()}};
        while (sees(u"&&") || sees(u"||")) {
            const bool afterFailure = sees(u"||");
            m_at += 2;
            skip();
            node.children.push_back(pipeline());
            node.children.back().afterFailure = afterFailure;
        }
        return simplified(std::move(node));
    }

    /// Bounds the parser's recursion for as long as the result lives.
    [[nodiscard]] auto nested() {
        constexpr int deepest = 48;
        if (++m_depth > deepest) {
            throw TooIntricate();
        }
        return qScopeGuard([this] { --m_depth; });
    }

    QString m_text;
    qsizetype m_at = 0;
    int m_depth;
};

} // namespace shakedown::planning

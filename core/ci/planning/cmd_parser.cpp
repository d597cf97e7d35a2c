#include "ci/planning/scanner.h"

namespace shakedown::planning {
namespace {

class CmdParser : Scanner {
public:
    using Scanner::Scanner;

    Node list() {
        static const QRegularExpression idle(R"((?i)(?:[\s@&]|(?:::|rem\b)[^\n]*)*+)");
        static const QRegularExpression label(R"(:[^\n]*)");
        Node node{.kind = Node::Kind::Sequence};
        for (take(idle); !atEnd() && !(m_open > 0 && sees(u")")); take(idle)) {
            const qsizetype from = m_at;
            if (take(label).hasMatch()) {
                m_jumps = true;
                continue;
            }
            Node statement = chain();
            // With labels about, any line may be passed over, and `exit` need not be the last.
            if (m_jumps) {
                statement = {.kind = Node::Kind::Maybe, .children = {std::move(statement)}};
            }
            node.children.push_back(std::move(statement));
            m_at = std::max(m_at, from + 1);
        }
        return node;
    }

private:
    void skipBlanks() {
        static const QRegularExpression blanks(R"((?:[ \t]|\^\n)*+)");
        take(blanks);
    }

    Node chain() {
        return chainOf([this] { return pipeline(); }, [this] { skipBlanks(); });
    }

    /// What an `if` or a `for` governs: a block, or the rest of the line.
    Node governed() {
        Node node{.kind = Node::Kind::Sequence, .children = {chain()}};
        while (take(u"&")) {
            node.children.push_back(chain());
        }
        return node;
    }

    Node pipeline() {
        skipBlanks();
        Node node{.kind = Node::Kind::Pipeline, .from = m_at};
        do {
            node.children.push_back(command());
        } while (!sees(u"||") && take(u"|"));
        node.to = node.children.back().to;
        return simplified(std::move(node));
    }

    Node command() {
        static const QRegularExpression conditional(R"((?i)if[ \t]+(/i[ \t]+)?(not[ \t]+)?)");
        static const QRegularExpression loop(
            R"((?i)for\b[^\n(]*%(\w)[ \t]+in[ \t]*\(([^\n]*?)\)[ \t]*do\b)");
        static const QRegularExpression set(R"((?i)set[ \t]+(/[ap][ \t]+)?("?)([\w.()-]+)=)");
        const auto level = nested();
        skipBlanks();
        take(u"@");
        Node node{.from = m_at, .to = m_at};
        if (const QRegularExpressionMatch test = take(conditional); test.hasMatch()) {
            return branches(test.capturedLength(2) > 0);
        }
        if (const QRegularExpressionMatch each = take(loop); each.hasMatch()) {
            return {.kind = Node::Kind::For,
                    .name = '%' + each.captured(1),
                    .words = {literalWord(unknownText)},
                    .children = {governed()}};
        }
        if (take(u"(")) {
            ++m_open;
            node = list();
            --m_open;
            take(u")");
        } else if (const QRegularExpressionMatch name = take(set); name.hasMatch()) {
            node.assignments.push_back({name.captured(3), setValue(name.capturedLength(2) > 0)});
            if (name.capturedLength(1) > 0) {
                node.assignments.back().value = literalWord(unknownText);
            }
            node.to = m_at;
        } else {
            return simple(std::move(node));
        }
        do {
            skipBlanks();
        } while (redirection(node));
        return node;
    }

    Word setValue(bool quoted) {
        Word value;
        while (!atEnd() && !sees(u"\n") && (quoted ? !take(u"\"") : !atCommandEnd())) {
            if (!variable(value, true) && (quoted || !take(u"^\n"))) {
                addText(value, takeOne(), true);
            }
        }
        return value;
    }

    Node simple(Node node) {
        for (skipBlanks(); !atCommandEnd(); skipBlanks()) {
            if (!redirection(node)) {
                node.words.push_back(word(false));
            }
            node.to = m_at;
        }
        static const QRegularExpression jump(R"((?i)\A(?:goto|call\s+:))");
        m_jumps = m_jumps || m_text.mid(node.from, node.to - node.from).contains(jump);
        return node;
    }

    Node branches(bool negated) {
        static const QRegularExpression unary(R"((?i)(exist|defined|errorlevel)[ \t]+)");
        static const QRegularExpression sign(R"((?i)[ \t]*(==|equ|neq|lss|leq|gtr|geq)[ \t]*)");
        static const QRegularExpression otherwise(R"((?i)else\b)");
        Node test{.words = {literalWord(expressionCommand)}};
        if (take(unary).hasMatch()) {
            word(false);
            test.words.push_back(literalWord(unknownText));
        } else {
            test.words.push_back(word(true));
            test.words.push_back(literalWord(take(sign).captured(1).toLower()));
            test.words.push_back(word(false));
        }
        if (negated) {
            test = {.kind = Node::Kind::Not, .children = {std::move(test)}};
        }
        Node node{.kind = Node::Kind::If, .children = {std::move(test), governed()}};
        if (take(otherwise).hasMatch()) {
            node.children.push_back(governed());
        }
        return node;
    }

    [[nodiscard]] bool atCommandEnd() const {
        return atEnd() || atAnyOf(u"\n&|") || (m_open > 0 && sees(u")"));
    }

    bool redirection(Node& node) {
        using enum Redirection::Kind;
        static const QRegularExpression sign(R"((\d?)(>>?|<)(&\d)?[ \t]*)");
        const QRegularExpressionMatch match = take(sign);
        if (match.hasMatch() && match.capturedLength(3) == 0) {
            const auto output = match.captured(1) == "2" ? OtherOutput : Output;
            node.redirections.push_back({match.captured(2) == "<" ? File : output, word(false)});
        }
        return match.hasMatch();
    }

    Word word(bool compared) {
        Word word;
        bool quoted = false;
        while (quoted ? !atEnd() && !sees(u"\n")
                      : !atCommandEnd() && !atAnyOf(u" \t<>") && !(compared && sees(u"=="))) {
            if (take(u"\"")) {
                quoted = !quoted;
                addText(word, {}, true);
            } else if (!quoted && take(u"^")) {
                addText(word, take(u"\n") ? QString() : takeOne(), true);
            } else if (!variable(word, quoted || compared)) {
                addText(word, takeOne(), quoted);
            }
        }
        return word;
    }

    bool variable(Word& word, bool quoted) {
        static const QRegularExpression use(
            R"(%~dp0()|%%(?:~[a-z]*)?([A-Za-z])|%~?([\d*])|([%!])([\w.()-]+)(:[^%!\n]*)?\4)");
        const QRegularExpressionMatch match = take(use);
        if (!match.hasMatch()) {
            return false;
        }
        Piece piece{.kind = Piece::Kind::Variable,
                    .text = match.captured(3) + match.captured(5),
                    .quoted = quoted,
                    .operation = match.capturedLength(6) > 0 ? "other" : ""};
        if (match.hasCaptured(1)) {
            piece.text = "~dp0";
        } else if (match.hasCaptured(2)) {
            piece.text = '%' + match.captured(2);
        }
        word.push_back(std::move(piece));
        return true;
    }

    int m_open = 0; ///< Outside a block, `)` is ordinary text.
    bool m_jumps = false;
};

} // namespace

Node parseCmd(const QString& text) {
    return CmdParser(text).list();
}

} // namespace shakedown::planning

// Loops, `try` and `switch` need no rules of their own: each is a command whose arguments are
// blocks, and any block may run.
#include "ci/planning/scanner.h"

namespace shakedown::planning {
namespace {

class PowerShellParser : Scanner {
public:
    using Scanner::Scanner;

    Node script() {
        Node all = list();
        while (!takeOne().isEmpty()) {
            std::ranges::move(list().children, std::back_inserter(all.children));
        }
        return all;
    }

private:
    void skipBlanks() {
        static const QRegularExpression blanks(R"((?:[ \t]|`\n|,\s*|<#[\s\S]*?#>)*+(?:#[^\n]*)?)");
        take(blanks);
    }

    void skipLines() {
        do {
            skipBlanks();
        } while (take(u"\n") || take(u";"));
    }

    Node list() {
        const auto level = nested();
        Node node{.kind = Node::Kind::Sequence};
        for (skipLines(); !atEnd() && !atAnyOf(u")}"); skipLines()) {
            const qsizetype from = m_at;
            node.children.push_back(statement());
            m_at = std::max(m_at, from + 1);
        }
        return node;
    }

    Node enclosed(QStringView open, QStringView close) {
        skipLines();
        take(open);
        Node node = list();
        take(close);
        return node;
    }

    Node statement() {
        static const QRegularExpression conditional(R"((?i)if\s*(?=\())");
        static const QRegularExpression function(R"((?i)function\s+([\w-]+)\s*(\([^{]*\))?)");
        static const QRegularExpression assigned(
            R"((?i)(?:\[[\w.\[\]]+\]\s*)?\$\{?([\w:]+)\}?[ \t]*([-+*/]?)=\s*)");
        const auto level = nested();
        const qsizetype from = m_at;
        if (take(conditional).hasMatch()) {
            return branches();
        }
        if (const QRegularExpressionMatch match = take(function); match.hasMatch()) {
            return {.kind = Node::Kind::Function,
                    .name = match.captured(1).toLower(),
                    .children = {enclosed(u"{", u"}")}};
        }
        if (const QRegularExpressionMatch match = take(assigned); match.hasMatch()) {
            Word value{{.kind = Piece::Kind::Output, .quoted = true, .commands = {statement()}}};
            const QString name = variableName(match.captured(1));
            if (match.capturedLength(2) > 0 && (match.captured(2) != "+" || name.startsWith('$'))) {
                addText(value, unknownText, true);
            }
            return {.assignments = {{name, std::move(value), match.capturedLength(2) > 0}},
                    .from = from,
                    .to = m_at};
        }
        return chainOf([this] { return pipeline(); }, [this] { skipLines(); });
    }

    Node branches() {
        static const QRegularExpression another(R"((?i)(?:\s|#[^\n]*)*+elseif\b)");
        static const QRegularExpression last(R"((?i)(?:\s|#[^\n]*)*+else\b)");
        Node node{.kind = Node::Kind::If};
        do {
            node.children.push_back(enclosed(u"(", u")"));
            node.children.push_back(enclosed(u"{", u"}"));
        } while (take(another).hasMatch());
        if (take(last).hasMatch()) {
            node.children.push_back(enclosed(u"{", u"}"));
        }
        return node;
    }

    Node pipeline() {
        Node node{.kind = Node::Kind::Pipeline, .from = m_at};
        node.children.push_back(command());
        while (!sees(u"||") && take(u"|")) {
            skipLines();
            node.children.push_back(command());
        }
        node.to = node.children.back().to;
        return simplified(std::move(node));
    }

    Node command() {
        static const QRegularExpression method(R"((\[[\w.]+\]::\w+)\()");
        static const QRegularExpression expression(R"([$"'(@\[!{-]|\d+\b(?![\w.]))");
        Node node{.from = m_at, .to = m_at};
        const QRegularExpressionMatch called = take(method);
        if (called.hasMatch()) {
            node.words.push_back(literalWord(called.captured(1)));
        } else if (!take(u"&") && look(expression).hasMatch()) {
            node.words.push_back(literalWord(expressionCommand));
        }
        bool open = called.hasMatch();
        for (skipBlanks(); !atEnd() && !sees(u"&&"); skipBlanks()) {
            if (open && (take(u"\n") || sees(u")"))) {
                open = !take(u")");
            } else if (atAnyOf(u"\n;|)}")) {
                break;
            } else if (!redirection(node)) {
                node.words.push_back(word());
            }
            node.to = m_at;
        }
        return node;
    }

    bool redirection(Node& node) {
        static const QRegularExpression sign(R"(([\d*]?)>>?(&\d)?[ \t]*)");
        const QRegularExpressionMatch match = take(sign);
        if (match.hasMatch() && match.capturedLength(2) == 0) {
            const bool standard = QStringList{"", "1", "*"}.contains(match.captured(1));
            node.redirections.push_back(
                {standard ? Redirection::Kind::Output : Redirection::Kind::OtherOutput, word()});
        }
        return match.hasMatch();
    }

    Word word() {
        static const QRegularExpression literal(R"('((?:[^']|'')*+)'?|@'\n([\s\S]*?)\n'@)");
        Word word;
        while (!atEnd() && !atAnyOf(u" \t\n;|,)}>") && !sees(u"&&") && !sees(u"`\n")) {
            if (const QRegularExpressionMatch match = take(literal); match.hasMatch()) {
                addText(word, match.captured(1).replace("''", "'") + match.captured(2), true);
            } else if (take(u"@\"\n")) {
                quotedText(word, u"\n\"@");
            } else if (take(u"\"")) {
                quotedText(word, u"\"");
            } else if (atAnyOf(u"({") && !word.empty() && word.back().kind == Piece::Kind::Text) {
                break;
            } else if (sees(u"@(") || sees(u"(")) {
                take(u"@");
                word.push_back(outputOf(enclosed(u"(", u")")));
                member(word);
            } else if (sees(u"{")) {
                word.push_back(
                    outputOf({.kind = Node::Kind::Loop, .children = {enclosed(u"{", u"}")}}));
            } else if (take(u"$")) {
                dollar(word);
                member(word);
            } else {
                take(u"`");
                addText(word, takeOne(), false);
            }
        }
        return word;
    }

    /// A property or an item of the value before it.
    void member(Word& word) {
        static const QRegularExpression same(R"((?i)\.(?:Path|FullName)\b)");
        static const QRegularExpression other(R"((?i)\.(\w+)|\[[^\]\n]*\])");
        take(same);
        if (const QRegularExpressionMatch match = take(other); match.hasMatch()) {
            const bool downloads = match.captured(1).toLower() == "downloadstring";
            if (downloads || word.back().kind == Piece::Kind::Variable) {
                word.insert(word.begin(), {.text = downloads ? downloadedText : unknownText});
            }
            addText(word, unknownText, true);
        }
    }

    void quotedText(Word& word, QStringView end) {
        addText(word, {}, true);
        while (!atEnd()) {
            if (end.size() == 1 && take(u"\"\"")) {
                addText(word, "\"", true);
            } else if (take(end)) {
                return;
            } else if (take(u"`")) {
                addText(word, take(u"n") ? "\n" : takeOne(), true);
            } else if (take(u"$")) {
                dollar(word);
            } else {
                addText(word, takeOne(), true);
            }
        }
    }

    void dollar(Word& word) {
        static const QRegularExpression name(R"(\{([^}\n]+)\}|(\w+(?::\w+)?))");
        if (sees(u"(")) {
            word.push_back(outputOf(enclosed(u"(", u")")));
        } else if (const QRegularExpressionMatch match = take(name); match.hasMatch()) {
            word.push_back({.kind = Piece::Kind::Variable,
                            .text = variableName(match.captured(1) + match.captured(2)),
                            .quoted = true});
        } else {
            addText(word, unknownText, true);
        }
    }

    static Piece outputOf(Node node) {
        return {.kind = Piece::Kind::Output, .quoted = true, .commands = {std::move(node)}};
    }

    static QString variableName(const QString& written) {
        return written.startsWith("env:", Qt::CaseInsensitive)
                   ? written.mid(4)
                   : '$' + written.section(':', -1).toLower();
    }
};

} // namespace

Node parsePowerShell(const QString& text) {
    return PowerShellParser(text).script();
}

} // namespace shakedown::planning

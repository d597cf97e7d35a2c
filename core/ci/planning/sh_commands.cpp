#include "ci/planning/sh_parser.h"

namespace shakedown::planning {

Node parseSh(const QString& text) {
    return ShParser(text).script();
}

QString ShParser::keyword() const {
    static const QRegularExpression reserved(
        R"((?:if|then|elif|else|fi|for|select|while|until|do|done|case|esac|function|[{}!]|\[\[))"
        R"((?=[\s;&|<>()]|\z))");
    return look(reserved).captured();
}

Node ShParser::script() {
    Node all = list();
    while (!atEnd()) {
        // It closes something that was never opened.
        m_at += std::max<qsizetype>(keyword().size(), 1);
        std::ranges::move(list().children, std::back_inserter(all.children));
    }
    return all;
}

Node ShParser::list() {
    static const QStringList ends{"then", "elif", "else", "fi", "do", "done", "esac", "}"};
    const auto level = nested();
    Node node{.kind = Node::Kind::Sequence};
    for (skipLines();
         !atEnd() && !sees(u")") && !sees(u";;") && !sees(u";&") && !ends.contains(keyword());
         skipLines()) {
        const qsizetype from = m_at;
        Node statement = chain();
        if (take(u"&")) {
            statement = {.kind = Node::Kind::Subshell, .children = {std::move(statement)}};
        } else if (m_at == from || (sees(u";") && !sees(u";;") && !sees(u";&"))) {
            ++m_at;
        }
        node.children.push_back(std::move(statement));
    }
    return node;
}

Node ShParser::body(QStringView end) {
    Node node = list();
    take(end);
    return node;
}

Node ShParser::chain() {
    return chainOf([this] { return pipeline(); }, [this] { skipLines(); });
}

Node ShParser::pipeline() {
    const bool negated = keyword() == "!" && take(u"!");
    skipBlanks();
    Node node{.kind = Node::Kind::Pipeline, .from = m_at};
    node.children.push_back(command());
    while (!sees(u"||") && (take(u"|&") || take(u"|"))) {
        skipLines();
        node.children.push_back(command());
    }
    node.to = node.children.back().to;
    node = simplified(std::move(node));
    return negated ? Node{.kind = Node::Kind::Not, .children = {std::move(node)}} : std::move(node);
}

Node ShParser::command() {
    static const QRegularExpression function(
        R"(function[ \t]+([\w:.-]+)(?:[ \t]*\([ \t]*\))?|([\w:.-]+)[ \t]*\([ \t]*\))");
    static const QRegularExpression timed(R"(time[ \t]+(?=[({]))");
    static const QStringList openers{"if", "for", "select", "while", "until", "case", "{", "[["};
    const auto level = nested();
    const qsizetype from = m_at;
    take(timed);
    Node node;
    if (const QRegularExpressionMatch match = take(function); match.hasMatch()) {
        skipLines();
        node = {.kind = Node::Kind::Function,
                .name = match.captured(1) + match.captured(2),
                .children = {command()}};
    } else if (take(u"((")) {
        node = arithmetic();
    } else if (take(u"(")) {
        node = {.kind = Node::Kind::Subshell, .children = {body(u")")}};
    } else if (const QString opener = keyword(); openers.contains(opener)) {
        take(opener);
        node = compound(opener);
    } else {
        return simple();
    }
    node.from = from;
    do {
        node.to = m_at;
        skipBlanks();
    } while (redirection(node));
    return node;
}

Node ShParser::compound(const QString& keyword) {
    if (keyword == "if") {
        return conditional();
    }
    if (keyword == "for" || keyword == "select") {
        return forLoop();
    }
    if (keyword == "while" || keyword == "until") {
        return {.kind = Node::Kind::Loop, .children = {body(u"do"), body(u"done")}};
    }
    if (keyword == "case") {
        return caseOf();
    }
    return keyword == "{" ? body(u"}") : doubleBrackets();
}

Node ShParser::conditional() {
    Node node{.kind = Node::Kind::If};
    do {
        node.children.push_back(body(u"then"));
        node.children.push_back(list());
    } while (take(u"elif"));
    if (take(u"else")) {
        node.children.push_back(list());
    }
    take(u"fi");
    return node;
}

/// It may set any variable that it names, to what is not worked out here: the same as `read`.
Node ShParser::arithmetic() {
    static const QRegularExpression name(R"([A-Za-z_]\w*)");
    Node node{.words = {literalWord("read")}};
    for (const QRegularExpressionMatch& match : name.globalMatch(doubleParentheses())) {
        node.words.push_back(literalWord(match.captured()));
    }
    return node;
}

Node ShParser::forLoop() {
    static const QRegularExpression head(R"((\w+)(\s+in\b)?)");
    skipBlanks();
    Node node{.kind = Node::Kind::For};
    if (take(u"((")) {
        node = {.kind = Node::Kind::Loop, .children = {arithmetic()}};
    } else {
        const QRegularExpressionMatch match = take(head);
        node.name = match.captured(1);
        if (match.capturedLength(2) == 0) {
            node.words = {{{.kind = Piece::Kind::Variable, .text = "@", .quoted = true}}};
        }
        for (skipBlanks(); match.capturedLength(2) > 0 && !atEnd() && !atAnyOf(u"\n;&|<>()");
             skipBlanks()) {
            node.words.push_back(word());
        }
    }
    skipBlanks();
    take(u";");
    skipLines();
    take(u"do");
    node.children.push_back(body(u"done"));
    return node;
}

Node ShParser::caseOf() {
    skipBlanks();
    Node node{.kind = Node::Kind::Case, .words = {word()}};
    skipLines();
    take(u"in");
    bool fallsThrough = false;
    for (skipLines(); !atEnd() && keyword() != "esac"; skipLines()) {
        take(u"(");
        std::vector<Word> patterns;
        do {
            skipBlanks();
            patterns.push_back(word());
            skipBlanks();
        } while (take(u"|"));
        if (!take(u")")) {
            break;
        }
        Node arm = list();
        arm.words = std::move(patterns);
        node.children.push_back(std::move(arm));
        fallsThrough = take(u";;&") || take(u";&") || fallsThrough;
        take(u";;");
    }
    take(u"esac");
    if (fallsThrough) {
        addText(node.words.front(), unknownText, true);
    }
    return node;
}

Node ShParser::doubleBrackets() {
    static const QRegularExpression sign(R"(&&|\|\||[<>()&|])");
    Node node{.words = {literalWord("[[")}};
    for (skipLines(); !atEnd() && !take(u"]]") && !sees(u";"); skipLines()) {
        const QString found = take(sign).captured();
        node.words.push_back(found.isEmpty() ? word() : literalWord(found));
        for (Piece& piece : node.words.back()) {
            piece.quoted = piece.quoted || piece.kind != Piece::Kind::Text;
        }
    }
    return node;
}

Node ShParser::simple() {
    Node node{.from = m_at, .to = m_at};
    for (skipBlanks(); !atEnd(); skipBlanks()) {
        const bool assigns =
            node.words.empty() || (!node.words[0].empty() && isDeclaration(node.words[0][0].text));
        if (!redirection(node) && !(assigns && assignment(node))) {
            if (atAnyOf(u"\n;&|()")) {
                break;
            }
            node.words.push_back(word());
        }
        node.to = m_at;
    }
    return node;
}

} // namespace shakedown::planning

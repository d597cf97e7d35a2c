// The shape of a script, in terms that sh, PowerShell and cmd share.
#pragma once

#include <QStringList>

#include <vector>

namespace shakedown::planning {

enum class Dialect { Sh, PowerShell, Cmd };

/// In a value, stands for text that only running the script would tell.
constexpr QChar unknownText{0xFFFC};
/// The same for text that comes from the network.
constexpr QChar downloadedText{0xFFFB};

inline bool isKnown(const QString& value) {
    return !value.contains(unknownText) && !value.contains(downloadedText);
}

/// Nothing is known of how it starts.
inline bool startsUnknown(const QString& value) {
    return !isKnown(value.left(1));
}

struct Node;

struct Piece {
    enum class Kind { Text, Variable, Output };
    Kind kind = Kind::Text;
    QString text; ///< Or the variable's name. PowerShell's own variables keep their `$`.
    bool quoted = false;
    QString operation; ///< The `:-` of `${name:-operand}`.
    std::vector<Piece> operand;
    std::vector<Node> commands; ///< Whose output it is.
};

using Word = std::vector<Piece>;

struct Assignment {
    QString name;
    Word value;
    bool appends = false;
};

struct Redirection {
    enum class Kind { Output, OtherOutput, File, Text, Document };
    Kind kind = Kind::Output;
    Word target; ///< For the last two kinds, the input itself.
};

struct Node {
    enum class Kind {
        Command,
        Pipeline,
        Chain, ///< Of `&&` and `||`.
        Not,
        Sequence,
        Subshell,
        If,       ///< Conditions and bodies in turn, then any `else`.
        For,      ///< `name` takes each of `words`.
        Loop,     ///< Its children run any number of times.
        Maybe,    ///< They run once, or not at all.
        Case,     ///< `words` has the subject, and each child's has its patterns.
        Function, ///< A definition.
    };
    Kind kind = Kind::Command;
    QString name;
    std::vector<Word> words;
    std::vector<Assignment> assignments;
    std::vector<Redirection> redirections;
    std::vector<Node> children;
    bool afterFailure = false; ///< In a chain, it follows `||`.
    qsizetype from = 0;
    qsizetype to = 0;
};

/// The command that stands for a PowerShell expression. Its arguments are the terms.
constexpr const char* expressionCommand = "(expression)";

/// Whether it is one of sh's commands whose arguments are assignments.
inline bool isDeclaration(const QString& command) {
    static const QStringList all{"export", "local", "declare", "readonly", "typeset"};
    return all.contains(command);
}

/// Thrown at a script that nests deeper, or takes more steps, than is worth following.
struct TooIntricate {};

/// Each takes any text: what is malformed is read as far as it makes sense, and none is dropped.
Node parseSh(const QString& text);
Node parsePowerShell(const QString& text);
Node parseCmd(const QString& text);

} // namespace shakedown::planning

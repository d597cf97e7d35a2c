#include "ci/planning/shell_state.h"

#include "model/glob.h"

namespace shakedown::planning {
namespace {

constexpr qsizetype mostOptions = 8;
constexpr qsizetype longestValue = 1 << 16;

QStringList eitherOf(QStringList options, const QStringList& more) {
    options += more;
    options.removeDuplicates();
    if (options.size() > mostOptions) {
        options.resize(mostOptions - 1);
        options << unknownText;
    }
    return options;
}

/// `${value#pattern}` and its three relatives.
QString trimmedBy(const QString& value, const QString& operation, const QString& pattern) {
    if (!isKnown(value + pattern) || pattern.contains('[') || value.size() > 1000 ||
        pattern.count('*') > 2) {
        return unknownText;
    }
    const QRegularExpression glob = globRegex(pattern);
    const bool front = operation.startsWith('#');
    for (qsizetype i = 0; i <= value.size(); ++i) {
        const qsizetype cut = operation.size() == 2 ? value.size() - i : i;
        if (glob.match(front ? value.left(cut) : value.right(cut)).hasMatch()) {
            return front ? value.mid(cut) : value.chopped(cut);
        }
    }
    return value;
}

} // namespace

ShellState merged(ShellState one, const ShellState& other) {
    if (one.ended || other.ended) {
        return one.ended ? other : one;
    }
    static const Value anything{{unknownText}};
    if (one.variables != other.variables) {
        for (const auto& [name, value] : one.variables.asKeyValueRange()) {
            const Value second = other.variables.value(name, anything);
            if (value != second) {
                value = {eitherOf(value.options, second.options), value.sure && second.sure,
                         value.exported || second.exported};
            }
        }
        for (const auto& [name, value] : other.variables.asKeyValueRange()) {
            if (!one.variables.contains(name)) {
                one.variables[name] = {eitherOf(value.options, {unknownText}), false,
                                       value.exported};
            }
        }
    }
    one.folders = eitherOf(one.folders, other.folders);
    if (one.pushed != other.pushed) {
        one.pushed.clear();
    }
    if (one.arguments != other.arguments) {
        one.arguments.reset();
    }
    return one;
}

QString spellingOf(const QString& name, const ShellState& state, Dialect dialect) {
    if (dialect != Dialect::Sh && !state.variables.contains(name)) {
        for (auto known = state.variables.keyBegin(); known != state.variables.keyEnd(); ++known) {
            if (known->compare(name, Qt::CaseInsensitive) == 0) {
                return *known;
            }
        }
    }
    return name;
}

std::optional<QString> Expansion::variable(const QString& name) {
    if (name == "PWD" || name == "$pwd" || (m_dialect == Dialect::Cmd && name.toLower() == "cd")) {
        m_sure = m_sure && m_state.folders.size() == 1;
        return m_state.folders.value(0);
    }
    if (const int position = name.toInt(); position > 0 || name == "@" || name == "*") {
        if (!m_state.arguments) {
            return unknownText;
        }
        return position > 0 ? m_state.arguments->value(position - 1) : m_state.arguments->join(' ');
    }
    if (name == "#" && m_state.arguments && isKnown(m_state.arguments->join(' '))) {
        return QString::number(m_state.arguments->size());
    }
    const auto found = m_state.variables.constFind(spellingOf(name, m_state, m_dialect));
    if (found == m_state.variables.cend()) {
        return std::nullopt;
    }
    m_choices = std::max(m_choices, found->options.size());
    m_sure = m_sure && found->sure && found->options.size() == 1;
    return found->options[m_choice % found->options.size()];
}

QString Expansion::operated(const Piece& piece) {
    const std::optional<QString> set = variable(piece.text);
    const QString value = set.value_or(unknownText);
    const QString operand = text(piece.operand);
    const QString& how = piece.operation;
    if (how.isEmpty() || how.endsWith('?')) {
        return value;
    }
    if (how.endsWith('-') || how.endsWith('=')) {
        // What the job does not set is most likely not set at all.
        m_sure = m_sure && set && (!value.isEmpty() || how.startsWith(':'));
        return !set || value.isEmpty() ? operand : value;
    }
    if (how.endsWith('+')) {
        m_sure = m_sure && isKnown(value) && (!value.isEmpty() || how.startsWith(':'));
        return value.isEmpty() ? QString() : operand;
    }
    return how == "other" ? unknownText : trimmedBy(value, how, operand);
}

QString Expansion::valueOf(const Piece& piece, bool first) {
    QString value = piece.text;
    if (piece.kind == Piece::Kind::Variable) {
        value = operated(piece);
    } else if (piece.kind == Piece::Kind::Output) {
        value = m_output(piece.commands.front());
        while (value.endsWith('\n')) {
            value.chop(1);
        }
    } else if (first && (!piece.quoted || m_dialect == Dialect::PowerShell) &&
               value.startsWith('~') && m_dialect != Dialect::Cmd) {
        const bool own = value.size() == 1 || value[1] == '/' || value[1] == '\\';
        value.replace(0, 1, own ? variable("HOME").value_or(unknownText) : "/home/");
    }
    return value;
}

QString Expansion::text(const Word& word) {
    QString all;
    for (const Piece& piece : word) {
        const QString value = valueOf(piece, &piece == word.data());
        all += piece.kind != Piece::Kind::Text && all.size() + value.size() > longestValue
                   ? unknownText
                   : value;
    }
    return all;
}

QStringList Expansion::fields(const Word& word) {
    static const QRegularExpression space(R"(\s+)");
    QStringList all;
    bool open = false;
    for (const Piece& piece : word) {
        const QString value = valueOf(piece, &piece == word.data());
        const bool splits = piece.kind != Piece::Kind::Text && !piece.quoted;
        QStringList parts = splits ? value.split(space) : QStringList{value};
        if (piece.kind == Piece::Kind::Variable && piece.text == "@" && piece.quoted &&
            piece.operation.isEmpty() && m_state.arguments) {
            parts = *m_state.arguments;
        }
        for (qsizetype i = 0; i < parts.size(); ++i) {
            open = open && i == 0;
            if (!open && (!splits || !parts[i].isEmpty())) {
                all << QString();
                open = true;
            }
            if (open) {
                all.last() += parts[i];
            }
        }
    }
    return all;
}

} // namespace shakedown::planning

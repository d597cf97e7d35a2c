#include "ci/planning/walk.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

#include <ranges>

namespace shakedown::planning {

QString Walk::substitution(const Node& node) {
    // PowerShell runs these in the same scope, and its blocks are statements.
    const bool sameScope = m_script->dialect == Dialect::PowerShell;
    const bool block = sameScope && node.kind == Node::Kind::Loop;
    const QScopedValueRollback cuttable(m_cuttable, m_cuttable && block);
    const QScopedValueRollback pointing(m_pointing, m_pointing && block);
    const QScopedValueRollback place(m_place);
    return (sameScope ? walk(node) : apart([&] { return walk(node); })).output;
}

void Walk::eachExpansion(const std::function<void(Expansion&)>& use) {
    for (qsizetype choice = 0, choices = 1; choice < choices; ++choice) {
        Expansion words(m_state, m_script->dialect, choice,
                        [this](const Node& node) { return substitution(node); });
        use(words);
        choices = std::max(choices, words.choices());
    }
}

QStringList Walk::textsOf(const Word& word, bool sure) {
    QStringList texts;
    eachExpansion([&](Expansion& words) {
        const QString text = words.text(word);
        texts << (sure && !words.sure() ? unknownText : text);
    });
    return texts;
}

/// Scripts keep what is invasive behind a variable that a job has to set.
bool Walk::isSwitchedOff(const QString& name) const {
    static const QRegularExpression plain(R"(\A[A-Z][A-Z\d_]{3,}\z)");
    // The shell, make, a toolchain or the run itself may set these.
    static const QRegularExpression supplied(
        R"(\A(?:BASH|ZSH|GITHUB_|RUNNER_|CMAKE_|CTEST_|CCACHE_|PIP_|VIRTUAL_|RUSTUP_|MSYS|MINGW|V[SC]|)"
        R"(HOST|SHELL|MAKE|OPT(?:ARG|IND|ERR)|EPOCH)|(?:TYPE|FLAGS|PATH|PWD)\z|)"
        R"(\A(?:EUID|PPID|GROUPS|S?RANDOM|SECONDS|LINENO|REPLY|FUNCNAME|PIPESTATUS|SHLVL|TERM)\z)");
    if (m_unseenSettings || m_around.inContainer || m_state.variables.contains(name) ||
        !name.contains(plain) || name.contains(supplied) ||
        qEnvironmentVariableIsSet(qPrintable(name))) {
        return false;
    }
    // Any mention that does not merely read it may set it, in a way that is not followed here.
    const QRegularExpression mention(
        QString(R"((?m)^(?![ \t]*#).*?(?:(?<![\w$])(?<!\$\{)%1\b|\b%1:?=))").arg(name));
    return std::ranges::none_of(m_texts, [&](const QString& text) {
        return text.contains(name) && text.contains(mention);
    });
}

QList<Walk::Reading> Walk::readingsOf(const Node& node, const QString& input) {
    static const QStringList tests{"[", "[[", "test"};
    std::optional<QScopedValueRollback<ShellState>> restored;
    if (m_script->dialect == Dialect::Sh && !node.words.empty() && !node.words[0].empty() &&
        tests.contains(node.words[0][0].text)) {
        restored.emplace(m_state);
        for (const Piece& piece : node.words | std::views::join) {
            if (piece.kind == Piece::Kind::Variable && isSwitchedOff(piece.text)) {
                m_state.variables[piece.text] = {{QString()}};
            }
        }
    }
    QList<Reading> readings;
    eachExpansion([&](Expansion& words) {
        Reading reading{.call = {.input = input, .dialect = m_script->dialect}};
        for (const Word& word : node.words) {
            reading.call.arguments += words.fields(word);
        }
        for (const Assignment& assignment : node.assignments) {
            const QString before =
                assignment.appends
                    ? words.text({{.kind = Piece::Kind::Variable, .text = assignment.name}})
                    : QString();
            reading.assignments.append({assignment.name, before + words.text(assignment.value)});
        }
        reading.named = !reading.call.arguments.isEmpty();
        reading.call = reading.call.from(0);
        reading.sure = words.sure();
        readings << reading;
    });
    return readings;
}

Walk::Result Walk::command(const Node& node, const QString& input) {
    const QList<Reading> readings = readingsOf(node, input);
    const ShellState before = m_state;
    const auto place = m_place;
    const QScopedValueRollback certain(m_certain, m_certain && readings.size() == 1);
    ShellState after{.ended = true};
    std::optional<Result> all;
    for (Reading reading : readings) {
        for (const QString& folder : before.folders) {
            spend();
            m_state = before;
            m_state.folders = QStringList{folder};
            m_place = place;
            reading.call.folder = folder;
            const Result one = perform(reading);
            after = merged(after, m_state);
            all = all ? Result{all->truth == one.truth ? one.truth : Truth::Unknown,
                               all->output == one.output ? one.output : QString(unknownText)}
                      : one;
        }
    }
    m_state = after.ended ? m_state : after;
    return all.value_or(Result());
}

} // namespace shakedown::planning

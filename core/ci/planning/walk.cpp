#include "ci/planning/walk.h"
#include "ci/planning/places.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

#include <span>

namespace shakedown::planning {
namespace {

constexpr int mostWalkSteps = 100'000;
constexpr int deepestWalk = 96;
constexpr qsizetype mostRounds = 32;
constexpr qsizetype longestOutput = 1 << 16;

QString vague(const QString& output) {
    return output.isEmpty() ? QString() : QString(unknownText) + '\n';
}

} // namespace

void Walk::spend() {
    if (++m_steps > mostWalkSteps || m_depth > deepestWalk) {
        throw TooIntricate();
    }
}

Walk::Result Walk::walk(const Node& node, const QString& input) {
    const QScopedValueRollback depth(m_depth, m_depth + 1);
    spend();
    if (m_state.ended) {
        return {};
    }
    const bool single = node.kind == Node::Kind::Command || node.kind == Node::Kind::Pipeline;
    return single ? unit(node, input) : redirected(node, input);
}

Walk::Result Walk::unit(const Node& node, const QString& input) {
    if (m_pointing && node.to > node.from) {
        point(*m_script, node.from, node.to);
    }
    const int uncut = m_uncut;
    const int work = m_found.work;
    Result result = redirected(node, input);
    if (m_uncut > uncut && m_cuttable && m_script == &m_scripts.front()) {
        // A here-document lies beyond its command.
        const bool clean = m_found.work == work &&
                           !m_script->text.mid(node.from, node.to - node.from).contains("<<");
        Cut& cut = m_found.cuts[node.from];
        const std::vector<Node>& statements = m_script->tree.children;
        cut = {node.to, cut.clean && clean,
               std::ranges::any_of(statements, [&](const Node& each) { return &each == &node; })};
        m_uncut = uncut;
    }
    return result;
}

Walk::Result Walk::redirected(const Node& node, QString input) {
    using enum Redirection::Kind;
    QList<std::pair<QString, bool>> targets;
    for (const Redirection& redirection : node.redirections) {
        const QStringList texts = textsOf(redirection.target);
        if (redirection.kind != Output && redirection.kind != OtherOutput) {
            const bool told = redirection.kind != File || texts.first().startsWith(downloadedText);
            input = told ? texts.join('\n') : unknownText;
            continue;
        }
        for (const QString& text : texts) {
            for (const QString& folder : m_state.folders) {
                targets.append({resolvedPath(text, folder), redirection.kind == Output});
            }
        }
    }
    const auto place = m_place;
    Result result = bare(node, input);
    if (targets.isEmpty()) {
        return result;
    }
    m_place = place;
    if (m_pointing && node.to > node.from) {
        point(*m_script, node.from, node.to);
    }
    const QString output = result.output;
    for (const auto& [path, standard] : targets) {
        judgeChange({FileChange::Kind::Write, path}, {});
        write(path, standard ? output : QString());
        result.output = standard ? QString() : result.output;
    }
    return result;
}

Walk::Result Walk::bare(const Node& node, const QString& input) {
    using enum Node::Kind;
    switch (node.kind) {
    case Command:
        return command(node, input);
    case Pipeline:
        return pipeline(node, input);
    case Chain:
        return chain(node);
    case Not:
        return {opposite(walk(node.children.front(), input).truth)};
    case Sequence:
        return sequence(node.children, input);
    case Subshell:
        return apart([&] { return sequence(node.children, input); });
    case If:
        return branches(node);
    case For:
    case Loop:
        return repeated(node);
    case Maybe:
        return perhaps([&] { return sequence(node.children, input); });
    case Case:
        return arms(node);
    case Function:
        define(node);
        break;
    }
    return {Truth::Yes};
}

void Walk::define(const Node& function) {
    QList<Function>& definitions = m_functions[function.name];
    definitions.removeIf(
        [&](const Function& old) { return m_certain || old.body == function.children.data(); });
    definitions << Function{m_script, function.children.data(), m_certain};
}

Walk::Result Walk::sequence(const std::vector<Node>& nodes, const QString& input) {
    Result all{Truth::Yes};
    for (const Node& node : nodes) {
        const Result one = walk(node, input);
        all = {one.truth, all.output + one.output};
        all.output = all.output.size() > longestOutput ? vague(all.output) : all.output;
    }
    return all;
}

Walk::Result Walk::pipeline(const Node& node, const QString& input) {
    const QScopedValueRollback cuttable(m_cuttable, false);
    const QScopedValueRollback pointing(m_pointing, false);
    const auto place = m_place;
    Result result{.output = input};
    for (const Node& stage : node.children) {
        m_place = place;
        result = m_script->dialect == Dialect::PowerShell
                     ? walk(stage, result.output)
                     : apart([&] { return walk(stage, result.output); });
    }
    // With `pipefail`, any stage decides.
    return {result.truth == Truth::Expected ? Truth::Expected : Truth::Unknown, result.output};
}

Walk::Result Walk::chain(const Node& node) {
    Result all = walk(node.children.front());
    // Those after a doubtful link run together or not at all, so they share a state.
    ShellState stopped{.ended = true};
    const QScopedValueRollback certain(m_certain);
    bool doubtful = false;
    for (const Node& link : std::span(node.children).subspan(1)) {
        const Truth goesOn = link.afterFailure ? opposite(all.truth) : all.truth;
        if (goesOn == Truth::No) {
            continue;
        }
        if (link.afterFailure) {
            m_state = merged(m_state, stopped);
        }
        if (goesOn == Truth::Unknown) {
            stopped = merged(stopped, m_state);
            m_certain = false;
            doubtful = true;
        }
        const Result one = walk(link);
        all = {(link.afterFailure ? either : both)(all.truth, one.truth),
               all.output + (doubtful ? vague(one.output) : one.output)};
        if (link.afterFailure) {
            m_state = merged(m_state, stopped);
        }
    }
    m_state = merged(m_state, stopped);
    return all;
}

Walk::Result Walk::branches(const Node& node) {
    const std::vector<Node>& parts = node.children;
    std::vector<Alternative> alternatives;
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
        const auto test = [this, condition = &parts[i]] {
            const QScopedValueRollback cuttable(m_cuttable, false);
            return walk(*condition).truth;
        };
        alternatives.push_back({test, &parts[i + 1]});
    }
    if (parts.size() % 2 == 1) {
        const auto otherwise = [] {
            return Truth::Yes;
        };
        alternatives.push_back({otherwise, &parts.back()});
    }
    return firstThatHolds(alternatives);
}

Walk::Result Walk::arms(const Node& node) {
    const QString subject = textsOf(node.words.front(), true).first();
    std::vector<Alternative> alternatives;
    for (const Node& arm : node.children) {
        const auto test = [this, &subject, &arm] {
            Truth matches = Truth::No;
            for (const Word& pattern : arm.words) {
                matches = either(matches, matchesGlob(subject, textsOf(pattern, true).first()));
            }
            return matches;
        };
        alternatives.push_back({test, &arm});
    }
    return firstThatHolds(alternatives);
}

Walk::Result Walk::firstThatHolds(const std::vector<Alternative>& alternatives) {
    const QScopedValueRollback certain(m_certain);
    ShellState after{.ended = true};
    Result result;
    bool doubtful = false;
    for (const Alternative& alternative : alternatives) {
        const Truth holds = alternative.test();
        if (holds == Truth::No) {
            continue;
        }
        doubtful = doubtful || holds != Truth::Yes;
        m_certain = m_certain && !doubtful;
        const ShellState before = m_state;
        const QString output = walk(*alternative.body).output;
        result.output += doubtful ? vague(output) : output;
        if (holds == Truth::Yes) {
            break;
        }
        after = merged(after, std::exchange(m_state, before));
    }
    m_state = merged(m_state, after);
    return result;
}

Walk::Result Walk::repeated(const Node& node) {
    QStringList items;
    eachExpansion([&](Expansion& words) {
        for (const Word& word : node.words) {
            items += words.fields(word);
        }
    });
    items.removeDuplicates();
    if (items.size() > mostRounds) {
        items = items.first(mostRounds) << unknownText;
    }
    const QScopedValueRollback outer(m_leftLoop, ShellState{.ended = true});
    Result result;
    const auto round = [&](const QString& item) {
        if (!node.name.isEmpty()) {
            static const QRegularExpression several(R"([*?]|\{.*\})");
            assign(node.name, QString(item).replace(several, QString("x") + unknownText), true,
                   false);
        }
        result.output = sequence(node.children, unknownText).output;
        m_state = merged(m_state, std::exchange(m_leftLoop, {.ended = true}));
        return Result();
    };
    if (node.kind == Node::Kind::Loop) {
        items = QStringList{QString()};
    }
    for (const QString& item : items) {
        const ShellState before = m_state;
        perhaps([&] { return round(item); });
        // Another round sees what this one set.
        if ((node.kind == Node::Kind::Loop || !isKnown(item)) &&
            (m_state.variables != before.variables || m_state.folders != before.folders ||
             m_state.arguments != before.arguments)) {
            perhaps([&] { return round(item); });
        }
    }
    return {Truth::Unknown, vague(result.output)};
}

Walk::Result Walk::apart(const std::function<Result()>& body) {
    const QScopedValueRollback state(m_state);
    const QScopedValueRollback returned(m_returned);
    const QScopedValueRollback leftLoop(m_leftLoop);
    const QScopedValueRollback left(m_mayHaveLeft);
    const QScopedValueRollback own(m_ownShell, false);
    Result result = body();
    result.truth = m_state.ended || m_mayHaveLeft ? Truth::Unknown : result.truth;
    return result;
}

Walk::Result Walk::perhaps(const std::function<Result()>& body) {
    const QScopedValueRollback certain(m_certain, false);
    const ShellState before = m_state;
    const Result result = body();
    m_state = merged(m_state, before);
    return {Truth::Unknown, vague(result.output)};
}

} // namespace shakedown::planning

// Goes through a script the way its shell would, without running anything, and takes every branch
// that may be taken. Control flow is in walk.cpp, expansion in walk_words.cpp, the shell's own
// commands in walk_builtins.cpp, called scripts in walk_scripts.cpp and walk_interpreters.cpp, and
// the verdict on each command in walk_verdicts.cpp.
#pragma once

#include "ci/planning/conditions.h"
#include "ci/planning/effects.h"
#include "ci/planning/embedded_commands.h"
#include "ci/planning/findings.h"
#include "ci/planning/shell_state.h"

#include <QSet>

#include <deque>

namespace shakedown::planning {

enum class Language { Sh, PowerShell, Cmd, CMake, Other };

/// The language that this program interprets.
std::optional<Language> languageOfProgram(const QString& program);

class Walk {
public:
    Walk(const CiStep& step, const PlanSurroundings& surroundings);

    Findings findings() &&;

private:
    struct Script {
        QString text;
        QString file; ///< Empty for the step's own, and for text that a command is given.
        Dialect dialect = Dialect::Sh;
        bool placed = false; ///< Its own commands are named in hazards, not the one that ran it.
        Node tree;
    };

    struct Function {
        const Script* script;
        const Node* body;
        bool certain;
    };

    struct Result {
        Truth truth = Truth::Unknown;
        QString output;
    };

    /// A script that was gone through and held no hazard.
    struct Visit {
        QHash<QString, Value> variables;
        QSet<QString> texts; ///< Its own, and those of all that it called.
        bool works = false;
        Result result;
    };

    /// A branch of an `if` or a `case`. Its test is gone through only if no earlier one must hold.
    struct Alternative {
        std::function<Truth()> test;
        const Node* body;
    };

    /// One reading of a command.
    struct Reading {
        Invocation call;
        bool named = false;
        QList<std::pair<QString, QString>> assignments;
        bool sure = true;
    };

    void spend();
    Result walk(const Node& node, const QString& input = {});
    Result unit(const Node& node, const QString& input);
    Result redirected(const Node& node, QString input);
    Result bare(const Node& node, const QString& input);
    void define(const Node& function);
    Result sequence(const std::vector<Node>& nodes, const QString& input);
    Result pipeline(const Node& node, const QString& input);
    Result chain(const Node& node);
    Result branches(const Node& node);
    Result arms(const Node& node);
    Result firstThatHolds(const std::vector<Alternative>& alternatives);
    Result repeated(const Node& node);
    Result apart(const std::function<Result()>& body);
    Result perhaps(const std::function<Result()>& body);

    Result command(const Node& node, const QString& input);
    QList<Reading> readingsOf(const Node& node, const QString& input);
    [[nodiscard]] bool isSwitchedOff(const QString& name) const;
    /// Calls `use` until every option of the variables that it expands has been taken.
    void eachExpansion(const std::function<void(Expansion&)>& use);
    /// What the commands within a word print.
    QString substitution(const Node& node);
    /// Each text that it may come to; all unknown unless that is `sure`.
    QStringList textsOf(const Word& word, bool sure = false);

    Result perform(const Reading& reading);
    std::optional<Result> builtin(const Reading& reading);
    std::optional<Result> flow(const Invocation& call);
    std::optional<Result> move(const Invocation& call);
    void declare(const Reading& reading);
    void assign(const QString& name, const QString& value, bool sure, bool exported);
    void doubtVariables();
    [[nodiscard]] QString outputOf(const Invocation& call) const;

    /// `language` is given for a script that an interpreter was asked to run.
    Result run(const Invocation& call, std::optional<Language> language = {});
    std::optional<Result> callByName(const Invocation& call);
    void callByPartialName(const Invocation& call);
    Result callFunction(const Function& function, const Invocation& call);
    std::optional<Result> interpret(const Invocation& call);
    std::optional<Result> interpretSh(const Invocation& call);
    std::optional<Result> interpretWindows(const Invocation& call);
    std::optional<Result> interpretOther(const Invocation& call);
    std::optional<Result> follow(const Invocation& call, std::optional<Language> language,
                                 bool sourced);
    Result runText(const QString& text, Language language, const Invocation& call, bool sourced);
    Result once(const QString& key, const std::function<Result()>& body);
    Script& keep(Script script);
    Result enter(Script script, Language language);
    Result child(const Invocation& call, const std::function<Result()>& body);
    void lookThrough(const Script& script, const QList<EmbeddedCommand>& commands);
    /// Whether the recipes only install packages, so that this `make` builds nothing.
    bool followMake(const Invocation& call);
    [[nodiscard]] QString textOfFile(const QString& path) const;
    [[nodiscard]] QString shownPath(const QString& path) const;
    void nameScript(const QString& path);

    void judge(const Invocation& call, const QList<Effect>& effects);
    void judgeFiles(const Invocation& call);
    void judgeEffect(Effect effect, const Invocation& call);
    void judgeFind(const Invocation& call);
    bool judgeInstallation(const Invocation& call);
    void judgeChange(const FileChange& change, const QString& folder);
    void write(const QString& path, const QString& content);
    void keepLines(const QString& content);
    void keepVariable(const QString& name, const QString& value);
    void keepAnnounced(const QString& output);
    void raise(Harm harm);
    void point(const Script& script, qsizetype from, qsizetype to);
    [[nodiscard]] QString specialFile(const QString& name) const;

    const CiStep& m_step;
    const PlanSurroundings& m_around;
    Findings m_found;
    ShellState m_state;
    std::deque<Script> m_scripts; ///< Functions point into them.
    QSet<QString> m_texts;        ///< Of those scripts, once each.
    QSet<QString> m_reached;      ///< The same, since the innermost visit began.
    QHash<QString, Visit> m_visits;
    const Script* m_script = nullptr;
    QHash<QString, QList<Function>> m_functions; ///< Each definition that may be in force.
    QHash<QString, QString> m_written;           ///< Files that the script makes, by path.
    QSet<QString> m_open; ///< Scripts and functions that are being gone through.
    ShellState m_returned{.ended = true};
    ShellState m_leftLoop{.ended = true};
    QSet<QString> m_locals;

    struct {
        const Script* script = nullptr;
        qsizetype from = 0;
        qsizetype to = 0;
    } m_place;
    int m_uncut = 0; ///< Hazards that no cut holds yet.
    int m_steps = 0;
    int m_depth = 0;
    bool m_certain = true;         ///< The script gets here whenever it succeeds.
    bool m_mayHaveLeft = false;    ///< It may have ended well before this.
    bool m_unseenSettings = false; ///< Something that cannot be read may have set variables.
    bool m_ownShell = true;
    bool m_cuttable = true;
    bool m_pointing = true;
    bool m_embedded = false; ///< The command was picked out of another language's script.
    bool m_elevated = false;
    QStringList m_temporaries; ///< What the step has itself made in the machine's temporary folder.
};

} // namespace shakedown::planning

#include "ci/systems/shell_lines.h"

#include <QDir>

#include <span>

namespace shakedown::ci_systems {
namespace {

/// Variables have a `$` first; the others are functions.
struct LineNames {
    QSet<QString> defined; ///< And not exported.
    QSet<QString> used;
    bool opaque = false; ///< It sources a file that the commit does not have.
    QStringList options; ///< The commands that set the shell's options, which later steps repeat.

    void add(const LineNames& later) {
        defined += later.defined;
        used += later.used;
        for (const QString& option : later.options) {
            options.removeAll(option);
            options << option;
        }
    }
};

QStringList matchesIn(const QString& text, const QRegularExpression& pattern) {
    QStringList matches;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        matches << match.captured();
    }
    return matches;
}

bool isBash(LineShell shell) {
    return shell == LineShell::Bash || shell == LineShell::StrictBash;
}

QSet<QString> capturesIn(const QString& text, const QRegularExpression& pattern,
                         const QString& prefix = {}) {
    QSet<QString> names;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        names << prefix + match.captured(match.lastCapturedIndex());
    }
    return names;
}

/// `rest` where a command can start.
QRegularExpression commandPattern(const QString& rest) {
    return QRegularExpression(R"((?:^|[;&|({)]|\b(?:then|do|else) )[ \t]*+(?:)" + rest + ")",
                              QRegularExpression::MultilineOption);
}

LineNames bashNames(QString text, const Variables& environment, const CiSource& source) {
    static const QRegularExpression sourced =
        commandPattern(R"((?:source|\.) +["']?(?:\$\{?\w+_DIR\}?"?/)?([^\s;&|"']+))");
    static const QRegularExpression evaluated = commandPattern(R"(eval +"?\$\{?(\w+))");
    static const QRegularExpression assigned =
        commandPattern(R"((?:(?:declare|readonly)(?: -\w+)* +)?(\w++)\+?=)");
    static const QRegularExpression exported(R"(\bexport +(\w+))");
    static const QRegularExpression function =
        commandPattern(R"(function +([\w-]+)|([\w-]++) *\(\))");
    static const QRegularExpression variable(R"((?:\$\{?[#!]?|\bexport +)(\w+))");
    static const QRegularExpression word(R"(([\w-]+))");
    static const QRegularExpression option(
        R"(^(?:set(?: +[-+][a-np-zE]*(?:o +\w+)?)+|shopt -[su](?: +\w+)+)(?= *(?:$|;|&&|#)))",
        QRegularExpression::MultilineOption);

    LineNames names;
    for (const QString& name : capturesIn(text, evaluated)) {
        text += "\n" + environment.value(name);
    }
    for (const QString& path : capturesIn(text, sourced)) {
        const QString clean = QDir::cleanPath(path);
        const auto content = source.paths.contains(clean) ? source.read(clean) : std::nullopt;
        text += "\n" + QString::fromUtf8(content.value_or("").left(largestYaml));
        names.opaque = names.opaque || !content;
    }
    names.defined = capturesIn(text, assigned, "$") - capturesIn(text, exported, "$");
    names.defined.removeIf([&](const QString& name) { return environment.contains(name.mid(1)); });
    names.defined += capturesIn(text, function);
    names.options = matchesIn(text, option);
    names.used = capturesIn(text, variable, "$") + capturesIn(text, word);
    if (text.count("pushd") > text.count("popd")) {
        names.defined << "popd";
    } else if (text.count("pushd") == text.count("popd")) {
        names.used.remove("popd");
    }
    return names;
}

LineNames powerShellNames(const QString& text) {
    static const QRegularExpression defined(R"((\$\w++)\s*\+?=|\bfunction +([\w-]+))");
    static const QRegularExpression used(R"((\$\w+|[\w-]+))");
    static const QRegularExpression option(R"(\$ErrorActionPreference *= *["']\w+["'])",
                                           QRegularExpression::CaseInsensitiveOption);
    LineNames names{capturesIn(text.toLower(), defined), capturesIn(text.toLower(), used)};
    names.defined -= {"$null", "$erroractionpreference"};
    names.options = matchesIn(text, option);
    return names;
}

bool canJoin(const ShellLine& first, const ShellLine& later) {
    const auto isMain = [](const ShellLine& line) {
        return !line.mayFail && (line.when == When::Success || line.when == When::Unstopped);
    };
    return first.shell == later.shell &&
           (first.phase == later.phase || (isMain(first) && isMain(later)));
}

/// One past the last line of the step that starts at `first`.
size_t endOfStep(const std::vector<ShellLine>& lines, const std::vector<LineNames>& names,
                 size_t first) {
    size_t end = first + 1;
    for (size_t at = first; at < end; ++at) {
        for (size_t later = end; later < lines.size() && canJoin(lines[at], lines[later]);
             ++later) {
            if (names[at].defined.intersects(names[later].used) ||
                (names[at].opaque && lines[at].phase == lines[later].phase)) {
                end = later + 1;
            }
        }
    }
    return end;
}

QString scriptOf(std::span<const ShellLine> lines) {
    const LineShell shell = lines.front().shell;
    const bool checked = lines.size() > 1;
    bool goesOn = false;
    QStringList script;
    for (const ShellLine& line : lines) {
        script << line.text.trimmed();
        if (shell == LineShell::Bash && checked) {
            goesOn = goesOn || line.when != When::Success;
            script << (line.when == When::Success ? "(exit $?) || exit"
                                                  : "(exit $?) || a_line_failed=1");
        } else if (shell == LineShell::PowerShell || shell == LineShell::Pwsh) {
            script << exitAsLastProgram();
        }
    }
    if (goesOn) {
        script << R"(test -z "${a_line_failed-}")";
    }
    return script.join('\n');
}

/// Whether a strict shell goes on after `text` has failed, which as a step's last it would not.
bool escapesErrorExit(const QString& text, const QStringList& options) {
    static const QRegularExpression errorExit(R"( [-+][a-zE]*e[a-zE]*\b)");
    const QStringList changes = options.filter(errorExit);
    const QString last = text.trimmed().section('\n', -1);
    return last.contains("&&") || last.startsWith('!') ||
           (!changes.isEmpty() && errorExit.match(changes.last()).captured().contains('+'));
}

} // namespace

QString commandLineOf(LineShell shell) {
    switch (shell) {
    case LineShell::StrictBash:
        return "bash -eo pipefail {0}";
    case LineShell::Cmd:
        return "cmd /D /C {0}";
    case LineShell::PowerShell:
        return "powershell -NonInteractive -File {0}";
    case LineShell::Pwsh:
        return "pwsh -NonInteractive -File {0}";
    case LineShell::Bash:
        break;
    }
    return "bash {0}";
}

QString exitAsLastProgram() {
    return "if ((Test-Path variable:LASTEXITCODE) -and $LASTEXITCODE) { exit $LASTEXITCODE }";
}

std::vector<Yaml> commandsOf(const Yaml& phase) {
    std::vector<Yaml> commands;
    for (const Yaml& item : flattened(phase)) {
        if (item.isMap()) {
            throw item.error(tr("A command that holds \": \" needs quotes."));
        }
        if (!item.text().trimmed().isEmpty()) {
            commands.push_back(item);
        }
    }
    return commands;
}

void addShellSteps(StepList& list, const std::vector<ShellLine>& lines, const CiSource& source) {
    if (lines.empty()) {
        return;
    }
    limitSteps(std::ssize(lines), lines.back().place);
    std::vector<LineNames> names;
    for (const ShellLine& line : lines) {
        names.push_back(isBash(line.shell) ? bashNames(line.text, list.start.defined, source)
                        : line.shell == LineShell::Cmd ? LineNames()
                                                       : powerShellNames(line.text));
    }
    // What each shell would still know, but for the steps that have ended.
    QMap<LineShell, LineNames> earlier;
    for (size_t first = 0, end = 0; first < lines.size(); first = end) {
        end = endOfStep(lines, names, first);
        LineNames own;
        for (size_t at = first; at < end; ++at) {
            own.add(names[at]);
        }
        const ShellLine& line = lines[first];
        LineNames& shell = earlier[line.shell];
        QStringList script = shell.options;
        script << scriptOf(std::span(lines).subspan(first, end - first));
        QStringList lost = ((own.used & shell.defined) - own.defined).values();
        lost.sort();
        shell.add(own);
        if (line.shell == LineShell::StrictBash && end < lines.size() &&
            escapesErrorExit(lines[end - 1].text, shell.options)) {
            script << "true";
        }
        const QString last = lines[end - 1].phase;
        const QString phases = last == line.phase ? last : line.phase + ", " + last;
        ListedStep& listed =
            list.steps.emplace_back(scriptStep(line.place, phases + ": " + headlineOf(line.text),
                                               script.join('\n'), commandLineOf(line.shell)));
        listed.when = line.when;
        listed.step.mayFail = line.mayFail;
        listed.step.sharesShell = true;
        listed.step.unknowns = lost;
        if (line.when != When::Success && (line.mayFail || line.when != When::Unstopped)) {
            listed.step.conditionText = line.phase;
        }
    }
}

} // namespace shakedown::ci_systems

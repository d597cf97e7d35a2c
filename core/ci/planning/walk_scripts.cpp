#include "ci/planning/places.h"
#include "ci/planning/walk.h"
#include "model/text.h"

#include <QRegularExpression>
#include <QScopedValueRollback>

namespace shakedown::planning {
namespace {

constexpr qsizetype largestScript = 1 << 19;
constexpr std::size_t mostScripts = 20'000;

/// That of the first interpreter that a command line or a `#!` line names.
std::optional<Language> languageOfLine(const QString& line) {
    static const QRegularExpression separator(R"([\s"']+)");
    for (const QString& word : line.split(separator)) {
        if (const std::optional<Language> found = languageOfProgram(Invocation{word}.program())) {
            return found;
        }
    }
    return std::nullopt;
}

std::optional<Language> languageOfFile(const QString& path) {
    static const QHash<QString, Language> suffixes{
        {"sh", Language::Sh},   {"bash", Language::Sh}, {"ps1", Language::PowerShell},
        {"bat", Language::Cmd}, {"cmd", Language::Cmd}, {"py", Language::Other}};
    const QString suffix = path.section('.', -1).toLower();
    return suffixes.contains(suffix) ? std::optional(suffixes[suffix]) : std::nullopt;
}

/// With unknown text of the same length for each expression that is yet to be worked out.
QString masked(const QString& text) {
    static const QRegularExpression expression(R"(\$\{\{[\s\S]*?\}\})");
    return substituted(text, expression, [](const QRegularExpressionMatch& match) {
        return QString(match.capturedLength(), unknownText);
    });
}

} // namespace

Findings examine(const CiStep& step, const PlanSurroundings& surroundings) {
    return Walk(step, surroundings).findings();
}

Walk::Walk(const CiStep& step, const PlanSurroundings& surroundings)
    : m_step(step), m_around(surroundings) {
    const JobFolders& folders = surroundings.folders;
    Variables known{{"HOME", folders.home},
                    {"USERPROFILE", folders.home},
                    {"TMPDIR", folders.temporary},
                    {"TEMP", folders.temporary},
                    {"TMP", folders.temporary},
                    {"RUNNER_TEMP", folders.temporary},
                    {"RUNNER_TOOL_CACHE", folders.tools},
                    {"GITHUB_WORKSPACE", folders.workspace},
                    {"RUNNER_WORKSPACE", parentOf(folders.workspace)},
                    {"SystemDrive", "C:"}};
    for (const char* name : {"ProgramFiles", "ProgramFiles(x86)", "ProgramData", "SystemRoot",
                             "windir", "APPDATA", "LOCALAPPDATA", "ChocolateyInstall"}) {
        known[name] = QString("C:/") + unknownText;
    }
    known = overlaid(known, step.environment);
    for (const char* name :
         {"GITHUB_ENV", "GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "BASH_ENV"}) {
        known[name] = specialFile(name);
    }
    for (const auto& [name, value] : known.asKeyValueRange()) {
        m_state.variables[name] = {{masked(value)}, true, true};
    }
    m_state.variables["PATH"] = {{unknownText}, true, true};
    m_state.variables["$home"] = {{folders.home}};
    m_state.variables["$null"] = {{"/dev/null"}, false};
    m_state.folders << resolvedPath(masked(step.directory), folders.workspace);
    m_found.installPrefixes = surroundings.installPrefixes;
}

Findings Walk::findings() && {
    try {
        const Language unnamed = m_step.shell.isEmpty() ? Language::Sh : Language::Other;
        const Language language = languageOfLine(m_step.shell).value_or(unnamed);
        const QString first = Invocation{m_step.shell.section(' ', 0, 0)}.program();
        if (effectsOf({first}).contains(Effect::Elevates)) {
            raise(Harm::Elevation);
        }
        // A shell of the job's own making, such as one in a virtual machine, is most often sh.
        if (!languageOfLine(m_step.shell) && language == Language::Other) {
            enter({.text = m_step.script, .placed = true}, Language::Sh);
        }
        enter({.text = m_step.script, .placed = true}, language);
    } catch (const TooIntricate&) {
        raise(Harm::Unread);
        m_found.provides = true;
    }
    m_found.dialect = m_scripts.empty() ? Dialect::Sh : m_scripts.front().dialect;
    return std::move(m_found);
}

Walk::Script& Walk::keep(Script script) {
    if (script.text.size() > largestScript || m_scripts.size() > mostScripts) {
        throw TooIntricate();
    }
    script.text.replace("\r\n", "\n");
    m_texts << script.text;
    m_reached << script.text;
    return m_scripts.emplace_back(std::move(script));
}

Walk::Result Walk::enter(Script script, Language language) {
    Script& kept = keep(std::move(script));
    const QScopedValueRollback current(m_script, static_cast<const Script*>(&kept));
    const QScopedValueRollback pointing(m_pointing, kept.placed);
    const QString text = masked(kept.text);
    if (language == Language::CMake || language == Language::Other) {
        lookThrough(kept,
                    language == Language::CMake ? commandsInCMake(text) : commandsInProgram(text));
        return {Truth::Unknown, unknownText};
    }
    if (language == Language::Sh) {
        kept.tree = parseSh(text);
    } else {
        kept.dialect = language == Language::Cmd ? Dialect::Cmd : Dialect::PowerShell;
        kept.tree = language == Language::Cmd ? parseCmd(text) : parsePowerShell(text);
    }
    return walk(kept.tree);
}

void Walk::lookThrough(const Script& script, const QList<EmbeddedCommand>& commands) {
    const QScopedValueRollback embedded(m_embedded, true);
    const QScopedValueRollback certain(m_certain, false);
    const QString& text = script.text;
    for (const auto& [at, command] : commands) {
        const qsizetype end = text.indexOf('\n', at);
        point(script, text.lastIndexOf('\n', at) + 1, end < 0 ? text.size() : end);
        apart([this, line = command] { return enter({.text = line}, Language::Sh); });
    }
}

Walk::Result Walk::child(const Invocation& call, const std::function<Result()>& body) {
    const QScopedValueRollback functions(m_functions);
    Result result = apart([&] {
        m_state.variables.removeIf([](const auto& variable) {
            return !variable.value().exported && variable.key() != "$null" &&
                   variable.key() != "$home";
        });
        for (const auto& [name, value] : call.environment.asKeyValueRange()) {
            m_state.variables[name] = {{value}, true, true};
        }
        m_state.folders = QStringList{call.folder};
        m_state.arguments = call.arguments;
        return body();
    });
    return {Truth::Unknown, result.output};
}

Walk::Result Walk::runText(const QString& text, Language language, const Invocation& call,
                           bool sourced) {
    if (text.trimmed().startsWith(downloadedText)) {
        raise(Harm::Download);
        return {};
    }
    if (!sourced) {
        return child(call, [&] { return enter({.text = text}, language); });
    }
    if (startsUnknown(text)) {
        doubtVariables();
    }
    return enter({.text = text}, language);
}

QString Walk::textOfFile(const QString& path) const {
    const bool own =
        m_around.read && isKnown(path) && placeOf(path, m_around.folders) == Place::Inside;
    const QByteArray content = own ? m_around.read(path).value_or(QByteArray()) : QByteArray();
    return content.left(1000).contains('\0') ? QString() : QString::fromUtf8(content);
}

QString Walk::shownPath(const QString& path) const {
    const QString root = m_around.folders.workspace + '/';
    return path.startsWith(root) ? path.mid(root.size()) : path;
}

void Walk::nameScript(const QString& path) {
    for (const char* name : {"0", "BASH_SOURCE", "$pscommandpath"}) {
        m_state.variables[name] = {{path}};
    }
    m_state.variables["$psscriptroot"] = {{parentOf(path)}};
    m_state.variables["~dp0"] = {{parentOf(path) + '/'}};
}

std::optional<Walk::Result> Walk::follow(const Invocation& call, std::optional<Language> language,
                                         bool sourced) {
    const QString path = resolvedPath(call.path, call.folder);
    QString text = call.path.startsWith(downloadedText) ? call.path : m_written.value(path);
    if (text.startsWith(downloadedText)) {
        // A program that was fetched is a tool like any other; a script is most often an installer.
        if (language.value_or(languageOfFile(path).value_or(Language::Other)) == Language::Other) {
            return std::nullopt;
        }
        raise(Harm::Download);
        return Result{Truth::Expected};
    }
    // What Autoconf writes is long, and keeps to its own folder.
    if (const QString stored = textOfFile(path);
        !stored.left(1000).contains("Generated by GNU Autoconf")) {
        text.prepend(stored);
    }
    if (text.isEmpty() || m_open.contains(path)) {
        return std::nullopt;
    }
    if (!language) {
        language = text.startsWith("#!")
                       ? languageOfLine(text.section('\n', 0, 0)).value_or(Language::Other)
                       : languageOfFile(path).value_or(Language::Sh);
    }
    const QScopedValueRollback open(m_open, m_open + QSet{path});

    const auto body = [&] {
        const QScopedValueRollback returned(m_returned, ShellState{.ended = true});
        const QScopedValueRollback embedded(m_embedded, false);
        const auto outer = m_state.variables;
        nameScript(path);
        Result result = enter({.text = text, .file = shownPath(path), .placed = true}, *language);
        m_state = merged(m_state, m_returned);
        for (const char* name : {"0", "BASH_SOURCE"}) {
            m_state.variables[name] = outer.value(name, {{unknownText}});
        }
        return result;
    };
    if (sourced && !call.arguments.isEmpty()) {
        m_state.arguments.reset();
    }
    const QString key = (QStringList{path, text, call.folder} + call.arguments).join('\n');
    return sourced ? body() : child(call, [&] { return once(key, body); });
}

/// A large test script is often called many times, with only variables changed that it never names.
Walk::Result Walk::once(const QString& key, const std::function<Result()>& body) {
    if (const auto earlier = m_visits.constFind(key); earlier != m_visits.cend()) {
        const auto matters = [&](const QString& name) {
            return earlier->variables.value(name) != m_state.variables.value(name) &&
                   (name == "DESTDIR" ||
                    std::ranges::any_of(earlier->texts, [&](const QString& text) {
                        return text.contains(name, Qt::CaseInsensitive);
                    }));
        };
        if (std::ranges::none_of(earlier->variables.keys() + m_state.variables.keys(), matters)) {
            m_found.work += int{earlier->works};
            m_reached += earlier->texts;
            return earlier->result;
        }
    }
    const QSet<QString> outer = std::exchange(m_reached, {});
    const QHash<QString, Value> variables = m_state.variables;
    const int uncut = m_uncut;
    const int work = m_found.work;
    Result result = body();
    if (m_uncut == uncut) {
        m_visits[key] = {variables, m_reached, m_found.work > work, result};
    }
    m_reached += outer;
    return result;
}

std::optional<Walk::Result> Walk::callByName(const Invocation& call) {
    const QString name = call.dialect == Dialect::Sh ? call.path : call.program();
    const QList<Function> definitions = m_functions.value(name);
    if (definitions.isEmpty() || m_open.contains(name)) {
        return std::nullopt;
    }
    const QScopedValueRollback open(m_open, m_open + QSet{name});
    // A script may define `sudo` only for a machine that lacks it.
    if (!definitions.first().certain && effectsOf(call).contains(Effect::Elevates)) {
        return std::nullopt;
    }
    if (definitions.size() == 1) {
        return callFunction(definitions.first(), call);
    }
    for (const Function& definition : definitions) {
        perhaps([&] { return callFunction(definition, call); });
    }
    return Result{Truth::Unknown, unknownText};
}

/// A name that is partly unknown may be that of any function that starts the same.
void Walk::callByPartialName(const Invocation& call) {
    const QString start = call.path.section(unknownText, 0, 0);
    if (start.isEmpty() || start == call.path) {
        return;
    }
    for (const QString& name : m_functions.keys()) {
        if (name.startsWith(start)) {
            Invocation named = call;
            named.path = name;
            perhaps([&] { return callByName(named).value_or(Result()); });
        }
    }
}

Walk::Result Walk::callFunction(const Function& function, const Invocation& call) {
    const QScopedValueRollback script(m_script, function.script);
    const QScopedValueRollback pointing(m_pointing, function.script->placed);
    const QScopedValueRollback returned(m_returned, ShellState{.ended = true});
    const QScopedValueRollback locals(m_locals, {});
    const ShellState before = m_state;
    m_state.arguments = call.arguments;
    for (const auto& [variable, value] : call.environment.asKeyValueRange()) {
        m_state.variables[variable] = {{value}, true, true};
        m_locals << variable;
    }
    // Its parameters may hide any of PowerShell's variables.
    if (call.dialect == Dialect::PowerShell) {
        doubtVariables();
    }
    const Result result = walk(*function.body, call.input);
    m_state = merged(m_state, m_returned);
    m_state.arguments = before.arguments;
    for (const QString& local : m_locals) {
        m_state.variables[local] = before.variables.value(local, {{unknownText}});
    }
    return {Truth::Unknown, result.output};
}

} // namespace shakedown::planning

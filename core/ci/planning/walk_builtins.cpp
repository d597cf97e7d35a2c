#include "ci/planning/places.h"
#include "ci/planning/walk.h"

#include <QRegularExpression>
#include <QScopedValueRollback>
#include <QSysInfo>

namespace shakedown::planning {
namespace {

QString echoed(const Invocation& call) {
    QStringList words = call.arguments;
    bool escapes = false;
    while (call.dialect == Dialect::Sh && (words.value(0) == "-e" || words.value(0) == "-n")) {
        escapes = words.takeFirst() == "-e" || escapes;
    }
    return (escapes ? words.join(' ').replace("\\n", "\n") : words.join(' ')) + '\n';
}

QString printed(const Invocation& call) {
    const QStringList parts = call.arguments.value(0).replace("\\n", "\n").split("%s");
    if (parts.size() != call.arguments.size() || parts.join("").contains('%')) {
        return unknownText;
    }
    QString text = parts.first();
    for (qsizetype i = 1; i < parts.size(); ++i) {
        text += call.arguments[i] + parts[i];
    }
    return text;
}

/// What the commands that work on paths print.
std::optional<QString> pathFrom(const Invocation& call, const JobFolders& folders) {
    static const QStringList resolving{"realpath", "readlink", "greadlink", "resolve-path"};
    static const QStringList listing{"find", "ls", "get-childitem", "gci", "dir"};
    const QString program = call.program();
    const QStringList operands = call.operands("-Filter -Include -Exclude");
    const QString first = operands.value(0);
    if (program == "pwd" || program == "get-location") {
        return call.folder;
    }
    if (program == "dirname" || (program == "split-path" && !call.arguments.contains("-Leaf"))) {
        return parentOf(QString(first).replace('\\', '/'));
    }
    if (program == "basename" && operands.size() == 1) {
        return first.section('/', -1, -1, QString::SectionSkipEmpty);
    }
    if (resolving.contains(program) || program == "cygpath") {
        return resolvedPath(first, call.folder);
    }
    if (program == "join-path") {
        return operands.join('/');
    }
    if (listing.contains(program)) {
        const bool rooted = !first.isEmpty() && (program != "find" || first == call.arguments[0]);
        return (rooted ? first : ".") + "/x" + unknownText;
    }
    if (program == "mktemp") {
        return call.valueOf("-p").value_or(first.contains('/') ? parentOf(first)
                                                               : folders.temporary) +
               "/tmp" + unknownText;
    }
    if (program == "git" && call.arguments == QStringList{"rev-parse", "--show-toplevel"} &&
        (call.folder + '/').startsWith(folders.workspace + '/')) {
        return folders.workspace;
    }
    if (program == "which" || program == "command") {
        return unknownText + ('/' + first);
    }
    return std::nullopt;
}

} // namespace

QString Walk::outputOf(const Invocation& call) const {
    static const QStringList silent{"mkdir", "rm", "cp", "mv", "touch", "chmod", "ln", "set"};
    const QString program = call.program();
    if (program == "echo" || program == "write-output" || program == "write-host") {
        return echoed(call);
    }
    if (program == "printf") {
        return printed(call);
    }
    if (program == "tee" || (program == "cat" && call.arguments.isEmpty())) {
        return call.input;
    }
    // The script runs on this machine, whichever it was written for.
    if (program == "uname" && call.arguments.value(0, "-s") == "-s" && call.arguments.size() < 2 &&
        QSysInfo::kernelType() == "linux") {
        return "Linux\n";
    }
    if (const std::optional<QString> path = pathFrom(call, m_around.folders)) {
        return *path + '\n';
    }
    if (downloadOf(call) == "-" || call.input.startsWith(downloadedText)) {
        return downloadedText;
    }
    return silent.contains(program) ? QString() : QString(unknownText) + '\n';
}

void Walk::assign(const QString& name, const QString& value, bool sure, bool exported) {
    Value& variable = m_state.variables[spellingOf(name, m_state, m_script->dialect)];
    const bool windows =
        m_script->dialect != Dialect::Sh && !name.startsWith('$') && !name.startsWith('%');
    variable = {{value}, sure, exported || variable.exported || windows};
    if (variable.exported && m_ownShell && m_step.sharesShell) {
        const QScopedValueRollback certain(m_certain, m_certain && sure);
        keepVariable(name, value);
    }
}

/// After text that cannot be read, which may have set any of them.
void Walk::doubtVariables() {
    m_unseenSettings = true;
    for (Value& value : m_state.variables) {
        value.sure = false;
    }
}

void Walk::declare(const Reading& reading) {
    const Invocation& call = reading.call;
    const bool exported = call.path == "export" || call.arguments.contains("-x");
    auto assignments = reading.assignments;
    for (const QString& operand : call.operands()) {
        if (operand.contains('=') && isKnown(operand.section('=', 0, 0))) {
            assignments.append({operand.section('=', 0, 0), operand.section('=', 1)});
        } else if (!isKnown(operand)) {
            doubtVariables();
        } else if (call.path == "local") {
            assignments.append({operand, QString()});
        } else if (const Value known = m_state.variables.value(operand);
                   known.options.size() == 1) {
            assign(operand, known.options.first(), known.sure, exported);
        } else if (!known.options.isEmpty()) {
            m_state.variables[operand].exported = known.exported || exported;
        }
    }
    for (const auto& [name, value] : assignments) {
        if (call.path == "local") {
            m_locals << name;
        }
        assign(name, value, reading.sure, exported);
    }
}

std::optional<Walk::Result> Walk::flow(const Invocation& call) {
    const QString program = call.program();
    const QString status = call.operands().value(0, "0");
    if (program == "exit" || program == "throw") {
        m_mayHaveLeft = m_mayHaveLeft || (!m_certain && program == "exit" && status.toInt() == 0);
    } else if (program == "return") {
        m_mayHaveLeft = m_mayHaveLeft || !m_certain;
        m_returned = merged(m_returned, m_state);
    } else if (program == "break" || program == "continue") {
        m_leftLoop = merged(m_leftLoop, m_state);
    } else if (program == "shift") {
        const int count = call.arguments.value(0, "1").toInt();
        const bool told =
            m_state.arguments && count > 0 && isKnown(m_state.arguments->mid(0, count).join(""));
        m_state.arguments = told ? std::optional(m_state.arguments->mid(count)) : std::nullopt;
        return Result{Truth::Expected};
    } else {
        return std::nullopt;
    }
    m_state.ended = true;
    return Result{};
}

std::optional<Walk::Result> Walk::move(const Invocation& call) {
    static const QStringList going{"cd", "chdir", "set-location", "sl", "pushd", "push-location"};
    const QString program = call.program();
    if (program == "popd" || program == "pop-location") {
        m_state.folders =
            m_state.pushed.isEmpty() ? QStringList(unknownText) : m_state.pushed.takeLast();
        return Result{Truth::Expected};
    }
    if (!going.contains(program)) {
        return std::nullopt;
    }
    if (program.startsWith("push")) {
        m_state.pushed << m_state.folders;
    }
    const Value before = m_state.variables.value("OLDPWD", {{unknownText}});
    m_state.variables["OLDPWD"] = {m_state.folders};
    const QString bare = call.dialect == Dialect::Cmd ? "." : m_around.folders.home;
    m_state.folders = call.arguments.contains("-")
                          ? before.options
                          : QStringList(resolvedPath(call.operands().value(0, bare), call.folder));
    return Result{Truth::Expected};
}

std::optional<Walk::Result> Walk::builtin(const Reading& reading) {
    static const QStringList inputs{"read", "mapfile", "readarray", "getopts", "let", "unset"};
    const Invocation& call = reading.call;
    const QString program = call.program();
    const auto settled = [&](Truth truth) {
        return reading.sure ? truth : Truth::Unknown;
    };
    if (!reading.named || isDeclaration(call.path)) {
        declare(reading);
        // Its status is that of any command whose output it takes.
        return Result{Truth::Unknown};
    }
    if (program == "[" || program == "test" || program == "[[") {
        const QStringList terms =
            call.arguments.mid(0, call.arguments.size() - int{program == "["});
        return Result{settled(shTest(terms, program == "[["))};
    }
    if (call.path == expressionCommand) {
        const QString value = call.arguments.value(0);
        const bool single = call.arguments.size() == 1 || value.startsWith(downloadedText);
        return Result{settled(windowsTest(call.arguments)), (single ? value : unknownText) + '\n'};
    }
    if (program == "true" || program == ":" || program == "false") {
        return Result{settled(program == "false" ? Truth::No : Truth::Yes)};
    }
    if (inputs.contains(program) || (program == "printf" && call.arguments.value(0) == "-v")) {
        static const QRegularExpression name(R"(\A\w+)");
        for (const QString& operand : call.operands()) {
            m_state.variables[name.match(operand).captured()] = {
                {program == "unset" ? QString() : unknownText}};
        }
        return Result{};
    }
    if (program == "set" && (call.arguments.contains("--") || !call.operands("-o").isEmpty()) &&
        !call.arguments.contains("pipefail") && !call.arguments.value(0).startsWith('+')) {
        m_state.arguments.reset();
    }
    const std::optional<Result> left = flow(call);
    return left ? left : move(call);
}

Walk::Result Walk::perform(const Reading& reading) {
    Invocation call = reading.call;
    for (const auto& [variable, value] : reading.assignments) {
        call.environment[variable] = value;
    }
    if (const std::optional<Result> result = callByName(call)) {
        return *result;
    }
    if (const std::optional<Result> result = builtin(reading)) {
        return *result;
    }
    Result result = run(call);
    if (!reading.sure && (call.program() == "echo" || call.program() == "printf")) {
        result.output.insert(std::max<qsizetype>(result.output.size() - 1, 0), unknownText);
    }
    keepAnnounced(result.output);
    return result;
}

} // namespace shakedown::planning

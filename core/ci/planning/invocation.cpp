#include "ci/planning/invocation.h"

#include "ci/planning/places.h"

#include <QRegularExpression>

namespace shakedown::planning {
namespace {

bool isOneOf(const QString& argument, const QString& options) {
    return argument.startsWith('-') &&
           options.split(' ').contains(argument, argument.size() > 2 ? Qt::CaseInsensitive
                                                                     : Qt::CaseSensitive);
}

struct Wrapper {
    QString valued;   ///< Its options that take a value.
    int operands = 0; ///< Its own, which come before the command.
    QString verb;     ///< It is a wrapper only with this as its first argument.
};

const Wrapper* wrapperNamed(const QString& program) {
    static const QHash<QString, Wrapper> wrappers = [] {
        QHash<QString, Wrapper> all{{"sudo", {"-u -g -D -p -C -U"}},
                                    {"doas", {"-u"}},
                                    {"env", {"-u --unset -C --chdir"}},
                                    {"time", {"-f -o"}},
                                    {"nice", {"-n"}},
                                    {"ionice", {"-c -n"}},
                                    {"timeout", {"-s -k --signal --kill-after", 1}},
                                    {"gtimeout", {"-s -k", 1}},
                                    {"xargs", {"-n -P -I -L -d -s -a"}},
                                    {"xvfb-run", {"-s -n -e -f"}},
                                    {"taskset", {"", 1}},
                                    {"flock", {"-w", 1}},
                                    {"setarch", {"", 1}},
                                    {"retry", {"-t -d"}},
                                    {"uv", {"--with --python -p --group --extra", 0, "run"}},
                                    {"pipx", {"--spec", 0, "run"}},
                                    {"poetry", {"", 0, "run"}},
                                    {"conda", {"-n -p", 0, "run"}},
                                    {"bundle", {"", 0, "exec"}}};
        for (const QString& name :
             QString("nohup command exec builtin stdbuf setsid unbuffer travis_retry travis_wait "
                     "appveyor-retry call start valgrind catchsegv ccache sccache scan-build "
                     "emcmake emmake eatmydata npx uvx pkexec gsudo busybox xcrun arch wsl")
                 .split(' ')) {
            all.insert(name, {});
        }
        return all;
    }();
    const auto found = wrappers.constFind(program);
    return found == wrappers.cend() ? nullptr : &*found;
}

std::optional<Invocation> afterOptions(const Invocation& call, const Wrapper& wrapper,
                                       qsizetype at) {
    static const QRegularExpression setting(R"(\A(\w+)=)");
    static const QRegularExpression aside(R"(\A(?:-|\d+\z|/(?i:wait|b|min)\z|\z))");
    Variables environment = call.environment;
    for (int own = wrapper.operands; at < call.arguments.size(); ++at) {
        const QString& argument = call.arguments[at];
        if (const QRegularExpressionMatch match = setting.match(argument); match.hasMatch()) {
            environment[match.captured(1)] = argument.mid(match.capturedLength());
        } else if (isOneOf(argument, wrapper.valued)) {
            ++at;
        } else if (own > 0 && !argument.startsWith('-')) {
            --own;
        } else if (!aside.match(argument).hasMatch()) {
            Invocation inner = call.from(at);
            inner.environment = environment;
            return inner;
        }
    }
    return std::nullopt;
}

std::optional<Invocation> cmakeTool(const Invocation& call) {
    static const QHash<QString, QStringList> likes{{"remove_directory", {"rm", "-r"}},
                                                   {"remove", {"rm"}},
                                                   {"make_directory", {"mkdir"}},
                                                   {"rename", {"mv"}},
                                                   {"copy", {"cp"}},
                                                   {"copy_directory", {"cp"}},
                                                   {"copy_if_different", {"cp"}},
                                                   {"create_symlink", {"ln"}}};
    const QString tool = call.arguments.value(1);
    if (tool == "env" || tool == "time") {
        return afterOptions(call, {}, 2);
    }
    Invocation inner = call.from(tool == "chdir" ? 3 : 1);
    if (tool == "chdir") {
        inner.folder = resolvedPath(call.arguments.value(2), call.folder);
    } else if (likes.contains(tool)) {
        inner.path = likes[tool].first();
        inner.arguments = likes[tool].mid(1) + inner.arguments;
    }
    return inner;
}

/// The value of an option that the wrapper was given itself, and not the command that it runs.
std::optional<QString> ownValueOf(const Invocation& call, const Invocation& inner,
                                  const QString& options) {
    const qsizetype own = call.arguments.size() - inner.arguments.size();
    return Invocation{.arguments = call.arguments.first(own)}.valueOf(options);
}

Invocation fromXargs(const Invocation& call, Invocation inner) {
    const QStringList items = call.input.simplified().split(' ', Qt::SkipEmptyParts);
    const QString mark = ownValueOf(call, inner, "-I").value_or("");
    if (mark.isEmpty()) {
        inner.arguments += items;
    } else {
        inner.arguments.replaceInStrings(mark, items.size() == 1 ? items.first() : unknownText);
    }
    return inner;
}

Invocation fromStartProcess(const Invocation& call) {
    Invocation inner = call;
    QStringList words =
        call.valuesOf("-FilePath") + call.operands("-FilePath -Verb -WorkingDirectory");
    inner.path = words.value(0);
    inner.arguments = (call.valuesOf("-ArgumentList") + words.mid(1)).join(' ').split(' ');
    return inner;
}

} // namespace

QString Invocation::program() const {
    QString name = path.mid(std::max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).toLower();
    return name.endsWith(".exe") ? name.chopped(4) : name;
}

QStringList Invocation::valuesOf(const QString& options) const {
    QStringList values;
    for (qsizetype i = 0; i < arguments.size(); ++i) {
        const QString& argument = arguments[i];
        if (isOneOf(argument, options)) {
            values += arguments.mid(++i, 1);
        } else if (argument.contains('=') && isOneOf(argument.section('=', 0, 0), options)) {
            values << argument.section('=', 1);
        } else if (isOneOf(argument.left(2), options)) {
            values << argument.mid(2);
        }
    }
    return values;
}

std::optional<QString> Invocation::valueOf(const QString& options) const {
    const QStringList values = valuesOf(options);
    return values.isEmpty() ? std::nullopt : std::optional(values.last());
}

QStringList Invocation::operands(const QString& valued) const {
    static const QRegularExpression slashed(R"(\A(?:/[A-Za-z-]+(?::.*)?)+\z)");
    static const QStringList windowsPrograms{"xcopy", "robocopy", "icacls", "takeown"};
    const bool slashes = dialect == Dialect::Cmd || windowsPrograms.contains(program());
    QStringList found;
    for (qsizetype i = 0; i < arguments.size(); ++i) {
        if (isOneOf(arguments[i], valued)) {
            ++i;
        } else if (!arguments[i].startsWith('-') &&
                   !(slashes && slashed.match(arguments[i]).hasMatch())) {
            found << arguments[i];
        }
    }
    return found;
}

bool Invocation::says(const QRegularExpression& pattern) const {
    return pattern.match(' ' + arguments.join(' ') + ' ').hasMatch();
}

Invocation Invocation::from(qsizetype argument) const {
    Invocation inner = *this;
    inner.path = arguments.value(argument);
    inner.arguments = arguments.mid(argument + 1);
    return inner;
}

QStringList withBracesExpanded(const QString& word) {
    constexpr qsizetype most = 1000;
    static const QRegularExpression braces(R"(\A([^{}]*)\{([^{}]*)\}(.*)\z)");
    QStringList words;
    for (QStringList waiting{word}; !waiting.isEmpty();) {
        const QString next = waiting.takeFirst();
        const QRegularExpressionMatch match = braces.match(next);
        if (!match.hasMatch() || words.size() + waiting.size() >= most) {
            words << next;
            continue;
        }
        for (const QString& part : match.captured(2).split(',')) {
            waiting << match.captured(1) + part + match.captured(3);
        }
    }
    return words;
}

std::optional<Invocation> unwrapped(const Invocation& call) {
    static const QRegularExpression wholly("\\A[\\x{FFFB}\\x{FFFC}]*\\z");
    const QString program = call.program();
    const QString first = call.arguments.value(0);
    // It may be `$SUDO`, or nothing at all.
    if (wholly.match(call.path).hasMatch()) {
        return call.arguments.isEmpty() || first.startsWith('-') ? std::nullopt
                                                                 : std::optional(call.from(0));
    }
    if (program == "cmake" && first == "-E") {
        return cmakeTool(call);
    }
    if (program == "start-process") {
        return fromStartProcess(call);
    }
    const Wrapper* wrapper = wrapperNamed(program);
    if (wrapper == nullptr || (!wrapper->verb.isEmpty() && first != wrapper->verb) ||
        (program == "command" && first.toLower() == "-v")) {
        return std::nullopt;
    }
    std::optional<Invocation> inner = afterOptions(call, *wrapper, wrapper->verb.isEmpty() ? 0 : 1);
    if (inner && program == "env") {
        if (const std::optional<QString> folder = ownValueOf(call, *inner, "-C --chdir")) {
            inner->folder = resolvedPath(*folder, call.folder);
        }
    }
    return inner && program == "xargs" ? fromXargs(call, *inner) : inner;
}

} // namespace shakedown::planning

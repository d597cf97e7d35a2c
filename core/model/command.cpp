#include "model/command.h"

#include "model/platform.h"

#include <QRegularExpression>

namespace shakedown {
namespace {

/// PowerShell also ends a string at a curly quote.
QString quotedForPowerShell(QString word) {
    static const QRegularExpression quote("(['‘’‚‛])");
    return "'" + word.replace(quote, "\\1\\1") + "'";
}

QString powerShellLine(const Command& command) {
    static const QRegularExpression special("([{}`])");
    const auto variable = [](QString name) {
        return "${env:" + name.replace(special, "`\\1") + "} = ";
    };
    QStringList statements;
    if (!command.directory.isEmpty()) {
        statements << "Set-Location -LiteralPath " + quotedForPowerShell(command.directory);
    }
    for (const QString& name : command.unset) {
        statements << variable(name) + "$null";
    }
    for (const auto& [name, value] : command.environment.asKeyValueRange()) {
        statements << variable(name) + quotedForPowerShell(value);
    }
    QString call = "& " + quotedForPowerShell(command.program);
    for (const QString& argument : command.arguments) {
        call += " " + quotedForPowerShell(argument);
    }
    return (statements << call).join("; ");
}

QString posixLine(const Command& command) {
    QStringList words;
    if (!command.directory.isEmpty()) {
        words << "cd" << quotedForSh(command.directory) << "&&";
    }
    if (!command.environment.isEmpty() || !command.unset.isEmpty()) {
        words << "env";
    }
    for (const QString& name : command.unset) {
        words << "-u" << quotedForSh(name);
    }
    for (const auto& [name, value] : command.environment.asKeyValueRange()) {
        words << quotedForSh(name + "=" + value);
    }
    words << quotedForSh(command.program);
    for (const QString& argument : command.arguments) {
        words << quotedForSh(argument);
    }
    return words.join(' ');
}

/// A caret makes each of cmd's operators plain text, also a quote. It cannot protect a percent
/// sign, but after one it spoils the variable's name, and at the prompt that then stays as it is.
QString escapedForCmd(QString text) {
    static const QRegularExpression special(R"re(([\^&|<>()"!]|(?<=%).))re");
    return text.replace(special, "^\\1");
}

/// As the C runtime splits a command line: backslashes are special only before a quote.
QString quotedForCmd(QString word) {
    static const QRegularExpression plain(R"(\A[^\s"]+\z)");
    static const QRegularExpression beforeQuote(R"((\\+)(?="|\z))");
    return escapedForCmd(plain.match(word).hasMatch()
                             ? word
                             : '"' + word.replace(beforeQuote, R"(\1\1)").replace('"', R"(\")") +
                                   '"');
}

QString cmdLine(const Command& command) {
    const auto path = [](QString name) {
        return '"' + name.replace('/', '\\').replace('%', R"("^%")") + '"';
    };
    QStringList statements;
    for (const QString& name : command.unset) {
        statements << "(set " + escapedForCmd(name) + "=)";
    }
    for (const auto& [name, value] : command.environment.asKeyValueRange()) {
        statements << "(set " + escapedForCmd(name + "=" + value) + ")";
    }
    QString call = path(command.program);
    for (const QString& argument : command.arguments) {
        call += " " + quotedForCmd(argument);
    }
    QString line = (statements << call).join(" & ");
    if (!command.directory.isEmpty()) {
        line = "cd /d " + path(command.directory) + " && (" + line + ")";
    }
    return line.contains('\n') || line.contains('\r') ? QString() : line;
}

/// Neither a container nor WSL passes on the folder or the variables by itself.
QStringList crossingOver(const Command& command, const QStringList& call) {
    const auto there = [](const QString& text) {
        return onWindows ? withLinuxPaths(text) : text;
    };
    const Launcher& wrapper = command.wrapper;
    QStringList words;
    if (!command.directory.isEmpty()) {
        words << (wrapper.isContainer() ? "--workdir" : "--cd") << there(command.directory);
    }
    words << (wrapper.isContainer() ? wrapper.image : "--exec") << "env";
    for (const auto& [name, value] : command.environment.asKeyValueRange()) {
        if (name.compare("PATH", systemCase) != 0) {
            words << name + "=" + there(value);
        }
    }
    std::ranges::transform(call, std::back_inserter(words), there);
    return words;
}

} // namespace

QString quotedForSh(QString word) {
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_@%+=:,./-]+\z)");
    return plain.match(word).hasMatch() ? word : "'" + word.replace("'", R"('\'')") + "'";
}

Command Command::withArguments(const QStringList& more) const {
    Command longer = *this;
    longer.arguments += more;
    return longer;
}

Command Command::flattened() const {
    QStringList call = launcher + QStringList(program) + arguments;
    // Scripts and CMake's own commands stay native under Wine.
    if (!wrapper.program.isEmpty() && (wrapper.kind != LauncherKind::Wine ||
                                       call.first().endsWith(".exe", Qt::CaseInsensitive))) {
        call = QStringList(wrapper.program) + wrapper.arguments +
               (wrapper.isolates() ? crossingOver(*this, call) : call);
    }
    return {.program = call.first(),
            .arguments = call.mid(1),
            .directory = directory,
            // A container's engine needs the user's own HOME, where its images are.
            .environment = wrapper.isContainer() && wrapper.arguments.value(0) == "exec"
                               ? Variables()
                               : environment,
            .unset = unset,
            .sameCore = sameCore,
            .signsIn = signsIn};
}

QString shellLine(const Command& command, Shell shell) {
    constexpr std::array writers{posixLine, powerShellLine, cmdLine};
    return writers.at(static_cast<std::size_t>(shell))(command.flattened());
}

QString shellLine(const Command& command) {
    return shellLine(command, onWindows ? Shell::PowerShell : Shell::Bash);
}

bool isVariableName(const QString& name) {
    static const QRegularExpression valid(R"(\A[^\s=-][^\s=]*\z)",
                                          QRegularExpression::UseUnicodePropertiesOption);
    return valid.match(name).hasMatch();
}

Variables overlaid(Variables under, const Variables& over) {
    under.insert(over);
    return under;
}

} // namespace shakedown

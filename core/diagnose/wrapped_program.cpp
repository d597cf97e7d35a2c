#include "diagnose/wrapped_program.h"

#include "binary/image.h"
#include "formats/cmake_script.h"
#include "model/environment.h"
#include "model/platform.h"
#include "model/text.h"
#include "process/files.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>

namespace shakedown {
namespace {

constexpr qint64 longestScript = 256 << 10;

/// Empty unless `word` names a program that lies under one of `roots`.
QString builtProgram(const QString& word, const QString& folder, const QStringList& roots) {
    static const QRegularExpression library(R"(\.(?:dll|o|obj|so(?:\.\d+)*)$)");
    const QString path = QDir::cleanPath(QDir(folder).absoluteFilePath(word));
    const bool inside = std::ranges::any_of(
        roots, [&path](const QString& root) { return path.startsWith(root + "/", systemCase); });
    if (inside && !path.contains(library)) {
        for (const QString& file : {path, path + ".exe"}) {
            if (looksLikeImage(file)) {
                return file;
            }
        }
    }
    return {};
}

class Unwrapping {
public:
    Unwrapping(const Command& command, const QStringList& roots) : m_roots(roots) {
        m_found.command = command;
    }

    /// Whether the program is among `words`, or in a script that they name.
    bool readCall(const QStringList& words, int depth) {
        static const QRegularExpression setting(R"(^(-D)?(\w+)(?::\w+)?=(.*)$)");
        Command& command = m_found.command;
        for (qsizetype at = 0; at < words.size(); ++at) {
            const QString& word = words[at];
            const QRegularExpressionMatch match = setting.match(word);
            if (match.hasMatch()) {
                const bool define = match.hasCaptured(1) || words.value(at - 1) == "-D";
                (define ? m_defines : command.environment)[match.captured(2)] = match.captured(3);
            } else if (const QString program = builtProgram(word, command.directory, m_roots);
                       !program.isEmpty()) {
                command.program = program;
                command.arguments = words.mid(at + 1);
                return true;
            } else if (word.startsWith("--modify")) {
                m_found.exact = false;
            } else if (words.value(at - 1) == "chdir") {
                command.directory = QDir(command.directory).absoluteFilePath(word);
            } else if (depth > 0 && (words.value(at - 1) == "-c" ? readShell(word, depth - 1)
                                                                 : readScript(word, depth - 1))) {
                return true;
            }
        }
        return false;
    }

    /// For a script that is too clever to follow, but is told which program to run.
    bool readDefines() {
        m_found.exact = false;
        return std::ranges::any_of(Variables(m_defines),
                                   [this](const QString& value) { return readCall({value}, 0); });
    }

    [[nodiscard]] WrappedProgram found() const { return m_found; }

private:
    bool readScript(const QString& word, int depth) {
        const QFileInfo file(QDir(m_found.command.directory).absoluteFilePath(word));
        if (!file.isFile() || !file.isReadable() || file.size() > longestScript ||
            looksLikeImage(file.filePath())) {
            return false;
        }
        const QByteArray text = readFile(file.filePath());
        if (file.suffix() == "cmake") {
            m_defines["CMAKE_CURRENT_LIST_DIR"] = file.path();
            return readCMake(text, depth);
        }
        // Any other file is data, or in a language whose words are not calls.
        static const QRegularExpression shell(R"(^#!.*sh\b)");
        const bool isShell = QStringList{"sh", "bash", "bat", "cmd", "ps1"}.contains(
                                 file.suffix(), Qt::CaseInsensitive) ||
                             QString(text.left(80)).contains(shell);
        return isShell && readShell(text, depth);
    }

    bool readShell(QString script, int depth) {
        m_found.exact = m_found.exact && !script.contains("PATH", Qt::CaseInsensitive) &&
                        !script.contains(QRegularExpression(R"((?m)^\s*(?:source|\.|call|cd) )"));
        const QStringList lines = script.replace('\'', '"').split(QRegularExpression("[\r\n;&|]+"));
        return std::ranges::any_of(lines, [&](const QString& line) {
            QStringList words = QProcess::splitCommand(line);
            words.removeIf([](const QString& word) { return word.contains('$'); });
            if (line.trimmed().startsWith('#')) {
                return false;
            }
            const bool found = readCall(words, depth);
            // An earlier command may be the one that fails.
            m_found.exact = m_found.exact &&
                            (found || QStringList{{}, "set", "export"}.contains(words.value(0)));
            return found;
        });
    }

    [[nodiscard]] QString evaluated(const QString& text) const {
        static const QRegularExpression reference(R"(\$(ENV)?\{(\w+)\})");
        return substituted(text, reference, [this](const QRegularExpressionMatch& match) {
            return match.hasCaptured(1) ? variableOf(m_found.command.environment, match.captured(2))
                                        : m_defines.value(match.captured(2));
        });
    }

    /// Conditions are not followed: the first call that runs a program of the project's counts.
    bool readCMake(const QByteArray& text, int depth) {
        static const QRegularExpression keyword(
            "^(?:COMMAND|WORKING_DIRECTORY|TIMEOUT|ENCODING|(?:RESULTS?|OUTPUT|ERROR|INPUT|ECHO|"
            "COMMAND)_[A-Z_]+)$");
        CMakeScript script(text);
        while (const std::optional<CMakeCall> call = script.next()) {
            QStringList words;
            for (const QString& argument : call->arguments) {
                const QString value = evaluated(argument);
                words += call->name == "set" || value.contains('=') ? QStringList(value)
                                                                    : cmakeList(value);
            }
            if (call->name == "set" && words.value(0).startsWith("ENV{")) {
                m_found.command.environment[words[0].mid(4).chopped(1)] = words.value(1);
                m_found.exact = false; // It may be in a branch that is not taken.
            } else if (call->name == "set" && !words.isEmpty()) {
                m_defines[words[0]] = words.mid(1).join(';');
            } else if (call->name == "execute_process") {
                const qsizetype begin = words.indexOf("COMMAND") + 1;
                const qsizetype end = words.indexOf(keyword, begin);
                if (readCall(words.mid(begin, end < 0 ? -1 : end - begin), depth)) {
                    const qsizetype folder = words.indexOf("WORKING_DIRECTORY") + 1;
                    if (QString& directory = m_found.command.directory; folder > 0) {
                        directory = QDir(directory).absoluteFilePath(words.value(folder));
                    }
                    return true;
                }
            }
        }
        return false;
    }

    const QStringList& m_roots;
    WrappedProgram m_found{.wrapped = true};
    Variables m_defines;
};

} // namespace

WrappedProgram programBehind(const Command& command, const QStringList& roots) {
    constexpr int deepestScript = 2;
    Unwrapping unwrapping(command, roots);
    const bool direct = !builtProgram(command.program, command.directory, roots).isEmpty();
    if (!direct &&
        (unwrapping.readCall(QStringList(command.program) + command.arguments, deepestScript) ||
         unwrapping.readDefines())) {
        return unwrapping.found();
    }
    return {command};
}

QStringList programsNamedIn(const QString& text, const QString& folder, const QStringList& roots) {
    // Quoted, or leading the loader's message, a path may hold spaces.
    static const std::array forms{
        QRegularExpression(R"(['"]([^'"\n]+)['"])"),
        QRegularExpression(R"((?m)^ *((?:[A-Za-z]:)?[^:\n]+): (?:error while|symbol lookup|/))"),
        QRegularExpression(R"(([^\s'"=]*[/\\][^\s'":]+))")};
    QStringList programs;
    for (const QRegularExpression& form : forms) {
        QStringList found;
        for (const QRegularExpressionMatch& match : form.globalMatch(text)) {
            found.prepend(builtProgram(match.captured(1), folder, roots));
        }
        programs += found;
    }
    programs.removeAll({});
    programs.removeDuplicates();
    return programs;
}

} // namespace shakedown

#include "model/text.h"
#include "process/launch.h"
#include "process/programs.h"

#include <QDir>
#include <QRegularExpression>

#include <windows.h>

namespace shakedown {
namespace {

/// cmd.exe expands a line once, so this variable is the one way to get a percent sign past it.
constexpr const char* percentVariable = "SHAKEDOWN_PERCENT";

/// As the C runtime splits a command line: backslashes are special only before a quote.
QString quotedForProgram(QString word) {
    static const QRegularExpression plain(R"(\A[^\s"]+\z)");
    static const QRegularExpression beforeQuote(R"((\\+)(?="|\z))");
    if (plain.match(word).hasMatch()) {
        return word;
    }
    return '"' + word.replace(beforeQuote, R"(\1\1)").replace('"', R"(\")") + '"';
}

/// cmd.exe has operators, and does not know the backslash. Inside quotes only % is special.
QString quotedForBatch(QString word) {
    static const QRegularExpression plain(R"(\A[\w#$*+./:?@\\-]+\z)");
    static const QRegularExpression beforeQuote(R"((\\+)(?="|\z))");
    if (plain.match(word).hasMatch()) {
        return word;
    }
    word.replace(beforeQuote, R"(\1\1)").replace('"', R"("")");
    return '"' + word.replace('%', QString("%") + percentVariable + "%") + '"';
}

ProgramCall batchLaunch(QStringList words, QProcessEnvironment environment) {
    if (words.join(' ').contains(QRegularExpression("[\r\n]"))) {
        return {.refusal = tr("A batch file cannot take an argument with a line break")};
    }
    if (words.join(' ').contains('%')) {
        environment.insert(percentVariable, "%");
    }
    std::ranges::transform(words, words.begin(), quotedForBatch);
    const QString cmd = qEnvironmentVariable("SystemRoot") + R"(\System32\cmd.exe)";
    return {{cmd, R"(cmd.exe /d /e:ON /v:OFF /s /c ")" + words.join(' ') + '"'}, environment};
}

struct Status {
    quint32 code = 0;
    const char* name = "";
    const char* meaning = "";
    bool fromLoader = false;
};

constexpr std::array statuses{
    Status{0x40000015, "STATUS_FATAL_APP_EXIT", "It aborted"},
    Status{0x80000003, "STATUS_BREAKPOINT", "It hit a breakpoint"},
    Status{0xC0000005, "STATUS_ACCESS_VIOLATION", "Access violation"},
    Status{0xC0000006, "STATUS_IN_PAGE_ERROR", "A mapped file could not be read"},
    Status{0xC0000017, "STATUS_NO_MEMORY", "Out of memory"},
    Status{0xC000001D, "STATUS_ILLEGAL_INSTRUCTION", "Illegal instruction"},
    Status{0xC0000022, "STATUS_ACCESS_DENIED", "Access was denied"},
    Status{0xC000007B, "STATUS_INVALID_IMAGE_FORMAT", "A DLL is damaged, or for another processor",
           true},
    Status{0xC000008E, "STATUS_FLOAT_DIVIDE_BY_ZERO", "Floating-point division by zero"},
    Status{0xC0000090, "STATUS_FLOAT_INVALID_OPERATION", "Invalid floating-point operation"},
    Status{0xC0000094, "STATUS_INTEGER_DIVIDE_BY_ZERO", "Integer division by zero"},
    Status{0xC0000095, "STATUS_INTEGER_OVERFLOW", "Integer overflow"},
    Status{0xC0000096, "STATUS_PRIVILEGED_INSTRUCTION", "Privileged instruction"},
    Status{0xC00000FD, "STATUS_STACK_OVERFLOW", "Stack overflow"},
    Status{0xC0000135, "STATUS_DLL_NOT_FOUND", "A DLL that it needs is missing", true},
    Status{0xC0000138, "STATUS_ORDINAL_NOT_FOUND", "A DLL lacks a function that it needs", true},
    Status{0xC0000139, "STATUS_ENTRYPOINT_NOT_FOUND", "A DLL lacks a function that it needs", true},
    Status{0xC000013A, "STATUS_CONTROL_C_EXIT", "It was ended by Ctrl+C"},
    Status{0xC0000142, "STATUS_DLL_INIT_FAILED", "A DLL failed to initialise", true},
    Status{0xC0000374, "STATUS_HEAP_CORRUPTION", "Heap corruption"},
    Status{0xC0000409, "STATUS_STACK_BUFFER_OVERRUN", "It aborted, or overran a stack buffer"},
    Status{0xC0000417, "STATUS_INVALID_CRUNTIME_PARAMETER", "Invalid argument to the C runtime"},
    Status{0xC0000420, "STATUS_ASSERTION_FAILURE", "An assertion failed"}};

} // namespace

ProgramCall launchOf(const Command& command, QProcessEnvironment environment) {
    // The working folder comes first, as it does for cmd.exe and for CTest.
    const QDir folder(command.directory);
    QString file = findProgram(folder.absoluteFilePath(command.program), command.environment);
    if (file.isEmpty() && !command.program.contains(QRegularExpression(R"([/\\:])"))) {
        file = findProgram(command.program, command.environment);
    }
    if (file.isEmpty()) {
        return {.refusal = tr("There is no program “%1”").arg(command.program)};
    }
    file = QDir::toNativeSeparators(file); // cmd.exe reads a slash as an option, even in its name.
    QStringList words = QStringList(file) + command.arguments;
    if (file.endsWith(".bat", Qt::CaseInsensitive) || file.endsWith(".cmd", Qt::CaseInsensitive)) {
        return batchLaunch(words, environment);
    }
    std::ranges::transform(words, words.begin(), quotedForProgram);
    return {{file, words.join(' ')}, environment};
}

void prepareSupervisor(QProcess& supervisor) {
    // A console of its own, with no window: the program inherits it, and the user's is left alone.
    supervisor.setCreateProcessArgumentsModifier(
        [](QProcess::CreateProcessArguments* arguments) { arguments->flags |= CREATE_NO_WINDOW; });
}

void giveConsole(QProcess& process) {
    process.setCreateProcessArgumentsModifier([](QProcess::CreateProcessArguments* arguments) {
        arguments->flags = (arguments->flags & ~CREATE_NO_WINDOW) | CREATE_NEW_CONSOLE;
        arguments->startupInfo->dwFlags &= ~STARTF_USESTDHANDLES;
    });
}

ProcessEnd endOf(int code, bool /*signalled*/) {
    const auto status = static_cast<quint32>(code);
    const bool crashed = (status & 0xF0000000) == 0xC0000000; // CTest draws the line here too.
    ProcessEnd end{.how = crashed ? ProcessEnd::How::Crashed : ProcessEnd::How::Exited,
                   .code = code};
    const QString hex = "0x" + QString::number(status, 16).toUpper();
    if (const auto known = std::ranges::find(statuses, status, &Status::code);
        known != statuses.end()) {
        end.detail = QString("%1 (%2, %3)").arg(tr(known->meaning), known->name, hex);
        end.how = known->fromLoader ? ProcessEnd::How::NotStarted : end.how;
    } else if (crashed) {
        end.detail = tr("Exception %1").arg(hex);
    }
    return end;
}

} // namespace shakedown

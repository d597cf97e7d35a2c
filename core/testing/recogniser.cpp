#include "testing/recogniser.h"

#include "process/files.h"
#include "testing/frameworks/adapter.h"

#include <QFileInfo>

namespace shakedown {

void Recogniser::recognise(Entry& entry) {
    Command& command = entry.command;
    if (command.program != m_lastProgram) {
        m_lastProgram = command.program;
        m_lastIsLauncher = isLauncher(command.program);
    }
    entry.recognised = true;
    entry.framework = frameworkOf(command);
    for (qsizetype at = 0; m_lastIsLauncher && entry.framework == Framework::ExitCode &&
                           at < command.arguments.size();
         ++at) {
        const QString word = command.arguments[at];
        entry.framework = QFileInfo(word).isAbsolute() ? frameworkIn(word) : entry.framework;
        if (entry.framework != Framework::ExitCode) {
            command.launcher = QStringList(command.program) + command.arguments.mid(0, at);
            command.program = word;
            command.arguments.remove(0, at + 1);
        }
    }
}

/// Those known to pass what follows a program's name on to it.
bool Recogniser::isLauncher(const QString& program) const {
    static const QRegularExpression known(
        R"(^(?:wine(?:64)?|qemu-[\w-]+|valgrind|compute-sanitizer|xvfb-run|env)$)");
    return !program.isEmpty() && (known.match(programName(program)).hasMatch() ||
                                  programName(program) == programName(m_emulator));
}

Framework Recogniser::frameworkOf(const Command& command) {
    if (const Framework linked = frameworkIn(command.program); linked != Framework::ExitCode) {
        return linked;
    }
    for (const auto& [framework, adapter] : adapters()) {
        if (adapter->isNamedBy(command)) {
            return framework;
        }
    }
    return Framework::ExitCode;
}

Framework Recogniser::frameworkIn(const QString& program) {
    Framework& found = m_known[program];
    if (found == Framework::Detect) {
        found = Framework::ExitCode;
        // A script that only mentions a framework's options need not accept them.
        QFile file(program);
        const bool script = !file.open(QIODevice::ReadOnly) || !file.read(4096).contains('\0');
        for (const auto& [framework, adapter] : adapters()) {
            if (!script && fileContainsAny(program, adapter->traits.marks)) {
                return found = framework;
            }
        }
    }
    return found;
}

void recogniseFrameworks(std::vector<Entry>& entries, const QString& emulator) {
    Recogniser recogniser(emulator);
    for (Entry& entry : entries) {
        if (entry.framework == Framework::Detect) {
            recogniser.recognise(entry);
        }
    }
}

} // namespace shakedown

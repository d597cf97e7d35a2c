#include "process/launch.h"

#include "model/text.h"

#include <cstring>

namespace shakedown {

ProgramCall launchOf(const Command& command, QProcessEnvironment environment) {
    if (!command.directory.isEmpty() && !command.environment.contains("PWD")) {
        environment.insert("PWD", command.directory);
    }
    return {QStringList(command.program) + command.arguments, environment};
}

void prepareSupervisor(QProcess& /*supervisor*/) {} // It leaves the terminal's session by itself.

void giveConsole(QProcess& /*process*/) {}

ProcessEnd endOf(int code, bool signalled) {
    if (!signalled) {
        return {.how = ProcessEnd::How::Exited, .code = code};
    }
    return {.how = ProcessEnd::How::Crashed,
            .code = code,
            .detail = tr("%1 (signal %2)").arg(strsignal(code), QString::number(code))};
}

} // namespace shakedown

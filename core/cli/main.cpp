// shakedown-cli: picks the command, turns Ctrl+C into a cancel, and prints the answer or the error.
#include "cli/commands.h"
#include "cli/console.h"
#include "jobs/project.h"
#include "model/text.h"
#include "reports/json_report.h"
#include "reports/text_report.h"
#include "store/damage.h"

#include <QCoreApplication>
#include <QScopeGuard>

#include <atomic>
#include <csignal>
#include <iostream>
#include <thread>

namespace {

using namespace shakedown;
using namespace shakedown::cli;

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): set by a signal handler
std::atomic<bool> interrupted = false;

/// A signal handler may not request a stop itself, so a thread does it for the handler.
std::jthread watchForInterrupt(std::stop_source cancel) {
    for (const int number : {SIGINT, SIGTERM}) {
        std::ignore = std::signal(number, [](int /*number*/) { interrupted = true; });
    }
    return std::jthread([cancel = std::move(cancel)](const std::stop_token& done) mutable {
        while (!done.stop_requested() && !interrupted) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        cancel.request_stop();
    });
}

QString helpText(const QString& onlyCommand) {
    QString text = tr("Usage: shakedown-cli COMMAND [OPTIONS] [--json]\n\n");
    for (const Subcommand& command : subcommands()) {
        text += ("  " + command.name + " " + command.operands.join(' ')).leftJustified(20) + ' ' +
                command.purpose + '\n';
        for (const QCommandLineOption& option : command.options) {
            if (command.name == onlyCommand || command.name.startsWith(onlyCommand + " ")) {
                const QString flag = "      --" + option.names().last() + " " + option.valueName();
                text += flag.leftJustified(30) + "  " + option.description() + '\n';
            }
        }
    }
    return text + tr("\n`shakedown-cli COMMAND --help` lists a command's options.\n"
                     "Exit codes: 0 good, 1 a failure, 2 wrong input, 3 could not finish, "
                     "130 interrupted.\n");
}

/// A run says this in a note of its own.
void tellOfSetAsideStore() {
    try {
        if (const std::optional<Diagnosis> notice = takeSetAsideNotice(dataHome())) {
            std::cerr << diagnosisText(*notice).toStdString();
        }
    } catch (const Error&) {
        return; // Without a data folder there is no store.
    }
}

Answer dispatch(QStringList words, const std::stop_token& stop) {
    if (words.value(0) == "--json") {
        words.move(0, words.size() - 1);
    }
    if ((words.value(0) == "ci" || words.value(0) == "checklist") && words.size() > 1 &&
        !words[1].startsWith('-')) {
        const QString second = words.takeAt(1);
        words.first() += " " + second;
    }
    if (words.contains("--help") || words.contains("-h") || words.value(0) == "help") {
        return {helpText(words.value(words.first() == "help" ? 1 : 0)).toUtf8()};
    }
    if (words.value(0) == "--version") {
        return {"Shakedown " SHAKEDOWN_VERSION "\n"};
    }
    for (const Subcommand& command : subcommands()) {
        if (command.name == words.value(0)) {
            const auto atEnd = qScopeGuard(tellOfSetAsideStore);
            return command.run(Arguments(words, command.operands, command.options), stop);
        }
    }
    throw usageError(words.isEmpty() ? tr("No command was given.")
                                     : tr("There is no command “%1”.").arg(words.first()));
}

Answer answerTo(const QStringList& words, const std::stop_token& stop) {
    const bool json = words.contains("--json");
    try {
        return dispatch(words, stop);
    } catch (const Cancelled&) {
        return {json ? failureJson({}) : QByteArray(), Exit::Interrupted};
    } catch (const std::exception& failure) {
        const Error error = asError(failure);
        std::cerr << diagnosisText(error.diagnosis()).toStdString();
        return {json ? failureJson(error.diagnosis()) : QByteArray(), exitFor(error.kind())};
    }
}

} // namespace

int main(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(SHAKEDOWN_VERSION);
    [[maybe_unused]] const Utf8Console console;
    const std::stop_source cancel;
    const std::jthread watcher = watchForInterrupt(cancel);
    const Answer answer = answerTo(QCoreApplication::arguments().mid(1), cancel.get_token());
    if (!std::cout.write(answer.output.constData(), answer.output.size()).flush()) {
        std::cerr << "Standard output could not be written.\n";
        return static_cast<int>(Exit::Blocked);
    }
    return static_cast<int>(answer.exit);
}

// shakedown-supervisor runs one program for Shakedown and outlives it just long enough to end all
// that the program started. It is a separate process so that this holds when Shakedown is killed.
//
// Standard input carries NUL-terminated fields: output file, error file, directory, a count and
// that many arguments, a count and that many NAME=VALUE pairs. When it closes, the tree is ended.
// Standard output gets one line: `exit N`, `signal N`, or `log`, `directory` or `exec` and an
// errno.
#include "sweep.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <iostream>
#include <string>
#include <vector>

namespace {

constexpr std::array handledSignals{SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGPIPE};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): set by a signal handler
volatile std::sig_atomic_t stopRequested = 0;

struct Request {
    std::string output;
    std::string errors;
    std::string directory;
    std::vector<std::string> arguments;
    std::vector<std::string> environment;
};

std::string readField() {
    std::string field;
    std::getline(std::cin, field, '\0');
    return field;
}

std::vector<std::string> readList() {
    std::vector<std::string> list(std::strtoul(readField().c_str(), nullptr, 10));
    for (std::string& item : list) {
        item = readField();
    }
    return list;
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

void report(int channel, const std::string& word, int number) {
    const std::string line = word + " " + std::to_string(number) + "\n";
    [[maybe_unused]] const auto written = write(channel, line.data(), line.size());
}

bool redirect(int stream, const std::string& path, int flags) {
    const int file = open(path.c_str(), flags | O_CLOEXEC, 0666);
    return file >= 0 && dup2(file, stream) >= 0;
}

/// Returns only on failure, with the step that failed.
const char* becomeProgram(Request& request) {
    constexpr int appending = O_WRONLY | O_CREAT | O_APPEND;
    const std::string& errors = request.errors.empty() ? request.output : request.errors;
    if (!redirect(STDIN_FILENO, "/dev/null", O_RDONLY) ||
        !redirect(STDOUT_FILENO, request.output, appending) ||
        !redirect(STDERR_FILENO, errors, appending)) {
        return "log";
    }
    if (!request.directory.empty() && chdir(request.directory.c_str()) != 0) {
        return "directory";
    }
    setpgid(0, 0); // A program that signals its own group must not hit the supervisor.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    std::vector<char*> environment = pointersTo(request.environment);
    const std::vector<char*> arguments = pointersTo(request.arguments);
    environ = environment.data(); // So that execvp searches the program's PATH, not ours.
    execvp(arguments.front(), arguments.data());
    return "exec";
}

/// Blocks the handled signals, and returns the mask that lets them in.
sigset_t takeSignals() {
    sigset_t blocked;
    sigemptyset(&blocked);
    for (const int number : handledSignals) {
        struct sigaction action{};
        action.sa_handler = [](int received) {
            if (received != SIGCHLD) {
                stopRequested = 1;
            }
        };
        sigaction(number, &action, nullptr);
        sigaddset(&blocked, number);
    }
    sigprocmask(SIG_BLOCK, &blocked, nullptr);
    sigemptyset(&blocked);
    return blocked;
}

void watch(pid_t program, const sigset_t& waiting) {
    pollfd lifeline{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
    while (stopRequested == 0 && ppoll(&lifeline, 1, nullptr, &waiting) < 0 && errno == EINTR) {
        int status = 0;
        for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == program && WIFEXITED(status)) {
                report(STDOUT_FILENO, "exit", WEXITSTATUS(status));
            } else if (ended == program) {
                report(STDOUT_FILENO, "signal", WTERMSIG(status));
            }
        }
    }
}

} // namespace

int main() {
    setsid(); // Out of reach of the terminal's Ctrl+C, which is Shakedown's to handle.
    Request request{readField(), readField(), readField(), readList(), readList()};
    if (!std::cin || request.arguments.empty()) {
        std::cerr << "shakedown-supervisor is started by Shakedown and takes no arguments.\n";
        return 2;
    }
    shakedown::adoptOrphans();
    const sigset_t waiting = takeSignals();
    const pid_t program = fork();
    if (program == 0) {
        const int channel = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
        const char* failedStep = becomeProgram(request);
        report(channel, failedStep, errno);
        _exit(127);
    }
    if (program < 0) {
        report(STDOUT_FILENO, "exec", errno);
    }
    watch(program, waiting);
    shakedown::endDescendants();
    return 0;
}

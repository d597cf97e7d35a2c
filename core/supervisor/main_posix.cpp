// The supervisor for POSIX systems. request.h describes its job.
#include "output_pipe_posix.h"
#include "placement.h"
#include "request.h"
#include "sweep.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

// POSIX leaves declaring it to the program.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
extern char** environ;

namespace {

using shakedown::Request;
using Pipes = std::vector<shakedown::OutputPipe>;
using Clock = std::chrono::steady_clock;

struct Ending {
    int status = 0;
    Clock::time_point time;
    long long peakBytes = 0; ///< Its own, or that of a child which it waited for.
};

constexpr std::array handledSignals{SIGCHLD, SIGTERM, SIGINT, SIGHUP, SIGPIPE};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): set by a signal handler
volatile std::sig_atomic_t stopRequested = 0;

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& text : strings) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

void report(int channel, const std::string& word, int number, const std::string& more = {}) {
    const std::string line = word + " " + std::to_string(number) + more + "\n";
    [[maybe_unused]] const auto written = write(channel, line.data(), line.size());
}

/// Returns only on failure, with the step that failed.
const char* becomeProgram(Request& request, const Pipes& pipes) {
    if (dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0 ||
        dup2(pipes.front().writeEnd(), STDOUT_FILENO) < 0 ||
        dup2(pipes.back().writeEnd(), STDERR_FILENO) < 0) {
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

/// Reaps every child that has ended, and returns how the program did if it is one of them.
std::optional<Ending> reap(pid_t program) {
    constexpr long long bytesPerUnit = 1024; // Linux counts in KiB.
    std::optional<Ending> found;
    int status = 0;
    rusage usage{};
    for (pid_t ended = 0; (ended = wait4(-1, &status, WNOHANG, &usage)) > 0;) {
        if (ended == program) {
            found = {status, Clock::now(), usage.ru_maxrss * bytesPerUnit};
        }
    }
    return found;
}

void reportEnding(const Ending& ending, Clock::time_point started) {
    const bool exited = WIFEXITED(ending.status);
    report(STDOUT_FILENO, exited ? "exit" : "signal",
           exited ? WEXITSTATUS(ending.status) : WTERMSIG(ending.status),
           ' ' + std::to_string(std::chrono::nanoseconds(ending.time - started).count()) + ' ' +
               std::to_string(ending.peakBytes));
}

void watch(pid_t program, Clock::time_point started, Pipes& pipes, bool waitForOutput,
           const sigset_t& waiting) {
    std::optional<Ending> unreported;
    while (stopRequested == 0) {
        fd_set watched;
        FD_ZERO(&watched);
        FD_SET(STDIN_FILENO, &watched);
        int highest = STDIN_FILENO;
        for (const auto& pipe : pipes) {
            if (pipe.readEnd() >= 0) {
                FD_SET(pipe.readEnd(), &watched);
                highest = std::max(highest, pipe.readEnd());
            }
        }
        if (pselect(highest + 1, &watched, nullptr, nullptr, nullptr, &waiting) > 0 &&
            FD_ISSET(STDIN_FILENO, &watched)) {
            return;
        }
        if (const auto ending = reap(program)) {
            unreported = ending;
        }
        for (auto& pipe : pipes) {
            pipe.drain();
        }
        if (unreported && (!waitForOutput || pipes.front().readEnd() < 0)) {
            reportEnding(*std::exchange(unreported, std::nullopt), started);
        }
    }
}

void supervise(Request& request) {
    Pipes pipes{shakedown::OutputPipe(request.output, request.mostBytes)};
    if (!request.errors.empty()) {
        pipes.emplace_back(request.errors, request.mostBytes);
    }
    const sigset_t waiting = takeSignals();
    std::optional<shakedown::Placement> placement;
    if (request.sameCore) {
        placement.emplace();
    }
    const Clock::time_point started = Clock::now();
    const pid_t program = fork();
    if (program == 0) {
        if (placement) {
            placement->moveThere();
        }
        const int channel = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
        const char* failedStep = becomeProgram(request, pipes);
        report(channel, failedStep, errno);
        _exit(127);
    }
    if (program < 0) {
        report(STDOUT_FILENO, "exec", errno);
        return;
    }
    for (const auto& pipe : pipes) {
        pipe.closeWriteEnd();
    }
    watch(program, started, pipes, request.waitForOutput, waiting);
}

} // namespace

int main() {
    setsid(); // Out of reach of the terminal's Ctrl+C, which is Shakedown's to handle.
    std::optional<Request> request = shakedown::readRequest();
    if (!request) {
        return 2;
    }
    shakedown::adoptOrphans();
    try {
        supervise(*request);
    } catch (const std::system_error& failure) {
        report(STDOUT_FILENO, "log", failure.code().value());
    } catch (const shakedown::Flood&) {
        report(STDOUT_FILENO, "flood", 0);
    }
    shakedown::endDescendants();
    return 0;
}

// The supervisor for Windows. request.h describes its job. It owns a console without a window,
// which the program inherits.
#include "job_windows.h"
#include "output_pipe_windows.h"
#include "request.h"

#include <fcntl.h>
#include <io.h>

#include <chrono>
#include <filesystem>
#include <iostream>
#include <optional>
#include <string>
#include <system_error>

namespace {

using shakedown::Request;
using Pipes = std::vector<shakedown::OutputPipe>;
using Clock = std::chrono::steady_clock;

std::wstring wide(const std::string& text) {
    return std::filesystem::path(std::u8string(text.begin(), text.end())).wstring();
}

void report(const char* word, DWORD number, const std::string& more = {}) {
    std::cout << word << ' ' << static_cast<int>(number) << more << '\n' << std::flush;
}

std::wstring environmentBlock(const Request& request) {
    std::wstring block;
    for (const std::string& pair : request.environment) {
        block += wide(pair) + L'\0';
    }
    return block + L'\0';
}

/// The program is in the job from its first instruction, and inherits nothing but its three
/// streams. Reports why, and returns null, if it cannot start.
HANDLE start(const Request& request, const Pipes& pipes, HANDLE job) {
    SECURITY_ATTRIBUTES inherit{sizeof(inherit), nullptr, TRUE};
    std::vector<HANDLE> streams{CreateFileW(L"NUL", GENERIC_READ,
                                            FILE_SHARE_READ | FILE_SHARE_WRITE, &inherit,
                                            OPEN_EXISTING, 0, nullptr)};
    for (const auto& pipe : pipes) {
        streams.push_back(pipe.writeEnd());
    }
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
    std::vector<char> storage(size);
    const STARTUPINFOW basics{.cb = sizeof(STARTUPINFOEXW),
                              .dwFlags = STARTF_USESTDHANDLES,
                              .hStdInput = streams[0],
                              .hStdOutput = streams[1],
                              .hStdError = streams.back()};
    STARTUPINFOEXW startup{basics, reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data())};
    const auto set = [&startup](DWORD_PTR attribute, HANDLE* handles, std::size_t count) {
        return UpdateProcThreadAttribute(startup.lpAttributeList, 0, attribute, handles,
                                         count * sizeof(HANDLE), nullptr, nullptr) != FALSE;
    };
    const std::wstring file = wide(request.arguments.front());
    const std::wstring directory = wide(request.directory);
    std::wstring line = wide(request.arguments.back());
    std::wstring environment = environmentBlock(request);
    PROCESS_INFORMATION process{};
    if (InitializeProcThreadAttributeList(startup.lpAttributeList, 2, 0, &size) == FALSE ||
        !set(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams.data(), streams.size()) ||
        !set(PROC_THREAD_ATTRIBUTE_JOB_LIST, &job, 1) ||
        CreateProcessW(file.c_str(), line.data(), nullptr, nullptr, TRUE,
                       CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                       environment.data(), directory.empty() ? nullptr : directory.c_str(),
                       &startup.StartupInfo, &process) == FALSE) {
        const DWORD error = GetLastError();
        report(error == ERROR_DIRECTORY ? "directory" : "exec", error);
        return nullptr;
    }
    if (request.sameCore) {
        SetThreadIdealProcessor(process.hThread, 0);
    }
    for (HANDLE stream : streams) {
        CloseHandle(stream);
    }
    return process.hProcess;
}

bool isStillWanted() {
    return PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), nullptr, 0, nullptr, nullptr, nullptr) !=
           FALSE;
}

// Anonymous pipes cannot be waited for, so they are polled.
void watch(HANDLE program, HANDLE job, Clock::time_point started, Pipes& pipes,
           bool waitForOutput) {
    constexpr DWORD pauseMilliseconds = 10;
    bool reported = false;
    std::optional<std::chrono::nanoseconds> lasted;
    while (isStillWanted()) {
        const bool ended = WaitForSingleObject(program, 0) == WAIT_OBJECT_0;
        if (ended && !lasted) {
            lasted = Clock::now() - started;
        }
        bool busy = false;
        for (auto& pipe : pipes) {
            busy = pipe.drain() || busy;
        }
        if (lasted && !reported && (!waitForOutput || pipes.front().isClosed())) {
            DWORD code = 1;
            GetExitCodeProcess(program, &code);
            report("exit", code,
                   ' ' + std::to_string(lasted->count()) + ' ' +
                       std::to_string(shakedown::peakBytesOf(job, program)));
            reported = true;
        }
        if (!busy) {
            WaitForSingleObject(ended ? GetCurrentProcess() : program, pauseMilliseconds);
        }
    }
}

void supervise(const Request& request, HANDLE job) {
    Pipes pipes{shakedown::OutputPipe(wide(request.output), request.mostBytes)};
    if (!request.errors.empty()) {
        pipes.emplace_back(wide(request.errors), request.mostBytes);
    }
    const Clock::time_point started = Clock::now();
    if (HANDLE program = start(request, pipes, job)) {
        watch(program, job, started, pipes, request.waitForOutput);
    }
}

} // namespace

int main() {
    _setmode(_fileno(stdin), _O_BINARY);
    const std::optional<Request> request = shakedown::readRequest();
    if (!request) {
        return 2;
    }
    // Children inherit both: no dialog for a missing DLL or a crash, and tools that write in their
    // console's code page, as cl.exe and cmd.exe do, write UTF-8.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
    // A program that sends Ctrl+C to its console must not end the supervisor.
    SetConsoleCtrlHandler([](DWORD /*event*/) { return BOOL{TRUE}; }, TRUE);
    HANDLE job = shakedown::createJob();
    if (job == nullptr) {
        report("exec", GetLastError());
        return 1;
    }
    try {
        supervise(*request, job);
    } catch (const std::system_error& failure) {
        report("log", failure.code().value());
    } catch (const shakedown::Flood&) {
        report("flood", 0);
    }
    shakedown::endJob(job);
    return 0;
}

#include "job_windows.h"

#include <psapi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <string>
#include <vector>

namespace shakedown {
namespace {

bool setLimits(HANDLE job, DWORD flags) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = flags;
    return SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits,
                                   sizeof(limits)) != FALSE;
}

/// Up to 4,096 at a time.
std::vector<ULONG_PTR> processesIn(HANDLE job) {
    struct {
        DWORD assigned;
        DWORD listed;
        std::array<ULONG_PTR, 4096> ids;
    } list{}; // JOBOBJECT_BASIC_PROCESS_ID_LIST, with room.
    QueryInformationJobObject(job, JobObjectBasicProcessIdList, &list, sizeof(list), nullptr);
    return {list.ids.begin(), list.ids.begin() + list.listed};
}

/// Ending MSVC's PDB server would fail the build in the user's own Visual Studio.
bool isSharedServer(HANDLE process) {
    std::wstring path(32768, L'\0');
    auto length = static_cast<DWORD>(path.size());
    if (QueryFullProcessImageNameW(process, 0, path.data(), &length) == FALSE) {
        return false;
    }
    CharLowerW(path.data());
    path.resize(length);
    return path.ends_with(L"\\mspdbsrv.exe") || path.ends_with(L"\\sccache.exe");
}

struct Sweep {
    std::size_t ended = 0;
    std::size_t spared = 0;
};

Sweep endAllButServers(HANDLE job) {
    std::vector<HANDLE> ended;
    std::size_t spared = 0;
    for (const ULONG_PTR id : processesIn(job)) {
        HANDLE process = OpenProcess(PROCESS_TERMINATE | PROCESS_QUERY_INFORMATION | SYNCHRONIZE,
                                     FALSE, static_cast<DWORD>(id));
        if (process == nullptr) {
            continue;
        }
        BOOL ours = FALSE; // The id may be another program's by now.
        IsProcessInJob(process, job, &ours);
        if (ours != FALSE && !isSharedServer(process)) {
            TerminateProcess(process, 1);
            ended.push_back(process);
        } else {
            spared += ours != FALSE ? 1 : 0;
            CloseHandle(process);
        }
    }
    for (HANDLE process : ended) {
        WaitForSingleObject(process, 1000);
        CloseHandle(process);
    }
    return {ended.size(), spared};
}

} // namespace

HANDLE createJob() {
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    const DWORD flags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    return job != nullptr && setLimits(job, flags) ? job : nullptr;
}

std::size_t peakBytesOf(HANDLE job, HANDLE program) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    QueryInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits),
                              nullptr);
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(program, &counters, sizeof(counters));
    return std::max<std::size_t>(limits.PeakProcessMemoryUsed, counters.PeakWorkingSetSize);
}

void endJob(HANDLE job) {
    // A process stuck in a driver cannot be ended; waiting longer would hang Shakedown.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    Sweep sweep = endAllButServers(job);
    while (sweep.ended > 0 && std::chrono::steady_clock::now() < deadline) {
        sweep = endAllButServers(job);
    }
    // Closing the job ends whatever is left, unless that is known to be only servers.
    if (sweep.spared > 0 && sweep.spared == processesIn(job).size()) {
        setLimits(job, 0);
    }
}

} // namespace shakedown

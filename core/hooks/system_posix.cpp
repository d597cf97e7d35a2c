#include "system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace shakedown::hooks {

namespace {

/// A copy, as the program may change its environment on any thread. Null if unset or empty.
const char* pathIn(const char* variable) {
    const char* value = std::getenv(variable);
    return value == nullptr || *value == '\0' ? nullptr : strdup(value);
}

const char* const tracePath = pathIn("SHAKEDOWN_GPU_TRACE");
const char* const clockPath = pathIn("SHAKEDOWN_GPU_CLOCK");
/// The clock is where the supervisor copies standard output to, a little later.
const bool clockIsOutput = pathIn("SHAKEDOWN_GPU_CLOCK_IS_OUTPUT") != nullptr;

struct KeptError {
    int error = errno;
    ~KeptError() { errno = error; }
};

int unreadOutput() {
    struct stat status{};
    int bytes = 0;
    return clockIsOutput && fstat(STDOUT_FILENO, &status) == 0 && S_ISFIFO(status.st_mode) &&
                   ioctl(STDOUT_FILENO, FIONREAD, &bytes) == 0
               ? bytes
               : 0;
}

bool isLocked(int file) {
    struct flock lock{};
    lock.l_type = F_RDLCK;
    return fcntl(file, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

template <typename Call>
auto uninterrupted(Call call) {
    auto result = call();
    while (result < 0 && errno == EINTR) {
        result = call();
    }
    return result;
}

} // namespace

bool tracing() {
    return tracePath != nullptr;
}

std::uint64_t clockPosition() {
    const KeptError kept;
    const int file = clockPath != nullptr ? open(clockPath, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) {
        return 0;
    }
    // The supervisor locks the file while it holds bytes that are in neither place.
    constexpr int mostTries = 2000;
    std::uint64_t position = 0;
    for (int tries = 0; tries < mostTries; ++tries) {
        const int unread = unreadOutput();
        const bool settled = !clockIsOutput || !isLocked(file);
        struct stat status{};
        position = fstat(file, &status) == 0 ? status.st_size + unread : 0;
        if (settled && unread == unreadOutput()) {
            break;
        }
        usleep(100);
    }
    close(file);
    return position;
}

bool appendToTrace(std::string_view line) {
    const KeptError kept;
    const int file = uninterrupted(
        [] { return open(tracePath, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666); });
    if (file < 0) {
        return false;
    }
    const ssize_t written = uninterrupted([&] { return write(file, line.data(), line.size()); });
    close(file);
    return written > 0;
}

void* loadCupti() {
    const KeptError kept;
    const char* path = std::getenv("SHAKEDOWN_CUPTI");
    return path == nullptr || *path == '\0' ? nullptr : dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

void* symbolOf(void* library, const char* name) {
    return dlsym(library, name);
}

} // namespace shakedown::hooks

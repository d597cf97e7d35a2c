#include "system.h"

#include <dlfcn.h>
#include <fcntl.h>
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

struct KeptError {
    int error = errno;
    ~KeptError() { errno = error; }
};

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
    struct stat status{};
    return clockPath != nullptr && stat(clockPath, &status) == 0 ? status.st_size : 0;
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

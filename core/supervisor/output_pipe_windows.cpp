#include "output_pipe_windows.h"

#include <system_error>
#include <vector>

namespace shakedown {
namespace {

void check(BOOL succeeded) {
    if (succeeded == FALSE) {
        throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
    }
}

} // namespace

OutputPipe::OutputPipe(const std::wstring& path)
    : m_file(CreateFileW(path.c_str(), FILE_APPEND_DATA,
                         FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                         OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr)) {
    constexpr DWORD capacity = 1 << 20; // The pipe is polled, so this is what a pause lets through.
    check(m_file != INVALID_HANDLE_VALUE);
    check(CreatePipe(&m_readEnd, &m_writeEnd, nullptr, capacity));
    check(SetHandleInformation(m_writeEnd, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
}

bool OutputPipe::drain() {
    DWORD waiting = 0;
    m_closed = PeekNamedPipe(m_readEnd, nullptr, 0, nullptr, &waiting, nullptr) == FALSE;
    std::vector<char> buffer(waiting);
    for (DWORD count = 0; waiting > 0; waiting -= count) {
        DWORD written = 0;
        check(ReadFile(m_readEnd, buffer.data(), waiting, &count, nullptr));
        check(WriteFile(m_file, buffer.data(), count, &written, nullptr));
    }
    return !buffer.empty();
}

} // namespace shakedown

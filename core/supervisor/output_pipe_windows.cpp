#include "output_pipe_windows.h"

#include "request.h"

#include <algorithm>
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

OutputPipe::OutputPipe(const std::wstring& path, long long mostBytes)
    : m_file(CreateFileW(path.c_str(), FILE_APPEND_DATA | FILE_READ_ATTRIBUTES,
                         FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                         OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr)),
      m_room(mostBytes) {
    constexpr DWORD capacity = 1 << 20; // The pipe is polled, so this is what a pause lets through.
    check(m_file != INVALID_HANDLE_VALUE);
    LARGE_INTEGER size{};
    check(GetFileSizeEx(m_file, &size));
    m_room -= size.QuadPart;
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
        const auto kept = static_cast<DWORD>(std::clamp<long long>(m_room, 0, count));
        check(WriteFile(m_file, buffer.data(), kept, &written, nullptr));
        m_room -= kept;
        if (kept < count) {
            throw Flood();
        }
    }
    return !buffer.empty();
}

} // namespace shakedown
